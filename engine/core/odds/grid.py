"""A plain fight's chances, round by round, where at most two gauges move.

The chance of being in a shape is a matrix over the two axes, cut down to where any is left. A step slides it along
them; many slides along one axis, as a damage roll gives, are one product of matrices.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.core.odds.forecast import ROUND_CAP, SETTLED, TRACE, Ending, Tally
from engine.core.odds.gauges import UNCHANGED, Box
from engine.core.odds.graph import End, Graph, Landing
from engine.core.odds.lattice import Floats, Ints, Lattice, Shift
from engine.core.odds.work import TooMany, Work

_MOST_SLIDES = 3
_MOST_WORK = 4e9
"""In numbers added; a product of matrices does about 25 in the time of one."""
_PRODUCT_SPEED = 25
_WORK_OF_A_CALL = 8_000
_WORTH_CUTTING = 900
_STILL: Shift = (0, 0, *UNCHANGED)


class _Patch(NamedTuple):
    mass: Floats
    corner: tuple[int, int]


class _Slide(NamedTuple):
    """Takes the places from `low` to before `high` on one axis to those from `to` on."""

    low: int
    high: int
    to: int
    matrix: Floats | None = None
    """How they spread, if not one for one."""


class _Transfer(NamedTuple):
    to: int | End
    rounds: int
    chance: float
    slides: tuple[_Slide, _Slide]


class Grid:
    def __init__(self, graph: Graph, lattice: Lattice) -> None:
        self._graph = graph
        self._axes: list[int | None] = [*lattice.moving, None, None][:2]
        self._values = [np.zeros(1, np.intp) if axis is None else lattice.values[axis] for axis in self._axes]
        self._fixed = [axis for axis in range(len(graph.start)) if axis not in self._axes]
        self._transfers: dict[int, list[_Transfer]] = {}
        self._work = 0.0

    def tally(self) -> Work[Tally]:
        graph = self._graph
        if self._least_work() > _MOST_WORK / 3:
            raise TooMany
        first, second = (
            0 if axis is None else int(values.searchsorted(graph.start[axis]))
            for axis, values in zip(self._axes, self._values, strict=True)
        )
        waves: defaultdict[int, defaultdict[int | End, list[_Patch]]] = defaultdict(lambda: defaultdict(list))
        waves[1][0].append(_Patch(np.ones((1, 1)), (first, second)))
        tally: defaultdict[tuple[Ending, int], float] = defaultdict(float)
        while waves and (now := min(waves)) <= ROUND_CAP:
            wave = waves[now]
            while wave:
                stop = next(iter(wave))
                patch = _gathered(wave.pop(stop))
                if isinstance(stop, End):
                    for hp, mass in self._hp_left(stop, patch):
                        tally[Ending(stop.winner, hp), now] += mass
                elif patch.mass.sum() > SETTLED / len(graph.roots):
                    for to, rounds, moved in self._step(stop, patch):
                        waves[now + rounds][to].append(moved)
                if self._work > _MOST_WORK:
                    raise TooMany
            del waves[now]
            yield
        return dict(tally)

    def _least_work(self) -> float:
        """Roughly, from how fast the gauges fall, so that a hopeless case is given up before it is begun."""
        shapes, falls, ends = len(self._graph.roots), [TRACE, TRACE], 0
        for root in self._graph.roots:
            for to, _, chance, shifts in self._ends(root, 1.0, ()):
                ends += not isinstance(to, End)
                for place, (_, _, keeps, adds) in enumerate(shifts):
                    falls[place] += 0 if isinstance(to, End) else chance * keeps * abs(adds) / shapes
        steps = min(float(values[-1]) / fall for values, fall in zip(self._values, falls, strict=True))
        height, width = map(len, self._values)
        effort = max(height, width) / _PRODUCT_SPEED if ends / shapes > 2 * _MOST_SLIDES else 1
        return min(steps, ROUND_CAP) * height * width * effort / 2 if max(falls) > TRACE else 0

    def _step(self, shape: int, patch: _Patch) -> Iterator[tuple[int | End, int, _Patch]]:
        if shape not in self._transfers:
            self._transfers[shape] = self._transfers_of(shape)
        (top, left), (height, width) = patch.corner, patch.mass.shape
        for to, rounds, chance, (down, across) in self._transfers[shape]:
            rows = max(top, down.low), min(top + height, down.high)
            columns = max(left, across.low), min(left + width, across.high)
            if rows[0] >= rows[1] or columns[0] >= columns[1]:
                continue
            mass = patch.mass[rows[0] - top : rows[1] - top, columns[0] - left : columns[1] - left] * chance
            self._work += mass.size + _WORK_OF_A_CALL
            mass, row = self._slid(mass.T, down, *rows)
            mass, column = self._slid(mass.T, across, *columns)
            yield to, rounds, _Patch(mass, (row, column))

    def _slid(self, mass: Floats, slide: _Slide, low: int, high: int) -> tuple[Floats, int]:
        """Along its second axis."""
        if slide.matrix is None:
            return mass, slide.to + low - slide.low
        matrix = slide.matrix[low - slide.low : high - slide.low]
        reached = np.flatnonzero(matrix.any(0))
        first, last = (int(reached[0]), int(reached[-1]) + 1) if len(reached) else (0, matrix.shape[1])
        self._work += mass.size * (last - first) / _PRODUCT_SPEED
        return mass @ matrix[:, first:last], slide.to + first

    def _hp_left(self, end: End, patch: _Patch) -> Iterator[tuple[int, float]]:
        graph, mass = self._graph, patch.mass
        hp = np.full((1, 1), end.other_hp)
        counted = graph.hp_axes(end.winner)
        hp += sum(graph.start[axis] for axis in self._fixed if axis in counted)
        for place, axis in enumerate(self._axes):
            if axis in counted:
                values = self._values[place][patch.corner[place] :][: mass.shape[place]]
                hp = hp + np.expand_dims(values, 1 - place)
            else:
                mass = mass.sum(place, keepdims=True)
        some = mass > TRACE
        return zip(hp[some].tolist(), mass[some].tolist(), strict=True)

    def _transfers_of(self, shape: int) -> list[_Transfer]:
        """Those that differ on one axis alone are taken together."""
        ends = list(self._ends(self._graph.roots[shape], 1.0, ()))
        alike = Counter((to, rounds, held, shifts[held]) for to, rounds, _, shifts in ends for held in (0, 1))
        groups = defaultdict(list)
        for to, rounds, chance, shifts in ends:
            key = max(((to, rounds, held, shifts[held]) for held in (0, 1)), key=alike.__getitem__)
            groups[key].append((chance, shifts[1 - key[2]]))
        transfers = []
        for (to, rounds, held, shift), others in groups.items():
            bundles = [(1.0, others)] if len(others) > _MOST_SLIDES else [(p, [(1.0, each)]) for p, each in others]
            for chance, bundle in bundles:
                one, other = self._slide(held, [(1.0, shift)]), self._slide(1 - held, bundle)
                if one and other:
                    transfers.append(_Transfer(to, rounds, chance, (other, one) if held else (one, other)))
        return transfers

    def _ends(self, number: int, chance: float, box: Box) -> Iterator[tuple[int | End, int, float, list[Shift]]]:
        node, start = self._graph.nodes[number], self._graph.start
        if not isinstance(node, Landing):
            for share, inner, then in node.parts:
                if all(inner[axis][0] <= start[axis] <= inner[axis][1] for axis in self._fixed):
                    yield from self._ends(then, chance * share, inner)
        elif isinstance(node.to, int | End):
            shifts = [_STILL if axis is None else (*box[axis], *node.changes[axis]) for axis in self._axes]
            yield node.to, node.rounds, chance, shifts

    def _slide(self, place: int, bundle: list[tuple[float, Shift]]) -> _Slide | None:
        """None if it holds for no value that can be reached."""
        values = self._values[place]
        moves: list[tuple[float, Ints, Ints]] = []
        for chance, (low, high, keeps, adds) in bundle:
            if len(sources := np.arange(*values.searchsorted([low, high + 1]))):
                moves.append((chance, sources, values.searchsorted(keeps * values[sources] + adds)))
        if not moves:
            return None
        low, high = min(int(move[1][0]) for move in moves), max(int(move[1][-1]) for move in moves) + 1
        to, last = min(int(move[2][0]) for move in moves), max(int(move[2][-1]) for move in moves)
        if len(bundle) == 1 and last + 1 - to == high - low:
            return _Slide(low, high, to)
        matrix = np.zeros((high - low, last + 1 - to))
        for chance, sources, targets in moves:
            matrix[sources - low, targets - to] += chance
        return _Slide(low, high, to, matrix)


def _gathered(patches: list[_Patch]) -> _Patch:
    """Their sum, without the margins where next to nothing is left."""
    mass, (top, left) = patches[0]
    if len(patches) > 1:
        top, left = min(each.corner[0] for each in patches), min(each.corner[1] for each in patches)
        height = max(each.corner[0] + each.mass.shape[0] for each in patches) - top
        mass = np.zeros((height, max(each.corner[1] + each.mass.shape[1] for each in patches) - left))
        for part, (row, column) in patches:
            mass[row - top : row - top + part.shape[0], column - left : column - left + part.shape[1]] += part
    if mass.size > _WORTH_CUTTING:
        rows, columns = np.flatnonzero(mass.sum(1) > TRACE), np.flatnonzero(mass.sum(0) > TRACE)
        if len(rows) and len(columns):
            corner = top + int(rows[0]), left + int(columns[0])
            return _Patch(mass[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], corner)
    return _Patch(mass, (top, left))
