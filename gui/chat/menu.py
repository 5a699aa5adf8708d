"""What is copied and for which chat, what comes in by itself, and whose names have been placed."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from app.chat.names import Names
from app.chat.style import SCOPES, style_of
from exchange.chat.messages import CHATS
from gui.chat.desk import ChatDesk
from gui.chat.questions import NamesDialog
from gui.widgets.basics import literal

MENU_HINT = "Which chat, what to copy, and taking dice by itself"


class ChatMenu(QMenu):
    def __init__(self, desk: ChatDesk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._ctx, self._owner = desk, desk.driver.ctx, parent
        self._choices: dict[tuple[str, object], QAction] = {}
        for scope, text in SCOPES.items():
            self.addAction(f"Copy {text[0].lower()}{text[1:]}", partial(desk.poster.copy, scope))
        self.addSeparator()
        self._add_choice(self, "chat", {chat_id: f"For {chat.label}" for chat_id, chat in CHATS.items()})
        self.addSeparator()
        self._add_choice(self.addMenu("F2 copies"), "scope", dict(SCOPES))
        self._switches = {"hide_npcs": self._add_switch("hide_npcs", "Hide NPCs' numbers")}
        self.addSeparator()
        self._switches["auto_copy"] = self._add_switch("auto_copy", "Copy each result by itself")
        self._switches["watch_clipboard"] = self._add_switch(
            "watch_clipboard", "Take dice from the clipboard by itself"
        )
        self._log = self.addAction("", self._follow_log)
        self._log.setCheckable(True)
        self._names = self.addAction("Names in chat…", self._edit_names)
        self.aboutToShow.connect(self._refresh)
        self._refresh()

    def _add_choice(self, menu: QMenu, field: str, labels: dict[Any, str]) -> None:
        group = QActionGroup(self)
        for value, text in labels.items():
            action = self._choices[field, value] = menu.addAction(text, partial(self._desk.restyle, **{field: value}))
            action.setCheckable(True)
            group.addAction(action)

    def _refresh(self) -> None:
        style = style_of(self._ctx.book)
        for (field, value), action in self._choices.items():
            action.setChecked(getattr(style, field) == value)
        for field, action in self._switches.items():
            action.setChecked(getattr(style, field))
        self._log.setChecked(bool(style.log_file))
        self._log.setText(literal(f"Follow {Path(style.log_file).name}") if style.log_file else "Follow a chat log…")
        self._names.setEnabled(bool(Names(self._desk.driver.session).remembered))

    def _add_switch(self, field: str, text: str) -> QAction:
        action = self.addAction(text)
        action.setCheckable(True)
        action.triggered.connect(lambda checked: self._desk.restyle(**{field: checked}))
        return action

    def _follow_log(self) -> None:
        """Or stop following it."""
        path = ""
        if not style_of(self._ctx.book).log_file:
            kinds = "Chat logs (*.log *.txt);;All files (*)"
            path, _ = QFileDialog.getOpenFileName(self._owner.window(), "Follow a chat log", "", kinds)
        self._desk.restyle(log_file=path)

    def _edit_names(self) -> None:
        NamesDialog(self._owner.window(), self._desk.driver.session).open()
