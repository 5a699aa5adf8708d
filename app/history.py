"""Writing a character's history: every change that play makes to a sheet names its cause."""

import time
from typing import Any

from app.book import Book, Command, new_id
from app.roster import with_sheet
from engine.core.data import raw
from engine.core.views import SheetChange
from engine.records import Campaign, Character, HistoryEntry


def history_of(book: Book, character_id: str) -> list[HistoryEntry]:
    """Oldest first."""
    return book.all(HistoryEntry, character=character_id)


def add_entry(book: Book, command: Command, character: Character, kind: str, text: str, **more: Any) -> HistoryEntry:
    """`more` are further fields of the entry: `reason`, `amounts`, `fight`."""
    more = {"clock": book.get(Campaign, character.campaign).clock, **more}
    entry = HistoryEntry(
        id=new_id(), campaign=character.campaign, character=character.id, at=time.time(), kind=kind, text=text, **more
    )
    return command.put(entry)


def apply_change(book: Book, command: Command, character: Character, change: SheetChange, **more: Any) -> Character:
    """Put the changed sheet on the character, with an entry that explains it and can reverse it."""
    system = book.system(character.campaign, change.system)
    before, after = (raw(system.sheet(sheet)) for sheet in (character.sheets.get(change.system, {}), change.sheet))
    add_entry(
        book, command, character, change.kind, change.text, system=change.system, before=before, after=after, **more
    )
    return command.put(with_sheet(character, change.system, after))
