"""Text fields save themselves, and lose neither what is typed nor what changes elsewhere meanwhile."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from app.book import NOT_STORED, new_id
from app.texts import merged
from engine.core.splices import common_ends
from gui.context import Context, as_sentence
from gui.unsaved import Typed
from gui.widgets.basics import set_role

_PAUSE_MS = 700
_LONGEST_UNSAVED_MS = 3000


class Owner(NamedTuple):
    """Whose text a field shows."""

    id: str
    name: str


class AutoSave(QObject):
    """Saves a field's text when the typing pauses or has gone on for a while, or sooner when the window asks.

    A refused text stays on screen. `save_later` takes an owner's id and what was typed, and saves it after the field
    has gone on to someone else.
    """

    def __init__(
        self,
        ctx: Context,
        field: QLineEdit | QPlainTextEdit,
        save: Callable[[str], bool],
        save_later: Callable[[str, Typed], None] | None = None,
    ) -> None:
        super().__init__(field)
        self._ctx, self._field, self._save, self._save_later = ctx, field, save, save_later
        self._owner = Owner(new_id(), "")
        self._stored: str | None = None
        self._showing = self._saving = self._edited_since = False
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._paused)
        self._deadline = QTimer(self, singleShot=True, interval=_LONGEST_UNSAVED_MS)
        self._deadline.timeout.connect(self.flush)
        field.textChanged.connect(self._edited)
        if isinstance(field, QLineEdit):
            field.returnPressed.connect(self._insist)
            field.editingFinished.connect(self.flush)
        ctx.flush_wanted.connect(self.flush)

    @property
    def text(self) -> str:
        return self._field.text() if isinstance(self._field, QLineEdit) else self._field.toPlainText()

    @property
    def unsaved(self) -> bool:
        return self._typed is not None

    def show(self, stored: str, *, force: bool = False, owner: Owner | None = None) -> None:
        """Show the stored text, or what has been typed over it. `force` says that it is someone else's now.

        With an `owner`, a text that could not be saved is there again when they are.
        """
        self._stored = stored
        if self._saving:
            return
        if owner.id != self._owner.id if owner else force:
            self._let_go()
            self._owner = Owner(new_id(), "")
        self._owner = owner or self._owner
        typed = self._ctx.unsaved.by_key.get(self._key)
        if typed and typed.text != stored:
            self._carry_on(typed, stored)
        elif typed:
            self._ctx.unsaved.drop(typed)
        self._put(typed.text if typed and self.unsaved else stored)
        if not self.unsaved:
            set_role(self._field, False, "failed")

    def flush(self) -> None:
        self._timer.stop()
        self._deadline.stop()
        # A refused text is tried again, since the disk may have room by now; but a hidden tab may be out of date.
        if self._saving or not self.unsaved or not (self._edited_since or self._field.isVisible()):
            return
        self._ctx.book.look_for_outside_changes()
        if (typed := self._typed) and not typed.contested:
            self._store(typed)

    @property
    def _key(self) -> tuple[str, str]:
        return self._owner.id, self._field.accessibleName()

    @property
    def _typed(self) -> Typed | None:
        typed = self._ctx.unsaved.by_key.get(self._key)
        return typed if typed and typed.field is self else None

    def _store(self, typed: Typed) -> None:
        self._stored = self._ctx.refusal = None
        self._saving, self._edited_since = True, False
        try:
            saved = self._save(typed.text)
        finally:
            self._saving = False
        if saved:
            self._ctx.unsaved.drop(typed)
        elif isinstance(self._ctx.refusal, NOT_STORED):
            self._ctx.unsaved.strand(typed, as_sentence(str(self._ctx.refusal)))
        set_role(self._field, not saved, "failed")

    def _carry_on(self, typed: Typed, stored: str) -> None:
        if typed.field is not self:
            typed.field = self
            set_role(self._field, bool(typed.cause), "failed")
            self._timer.start()
        if typed.base is not None and typed.base != stored:
            if isinstance(self._field, QPlainTextEdit):
                typed.text = merged(typed.base, typed.text, stored)
                self._ctx.say(f"{typed.title} changed elsewhere meanwhile. Both changes are kept.")
            else:
                typed.contested = True
                cause = f"It has been changed elsewhere to “{stored[:80]}”. Enter, in its box, replaces that."
                self._ctx.unsaved.strand(typed, cause)
                set_role(self._field, True, "failed")
        typed.base = stored

    def _let_go(self) -> None:
        if typed := self._typed:
            typed.field = None
            if not typed.cause:
                self._ctx.unsaved.drop(typed)

    def _put(self, text: str) -> None:
        if text == self.text:
            return
        self._showing = True
        if isinstance(self._field, QLineEdit):
            self._field.setText(text)
            self._field.setCursorPosition(0)
        elif self.unsaved:
            _edit_into(self._field, text)
        else:
            self._field.setPlainText(text)
        self._showing = False

    def _edited(self) -> None:
        if self._showing:
            return
        if not (typed := self._typed):
            what = self._field.accessibleName()
            title = f"{self._owner.name}'s {what.lower()}" if self._owner.name else what
            later = partial(self._save_later, self._owner.id) if self._save_later else None
            typed = self._ctx.unsaved.by_key[self._key] = Typed(title, self._stored, "", self, later)
        typed.text, self._edited_since = self.text, True
        self._timer.start()
        if isinstance(self._field, QPlainTextEdit) and not self._deadline.isActive():
            self._deadline.start()

    def _insist(self) -> None:
        if typed := self._typed:
            typed.contested = False

    def _paused(self) -> None:
        # An emptied line is about to be typed over.
        if self.text.strip() or isinstance(self._field, QPlainTextEdit):
            self.flush()


def _edit_into(field: QPlainTextEdit, text: str) -> None:
    """Change only what differs, so that the typing goes on where it was."""
    old = field.toPlainText()
    start, end = common_ends(old, text)
    cursor = QTextCursor(field.document())
    cursor.setPosition(_qt_length(old[:start]))
    cursor.setPosition(_qt_length(old[: len(old) - end]), QTextCursor.MoveMode.KeepAnchor)
    cursor.insertText(text[start : len(text) - end])


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
