"""Ctrl+V in a roll box is a paste of chat, unless it is only numbers or a word to search for."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from exchange.chat.dice import read_chat
from gui.chat.desk import ChatDesk

_LONGEST_ENTRY = 200


class ChatPaste(QObject):
    def __init__(self, desk: ChatDesk, box: QWidget) -> None:
        super().__init__(box)
        self._desk, self._box = desk, box
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            text = QApplication.clipboard().text().strip()
            if len(text) > _LONGEST_ENTRY or "\n" in text or "[" in text or read_chat(text).rolls:
                self._desk.paste(self._box.window())
                return True
        return False
