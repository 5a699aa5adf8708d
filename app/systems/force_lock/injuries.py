"""Changing a character's injuries and treatment by hand. Each change is a dated entry of their history."""

from collections.abc import Callable
from typing import NamedTuple

from app.book import Book
from app.history import apply_change
from engine.core.errors import Illegal, Invalid
from engine.core.views import SheetChange
from engine.core.words import counted
from engine.force_lock.rules import ForceLockRules
from engine.force_lock.sheet import DAY, SYSTEM_ID, ForceLockSheet, after_treatment, with_injury, with_treatment
from engine.records import Character

MOST_DAYS = 999


class Care(NamedTuple):
    """Something done about an injury. An NPC's sheet takes its change with no history."""

    what: str
    reason: str
    change: Callable[[ForceLockRules, ForceLockSheet], SheetChange | None]


def set_injury(injury: int) -> Care:
    return Care("injuries", "Edited on the sheet", lambda r, s: with_injury(r, s, injury, "edit", "Set by the DM"))


def set_treatment(treatment_id: str) -> Care:
    """It heals as the campaign's clock runs. The id "" stops it."""
    return Care("treatment", "", lambda rules, sheet: with_treatment(rules, sheet, treatment_id))


def treat_for(days: int) -> Care:
    """Days of their treatment for one character, while the campaign's clock stands still."""
    if not 1 <= days <= MOST_DAYS:
        raise Invalid(f"Treat for 1 to {MOST_DAYS} days at a time, not {days}.")

    def change(rules: ForceLockRules, sheet: ForceLockSheet) -> SheetChange | None:
        if sheet.treatment not in rules.treatments:
            raise Illegal("Choose a treatment first.")
        return after_treatment(rules, sheet, 0, days * DAY)

    return Care("injuries", f"Treated for {counted(days, 'day')}", change)


def give_care(book: Book, character: Character, care: Care) -> Character:
    system = book.system(character.campaign, SYSTEM_ID)
    change = care.change(system.rules, system.sheet(character.sheets.get(SYSTEM_ID, {})))
    if change is None:
        return character
    with book.change(f"Change {character.name}'s {care.what}", character.campaign) as command:
        return apply_change(book, command, character, change, reason=care.reason)
