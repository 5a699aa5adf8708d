"""Work in progress that saves itself, survives a restart and has an undo stack of its own."""

from collections.abc import Callable

from msgspec.structs import replace

from app.book import Book
from engine.core.data import Raw, raw
from engine.records import Document

KIND = "draft"


class SavedDraft:
    """The draft of one subject, such as a system's rules. Until it is first changed, it is what `in_force` gives."""

    def __init__(self, book: Book, campaign_id: str, subject: str, in_force: Callable[[], Raw]) -> None:
        self._book, self._campaign_id, self._subject, self._in_force = book, campaign_id, subject, in_force
        self.scope = f"{KIND}:{campaign_id}:{subject}"
        """The id of its document, and of its undo stack."""

    @property
    def _stored(self) -> Document | None:
        return self._book.find(Document, self.scope)

    @property
    def value(self) -> Raw:
        stored = self._stored
        return stored.body["value"] if stored else self._in_force()

    @property
    def base(self) -> Raw:
        """What was in force when the draft began. It differs from `in_force` if someone has changed that since."""
        stored = self._stored
        return stored.body["base"] if stored else self._in_force()

    @property
    def is_changed(self) -> bool:
        return self._stored is not None and self.value != self._in_force()

    def save(self, value: Raw, label: str, base: Raw | None = None) -> None:
        """One entry to undo, named by `label`. `base` is for a draft that has taken up what was changed elsewhere."""
        value, base = raw(value), self.base if base is None else base
        if value == self.value and base == self.base:
            return
        document = self._stored or Document(id=self.scope, campaign=self._campaign_id, kind=KIND)
        with self._book.change(label, self.scope) as command:
            command.put(replace(document, body={"subject": self._subject, "base": base, "value": value}))

    def discard(self, label: str = "Discard the draft") -> None:
        """Back to what is in force. Inside the change that applies the draft, undoing that brings the draft back."""
        if stored := self._stored:
            with self._book.change(label, self.scope) as command:
                command.remove(stored)

    def undo_label(self, *, redo: bool = False) -> str | None:
        return self._book.undo_label(self.scope, redo=redo)

    def undo(self, *, redo: bool = False) -> str | None:
        return self._book.undo(self.scope, redo=redo)


def drafted(book: Book, campaign_id: str) -> dict[str, Raw]:
    """The campaign's drafts, by subject."""
    return {each.body["subject"]: each.body["value"] for each in book.all(Document, campaign=campaign_id, kind=KIND)}
