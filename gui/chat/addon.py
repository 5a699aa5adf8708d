"""Chat on the fight screen: two buttons, their menu, and the next post and the report above the log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from app.chat.style import SCOPES, style_of
from exchange.chat.messages import CHATS
from gui.chat.desk import ChatDesk
from gui.chat.menu import MENU_HINT, ChatMenu
from gui.chat.paste import ChatPaste
from gui.chat.preview import PostPreview
from gui.chat.report import ChatReport
from gui.fight.roll_box import RollBox
from gui.widgets.basics import button, icon_button, tip

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen


class ChatAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._screen = screen
        self.desk = desk = ChatDesk.of(screen.driver)
        self.paste = button("Paste", self._paste, icon="paste", role="quiet")
        self.paste.setToolTip(tip("Take the dice from the chat that you have copied (F3)"))
        self.copy = button("", desk.poster.copy, icon="copy", role="quiet")
        self.options = icon_button("down", MENU_HINT)
        self.menu = ChatMenu(desk, self.options)
        self.options.setMenu(self.menu)
        for tool in (self.paste, self.copy, self.options):
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            screen.tools.addWidget(tool)
        self.preview, self.report = PostPreview(desk, lines=3), ChatReport(desk)
        screen.side.addWidget(self.preview)
        screen.side.addWidget(self.report)
        for box in screen.findChildren(RollBox):
            ChatPaste(desk, box)
        desk.changed.connect(self._refresh)
        self._refresh()

    def _paste(self) -> None:
        self.desk.paste(self._screen.window())

    def _refresh(self) -> None:
        style = style_of(self._screen.ctx.book)
        self.copy.setText(f"Copy for {CHATS[style.chat].label}")
        hidden = ", with NPCs' numbers hidden" if style.hide_npcs else ""
        self.copy.setToolTip(tip(f"{SCOPES[style.scope]}{hidden} (F2)"))
