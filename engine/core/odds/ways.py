"""The ways that steps have gone in a simulation: a tree of throws and of tests on HP, for each shape."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from engine.core.dice import Roller
from engine.core.odds.gauges import Change, Probe, narrowed
from engine.core.odds.replies import Reply
from engine.core.options import Action
from engine.core.state import State

ANY_HP = 2**60


class Shape:
    __slots__ = ("action", "next", "state")

    def __init__(self, state: State[Any]) -> None:
        self.state = state
        self.action: Action | None = None
        """A player's, once it is chosen."""
        self.next: Paths = {}
        """Under None, how its step begins."""


class DiceFork:
    """A throw in the middle of a step, and where each reply has led."""

    __slots__ = ("next", "replies", "throw")

    def __init__(self, throw: Callable[[Roller], Reply], replies: tuple[Any, ...]) -> None:
        self.throw, self.replies = throw, replies
        self.next: Paths = {}


class HpFork:
    """Whether someone's HP is at least `bound`; with no bound, what it is."""

    __slots__ = ("axis", "bound", "next")

    def __init__(self, axis: int, bound: int | None) -> None:
        self.axis, self.bound = axis, bound
        self.next: Paths = {}


class Arrival(NamedTuple):
    shape: Shape
    changes: list[tuple[int, Change]]
    """By axis."""
    rounds: int
    over: bool


Paths: TypeAlias = dict[object, DiceFork | HpFork | Arrival]


class Trail(Probe):
    """A run that follows one fight's own HP, and notes its way from where the known paths end."""

    def __init__(self, hp: list[int], paths: Paths, key: object, known_tests: int) -> None:
        super().__init__(((0, ANY_HP),) * len(hp))
        self._hp, self._paths, self._key, self._known_tests = hp, paths, key, known_tests

    def at_least(self, axis: int, bound: int) -> bool:
        low, high = self.box[axis]
        holds = self._hp[axis] >= bound
        if low < bound <= high:
            self.box = narrowed(self.box, axis, *((bound, high) if holds else (low, bound - 1)))
            self._note_test(HpFork(axis, bound), holds)
        return holds

    def pin(self, axis: int) -> None:
        self.box = narrowed(self.box, axis, self._hp[axis], self._hp[axis])
        self._note_test(HpFork(axis, None), self._hp[axis])

    def note(self, fork: DiceFork | HpFork, key: object) -> None:
        self._paths[self._key] = fork
        self._paths, self._key = fork.next, key

    def arrive(self, arrival: Arrival) -> Arrival:
        self._paths[self._key] = arrival
        return arrival

    def _note_test(self, test: HpFork, key: object) -> None:
        self._known_tests -= 1
        if self._known_tests < 0:
            self.note(test, key)
