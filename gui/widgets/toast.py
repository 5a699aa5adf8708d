"""A message that floats over the window and goes by itself. It never takes the focus."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from engine.core.words import left_to_right
from gui.widgets.basics import set_role

KEEP_CLEAR = "keep-clear"
"""The object name of a screen that is full to its foot. While it shows, messages go over the menu bar."""


class Toast(QLabel):
    def __init__(self, window: QWidget, foot: int = 14) -> None:
        """`foot` is the height left free under it."""
        super().__init__(window, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("toast")
        self._window, self._foot = window, foot
        self.message = ""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_message(self, text: str, failed: bool = False) -> None:
        self.message = text
        self.setText(left_to_right(f"⚠  {text}" if failed else text))
        set_role(self, failed, "failed")
        widest = max(map(self.fontMetrics().horizontalAdvance, self.text().splitlines() or [""]))
        width = min(widest + 44, 640, self._window.width() - 24)
        self.resize(width, self.heightForWidth(width))
        above = any(each.isVisible() for each in self._window.findChildren(QWidget, KEEP_CLEAR))
        top = 2 if above else self._window.height() - self.height() - self._foot
        self.move((self._window.width() - width) // 2, top)
        self.show()
        self.raise_()
        self._timer.start((5000 if failed else 2000) + 40 * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
