"""Rolls that are made on a sheet, outside any fight."""

from collections import deque

from msgspec.structs import replace

from app.dice import app_die
from app.fights.feed import Entry, parse_entries, read_entry
from engine.core.answers import Thrown, resolve
from engine.core.checks import meets
from engine.core.dice import parse_dice
from engine.core.errors import Invalid
from engine.core.events import RollRecord
from engine.core.guide import SheetRoll
from engine.core.modifiers import Modifier
from engine.core.requests import Check, Score


def typed_throw(check: Check, text: str) -> Thrown:
    """The faces, or their total with pips; with no text the app rolls. `=` insists on an impossible total."""
    try:
        entries = deque(parse_entries(text.replace("+", " ")) or [Entry(None)])
    except Invalid:
        raise Invalid(f"'{text.strip()}' is not a roll: type each die, or the total.") from None
    lone_total = len(entries) == 1 and check.faces_needed > 1
    first = entries.popleft()
    answer = read_entry(check, first, entries, lone_total, app_die)
    if entries:
        raise Invalid(f"Too many numbers: {check.instruction()} takes {check.faces_needed}.")
    if (warning := resolve(check, answer).warning) and not first.is_total:
        raise Invalid(f"{warning}. Type ={first.number} to keep it all the same.")
    return answer


def roll_number(written: str) -> int:
    """A new character's stat, with the app's dice."""
    dice, bonus = parse_dice(written)
    return dice.sum([dice.face(app_die) for _ in range(dice.count)]) + bonus


def roll_from_sheet(roll: SheetRoll, text: str, extra: int, difficulty: int) -> tuple[RollRecord, str]:
    """The itemised roll, and its verdict if there is a difficulty."""
    check = replace(roll.check, who=roll.label, modifiers=(*roll.check.modifiers, Modifier("extra", extra)))
    record = resolve(check, typed_throw(check, text))
    if not difficulty:
        return record, ""
    return record, (roll.judge or meets)(Score(record.total, record.natural), Score(difficulty, difficulty)).text
