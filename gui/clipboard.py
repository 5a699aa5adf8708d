"""Every copy goes through here: it is checked, and one that is too long for the chat goes a message at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QImage

from app.chat.style import style_of
from exchange.chat.messages import CHATS, split_up
from gui.context import Context

_REFUSED = "Not copied: another program is holding the clipboard. Try again."
_CHAT_OF_MARKUP = {"markdown": "discord", "bbcode": "bbcode"}


class Clipboard(QObject):
    @classmethod
    def of(cls, ctx: Context) -> "Clipboard":
        return ctx.findChild(cls) or cls(ctx)

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._ctx = ctx
        self._messages: Sequence[str] = ()
        self._copied = 0
        self.own_text = ""
        """What Duelbook last put there."""

    def copy(self, text: str, what: str) -> bool:
        """Says `Copied <what>`, but only once the clipboard holds it."""
        board, self.own_text = QGuiApplication.clipboard(), text
        board.setText(text)
        return self._report(board.text().splitlines() == text.splitlines(), what)

    def copy_document(self, text: str, markup_id: str, what: str) -> bool:
        """Plain text goes by the chosen chat's limit, and Markdown by Discord's. With Shift held it stays whole."""
        chat = CHATS[style_of(self._ctx.book).chat if markup_id == "text" else _CHAT_OF_MARKUP[markup_id]]
        if chat.fits(text) or QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.start_over()
            return self.copy(text, what)
        return self.copy_part(split_up(text, chat), f"{what} for {chat.label}", " Hold Shift to copy it whole.")

    def copy_image(self, image: QImage, what: str) -> bool:
        QGuiApplication.clipboard().setImage(image)
        return self._report(QGuiApplication.clipboard().image().size() == image.size(), what)

    def next_part(self, parts: Sequence[str]) -> int:
        """The place of the one that `copy_part` would take."""
        return self._copied % len(parts) if parts and parts == self._messages else 0

    def copy_part(self, parts: Sequence[str], what: str, hint: str = "") -> bool:
        """The first message or, given the same ones again, the next. Word them anew each time, and none is stale."""
        place = self.next_part(parts)
        if len(parts) > 1:
            what += f", part {place + 1} of {len(parts)}"
        if place + 1 < len(parts):
            what += f". Copy again for the next.{hint}"
        if not self.copy(parts[place], what):
            return False
        self._messages, self._copied = parts, place + 1
        return True

    def start_over(self) -> None:
        self._messages = ()

    def _report(self, held: bool, what: str) -> bool:
        if held:
            self._ctx.say(f"Copied {what}")
        else:
            self._ctx.complain(_REFUSED)
        return held
