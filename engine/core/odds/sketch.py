"""A duel that is too large to solve, cut down until it can be: stances stay, each has a few good moves,
and only HP and pools last.

It knows what a search cannot see, such as who runs out of FP first, and so it makes the search's best guess.
"""

from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from engine.core.errors import DuelbookError
from engine.core.events import HP
from engine.core.odds.branches import Moment, branches
from engine.core.odds.gauges import UNCHANGED, Axes, Change, OffAxis, Probe, gauges_of
from engine.core.odds.graph import Graph
from engine.core.odds.lattice import Lattice
from engine.core.odds.moves import Legal, mover, open_options, plain_move, ways_to_use
from engine.core.odds.values import Values
from engine.core.odds.work import Budget, TooMany, finish
from engine.core.odds.worth import points_of
from engine.core.options import Action
from engine.core.state import State
from engine.core.steps import checked
from engine.core.system import AnySystem

_RUNS = 15_000
_MOST_DETAILS = 12
_MOST_BRANCHES = 100
_SAMPLES = 30


class Sketch(Graph):
    def __init__(self, system: AnySystem, state: State[Any]) -> None:
        """Raises `TooMany` if even this is too large, or if a turn is made of several actions."""
        if any(move.option.free for move in plain_move(system, state)):
            raise TooMany
        self._fighters = [replace(each, effects=()) for each in system.essence(state).fighters]
        axes = Axes([gauge._replace(top=max(gauge.top, gauge.maximum)) for gauge in gauges_of(state)])
        fresh = axes.filled(self._kept(state), [top for _, top in axes.whole])
        self._repertoires = {name: _repertoire(system, fresh, name) for name in state.names}
        super().__init__(system, fresh, state.sides, axes)
        try:
            finish(self.explore(Budget(_RUNS)))
        except OffAxis:
            raise TooMany from None
        self._values = Values(self, Lattice(self))
        finish(self._values.solve())

    def score(self, state: State[Any]) -> float | None:
        """The first side's chance at the nearest position that the sketch has."""
        state, lattice = self._kept(state), self._values.lattice
        shape = self.numbers.get(self.axes.shape(state))
        nearest = []
        for gauge, value, known in zip(self.axes.gauges, self.axes.values(state), lattice.values, strict=True):
            place = known.searchsorted(max(value, 1) if gauge.id == HP else value)
            nearest.append(known[min(place, len(known) - 1)])
        return None if shape is None else self._values.score(shape, lattice.cell(nearest) or 0)

    def _moves(self, state: State[Any]) -> list[Legal]:
        actor, moves = mover(self.system, state), plain_move(self.system, state)
        for action in self._repertoires.get(actor, ()):
            with suppress(DuelbookError):
                moves.append(Legal(*checked(self.system, state, action)))
        return list({move.key: move for move in moves}.values())

    def _kept(self, state: State[Any]) -> State[Any]:
        fighters = (
            replace(first, hp=now.hp, pools=tuple(replace(pool, value=now.pool(pool.id)) for pool in first.pools))
            for first, now in zip(self._fighters, state.fighters, strict=False)
        )
        return replace(state, fighters=tuple(fighters))

    def _changes(self, state: State[Any], probe: Probe) -> tuple[Change, ...]:
        """No pool is regained, since what that costs would not last."""
        changes = zip(self.axes.gauges, probe.box, super()._changes(state, probe), strict=True)
        return tuple(
            UNCHANGED if gauge.id != HP and keeps * low + adds > low else (keeps, adds)
            for gauge, (low, _), (keeps, adds) in changes
        )


def _repertoire(system: AnySystem, state: State[Any], name: str) -> list[Action]:
    """For each cost, the move that deals the most and the one that heals the most, if nothing cheaper does as well."""
    state = replace(state, fighters=tuple(replace(f, hp=1) if f.name == name else f for f in state.fighters))
    (enemy,) = (each for each in state.fighters if each.name != name)
    tried: list[tuple[int, list[float], Action]] = []
    for option in open_options(system, state, name):
        for _, action in islice(ways_to_use(system, state, name, option), 0 if option.free else _MOST_DETAILS):
            with suppress(DuelbookError):
                moment = Moment(system, state, replace(action, late=True), option=option)
                found, _ = finish(branches(moment, _MOST_BRANCHES, _SAMPLES))
                ends = [(chance, scene.state[name], scene.state[enemy.name]) for chance, scene, _ in found]
                cost = sum(chance * (points_of(state[name]) - points_of(own)) for chance, own, _ in ends)
                dealt = sum(chance * (enemy.hp - other.hp) for chance, _, other in ends)
                tried.append((round(cost), [dealt, sum(chance * (own.hp - 1) for chance, own, _ in ends)], action))
    kept = []
    for aim in range(2):
        most = 0.0
        for cost, gains, action in sorted(tried, key=lambda each: (each[0], -each[1][aim])):
            if cost >= 0 and gains[aim] > most:
                most = gains[aim]
                kept.append(action)
    return kept
