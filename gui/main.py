"""Starting the window."""

import sys

from PySide6.QtWidgets import QApplication

from app.book import Book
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
    book = Book()
    window = MainWindow(book)
    window.show()
    try:
        return app.exec()
    finally:
        book.close()
