"""Best play over a graph: what every position is worth to the first side, from −½ for a sure loss to ½.

Gauges that never rise put the cells in layers, which are solved from the bottom up. Within a layer the fight can go
round in circles, so those nodes are worked out again and again, from 0: that makes endless play a draw.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.core.odds.chain import Policy
from engine.core.odds.gauges import OffAxis
from engine.core.odds.graph import End, Graph, Junction, Landing, Part, Refused
from engine.core.odds.lattice import Floats, Ints, Lattice
from engine.core.odds.work import TooMany, Work
from engine.core.state import State

_MOST_WORK = 6e9
_MOST_KEPT = 150_000_000
_MOST_AT_ONCE = 20_000_000
_FITS_THE_CACHE = 400_000
_WORK_OF_A_CALL = 6_000
_SETTLED = 1e-12
_TIE = 1e-10
_BARRED = 1e6
_TURNS_BETWEEN_LEAPS = 8
_SLOWEST_LEAP = 0.995


class _Batch(NamedTuple):
    """Nodes of one kind that do not depend on each other. The arrays have a row for each of a node's parts."""

    sign: int
    """1 if the first side chooses, −1 if the second does, 0 for the dice."""
    nodes: Ints
    parts: Ints
    boxes: Ints
    chances: Floats


class _Landings(NamedTuple):
    nodes: Ints
    rows: Ints
    changes: Ints


