"""A whole fight as one graph. The rules are played once for each shape, and equal subtrees are kept once."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from typing import Any, NamedTuple

from engine.core.errors import DuelbookError
from engine.core.events import HP
from engine.core.odds.branches import Fork, Moment, Twig, expand
from engine.core.odds.gauges import UNCHANGED, Axes, Box, Change, OffAxis, Probe, gauges_of, joined, regions
from engine.core.odds.moves import Legal, legal_actions, mover, plain_move
from engine.core.odds.opening import opening_moves
from engine.core.odds.work import Budget, TooMany, Work
from engine.core.state import State
from engine.core.system import AnySystem, SystemScene

_MOST_FIGHTERS_ON_AXES = 6
"""Each may be standing or down whatever the others are, so every one doubles the work for a shape."""
_LONGEST_AXIS = 5_000


class End(NamedTuple):
    winner: str | None
    other_hp: int
    """What the winners have that is on no axis."""


class Refused(NamedTuple):
    """The rules do not let this side make the move."""

    side: str


class Landing(NamedTuple):
    """Where a step ends."""

    to: int | End | Refused
    """A number is a shape's."""
    changes: tuple[Change, ...]
    rounds: int


class Part(NamedTuple):
    chance: float
    box: Box
    node: int


class Junction(NamedTuple):
    """Of the parts whose box holds the gauges, the dice take one by its chance, or a side takes the one it likes."""

    side: str | None
    parts: tuple[Part, ...]


class _Turn(NamedTuple):
    side: str
    binding: int
    """The node that chooses among the moves that cannot be taken back."""
    free: list[int]
    """The shapes that a free action leads to, at no cost."""


