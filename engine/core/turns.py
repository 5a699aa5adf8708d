"""Initiative and the order of turns, for the systems that take turns."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from engine.core.effects import close_effects, expire_effects
from engine.core.requests import Check, Gather, Roll, Step
from engine.core.scene import AnyScene
from engine.core.system import AnySystem, SystemScene


def set_turns(scene: AnyScene, **changes: Any) -> None:
    scene.set(turns=replace(scene.state.turns, **changes))


def roll_initiative(scene: SystemScene, names: Sequence[str]) -> Step[list[str]]:
    """Highest first; those who tie roll again among themselves."""
    if len(names) < 2:
        return list(names)
    rolls = [scene.system.initiative(scene[name]) for name in names]
    scores = yield Gather(tuple(Roll(check) for check, _ in rolls))
    totals = {name: score.total for name, score in zip(names, scores, strict=True)}
    tiebreaks = {check.who: tiebreak for check, tiebreak in rolls}
    order: list[str] = []
    for tied in placings(rolls, list(totals.values())):
        if order and totals[order[-1]] == totals[tied[0]] and tiebreaks[order[-1]] != tiebreaks[tied[0]]:
            ahead, behind = order[-1], " and ".join(tied)
            scene.say("info", f"{ahead} ties with {behind} at {totals[ahead]}, and goes first by the higher rank")
        if len(tied) > 1:
            scene.say("info", f"{' and '.join(tied)} tie, and roll again")
        order += yield from roll_initiative(scene, tied)
    return order


def placings(rolls: Sequence[tuple[Check, int]], totals: Sequence[int]) -> tuple[tuple[str, ...], ...]:
    """The names from first to last, with those who tie together, unless none of them has dice to roll again."""
    rank = {check.who: (total, tiebreak) for (check, tiebreak), total in zip(rolls, totals, strict=True)}
    ranked = sorted(rank, key=rank.__getitem__, reverse=True)
    rolling = {check.who for check, _ in rolls if check.given is None}
    places: list[tuple[str, ...]] = []
    for _, group in groupby(ranked, key=rank.__getitem__):
        tied = tuple(group)
        places += [tied] if rolling.intersection(tied) else [(name,) for name in tied]
    return tuple(places)


def finish_turn(scene: SystemScene, name: str) -> Step[None]:
    yield from scene.system.end_turn(scene, name)
    close_effects(scene, name)
    turns = scene.state.turns
    set_turns(scene, current="", acted=turns.acted | {name})


def give_turn(scene: SystemScene, name: str) -> Step[None]:
    """Make it this fighter's turn. One who cannot act loses it at once, though it still starts."""
    turns = scene.state.turns
    waiting = turns.interrupted | {turns.current} if turns.current else turns.interrupted
    set_turns(scene, current=name, acted=turns.acted - {name}, interrupted=waiting - {name})
    if name in waiting:
        return
    expire_effects(scene, name)
    if scene[name].active and not (yield from scene.system.begin_turn(scene, name)) and scene[name].active:
        scene.say("lost-turn", f"{name} loses this turn", name)
        yield from finish_turn(scene, name)


def advance(scene: SystemScene) -> Step[None]:
    """Move on until someone can act, the fight is over, or everyone is away."""
    while scene.system.result(scene.state) is None:
        turns = scene.state.turns
        if turns.current:
            if scene[turns.current].active:
                return
            close_effects(scene, turns.current)
            set_turns(scene, current="", acted=turns.acted | {turns.current})
        elif name := next((name for name in turns.order if name not in turns.acted), ""):
            yield from give_turn(scene, name)
        elif any(fighter.active for fighter in scene.state.fighters):
            yield from next_round(scene, scene.system)
        else:
            return


def next_round(scene: AnyScene, system: AnySystem) -> Step[None]:
    """End the round. A system that runs its own turns calls this itself."""
    yield from system.end_round(scene)
    if ledger := system.ledger:
        for fighter in scene.state.fighters:
            if fighter.ledger and not fighter.away:
                ledger.tick(scene, fighter.name)
    set_turns(scene, acted=frozenset(), interrupted=frozenset())
    scene.rounds_begun += 1
    scene.say("round", "A new round begins")