class Values:
    def __init__(self, graph: Graph, lattice: Lattice) -> None:
        self.graph, self.lattice = graph, lattice
        rows = {root: row for row, root in enumerate(dict.fromkeys(graph.roots))}
        self._roots, self._row_of_shape = np.array(list(rows)), [rows[root] for root in graph.roots]
        self._nodes, self._circling = self._with_circles_apart()
        choices = [n for n, node in enumerate(graph.nodes) if isinstance(node, Junction) and node.side is not None]
        parts = sum(len(node.parts) for node in self._nodes if isinstance(node, Junction))
        if (len(rows) * 4 + len(choices)) * lattice.size > _MOST_KEPT or parts * lattice.size > _MOST_WORK / 4:
            raise TooMany
        self._table = np.zeros((len(rows), lattice.size))
        self.policy = Policy(np.full(len(graph.nodes), -1), np.zeros((len(choices), lattice.size), np.int16))
        self.policy.rows[choices] = np.arange(len(choices))
        self._choices = self._batches(graph.nodes, choices)
        self._work = 0

    def place(self, state: State[Any]) -> tuple[int, int] | None:
        """Its shape and its cell; None for a position that the graph does not have."""
        graph = self.graph
        try:
            cell = self.lattice.cell(graph.axes.values(state))
        except (OffAxis, IndexError):
            return None
        shape = graph.numbers.get(graph.system.essence(graph.axes.shape(state)))
        return None if shape is None or cell is None else (shape, cell)

    def score(self, shape: int, cell: int) -> float:
        """The first side's chance, with a draw as half a win."""
        return 0.5 + float(self._table[self._row_of_shape[shape], cell])

    def solve(self) -> Work[None]:
        nodes, lattice = self._nodes, self.lattice
        once, again = ([n for n, circles in enumerate(self._circling) if circles == kind] for kind in (False, True))
        settled, circling = self._batches(nodes, once), self._batches(nodes, again)
        below, beside = self._landings(once), self._landings(again)
        worth = np.array([self._worth(node.to) if isinstance(node, Landing) else 0.0 for node in nodes])
        fixed = np.array([n for n, node in enumerate(nodes) if _is_fixed(node)], np.intp)
        boxes, changes = np.arange(len(lattice.boxes))[:, None], np.arange(len(lattice.changes))[:, None]
        for cells in self._layers():
            holds, moved = lattice.holds(boxes, cells), lattice.moved(changes, cells)
            inside = holds.astype(float)
            found = np.empty((len(nodes), len(cells)))
            found[fixed] = worth[fixed, None]
            found[below.nodes] = self._table.take(below.rows + moved.take(below.changes, 0))
            for batch in settled:
                self._work_out(found, batch, _weights(batch, inside))
            yield from self._circle(found, cells, circling, inside, beside.nodes, beside.rows + moved[beside.changes])
            self._note_choices(found, cells, holds)

    def _note_choices(self, found: Floats, cells: Ints, holds: NDArray[np.bool_]) -> None:
        """The first open part that is as good as the best. Counting down finds it much faster than `argmax` would."""
        for batch in self._choices:
            parts, best, width = found.take(batch.parts, 0), found.take(batch.nodes, 0), len(batch.parts)
            good = parts >= best - _TIE if batch.sign > 0 else parts <= best + _TIE
            good &= holds.take(batch.boxes, 0)
            from_the_end = (good * np.arange(width, 0, -1, dtype=np.int16)[:, None, None]).max(0)
            from_the_end[from_the_end == 0] = width
            self.policy.parts[self.policy.rows[batch.nodes][:, None], cells] = width - from_the_end

    def _circle(
        self, found: Floats, cells: Ints, batches: list[_Batch], inside: Floats, landings: Ints, targets: Ints
    ) -> Work[None]:
        weighted = [(batch, _weights(batch, inside)) for batch in batches]
        history = [np.zeros((len(self._roots), len(cells)))]
        while True:
            found[landings] = self._table.take(targets)
            for batch, weights in weighted:
                self._work_out(found, batch, weights)
            values = found[self._roots]
            values[np.abs(values) > 1] = 0  # No move is open.
            settled = np.abs(values - history[-1]).max() < _SETTLED
            history.append(values)
            if len(history) > _TURNS_BETWEEN_LEAPS and not settled:
                history = [_leap(*history[-5::2])]
            self._table[:, cells] = history[-1]
            if settled:
                return
            if self._work > _MOST_WORK:
                raise TooMany
            yield

    def _work_out(self, found: Floats, batch: _Batch, weights: Floats) -> None:
        parts = found.take(batch.parts, 0)
        self._work += parts.size + _WORK_OF_A_CALL
        if not batch.sign:
            found[batch.nodes] = np.einsum("pnc,pnc->nc", parts, weights)
            return
        parts += weights
        found[batch.nodes] = parts.max(0) if batch.sign > 0 else parts.min(0)

    def _layers(self) -> Iterator[Ints]:
        lattice = self.lattice
        cells = self._live_cells()
        height = np.zeros_like(cells)
        for axis in lattice.moving:
            if not lattice.rises[axis]:
                height += lattice.places(axis, cells)
        sizes = np.unique(height, return_counts=True)[1]
        for layer in np.split(cells[np.argsort(height, kind="stable")], np.cumsum(sizes))[:-1]:
            size = len(layer) * len(self._nodes)
            if not any(lattice.rises):
                yield from np.array_split(layer, min(len(layer), size // _FITS_THE_CACHE + 1))
            elif size > _MOST_AT_ONCE:
                raise TooMany
            else:
                yield layer

    def _live_cells(self) -> Ints:
        """Those in which the fight goes on in some shape."""
        lattice, roots = self.lattice, (self.graph.nodes[root] for root in self._roots)
        cells, live = np.arange(lattice.size), np.zeros(lattice.size, bool)
        for box in {part.box for root in roots if isinstance(root, Junction) for part in root.parts}:
            live |= lattice.holds(np.array(lattice.boxes[box]), cells)
        return cells[live]

    def _with_circles_apart(self) -> tuple[list[Landing | Junction], list[bool]]:
        """The nodes, and whether each depends on its own layer. What such a node has from below is made one part."""
        nodes, rises = list(self.graph.nodes), self.lattice.rises
        circling = [False] * len(nodes)
        whole = self.graph.axes.whole
        for number, node in enumerate(self.graph.nodes):
            if isinstance(node, Landing):
                falls = (keeps and adds < 0 and not up for (keeps, adds), up in zip(node.changes, rises, strict=True))
                circling[number] = isinstance(node.to, int) and not any(falls)
                continue
            own = [part for part in node.parts if circling[part.node]]
            below = [part for part in node.parts if not circling[part.node]]
            circling[number] = bool(own)
            if own and len(below) > 1:
                nodes[number] = Junction(node.side, (*own, Part(1.0, whole, len(nodes))))
                nodes.append(Junction(node.side, tuple(below)))
                circling.append(False)
        return nodes, circling

    def _batches(self, nodes: list[Landing | Junction], numbers: Iterable[int]) -> list[_Batch]:
        """In an order in which they can be worked out."""
        junctions = {number: node for number in numbers if isinstance(node := nodes[number], Junction) and node.parts}
        heights: dict[int, int] = {}
        groups = defaultdict(list)
        for number, (side, parts) in junctions.items():
            heights[number] = 1 + max(heights.get(part.node, 0) for part in parts)
            width = len(parts) if len(parts) <= 4 else 1 << (len(parts) - 1).bit_length()
            padding = [parts[0]._replace(chance=0.0)] * (width - len(parts))
            groups[heights[number], self._sign(side), width].append((number, [*parts, *padding]))
        boxes = self.lattice.boxes
        return [
            _Batch(
                sign,
                np.array([number for number, _ in group]),
                np.array([[part.node for part in parts] for _, parts in group]).T.copy(),
                np.array([[boxes[part.box] for part in parts] for _, parts in group]).T.copy(),
                np.array([[part.chance for part in parts] for _, parts in group]).T[:, :, None],
            )
            for (_, sign, _), group in sorted(groups.items())
        ]

    def _landings(self, numbers: list[int]) -> _Landings:
        found = [
            (number, self._row_of_shape[node.to] * self.lattice.size, self.lattice.changes[node.changes])
            for number in numbers
            if isinstance(node := self._nodes[number], Landing) and isinstance(node.to, int)
        ]
        nodes, rows, changes = np.array(found, np.intp).reshape(-1, 3).T
        return _Landings(nodes, rows[:, None], changes)

    def _sign(self, side: str | None) -> int:
        if side not in self.graph.sides:
            return 0
        return 1 if side == self.graph.sides[0] else -1

    def _worth(self, to: int | End | Refused) -> float:
        if isinstance(to, Refused):
            return -_BARRED * self._sign(to.side)
        return self._sign(to.winner) / 2 if isinstance(to, End) else 0.0


def _is_fixed(node: Landing | Junction) -> bool:
    """Whether it is worth the same in every cell."""
    return not isinstance(node.to, int) if isinstance(node, Landing) else not node.parts


def _weights(batch: _Batch, inside: Floats) -> Floats:
    """For the dice, what each part is multiplied by; for a choice, what is added to bar it outside its box."""
    if batch.sign:
        return ((inside - 1) * (batch.sign * _BARRED)).take(batch.boxes, 0)
    weights = inside.take(batch.boxes, 0)
    weights *= batch.chances
    return weights


def _leap(first: Floats, second: Floats, third: Floats) -> Floats:
    """Values that are closing in by a steady ratio, a round at a time, are taken straight to their limit."""
    step, before = third - second, second - first
    steady = (step * before > 0) & (np.abs(step) < _SLOWEST_LEAP * np.abs(before))
    leap = np.divide(step * step, before - step, out=np.zeros_like(step), where=steady)
    return np.clip(third + leap, -0.5, 0.5)
