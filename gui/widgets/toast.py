"""A message that floats over the window and goes by itself. It never takes the focus."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from gui.widgets.basics import set_role


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("toast")
        self._window = window
        self.message = ""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_message(self, text: str, failed: bool = False) -> None:
        self.message = text
        self.setText(f"⚠  {text}" if failed else text)
        set_role(self, failed, "failed")
        widest = max(map(self.fontMetrics().horizontalAdvance, self.text().splitlines() or [""]))
        width = min(widest + 44, 640, self._window.width() - 24)
        self.resize(width, self.heightForWidth(width))
        self.move((self._window.width() - width) // 2, self._window.height() - self.height() - 14)
        self.show()
        self.raise_()
        self._timer.start((5000 if failed else 2000) + 40 * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
