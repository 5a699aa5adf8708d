"""The bases of a sheet's tabs, and the tab for notes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.book import Book
from app.roster import save_character, with_sheet
from app.texts import merged
from engine.records import Character
from gui.context import Context
from gui.unsaved import Typed
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import column


class CharacterTab(QWidget):
    """One tab serves every character in turn. It is made when it is first shown."""

    character: Character
    """As last stored. It is set before `refresh`, and kept current while the tab is hidden."""

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.saver: Callable[[Character, str], object] = lambda edited, label: save_character(ctx.book, edited, label)
        """The NPC editor replaces this, to edit a sheet that never enters the roster."""

    def refresh(self, *, switched: bool) -> None:
        """Show `character`, who is someone else if `switched`. Runs after every save, so it must keep the focus."""
        raise NotImplementedError

    def save_character(self, edited: Character, label: str) -> bool:
        return self.ctx.attempt(lambda: self.saver(edited, label))


class SheetTab(CharacterTab):
    system_id: str

    @property
    def system(self) -> Any:
        """Under the campaign's house rules. When they change, the tab is made anew."""
        return self.ctx.system(self.system_id)

    @property
    def sheet(self) -> Any:
        return self.system.sheet(self.character.sheets.get(self.system_id, {}))

    def save(self, what: str, **changes: Any) -> bool:
        """Change fields of the sheet, as one undoable edit of `what`."""
        edited = with_sheet(self.character, self.system_id, replace(self.sheet, **changes))
        return self.save_character(edited, f"Change {self.character.name}'s {what}")


class NotesTab(CharacterTab):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("Looks, background, anything to print on the sheet")
        self._saver = AutoSave(ctx, self.notes, self._save, partial(_save_notes_later, ctx.book))
        column(10, self.notes, spacing=0, on=self)

    def refresh(self, *, switched: bool) -> None:
        self._saver.show(self.character.notes, owner=Owner(self.character.id, self.character.name))

    def _save(self, text: str) -> bool:
        return self.save_character(replace(self.character, notes=text), f"Change {self.character.name}'s notes")


def _save_notes_later(book: Book, character_id: str, typed: Typed) -> None:
    character = book.get(Character, character_id)
    notes = merged(character.notes if typed.base is None else typed.base, typed.text, character.notes)
    save_character(book, replace(character, notes=notes), f"Change {character.name}'s notes")
