"""Starting the window."""

import gc
import sys

from PySide6.QtWidgets import QApplication

from app.book import Book
from app.home import data_home
from engine.core.errors import DuelbookError
from gui.safety.automatic import AutomaticBackups
from gui.safety.errors import ErrorReporter
from gui.theme import icon
from gui.window import MainWindow

SMALLEST_FONT = 10 if sys.platform == "linux" else 9


def make_app() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(sys.argv[:1])
    app.setApplicationName("Duelbook")
    app.setDesktopFileName("duelbook")
    app.setWindowIcon(icon("duelbook"))
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), SMALLEST_FONT))
    app.setFont(font)
    return app


def run() -> int:
    app = make_app()
    if (book := open_book()) is None:
        return 2
    window = MainWindow(book)
    ErrorReporter(window.ctx).install()
    backups = AutomaticBackups(window.ctx)
    window.show()
    gc.freeze()
    gc.enable()
    status = app.exec()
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
