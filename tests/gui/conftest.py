import pytest
from PySide6.QtWidgets import QApplication

from gui.window import MainWindow
from support.window import close_window, open_window


def close_windows():
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, MainWindow):
            close_window(widget)


@pytest.fixture(autouse=True)
def _close_windows(qtbot):
    """Also those of a restart. qtbot fails a test on any exception in a slot."""
    yield
    close_windows()


@pytest.fixture
def window(qtbot, book, campaign):
    """The main window, on an empty campaign that shows every system. It closes before its data does."""
    yield open_window(book)
    close_windows()
