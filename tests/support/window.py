"""Driving the real window with clicks and keys."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from app.book import Book
from gui.main import make_app
from gui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


def settle():
    for _ in range(3):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def open_window(book):
    make_app()
    window = MainWindow(book)
    window.resize(1366, 730)
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    settle()
    return window


def close_window(window):
    window.close()
    window.ctx.book.close()
    window.deleteLater()
    settle()


def restart(window):
    """A new window on a new connection to the same data."""
    home = window.ctx.book.home
    close_window(window)
    return open_window(Book(home))


def click(widget, position=None):
    QTest.mouseClick(widget, LEFT, pos=position or widget.rect().center())
    settle()


def dialog_of(window):
    """The topmost open dialog, made active."""
    settle()
    dialog = [each for each in window.findChildren(QDialog) if each.isVisible()][-1]
    dialog.activateWindow()
    QTest.qWaitForWindowActive(dialog)
    return dialog


def _focused(window):
    dialogs = [each for each in window.findChildren(QDialog) if each.isVisible() and each.isModal()]
    top = dialogs[-1] if dialogs else window
    if not top.isActiveWindow():
        top.activateWindow()
        QTest.qWaitForWindowActive(top)
    return QApplication.focusWidget() or top


def press(window, *chords):
    """`press(window, "Ctrl+Z", "Return")`, to whatever has the focus."""
    for chord in chords:
        QTest.keySequence(_focused(window), chord)
        settle()


def type_text(window, text):
    """To whatever has the focus; a line break is Enter."""
    for number, line in enumerate(text.split("\n")):
        if number:
            press(window, "Return")
        QTest.keyClicks(_focused(window), line)
        settle()


def choose(window, combo, text):
    """The first entry that starts with `text`, with the arrow keys."""
    combo.setFocus()
    press(window, "Home", *["Down"] * combo.findText(text, Qt.MatchFlag.MatchStartsWith))


def open_fight(window, fight_id):
    """The fight screen."""
    window.ctx.fight_wanted.emit(fight_id)
    settle()
    return window.page.fight
