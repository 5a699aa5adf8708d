"""Every copy goes through here: it is checked, and one that is too long for the chat goes a message at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage

from gui.context import Context

_REFUSED = "Not copied: another program is holding the clipboard. Try again."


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

    def copy_image(self, image: QImage, what: str) -> bool:
        QGuiApplication.clipboard().setImage(image)
        return self._report(QGuiApplication.clipboard().image().size() == image.size(), what)

    def next_part(self, messages: Sequence[str]) -> int:
        """The place of the one that `copy_part` would take."""
        return self._copied % len(messages) if messages and messages == self._messages else 0

    def copy_part(self, messages: Sequence[str], what: str) -> bool:
        """The first message or, given the same ones again, the next. Word them anew each time, and none is stale."""
        place = self.next_part(messages)
        if len(messages) > 1:
            what += f", part {place + 1} of {len(messages)}"
        if place + 1 < len(messages):
            what += ". Copy again for the next."
        if not self.copy(messages[place], what):
            return False
        self._messages, self._copied = messages, place + 1
        return True

    def start_over(self) -> None:
        self._messages = ()

    def _report(self, held: bool, what: str) -> bool:
        if held:
            self._ctx.say(f"Copied {what}")
        else:
            self._ctx.complain(_REFUSED)
        return held
