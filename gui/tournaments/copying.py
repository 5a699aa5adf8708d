"""Copying a tournament, as plain text or for a chat, a message at a time."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from app.chat.style import set_style, style_of
from app.tournaments import reports
from app.tournaments.progress import Progress
from exchange.chat.messages import CHATS
from gui.clipboard import Clipboard
from gui.context import Context
from gui.widgets.basics import button, icon_button, row


class Copier(QWidget):
    """The chat is the one that fights are copied for."""

    progress: Progress

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self._clipboard = Clipboard.of(ctx)
        self._posts: list[str] = []
        self.button = button("", self.copy, icon="copy", role="quiet")
        self.button.setToolTip("The whole tournament (F2)")
        options = icon_button("down", "What to copy, and for which chat")
        self.menu = QMenu(options)
        self.menu.aboutToShow.connect(self._fill_menu)
        options.setMenu(self.menu)
        row(self.button, options, spacing=0, on=self)

    def show_progress(self, progress: Progress) -> None:
        self.progress = progress
        self._forget()

    def copy(self) -> None:
        """The next message of the last copy if there is one, or else the whole tournament."""
        if not self._clipboard.next_part(self._posts):
            self._posts = reports.for_chat(self.progress, style_of(self.ctx.book).chat)
        self._copy_part()

    def copy_plain(self) -> None:
        self._clipboard.copy_document(reports.as_text(self.progress), "text", "as plain text")

    def _copy_due(self) -> None:
        self._clipboard.start_over()
        self._posts = reports.for_chat(self.progress, style_of(self.ctx.book).chat, only_due=True)
        self._copy_part()

    def _copy_part(self) -> None:
        self._clipboard.copy_part(self._posts, f"for {CHATS[style_of(self.ctx.book).chat].label}")
        self._label()

    def _forget(self) -> None:
        self._posts = []
        self._label()

    def _label(self) -> None:
        place = self._clipboard.next_part(self._posts)
        part = f"Copy part {place + 1} of {len(self._posts)}"
        self.button.setText(part if place else f"Copy for {CHATS[style_of(self.ctx.book).chat].label}")

    def _choose_chat(self, chat_id: str) -> None:
        self.ctx.attempt(lambda: set_style(self.ctx.book, replace(style_of(self.ctx.book), chat=chat_id)))
        self._forget()

    def _fill_menu(self) -> None:
        self.menu.clear()
        self.menu.addAction("Copy who fights now", self._copy_due)
        self.menu.addAction("Copy all as plain text\tCtrl+C", self.copy_plain)
        self.menu.addSeparator()
        for chat_id, chat in CHATS.items():
            action = self.menu.addAction(f"For {chat.label}", partial(self._choose_chat, chat_id))
            action.setCheckable(True)
            action.setChecked(chat_id == style_of(self.ctx.book).chat)
