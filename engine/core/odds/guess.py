"""A quick guess at a duel's chances, for where a search stops. These weights are its taste, not rules.

The duel is taken as a race: each needs so many rounds to wear the other down, at the pace of their plain attacks.
"""

from collections.abc import Hashable
from contextlib import suppress
from itertools import islice
from math import erf, sqrt
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.errors import DuelbookError
from engine.core.odds.branches import Moment, branches
from engine.core.odds.moves import mover, open_options, ways_to_use
from engine.core.odds.work import finish
from engine.core.odds.worth import strength
from engine.core.state import Fighter, State
from engine.core.system import AnySystem

_SHARE_OF_THE_BEST_BUY = 0.55
"""A point of a pool is worth this much of the HP that it can take from an enemy who only defends plainly."""
_LEAST_POINT = 0.03
_POINTS_ALIKE = 4
_PACE_OF_A_POINT = 0.03
"""HP a round that a point of a pool adds to a fighter's attacks."""
_LEVELLING = 0.6
"""How far a fighter with points to spend can make up for a poor match of plain attacks."""
_LEAST_LIFE = 0.25
_SLOWEST_PACE = 0.05
_LEAST_SPREAD = 0.3
_MOST_STEPS = 16
_MOST_BRANCHES = 400
_SAMPLES = 100
_LONG_LIFE = 100_000
_SUREST = 0.999


class _Wear(NamedTuple):
    """What a fighter loses in a round of plain play."""

    mean: float
    variance: float


class Guess:
    """For the positions near one `state`."""

    def __init__(self, system: AnySystem, state: State[Any], point_worths: dict[Hashable, float]) -> None:
        """`point_worths` remembers, from one guess of a duel to the next, what a point is worth to each fighter."""
        self.system, self._state = system, state
        self._point_worths = []
        for fighter in state.fighters:
            key = fighter.name, fighter.max_hp, _points(fighter) // _POINTS_ALIKE
            if key not in point_worths:
                point_worths[key] = _point_worth(system, state, fighter.name)
            self._point_worths.append(point_worths[key])
        self._known: dict[State[Any], list[_Wear]] = {}
        wears = self._wear(state)
        usual = sum(wear.mean for wear in wears) / len(wears)
        points = [_points(fighter) for fighter in reversed(state.fighters)]
        self._paces = [
            _Wear(
                max(_SLOWEST_PACE, mean + (usual - mean) * _LEVELLING * bool(kept) + _PACE_OF_A_POINT * kept),
                variance + _PACE_OF_A_POINT * kept,
            )
            for (mean, variance), kept in zip(wears, points, strict=True)
        ]

    def lead(self, posture: State[Any]) -> float:
        """The HP that the first side gains on the second in a round of plain play."""
        first, second = self._wear(posture)[:2]
        return second.mean - first.mean

    def score(self, state: State[Any], posture: State[Any]) -> float:
        """The first side's chance after a step from `posture`, whose stances whoever is due next will attack into."""
        actor = mover(self.system, state) if self.system.takes_turns else ""
        rounds, spread = [], _LEAST_SPREAD
        wears = zip(self._wear(posture), self._wear(self._state), strict=False)
        for fighter, (wear, usual), pace, point in zip(
            state.fighters, wears, self._paces, self._point_worths, strict=False
        ):
            exposure = 0 if fighter.name == actor else wear.mean - usual.mean
            life = max(strength(fighter, point) - exposure, fighter.hp / 4, _LEAST_LIFE)
            rounds.append(life / pace.mean)
            spread += life * pace.variance / pace.mean**3
        lead = rounds[0] - rounds[1]
        if actor:
            lead += 0.5 if state[actor].side == state.sides[0] else -0.5
        return 0.5 + _SUREST * erf(lead / sqrt(2 * spread)) / 2

    def _wear(self, state: State[Any]) -> list[_Wear]:
        """With their stances and weapons, and nothing that passes."""
        if state not in self._known:
            fighters = tuple(replace(each, hp=_LONG_LIFE, effects=()) for each in state.fighters)
            self._known[state] = self._one_round(replace(state, fighters=fighters))
        return self._known[state]

    def _one_round(self, state: State[Any]) -> list[_Wear]:
        """Step by step along the likeliest branch, until each has had a turn."""
        system, wears, start = self.system, [_Wear(0.0, 0.0)] * len(state.fighters), state.turns
        with suppress(DuelbookError):
            for _ in range(_MOST_STEPS):
                found, _ = finish(branches(Moment(system, state, system.plain_action(state)), _MOST_BRANCHES, _SAMPLES))
                for place, fighter in enumerate(state.fighters):
                    losses = [(chance, fighter.hp - scene.state.fighters[place].hp) for chance, scene, _ in found]
                    mean = sum(chance * lost for chance, lost in losses)
                    variance = sum(chance * (lost - mean) ** 2 for chance, lost in losses)
                    wears[place] = _Wear(wears[place].mean + mean, wears[place].variance + variance)
                was, state = state, max(found, key=lambda branch: branch.chance).scene.state
                if state.turns == start and (was.turns != start or not system.takes_turns):
                    break
        return wears


def _points(fighter: Fighter) -> int:
    return sum(pool.value for pool in fighter.pools if pool.carries)


def _point_worth(system: AnySystem, state: State[Any], name: str) -> float:
    """In HP, from the most damage that any of their options buys for a point, beyond the best that is free."""
    fighters = tuple(replace(each, hp=_LONG_LIFE, effects=()) for each in state.fighters)
    state, tried = replace(state, fighters=fighters), [(0.0, 0.0)]
    for option in open_options(system, state, name) if _points(state[name]) else ():
        for move in islice(ways_to_use(system, state, name, option), bool(option.targets)):
            with suppress(DuelbookError):
                moment = Moment(system, state, replace(move.action, late=True), option=option)
                found, _ = finish(branches(moment, _MOST_BRANCHES, _SAMPLES))
                after = [(chance, scene.state) for chance, scene, _ in found]
                dealt = sum(
                    p * (_LONG_LIFE - each.hp) for p, end in after for each in end.fighters if each.name != name
                )
                tried.append((dealt, sum(p * (_points(state[name]) - _points(end[name])) for p, end in after)))
    free = max(dealt for dealt, spent in tried if spent < 0.5)
    best = max(((dealt - free) / spent for dealt, spent in tried if spent >= 0.5), default=0)
    return max(_LEAST_POINT, _SHARE_OF_THE_BEST_BUY * best)
