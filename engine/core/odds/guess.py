"""A quick guess at a duel's chances, for where a search stops. These weights are its taste, not rules.

Without a sketch it is a race: each needs so many rounds to wear the other down, at the pace of their plain attacks.
"""

from contextlib import suppress
from math import erf, exp, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from engine.core.errors import DuelbookError
from engine.core.odds.branches import Moment, branches
from engine.core.odds.moves import mover
from engine.core.odds.work import finish
from engine.core.odds.worth import points_of, strength
from engine.core.state import State
from engine.core.system import AnySystem

if TYPE_CHECKING:
    from engine.core.odds.sketch import Sketch

_ODDS_OF_A_WHOLE_LIFE = 2.4
"""The logarithm of the odds that a fighter's full HP is worth, for what a sketch leaves out."""
_POINT_KEPT = 0.25
"""HP that a point of a pool is worth."""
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

    def __init__(self, system: AnySystem, state: State[Any], sketch: "Sketch | None") -> None:
        self.system, self._state, self._sketch = system, state, sketch
        self._known: dict[State[Any], list[_Wear]] = {}
        wears = self._wear(state)
        usual = sum(wear.mean for wear in wears) / len(wears)
        points = [points_of(fighter) for fighter in reversed(state.fighters)]
        self._paces = [
            _Wear(
                max(_SLOWEST_PACE, mean + (usual - mean) * (_LEVELLING if kept else 0) + _PACE_OF_A_POINT * kept),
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
        wears = zip(state.fighters, self._wear(posture), self._wear(self._state), strict=False)
        exposures = [0 if fighter.name == actor else wear.mean - usual.mean for fighter, wear, usual in wears]
        sketched = self._sketch.score(state) if self._sketch else None
        if sketched is not None:
            edges = [strength(each, 0) - each.hp - lost for each, lost in zip(state.fighters, exposures, strict=False)]
            tilt = exp((edges[0] - edges[1]) * _ODDS_OF_A_WHOLE_LIFE / max(each.max_hp for each in state.fighters))
            sketched = 0.5 + _SUREST * (sketched - 0.5)
            return sketched * tilt / (sketched * tilt + 1 - sketched)
        rounds, spread = [], _LEAST_SPREAD
        for fighter, exposure, pace in zip(state.fighters, exposures, self._paces, strict=False):
            life = max(strength(fighter, _POINT_KEPT) - exposure, fighter.hp / 4, _LEAST_LIFE)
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
