"""Awarding points to one character or many, and reversing a mistaken entry of the history."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from app.book import Book
from app.history import add_entry, apply_change, history_of
from app.systems.mana.deeds import Deed, mana_of
from engine.core.data import MovedOn, carry_change, raw
from engine.core.errors import DuelbookError, Illegal, Invalid
from engine.core.modifiers import signed
from engine.core.names import clean_name
from engine.core.options import Action
from engine.core.views import SheetChange
from engine.mana.changes import carry_over, summary
from engine.mana.sheet import POINTS
from engine.records import Character, HistoryEntry
from engine.registry import LEDGER

OTHER = "points:"
"""Starts the key, among an entry's amounts, of points that the DM names. They live in the history alone."""
_SHEET_POINTS = {
    **{label.casefold(): key for key, label in POINTS.items()},
    **{"dark side points": "dsp", "light side points": "lsp", "cp": "character-points"},
}


def points_key(name: str) -> str:
    """The key for points as the DM names them."""
    if not name.strip():
        raise Invalid("Give the other points a name.")
    name = clean_name(name, "kind of points")
    return _SHEET_POINTS.get(name.casefold(), OTHER + name)


def points_label(key: str) -> str:
    return POINTS.get(key) or key.removeprefix(OTHER)


def amounts_text(amounts: Mapping[str, int]) -> str:
    """`+2 DSP, −1 Favour`"""
    return ", ".join(f"{signed(amount)} {points_label(key)}" for key, amount in amounts.items())


class Award:
    """The same points for several characters. A fall leaves one of `deeds` waiting for an answer."""

    def __init__(self, book: Book, characters: Sequence[Character], amounts: Mapping[str, int]) -> None:
        self._book = book
        self.characters = characters
        self.amounts = {key: amount for key, amount in amounts.items() if amount}
        if not characters:
            raise Invalid("Tick at least one character.")
        if not self.amounts:
            raise Invalid("Enter some points to award.")
        self.others = {key: amount for key, amount in self.amounts.items() if key not in POINTS}
        gains = {key: self.amounts[key] for key in POINTS if self.amounts.get(key, 0) > 0}
        losses = {key: -self.amounts[key] for key in POINTS if self.amounts.get(key, 0) < 0}
        # Losses first, so that a fall is judged on the final ratio.
        actions = [Action(do, params=points) for do, points in (("deduct", losses), ("award", gains)) if points]
        self.deeds = [Deed(book, character, *actions) for character in characters] if actions else []

    @property
    def label(self) -> str:
        who = self.characters[0].name if len(self.characters) == 1 else f"{len(self.characters)} characters"
        return f"Award {amounts_text(self.amounts)} to {who}"

    def save(self, reason: str) -> None:
        with self._book.change(self.label, self.characters[0].campaign) as command:
            for deed in self.deeds:
                deed.save(self.label, reason)
            for character in self.characters if self.others else ():
                text = amounts_text(self.others)
                add_entry(self._book, command, character, "award", text, reason=reason.strip(), amounts=self.others)


def other_points(entries: Iterable[HistoryEntry]) -> dict[str, int]:
    """Totals by name; names that differ only in case are one, spelt as at first."""
    names: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for entry in entries:
        for key, amount in entry.amounts.items():
            if key.startswith(OTHER):
                totals[names.setdefault(key.casefold(), points_label(key))] += amount
    return dict(totals)


def reversed_ids(entries: Iterable[HistoryEntry]) -> set[str]:
    return {entry.reverses for entry in entries if entry.reverses}


def reverse_entry(book: Book, entry_id: str, reason: str = "") -> None:
    """Take back what the entry did, and leave what came after it. Both entries stay in the history."""
    entry = book.get(HistoryEntry, entry_id)
    character = book.get(Character, entry.character)
    if entry.reverses or entry.id in reversed_ids(history_of(book, character.id)):
        raise Illegal("A reversal cannot be reversed; undo it." if entry.reverses else "That is already reversed.")
    more: dict[str, Any] = {
        "reason": reason.strip(),
        "amounts": {key: -amount for key, amount in entry.amounts.items()},
        "reverses": entry.id,
        # If the fight is reopened, this entry must go with the one that it reverses.
        "fight": entry.fight,
    }
    text = f"Takes back “{entry.text}”"
    with book.change(f"Reverse an entry for {character.name}", character.campaign) as command:
        if entry.after is None:
            add_entry(book, command, character, "reversal", text, **more)
            return
        if entry.system == LEDGER:
            sheet, effect = _mana_without(book, character, entry)
            now = raw(mana_of(book, character)[1])
            more["amounts"] = {key: sheet[key] - now[key] for key in entry.amounts if sheet.get(key) != now.get(key)}
            text = f"{effect or 'The sheet stays as it is'}. {text}"
        else:
            sheet = _sheet_without(book, character, entry)
        apply_change(book, command, character, SheetChange(entry.system, sheet, "reversal", text), **more)


def _moved_on(character: Character) -> Illegal:
    return Illegal(f"A later change to {character.name}'s sheet builds on this entry. Reverse that one first.")


def _mana_without(book: Book, character: Character, entry: HistoryEntry) -> tuple[Any, str]:
    system, now = mana_of(book, character)
    before, after = system.sheet(entry.before or {}), system.sheet(entry.after or {})
    if before.rank != after.rank != now.rank:
        raise _moved_on(character)
    result = carry_over(system.rules, now, after, before)
    return raw(result), summary(system.rules, now, result)


def _sheet_without(book: Book, character: Character, entry: HistoryEntry) -> Any:
    """Whole numbers are taken back by their difference; anything else only if it has not changed since."""
    system = book.system(character.campaign, entry.system)
    before, after = dict(entry.before or {}), dict(entry.after or {})
    now = raw(system.sheet(character.sheets.get(entry.system, {})))
    for key, value in now.items():
        if all(type(sheet.get(key)) is int for sheet in (now, before, after)) and value != after[key]:
            before[key], after[key] = max(0, value + before[key] - after[key]), value
    try:
        return raw(system.sheet(carry_change(now, after, before)))
    except (MovedOn, DuelbookError):
        raise _moved_on(character) from None
