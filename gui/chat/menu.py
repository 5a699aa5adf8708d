"""What is copied, for which chat, and whose names have been placed."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from app.chat.names import Names
from app.chat.outbox import SCOPES, set_style, style_of
from exchange.chat.messages import CHATS
from gui.chat.desk import ChatDesk
from gui.chat.questions import NamesDialog


class ChatMenu(QMenu):
    def __init__(self, desk: ChatDesk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._ctx, self._owner = desk, desk.driver.ctx, parent
        self._choices: dict[tuple[str, object], QAction] = {}
        for scope, text in SCOPES.items():
            self.addAction(f"Copy {text[0].lower()}{text[1:]}", partial(desk.copy, scope))
        self.addSeparator()
        self._add_choice(self, "chat", {chat_id: f"For {chat.label}" for chat_id, chat in CHATS.items()})
        self.addSeparator()
        self._add_choice(self.addMenu("F2 copies"), "scope", dict(SCOPES))
        self._hide = self.addAction("Hide NPCs' numbers")
        self._hide.triggered.connect(lambda checked: self._change(hide_npcs=checked))
        self._hide.setCheckable(True)
        self._names = self.addAction("Names in chat…", self._edit_names)
        self.aboutToShow.connect(self._refresh)

    def _add_choice(self, menu: QMenu, field: str, labels: dict[Any, str]) -> None:
        group = QActionGroup(self)
        for value, text in labels.items():
            action = self._choices[field, value] = menu.addAction(text, partial(self._change, **{field: value}))
            action.setCheckable(True)
            group.addAction(action)

    def _refresh(self) -> None:
        style = style_of(self._ctx.book)
        for (field, value), action in self._choices.items():
            action.setChecked(getattr(style, field) == value)
        self._hide.setChecked(style.hide_npcs)
        self._names.setEnabled(bool(Names(self._desk.driver.session).remembered))

    def _change(self, **changes: Any) -> None:
        self._ctx.attempt(lambda: set_style(self._ctx.book, replace(style_of(self._ctx.book), **changes)))
        self._desk.drop_posts()

    def _edit_names(self) -> None:
        NamesDialog(self._owner.window(), self._desk.driver.session).open()
