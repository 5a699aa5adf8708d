"""The values that a graph's gauges can reach, as numpy axes. A *cell* is one value on each, and has a number."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from operator import mul

import numpy as np
from numpy.typing import NDArray

from engine.core.odds.gauges import Box, Change
from engine.core.odds.graph import Graph, Junction, Landing
from engine.core.odds.work import TooMany

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Shift = tuple[int, int, int, int]
"""On one axis: the lowest and the highest value that it holds for, and its `Change`."""
_MOST_CELLS = 2**40


class Lattice:
    def __init__(self, graph: Graph) -> None:
        self.boxes: dict[Box, int] = {graph.axes.whole: 0}
        self.changes: dict[tuple[Change, ...], int] = {}
        landings = set()
        for node in graph.nodes:
            if isinstance(node, Landing):
                self.changes.setdefault(node.changes, len(self.changes))
            for _, box, to in node.parts if isinstance(node, Junction) else ():
                self.boxes.setdefault(box, len(self.boxes))
                if isinstance(end := graph.nodes[to], Landing):
                    landings.add((box, end.changes))
        shifts = [{(*box[axis], *changes[axis]) for box, changes in landings} for axis in range(len(graph.start))]
        self.rises = [any(keeps * low + adds > low for low, _, keeps, adds in each) for each in shifts]
        self.values = [_reachable(start, each) for start, each in zip(graph.start, shifts, strict=True)]
        self.sizes = [len(values) for values in self.values]
        self.size = prod(self.sizes)
        if self.size > _MOST_CELLS:
            raise TooMany
        self._strides = list(accumulate(self.sizes, mul, initial=1))
        self.moving = [axis for axis, size in enumerate(self.sizes) if size > 1]
        self._inside = [self._inside_table(axis) for axis in range(len(self.sizes))]
        self._goes = [self._goes_table(axis) for axis in range(len(self.sizes))]

    def _inside_table(self, axis: int) -> NDArray[np.bool_]:
        low, high = np.array([box[axis] for box in self.boxes]).reshape(-1, 2).T[:, :, None]
        inside: NDArray[np.bool_] = (low <= self.values[axis]) & (self.values[axis] <= high)
        return inside

    def _goes_table(self, axis: int) -> Ints:
        keeps, adds = np.array([changes[axis] for changes in self.changes]).reshape(-1, 2).T[:, :, None]
        places = np.searchsorted(self.values[axis], keeps * self.values[axis] + adds)
        goes: Ints = np.minimum(places, self.sizes[axis] - 1) * self._strides[axis]
        return goes

    def cell(self, values: Sequence[int]) -> int | None:
        """None for values that the fight cannot reach."""
        cell = 0
        for value, known, stride in zip(values, self.values, self._strides, strict=False):
            place = int(known.searchsorted(value))
            if place == len(known) or known[place] != value:
                return None
            cell += place * stride
        return cell

    def places(self, axis: int, cells: Ints) -> Ints:
        return cells // self._strides[axis] % self.sizes[axis]

    def holds(self, boxes: Ints, cells: Ints) -> NDArray[np.bool_]:
        """Both by their numbers, and broadcast against each other."""
        inside = np.ones(np.broadcast_shapes(boxes.shape, cells.shape), bool)
        for axis, table in enumerate(self._inside):
            inside &= table[boxes, self.places(axis, cells)]
        return inside

    def moved(self, changes: Ints, cells: Ints) -> Ints:
        """Where a change takes a cell. For a cell outside the change's box it is some cell, of no meaning."""
        moved = np.zeros(np.broadcast_shapes(changes.shape, cells.shape), np.intp)
        for axis in self.moving:
            moved += self._goes[axis][changes, self.places(axis, cells)]
        return moved


def _reachable(start: int, shifts: set[Shift]) -> Ints:
    """Worked out on whole numbers whose bits stand for the values."""
    spans = [((2 << high) - (1 << low), keeps, adds) for low, high, keeps, adds in shifts]
    reached, before = 1 << start, 0
    while reached != before:
        before = reached
        for span, keeps, adds in spans:
            if here := reached & span:
                moved = here if keeps else 1
                reached |= moved << adds if adds > 0 else moved >> -adds
    return np.array([value for value in range(reached.bit_length()) if reached >> value & 1], np.intp)
