"""Starting the window."""

import gc
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from app.book import Book
from app.home import data_home
from engine.core.errors import DuelbookError
from gui.handover import Inbox, hand_over
from gui.safety.automatic import AutomaticBackups
from gui.safety.errors import ErrorReporter
from gui.theme import icon
from gui.window import MainWindow

SMALLEST_FONT = 10 if sys.platform == "linux" else 9


class _MacApplication(QApplication):
    """macOS names a double-clicked file in an event, which may come before there is a window."""

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self.early_files: list[Path] = []
        self.take_files: Callable[[list[Path]], None] = self.early_files.extend

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.take_files([Path(event.file())])
        return super().event(event)


def make_app() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = _MacApplication() if sys.platform == "darwin" else QApplication(sys.argv[:1])
    app.setApplicationName("Duelbook")
    app.setDesktopFileName("duelbook")
    app.setWindowIcon(icon("duelbook"))
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), SMALLEST_FONT))
    app.setFont(font)
    return app


def run(paths: Sequence[Path] = ()) -> int:
    app = make_app()
    if paths and hand_over(data_home(), paths):
        return 0
    if (book := open_book()) is None:
        return 2
    window = MainWindow(book)
    ErrorReporter(window.ctx).install()
    backups = AutomaticBackups(window.ctx)
    inbox = Inbox(book.home, window)
    inbox.arrived.connect(window.files.add)
    if isinstance(app, _MacApplication):
        app.take_files = window.files.add
        paths = [*paths, *app.early_files]
    window.show()
    inbox.open()
    if paths:
        window.files.add(paths)
    gc.freeze()
    gc.enable()
    status = app.exec()
    inbox.close()
    backups.start()
    backups.wait()
    book.close()
    return status


def open_book() -> Book | None:
    try:
        return Book()
    except DuelbookError as error:
        from gui.safety.opening import open_after_failure

        return open_after_failure(data_home(), error)
