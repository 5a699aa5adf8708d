"""The main window: the sidebar, and the page that it points to."""

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget
from shiboken6 import isValid

from app.book import Book
from gui.arriving_files import ArrivingFiles
from gui.context import Context
from gui.menus import Menus
from gui.page import Page
from gui.pages import Pages
from gui.safety.notices import Notices
from gui.sidebar import Sidebar
from gui.theme import apply_theme
from gui.widgets.autosave import AutoSave
from gui.widgets.basics import column, on_screen, row
from gui.widgets.tabbing import tab_on
from gui.widgets.toast import Toast

_OUTSIDE_CHECK_MS = 2000
_ROOMY = 1200


class MainWindow(QMainWindow):
    def __init__(self, book: Book) -> None:
        super().__init__()
        self.ctx = ctx = Context(book, self)
        self.set_theme(book.setting("theme", "system"))
        self.setWindowTitle("Duelbook")
        self.setAcceptDrops(True)
        self.files = ArrivingFiles(ctx)
        self.pages = Pages(ctx)
        self.sidebar = Sidebar(ctx)
        self.sidebar.page_wanted.connect(self.show_page)
        self.pages.shown.connect(self.sidebar.mark)
        centre = QWidget()
        self.notices = Notices(ctx)
        beside = column(self.pages, self.notices, spacing=0)
        beside.setStretch(0, 1)
        row(self.sidebar, beside, spacing=0, on=centre)
        self.setCentralWidget(centre)
        self.toast = Toast(self)
        self.menus = Menus(ctx, self.menuBar(), self.pages, self.theme)
        self.menus.theme_chosen.connect(self.set_theme)
        ctx.message.connect(self.toast.show_message)
        ctx.campaign_switched.connect(self._rebuild)
        ctx.fight_wanted.connect(self._open_fight)
        ctx.character_wanted.connect(self._open_character)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._outside_check = QTimer(self, interval=_OUTSIDE_CHECK_MS)
        self._outside_check.timeout.connect(self._look_outside)
        self._outside_check.start()
        self._warned_of: set[str] = set()
        self.resize(on_screen(self, QSize(1366, 730)))
        self.restoreGeometry(QByteArray.fromBase64(book.setting("geometry", "").encode()))
        self._rebuild()

    @property
    def page(self) -> Page:
        return self.pages.current

    def show_page(self, name: str) -> Page:
        return self.pages.show_page(name)

    def set_theme(self, theme: str) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self.theme = theme
        apply_theme(app, theme)
        self.ctx.theme_changed.emit()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_on(self, forwards)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self.files)
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.set_narrow(self.width() < _ROOMY)
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self._outside_check.isActive():
            self.ctx.flush_wanted.emit()
            self._look_outside()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._outside_check.isActive():
            self.ctx.flush_wanted.emit()
            unsaved = {saver.text for saver in self.findChildren(AutoSave) if saver.unsaved and saver.text.strip()}
            stranded = {typed.text for typed in self.ctx.unsaved.stranded}
            unsaved = unsaved - stranded if self.ctx.unsaved.set_aside() else unsaved | stranded
            if unsaved - self._warned_of:
                self._warned_of = unsaved
                self.ctx.complain("Something that you typed has not been saved. Close again to quit without it.")
                event.ignore()
                return
            self._outside_check.stop()
            if self.ctx.compact and isValid(self.ctx.compact):
                self.ctx.compact.close()
            self.ctx.attempt(self._remember_layout)
        super().closeEvent(event)

    def _remember_layout(self) -> None:
        self.ctx.book.set_setting("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.ctx.book.set_setting("page", self.pages.name)

    def _look_outside(self) -> None:
        self.ctx.book.look_for_outside_changes()
        self.notices.refresh()

    def _follow_system_theme(self) -> None:
        self.set_theme(self.theme)

    def _rebuild(self) -> None:
        self.sidebar.setVisible(bool(self.ctx.campaign_id))
        self.pages.rebuild()
        self.notices.refresh()

    def _open_fight(self, fight_id: str) -> None:
        from gui.play.page import PlayPage

        if isinstance(page := self.show_page("play"), PlayPage):
            page.open_fight(fight_id)

    def _open_character(self, character_id: str) -> None:
        from gui.roster.page import RosterPage

        if isinstance(page := self.show_page("roster"), RosterPage):
            page.select(character_id)
