"""What one attack or defence can be expected to do, if every later choice in its step is the plain one."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.core.odds.branches import Branch, Moment, Playing, branches
from engine.core.odds.work import Work
from engine.core.state import State

_MOST_BRANCHES = 600
_SAMPLES = 200


class Prospect(NamedTuple):
    chance: float | None
    """Of success; None where nothing is at stake on a roll."""
    dealt: float
    """HP that the other sides can expect to lose."""
    taken: float
    """HP that the fighter's own side can expect to lose, or a defender themselves; negative for healing."""
    exact: bool
    attacks: bool = True
    """Whether the roll at stake is the fighter's own attack."""


def action_prospect(moment: Moment) -> Work[Prospect]:
    """Its chance is that of hitting a target at least once, averaged over the enemies that it is aimed at."""
    before, actor = moment.state, moment.action.actor
    found, exact = yield from branches(moment, _MOST_BRANCHES, _SAMPLES)
    rolled = {blow.defender for branch in found for blow in branch.blows if blow.attacker == actor}
    foes = [name for name in before.enemies(actor) if name in rolled or name in moment.action.targets]

    def hits(branch: Branch, foe: str) -> bool:
        won = [blow.won for blow in branch.blows if (blow.attacker, blow.defender) == (actor, foe)]
        return any(won) if won else bool(branch.scene.resolved[foe].hp < before[foe].hp)

    chance = _mean(found, lambda branch: sum(hits(branch, foe) for foe in foes) / len(foes)) if foes else None
    return Prospect(chance if chance or rolled else None, *_losses(found, before, actor), exact)


def pick_prospect(moment: Moment, who: str, pick_id: str) -> Work[Prospect]:
    """`moment` is at a choice of theirs. The chance is that of winning the next roll that they are part of."""
    before = Playing(*moment).scene.state
    found, exact = yield from branches(moment.then(pick_id), _MOST_BRANCHES, _SAMPLES)

    firsts = [
        (chance, blow)
        for chance, _, blows in found
        if (blow := next((each for each in blows if who in (each.attacker, each.defender)), None))
    ]
    won = sum(chance for chance, blow in firsts if blow.won == (blow.attacker == who)) if firsts else None
    dealt, taken = _losses(found, before, who)
    if who in moment.action.targets:
        taken = _mean(found, lambda branch: before[who].hp - branch.scene.resolved[who].hp)
    return Prospect(won, dealt, taken, exact, any(blow.attacker == who for _, blow in firsts))


def _mean(found: Sequence[Branch], value: Callable[[Branch], float]) -> float:
    return sum(branch.chance * value(branch) for branch in found)


def _losses(found: Sequence[Branch], before: State[Any], name: str) -> tuple[float, float]:
    side, dealt, taken = before[name].side, 0.0, 0.0
    for chance, scene, _ in found:
        for was, now in zip(before.fighters, scene.resolved.fighters, strict=False):
            if was.side == side:
                taken += chance * (was.hp - now.hp)
            else:
                dealt += chance * (was.hp - now.hp)
    return dealt, taken
