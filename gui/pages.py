"""The pages beside the sidebar. Each is made on first use, and all are dropped when the campaign is switched."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.errors import DuelbookError
from gui import registry
from gui.context import Context, as_sentence
from gui.page import Page
from gui.widgets.basics import column, label


class Pages(QWidget):
    """Not a `QStackedWidget`: as its pages are taken out, it shows the others, whose campaign has gone by then."""

    shown = Signal(str)

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.name: str = ctx.book.setting("page", "roster")
        self._made: dict[str, Page] = {}
        self._column = column(on=self)
        self.current = Page(ctx)

    def show_page(self, name: str) -> Page:
        self.ctx.flush_wanted.emit()
        if self.ctx.campaign_id:
            self.name = name
            self.shown.emit(name)
        else:
            name = "welcome"
        if name not in self._made:
            self._made[name] = self._make(name)
            self._column.addWidget(self._made[name])
        previous, self.current = self.current, self._made[name]
        if previous is not self.current:
            previous.hide()
        self.current.show()
        self.current.focus_search()
        return self.current

    def rebuild(self) -> None:
        old, self._made = self._made, {}
        self.ctx.fight = None
        for page in old.values():
            page.hide()
            page.deleteLater()
        self.show_page(self.name)

    def _make(self, name: str) -> Page:
        try:
            page: Page = registry.load(registry.PAGES.get(name, "gui.welcome:WelcomePage"))(self.ctx)
        except DuelbookError as error:
            page = Page(self.ctx)
            column(label(as_sentence(str(error)), "warning", wrap=True), None, margin=24, on=page)
        return page
