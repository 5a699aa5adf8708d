"""Initiative and the order of turns, for the systems that take turns."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from engine.core.effects import expire_effects
from engine.core.requests import Check, Gather, Roll, Step
from engine.core.table import AnyTable


def set_turns(table: AnyTable, **changes: Any) -> None:
    table.set(turns=replace(table.state.turns, **changes))


def roll_initiative(table: AnyTable, names: Sequence[str]) -> Step[list[str]]:
    """Highest first; those who tie roll again among themselves."""
    if len(names) < 2:
        return list(names)
    rolls = [table.system.initiative(table[name]) for name in names]
    scores = yield Gather(tuple(Roll(check) for check, _ in rolls))
    order: list[str] = []
    for tied in placings(rolls, [score.total for score in scores]):
        if len(tied) > 1:
            table.say("info", f"{' and '.join(tied)} tie, and roll again")
        order += yield from roll_initiative(table, tied)
    return order


def placings(rolls: Sequence[tuple[Check, int]], totals: Sequence[int]) -> tuple[tuple[str, ...], ...]:
    """The names from first to last, with those who tie together."""
    rank = {check.who: (total, tiebreak) for (check, tiebreak), total in zip(rolls, totals, strict=True)}
    ranked = sorted(rank, key=rank.__getitem__, reverse=True)
    return tuple(tuple(tied) for _, tied in groupby(ranked, key=rank.__getitem__))


def finish_turn(table: AnyTable, name: str) -> Step[None]:
    yield from table.system.end_turn(table, name)
    turns = table.state.turns
    set_turns(table, current="", acted=turns.acted | {name})


def give_turn(table: AnyTable, name: str) -> Step[None]:
    """Make it this fighter's turn. One who cannot act loses it at once, though it still starts."""
    turns = table.state.turns
    waiting = turns.interrupted | {turns.current} if turns.current else turns.interrupted
    set_turns(table, current=name, acted=turns.acted - {name}, interrupted=waiting - {name})
    if name in waiting:
        return
    expire_effects(table, name)
    if table[name].active and not (yield from table.system.begin_turn(table, name)) and table[name].active:
        table.say("lost-turn", f"{name} loses this turn", name)
        yield from finish_turn(table, name)


def advance(table: AnyTable) -> Step[None]:
    """Move on until someone can act, the fight is over, or everyone is away."""
    while table.system.result(table.state) is None:
        turns = table.state.turns
        if turns.current:
            if table[turns.current].active:
                return
            set_turns(table, current="", acted=turns.acted | {turns.current})
        elif name := next((name for name in turns.order if name not in turns.acted), ""):
            yield from give_turn(table, name)
        elif any(fighter.active for fighter in table.state.fighters):
            yield from next_round(table)
        else:
            return


def next_round(table: AnyTable) -> Step[None]:
    """End the round. A system that runs its own turns calls this itself."""
    yield from table.system.end_round(table)
    if ledger := table.system.ledger:
        for fighter in table.state.fighters:
            if fighter.ledger and not fighter.away:
                ledger.tick(table, fighter.name)
    set_turns(table, acted=frozenset(), interrupted=frozenset())
    table.rounds_begun += 1
    table.say("round", "A new round begins")
