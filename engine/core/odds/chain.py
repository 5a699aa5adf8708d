"""A fight's chances, round by round, over just the positions that it reaches. This suits many axes, or best play."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.core.odds.forecast import ROUND_CAP, SETTLED, TRACE, Ending, Tally
from engine.core.odds.graph import End, Graph, Junction, Landing
from engine.core.odds.lattice import Floats, Ints, Lattice
from engine.core.odds.work import TooMany, Work

_MOST_LINKS = 3_000_000
_MOST_WORK = 400_000_000
_WORK_OF_A_CALL = 2_000


class Policy(NamedTuple):
    rows: Ints
    """For each node, its row of `parts`; −1 where nobody chooses."""
    parts: NDArray[np.int16]
    """For each row and cell, the part that is taken."""


class _Links(NamedTuple):
    source: Ints
    target: Ints
    chance: Floats
    rounds: Ints


class _Steps:
    """The graph in arrays. A position is a stop's number times the number of cells, plus its cell."""

    def __init__(self, graph: Graph, lattice: Lattice, policy: Policy | None) -> None:
        self.lattice, self.policy = lattice, policy
        self.stops: dict[int | End, int] = {root: place for place, root in enumerate(dict.fromkeys(graph.roots))}
        self.roots = np.array(list(self.stops))
        parts = [node.parts if isinstance(node, Junction) else () for node in graph.nodes]
        self._count = np.array([len(each) for each in parts])
        self._first = np.cumsum(self._count) - self._count
        self._chance = np.array([part.chance for each in parts for part in each])
        self._box = np.array([lattice.boxes[part.box] for each in parts for part in each], np.intp)
        self._node = np.array([part.node for each in parts for part in each], np.intp)
        self._stop, self._change, self._rounds = np.full((3, len(parts)), -1)
        for number, node in enumerate(graph.nodes):
            if isinstance(node, Landing) and isinstance(node.to, int | End):
                stop = node.to if isinstance(node.to, End) else graph.roots[node.to]
                self._stop[number] = self.stops.setdefault(stop, len(self.stops))
                self._change[number], self._rounds[number] = lattice.changes[node.changes], node.rounds

    def links_from(self, positions: Ints) -> list[_Links]:
        lattice, found = self.lattice, []
        source, node, chance = positions, self.roots[positions // lattice.size], np.ones(len(positions))
        while len(node):
            cell, count, first = source % lattice.size, self._count[node], self._first[node]
            if (landed := self._stop[node] >= 0).any():
                end = node[landed]
                target = self._stop[end] * lattice.size + lattice.moved(self._change[end], cell[landed])
                found.append(_Links(source[landed], target, chance[landed], self._rounds[end]))
            if self.policy:
                chosen = self.policy.rows[node] >= 0
                first[chosen] += self.policy.parts[self.policy.rows[node[chosen]], cell[chosen]]
                count[chosen] = 1
            if count.sum() > _MOST_LINKS:
                raise TooMany
            owner = np.repeat(np.arange(len(node)), count)
            part = np.arange(len(owner)) + (first - np.cumsum(count) + count)[owner]
            holds = lattice.holds(self._box[part], cell[owner])
            owner, part = owner[holds], part[holds]
            source, node, chance = source[owner], self._node[part], chance[owner] * self._chance[part]
        return found


def chain_tally(graph: Graph, lattice: Lattice, shape: int, cell: int, policy: Policy | None = None) -> Work[Tally]:
    steps = _Steps(graph, lattice, policy)
    first_end = len(steps.roots) * lattice.size
    start = steps.stops[graph.roots[shape]] * lattice.size + cell
    seen, fresh, found, count = {start}, {start}, [], 0
    while fresh:
        more = steps.links_from(np.array(sorted(fresh)))
        found += more
        count += sum(len(links.source) for links in more)
        if count > _MOST_LINKS:
            raise TooMany
        fresh = {to for links in more for to in np.unique(links.target).tolist() if to < first_end} - seen
        seen |= fresh
        yield
    if not found:
        return {}
    source, target, chance, rounds = map(np.concatenate, zip(*found, strict=True))
    positions = np.array(sorted(seen))
    over = target >= first_end
    endings, numbers = _endings(graph, steps, target[over])
    target = np.searchsorted(positions, target)
    target[over] = len(positions) + numbers
    links = _Links(np.searchsorted(positions, source), target, chance, rounds)
    return (yield from _flow(links, int(np.searchsorted(positions, start)), len(positions), endings))


def _endings(graph: Graph, steps: _Steps, targets: Ints) -> tuple[list[Ending], Ints]:
    """The different ones, and which each target is."""
    lattice, numbers, known = steps.lattice, np.zeros(len(targets), np.intp), dict[Ending, int]()
    for end, stop in steps.stops.items():
        if isinstance(end, End):
            here = targets // lattice.size == stop
            cells = targets[here] % lattice.size
            hp = np.full(len(cells), end.other_hp)
            for axis in graph.hp_axes(end.winner):
                hp += lattice.values[axis][lattice.places(axis, cells)]
            numbers[here] = [known.setdefault(Ending(end.winner, left), len(known)) for left in hp.tolist()]
    return list(known), numbers


def _flow(links: _Links, start: int, live: int, endings: list[Ending]) -> Work[Tally]:
    """Places below `live` are positions, and the others endings."""
    size = live + len(endings)
    can_end, before = np.arange(size) >= live, -1
    while before != (before := int(can_end.sum())):
        can_end[links.source[can_end[links.target]]] = True
    by_rounds = {
        rounds: _Links(*(column[(links.rounds == rounds) & can_end[links.target]] for column in links))
        for rounds in np.unique(links.rounds).tolist()
    }
    tally: defaultdict[tuple[Ending, int], float] = defaultdict(float)
    waves, work = defaultdict[int, Floats](lambda: np.zeros(size)), 0
    waves[1][start] = 1.0
    while waves and (now := min(waves)) <= ROUND_CAP:
        wave = waves.pop(now)
        for number in np.flatnonzero(wave[live:] > TRACE).tolist():
            tally[endings[number], now] += float(wave[live + number])
        if wave[:live].sum() < (TRACE if waves else SETTLED):
            continue
        for rounds, (source, target, chance, _) in by_rounds.items():
            waves[now + rounds] += np.bincount(target, wave[source] * chance, size)
            work += len(source) + size + _WORK_OF_A_CALL
        if work > _MOST_WORK:
            raise TooMany
        yield
    return dict(tally)
