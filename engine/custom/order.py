"""Who goes first, who is due, and who has won."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.requests import Check
from engine.core.rolling import NO_DICE, plain_check
from engine.core.state import Result
from engine.core.turns import placings
from engine.custom.menus import own_actions, view_of
from engine.custom.rulebook import Rulebook
from engine.custom.sheets import usual_settings
from engine.custom.state import OwnFighter, OwnState, count_in
from engine.custom.viewpoint import Viewpoint


def enemies_among(fighters: Sequence[OwnFighter]) -> list[bool]:
    """The party is the sides that have a player; where that is none of them or all, the first side."""
    party = {each.side for each in fighters if not each.npc}
    if not party or party == {each.side for each in fighters}:
        party = {each.side for each in fighters[:1]}
    return [each.side not in party for each in fighters]


def initiative(book: Rulebook, fighter: OwnFighter) -> Check:
    alone = OwnState(fighters=(fighter,), numbers=usual_settings(book))
    formula = Viewpoint(book, alone, fighter, fighter, fighter).bound(book.turns.initiative)
    blank = Check(fighter.name, "initiative", tallied=False)
    return plain_check(formula, blank) or replace(blank, dice=NO_DICE, given=0)


def fixed_order(book: Rulebook, state: OwnState) -> tuple[str, ...]:
    if book.turns.order == "listed":
        return state.names
    if book.turns.order in ("sides", "together"):
        return tuple(sorted(state.names, key=lambda name: (state[name].npc, state.sides.index(state[name].side))))
    checks = [initiative(book, fighter) for fighter in state.fighters]
    if any(check.given is None for check in checks):
        return ()
    totals = [check.score(check.given or 0).total for check in checks]
    return tuple(name for (name,) in placings([(check, 0) for check in checks], totals))


def due(book: Rulebook, state: OwnState) -> tuple[str, ...]:
    turns = state.turns
    if not turns.current:
        return ()
    if book.turns.order not in ("sides", "together") or state.taken:
        return (turns.current,)
    side, anyone = state[turns.current].side, book.turns.order == "together"
    waiting = [state[name] for name in turns.order if name != turns.current and name not in turns.acted]
    others = [
        f.name for f in waiting if f.active and (anyone or f.side == side) and own_actions(view_of(book, state, f.name))
    ]
    return (turns.current, *others)


def victory(book: Rulebook, state: OwnState) -> Result | None:
    """By the system's own condition. If it holds for several sides at once, that is a draw."""
    condition = book.turns.wins_when
    if condition == "":
        return None
    sides = {f.side for f in state.fighters if f.standing and view_of(book, state, f.name).holds(condition)}
    return Result(sides.pop() if len(sides) == 1 else None) if sides else None


def settings_text(book: Rulebook, state: OwnState) -> str:
    """`Ceiling 412, Clash off`"""
    parts = []
    for key, setting in book.settings.items():
        value = count_in(state.numbers, key)
        if setting.kind == "number":
            parts.append(f"{setting.label} {value}")
        elif value != setting.default:
            parts.append(f"{setting.label} {'on' if value else 'off'}")
    return ", ".join(parts)
