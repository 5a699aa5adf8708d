"""A fight's ending is a set of history entries that belong to it. Ending it another way replaces them."""

import time
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from app.book import Book
from app.command import Command
from app.history import add_entry, apply_change, history_of
from app.roster import with_sheet
from engine.core.data import Raw
from engine.core.ledger import SideLedger
from engine.core.state import Fighter, Result, State
from engine.core.system import AnySystem
from engine.history import MOMENT, derived_id, in_time_order, recounted
from engine.records import Character, Fight, HistoryEntry


def result_text(result: Result) -> str:
    return "A draw" if result.winner is None else f"Won by {result.winner}"


def write_ending(
    book: Book,
    command: Command,
    fight: Fight,
    system: AnySystem,
    state: State[Any],
    only: Collection[str] | None = None,
) -> Fight:
    """Make the histories say what the fight now says, for everyone or `only` these. Returns the fight to put.

    The entries keep the place of its first ending, so that healing since then applies to the corrected injury.
    """
    if fight.is_mission or fight.practice:
        return fight
    old = [
        each for each in in_time_order(book.all(HistoryEntry, fight=fight.id)) if only is None or each.character in only
    ]
    moved_on: dict[str, dict[str, Raw]] = {}
    for entry in reversed(old):
        moved_on.setdefault(entry.character, {})[entry.system] = _remove(book, command, entry)
    command.recount({entry.character for entry in old})
    if (result := fight.result) is None:
        return replace(fight, ended=fight.ended or min((entry.at for entry in old), default=0))
    fighters = {each.character: each for each in state.fighters if only is None or each.character in only}
    characters = [character for id_ in fighters if (character := book.find(Character, id_))]
    if not fight.ended:
        now = max((command.next_time(character.id) for character in characters), default=time.time())
        fight = replace(fight, ended=old[0].at if old else now)
    for character in characters:
        ending = _Ending(book, command, fight, character, old[0].clock if old else command.clock(fight.campaign))
        ending.write_record(fighters[character.id], result)
        if character.id in fight.stakes:
            ending.write_aftermath(system, fighters[character.id], moved_on.get(character.id, {}))
    return fight


def _remove(book: Book, command: Command, entry: HistoryEntry) -> dict[str, Any]:
    """Take back what it did to the sheet. Returns the keys that have changed again since, which stay as they are."""
    command.remove(entry)
    character = book.find(Character, entry.character)
    if not character or entry.before is None or entry.after is None or entry.system not in character.sheets:
        return {}
    sheet = character.sheets[entry.system]
    changed = {key: value for key, value in entry.before.items() if value != entry.after.get(key) and key in sheet}
    moved_on = {key: sheet[key] for key in changed if sheet[key] != entry.after.get(key)}
    command.put_explained(with_sheet(character, entry.system, {**sheet, **changed, **moved_on}))
    return moved_on


class _Ending:
    """One character's part of it."""

    def __init__(self, book: Book, command: Command, fight: Fight, character: Character, clock: int) -> None:
        self._book, self._command, self._fight, self._character, self._clock = book, command, fight, character, clock
        self._written = 0

    def write_record(self, fighter: Fighter, result: Result) -> None:
        outcomes = {None: ("Drew", "draws"), fighter.side: ("Won", "wins")}
        verb, tally = outcomes.get(result.winner, ("Lost", "losses"))
        text = f"{verb} {self._fight.title}"
        add_entry(self._book, self._command, self._character, "fight", text, amounts={tally: 1}, **self._next())

    def write_aftermath(self, system: AnySystem, fighter: Fighter, moved_on: Mapping[str, Raw]) -> None:
        book, command, fight = self._book, self._command, self._fight
        entered = msgspec.json.decode(book.store.blob(fight.stakes[self._character.id]))
        earlier = [entry for entry in history_of(book, self._character.id) if entry.at < fight.ended]
        then = recounted(self._character, earlier, command.totals_of(fight.campaign))
        keepers: list[AnySystem | SideLedger] = (
            [system, system.ledger] if system.ledger and fighter.ledger else [system]
        )
        for keeper in keepers:
            # A guild's own system may have been removed since the fight began.
            if book.system_if_any(fight.campaign, keeper.id) is None:
                continue
            if change := keeper.aftermath(entered.get(keeper.id, {}), fighter, then.sheets.get(keeper.id, {})):
                then = apply_change(book, command, then, change, reason=fight.title, **self._next())
                if kept := moved_on.get(keeper.id):
                    then = command.put_explained(with_sheet(then, keeper.id, {**then.sheets[keeper.id], **kept}))
        command.recount([then.id])

    def _next(self) -> dict[str, Any]:
        """The id is derived, so that two machines that see the same ending write the same entries."""
        fight, self._written = self._fight, self._written + 1
        return {
            "id": derived_id(fight.id, fight.tip, self._character.id, self._written),
            "at": fight.ended + (self._written - 1) * MOMENT,
            "clock": self._clock,
            "fight": fight.id,
        }
