"""A character's history: every change that play makes to a sheet names its cause, and a mistake can be reversed."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from app.book import Book
from app.command import Command, new_id, running_totals
from app.roster import with_sheet
from engine.core.data import MovedOn, raw
from engine.core.errors import Illegal, Invalid
from engine.core.totals import Amount
from engine.core.views import SheetChange
from engine.history import added_by, derived_id, in_time_order
from engine.records import Character, HistoryEntry


def history_of(book: Book, character_id: str) -> list[HistoryEntry]:
    """Oldest first."""
    return in_time_order(book.all(HistoryEntry, character=character_id))


def add_entry(book: Book, command: Command, character: Character, kind: str, text: str, **more: Any) -> HistoryEntry:
    """`more` are further fields of the entry: `reason`, `amounts`, `mission`, or an `id` of the caller's choice."""
    more = {"id": new_id(), "at": command.next_time(character.id), "clock": command.clock(character.campaign), **more}
    return command.put(HistoryEntry(campaign=character.campaign, character=character.id, kind=kind, text=text, **more))


def apply_change(book: Book, command: Command, character: Character, change: SheetChange, **more: Any) -> Character:
    """Put the changed sheet on the character, with an entry that explains it and can reverse it."""
    system = book.system(character.campaign, change.system)
    before, after = (raw(system.sheet(sheet)) for sheet in (character.sheets.get(change.system, {}), change.sheet))
    amounts = dict(more.pop("amounts", {}))
    for total in running_totals(system):
        was, now = total.on(before), total.on(after)
        if was is not None and now is not None and now != was and not total.exact:
            amounts[total.id] = now - was
    more |= {"system": change.system, "before": before, "after": after, "amounts": amounts}
    add_entry(book, command, character, change.kind, change.text, **more)
    return command.put_explained(with_sheet(character, change.system, after))


def recounts(book: Book, entries: Iterable[HistoryEntry]) -> dict[str, str]:
    """By id, what an entry now does to the totals, if a merge or a correction has changed what came before it.

    The entries are one character's, oldest first.
    """
    totals_of = cache(lambda campaign_id, system_id: running_totals(book.system_if_any(campaign_id, system_id)))
    amounts: dict[tuple[str, str], Amount] = {}
    found = {}
    for entry in entries:
        moves = []
        for total in totals_of(entry.campaign, entry.system):
            if added := added_by(entry, total):
                was = amounts.get((entry.system, total.id), total.start)
                now = amounts[entry.system, total.id] = total.bounded(was + added)
                if not total.exact and was != total.on(entry.before or {}):
                    moves.append(f"{total.label} {was} → {now}")
        if moves:
            found[entry.id] = ", ".join(moves)
    return found


def reversed_ids(entries: Iterable[HistoryEntry]) -> set[str]:
    return {entry.reverses for entry in entries if entry.reverses}


def reverse_entry(book: Book, entry_id: str, reason: str = "") -> None:
    """Take back what the entry did, and leave what came after it. Both entries stay in the history."""
    entry = book.get(HistoryEntry, entry_id)
    character = book.get(Character, entry.character)
    if entry.reverses or entry.id in reversed_ids(history_of(book, character.id)):
        raise Illegal("A reversal cannot be reversed; undo it." if entry.reverses else "That is already reversed.")
    more: dict[str, Any] = {
        # Two DMs who both reverse it write the same entry.
        "id": derived_id("reversal", entry.id),
        "reason": reason.strip(),
        "reverses": entry.id,
        # If the fight is reopened, this entry must go with the one that it reverses.
        "fight": entry.fight,
        "mission": entry.mission,
    }
    text = f"Takes back “{entry.text}”"
    with book.change(f"Reverse an entry for {character.name}", character.campaign) as command:
        if entry.after is None:
            amounts = {key: -amount for key, amount in entry.amounts.items()}
            add_entry(book, command, character, "reversal", text, amounts=amounts, **more)
            return
        system = book.system(character.campaign, entry.system)
        sheet = character.sheets.get(entry.system, {})
        try:
            without = raw(system.sheet(system.take_back(sheet, entry.before or {}, entry.after)))
        except (MovedOn, Invalid):
            raise Illegal(
                f"A later change to {character.name}'s sheet builds on this entry. Reverse that one first."
            ) from None
        moved = [total for total in running_totals(system) if added_by(entry, total)]
        effects = [f"{total.label} {total.on(sheet)} → {total.on(without)}" for total in moved]
        apply_change(
            book,
            command,
            character,
            SheetChange(entry.system, without, "reversal", ". ".join([text, *effects])),
            **more,
        )