class Graph:
    """A node's parts always come before it. Shape 0 is the start."""

    def __init__(self, system: AnySystem, state: State[Any], choosers: Collection[str], axes: Axes) -> None:
        self.system, self.choosers, self.axes = system, choosers, axes
        self.sides = state.sides
        self.start: list[int] = axes.values(state)
        self.nodes: list[Landing | Junction] = []
        self.numbers: dict[State[Any], int] = {axes.shape(state): 0}
        self.roots: list[int] = []
        """For each shape, the node at which its step begins."""
        self.glossed = False
        """See `Budget`."""
        self._shapes = list(self.numbers)
        self._known: dict[Landing | Junction, int] = {}
        self._runs = self._begun = 0
        self._still = (UNCHANGED,) * len(axes.gauges)

    def explore(self, budget: Budget) -> Work[None]:
        turns: list[dict[Box, _Turn]] = []
        self._runs = budget.left
        for shape in self._shapes:
            self._begun += 1
            turns.append((yield from self._turns(shape, budget)))
        self.glossed = budget.glossed
        for number, own in enumerate(turns):
            self.roots.append(self._mix([Part(1.0, box, self._with_free_actions(turns, number, box)) for box in own]))

    def _turns(self, shape: State[Any], budget: Budget) -> Work[dict[Box, _Turn]]:
        """For the values at which the fight goes on."""
        system, axes = self.system, self.axes

        def side_to_move(probe: Probe) -> str | None:
            state = axes.probed(shape, probe)
            if system.result(state):
                return None
            actor = mover(system, state)
            return state[actor].side if actor else ""

        boxes = defaultdict(list)
        for box, side in regions(side_to_move, axes.whole):
            if side is not None:
                boxes[side].append(box)
        turns = {}
        for side, parts in boxes.items():
            for box in joined(parts):
                if shape.started:
                    turns[box] = yield from self._turn(shape, side, box, budget)
                else:
                    turns[box] = _Turn(side, (yield from self._opening(shape, box, budget)), [])
        return turns

    def _turn(self, shape: State[Any], side: str, whole: Box, budget: Budget) -> Work[_Turn]:
        system, chooses = self.system, side in self.choosers

        def moves(probe: Probe) -> list[tuple[Hashable, Legal]]:
            state = self.axes.probed(shape, probe)
            found = self._moves(state) if chooses else plain_move(system, state)
            keyed = [(move.key, move) for move in found]
            hash(tuple(key for key, _ in keyed))  # Pins a gauge that has found its way into an action.
            return keyed

        open_in: dict[Hashable, tuple[Legal, list[Box]]] = {}
        for box, found in regions(moves, whole):
            budget.left -= 1 + len(found) // 4
            for key, move in found:
                open_in.setdefault(key, (move, []))[1].append(box)
        parts, free = [], []
        for (option, action), boxes in open_in.values():
            for box in joined(boxes):
                node = yield from self._step(Moment(system, shape, action, option=option), side, box, budget)
                if chooses and option.free and box == whole and (to := self._idle_target(node)) is not None:
                    free.append(to)
                else:
                    parts.append(Part(1.0, box, node))
        return _Turn(side, self._choice(side, parts) if chooses else self._mix(parts), free)

    def _opening(self, shape: State[Any], whole: Box, budget: Budget) -> Work[int]:
        system, parts = self.system, []

        for box, openings in regions(lambda probe: opening_moves(system, self.axes.probed(shape, probe)), whole):
            for action, chance in openings:
                parts.append(Part(chance, box, (yield from self._step(Moment(system, shape, action), "", box, budget))))
        return self._mix(parts)

    def _step(self, moment: Moment, side: str, box: Box, budget: Budget) -> Work[int]:
        tree = yield from expand(moment, self._land, budget, choosers=self.choosers, axes=self.axes, box=box)
        # If the shapes in sight cost as much as those so far, a hopeless case gives itself away early.
        if (self._runs - budget.left) / self._begun * len(self._shapes) > self._runs:
            raise TooMany
        return self._node_of(tree, side)

    def _moves(self, state: State[Any]) -> list[Legal]:
        return legal_actions(self.system, state, mover(self.system, state))

    def _kept(self, state: State[Any]) -> State[Any]:
        kept: State[Any] = self.system.essence(state)
        return kept

    def _changes(self, state: State[Any], probe: Probe) -> tuple[Change, ...]:
        changes = self.axes.changes(state, probe.box)
        self.axes.check_room(changes, probe.box)
        return changes

    def _land(self, scene: SystemScene, _: object, probe: Probe) -> int:
        state = self._kept(scene.state)
        result = self.system.result(state)
        changes, shape = self._changes(state, probe), self.axes.shape(state)
        to: int | End
        if result:
            to = End(result.winner, sum(each.hp for each in shape.fighters if each.side == result.winner))
        elif (to := self.numbers.setdefault(shape, len(self._shapes))) == len(self._shapes):
            self._shapes.append(shape)
        return self._node(Landing(to, changes, scene.rounds_begun))

    def _node_of(self, tree: list[Twig], side: str) -> int:
        parts = []
        for chance, box, then in tree:
            if isinstance(then, Fork):
                picks = [Part(1.0, where, self._node_of(after, then.side)) for _, where, after in then.picks]
                then = self._choice(then.side, picks)
            elif isinstance(then, DuelbookError):
                then = self._node(Landing(Refused(side), self._still, 0))
            parts.append(Part(chance, box, then))
        return self._mix(parts)

    def _idle_target(self, number: int) -> int | None:
        """The shape that a step leads to for certain, with every gauge as it was."""
        junction = self.nodes[number]
        if not isinstance(junction, Junction) or len(junction.parts) != 1:
            return None
        end = self.nodes[junction.parts[0].node]
        idle = isinstance(end, Landing) and end.changes == self._still and not end.rounds
        return end.to if idle and isinstance(end, Landing) and isinstance(end.to, int) else None

    def _with_free_actions(self, turns: list[dict[Box, _Turn]], number: int, box: Box) -> int:
        """Any run of free actions and then a binding move, so that nobody can stall by changing stance for ever."""
        side, reached, ends = turns[number][box].side, [number], []
        for each in reached:
            turn = turns[each].get(box)
            if turn and turn.side == side:
                ends.append(turn.binding)
                reached += [to for to in dict.fromkeys(turn.free) if to not in reached]
            else:
                ends.append(self._node(Landing(each, self._still, 0)))
        return ends[0] if len(ends) == 1 else self._choice(side, [Part(1.0, box, end) for end in sorted(ends)])

    def _mix(self, parts: Iterable[Part]) -> int:
        chances: defaultdict[tuple[Box, int], float] = defaultdict(float)
        for chance, box, node in parts:
            chances[box, node] += chance
        boxes = defaultdict(list)
        for (box, node), chance in chances.items():
            boxes[chance, node].append(box)
        merged = (Part(chance, box, node) for (chance, node), each in boxes.items() for box in joined(each))
        return self._node(Junction(None, tuple(merged)))

    def _choice(self, side: str, parts: list[Part]) -> int:
        return self._node(Junction(side if parts else None, tuple(dict.fromkeys(parts))))

    def _node(self, node: Landing | Junction) -> int:
        number = self._known.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number

    @property
    def ends(self) -> set[End]:
        return {node.to for node in self.nodes if isinstance(node, Landing) and isinstance(node.to, End)}

    def hp_axes(self, side: str | None) -> list[int]:
        fighters = self._shapes[0].fighters
        gauges = enumerate(self.axes.gauges)
        return [axis for axis, gauge in gauges if gauge.id == HP and fighters[gauge.fighter].side == side]


def graph_of(system: AnySystem, state: State[Any], choosers: Collection[str], runs: int) -> Work[Graph]:
    """From a position in which the fight is not over. Raises `TooMany` if that takes more than `runs`."""
    state, budget = system.essence(state), Budget(runs)
    axes = Axes(gauges_of(state) if len(state.fighters) <= _MOST_FIGHTERS_ON_AXES else ())
    while all(gauge.top <= _LONGEST_AXIS for gauge in axes.gauges):
        graph = Graph(system, state, choosers, axes)
        try:
            yield from graph.explore(budget)
        except OffAxis as off:
            axes = axes.making_room(off.axis)
        else:
            return graph
    raise TooMany
