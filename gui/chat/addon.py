"""Chat on the fight screen: two buttons, their menu, and the report above the log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from app.chat.outbox import SCOPES, style_of
from exchange.chat.dice import find_rolls
from exchange.chat.messages import CHATS
from gui.chat.desk import ChatDesk
from gui.chat.menu import ChatMenu
from gui.chat.report import ChatReport
from gui.fight.roll_box import RollBox
from gui.widgets.basics import button, icon_button, tip

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen

_LONGEST_ENTRY = 200


class ChatAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._screen = screen
        self.desk = desk = ChatDesk.of(screen.driver)
        self.paste = button("Paste", self._paste, icon="paste", role="quiet")
        self.paste.setToolTip(tip("Take the dice from the chat that you have copied (F3)"))
        self.copy = button("", desk.copy, icon="copy", role="quiet")
        self.options = icon_button("down", "What to copy, and for which chat")
        self.menu = ChatMenu(desk, self.options)
        self.options.setMenu(self.menu)
        for tool in (self.paste, self.copy, self.options):
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            screen.tools.addWidget(tool)
        self.report = ChatReport(desk)
        screen.side.addWidget(self.report)
        for box in screen.findChildren(RollBox):
            box.installEventFilter(self)
        desk.said.connect(screen.ctx.say)
        desk.changed.connect(self._refresh)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Ctrl+V in the roll box is a paste of chat, unless it is only numbers or a word to search for."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            text = QApplication.clipboard().text().strip()
            if len(text) > _LONGEST_ENTRY or "\n" in text or "[" in text or find_rolls(text):
                self._paste()
                return True
        return False

    def _paste(self) -> None:
        self.desk.paste(self._screen.window())

    def _refresh(self) -> None:
        style = style_of(self._screen.ctx.book)
        self.copy.setText(f"Copy for {CHATS[style.chat].label}")
        hidden = ", with NPCs' numbers hidden" if style.hide_npcs else ""
        self.copy.setToolTip(tip(f"{SCOPES[style.scope]}{hidden} (F2)"))
