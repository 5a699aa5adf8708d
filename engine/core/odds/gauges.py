"""HP and pools taken out of a state, so that the rules are played once for all their values.

A rule is handed a `Reading` in place of the number. Adding to it costs nothing. Comparing it is recorded as a test on
its axis, and the values that would answer otherwise are played later. Any other use plays each value by itself.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

from msgspec.structs import replace

from engine.core.events import HP
from engine.core.odds.work import TooMany
from engine.core.state import Fighter, State

T = TypeVar("T")
Box = tuple[tuple[int, int], ...]
"""For each axis, the lowest and the highest value."""
Change = tuple[int, int]
"""What becomes of a value: it is multiplied by 1 or by 0, and then this is added."""
UNCHANGED: Change = (1, 0)
_MOST_REGIONS = 2_000


class Pinned(BaseException):
    """A rule needs the very number on this axis. No rule may catch it, so it is no `Exception`."""

    def __init__(self, axis: int) -> None:
        self.axis = axis


class OffAxis(Exception):
    """A gauge has run off the end of its axis, or is gone."""

    def __init__(self, axis: int) -> None:
        self.axis = axis


class Probe:
    """The values for which one run of the rules holds."""

    __slots__ = ("box", "others")

    def __init__(self, box: Box) -> None:
        self.box = box
        self.others: list[Box] = []
        """Those that a test has turned away."""

    def value(self, axis: int) -> Any:
        low, high = self.box[axis]
        return low if low == high else Reading(self, axis, 1, 0)

    def at_least(self, axis: int, bound: int) -> bool:
        low, high = self.box[axis]
        if low < bound <= high:
            self.others.append(narrowed(self.box, axis, low, bound - 1))
            self.box = narrowed(self.box, axis, bound, high)
        return bound <= high

    def aside(self, read: Callable[[], T]) -> list[tuple[Box, T]]:
        """What `read` gives in each part of the box, without narrowing the run to one of them."""
        kept, found = (self.box, self.others), []
        self.others = [self.box]
        try:
            while self.others:
                self.box = self.others.pop()
                result = read()
                found.append((self.box, result))
        finally:
            self.box, self.others = kept
        return found

    def one_by_one(self, axis: int) -> list[Box]:
        low, high = self.box[axis]
        return [narrowed(self.box, axis, value, value) for value in range(low, high + 1)]


def narrowed(box: Box, axis: int, low: int, high: int) -> Box:
    return (*box[:axis], (low, high), *box[axis + 1 :])


class Reading:
    """`sign` times the value on an axis, plus `offset`."""

    __slots__ = ("axis", "offset", "probe", "sign")

    def __init__(self, probe: Probe, axis: int, sign: int, offset: int) -> None:
        self.probe, self.axis, self.sign, self.offset = probe, axis, sign, offset

    def __add__(self, other: Any) -> Any:
        if type(other) is not Reading:
            return Reading(self.probe, self.axis, self.sign, self.offset + other)
        if other.axis == self.axis and other.sign != self.sign:
            return self.offset + other.offset
        return min(self, other, key=Reading._width)._pin()

    def __neg__(self) -> "Reading":
        return Reading(self.probe, self.axis, -self.sign, -self.offset)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: int) -> Any:
        return -self + other

    def __ge__(self, other: Any) -> bool:
        if type(other) is Reading:
            return bool(self - other >= 0)
        if self.sign > 0:
            return self.probe.at_least(self.axis, other - self.offset)
        return not self.probe.at_least(self.axis, self.offset - other + 1)

    def __gt__(self, other: Any) -> bool:
        return self.__ge__(other + 1)

    def __lt__(self, other: Any) -> bool:
        return not self.__ge__(other)

    def __le__(self, other: Any) -> bool:
        return not self.__ge__(other + 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Reading) and self >= other and self <= other

    def __bool__(self) -> bool:
        return self != 0

    def __abs__(self) -> "Reading":
        return self if self >= 0 else -self

    def __format__(self, spec: str = "") -> str:
        """Nobody reads the log of these runs."""
        return "?"

    def _width(self) -> int:
        low, high = self.probe.box[self.axis]
        return high - low

    def _pin(self, *_: object) -> NoReturn:
        raise Pinned(self.axis)

    __radd__ = __add__
    __repr__ = __format__
    __hash__ = __index__ = __float__ = __mul__ = __rmul__ = __mod__ = __rmod__ = __divmod__ = __rdivmod__ = _pin
    __floordiv__ = __rfloordiv__ = __truediv__ = __rtruediv__ = __pow__ = __rpow__ = _pin


class Gauge(NamedTuple):
    fighter: int
    id: str
    """`HP`, or a pool's."""
    top: int
    """The axis runs from 0 to this."""
    maximum: int


def gauges_of(state: State[Any]) -> tuple[Gauge, ...]:
    return tuple(
        Gauge(place, id_, value, maximum or 0)
        for place, fighter in enumerate(state.fighters)
        for id_, value, maximum in [
            (HP, fighter.hp, fighter.max_hp),
            *((pool.id, pool.value, pool.maximum) for pool in fighter.pools),
        ]
        if value >= 0
    )


class Axes:
    """The gauges that are taken out. What is left, with 0 for each of them, is the state's *shape*."""

    def __init__(self, gauges: Sequence[Gauge] = ()) -> None:
        self.gauges = tuple(gauges)
        self.whole: Box = tuple((0, gauge.top) for gauge in gauges)
        self._zeros = (0,) * len(gauges)
        self._places: dict[int, dict[str, int]] = {}
        for axis, gauge in enumerate(gauges):
            self._places.setdefault(gauge.fighter, {})[gauge.id] = axis

    def making_room(self, axis: int) -> "Axes":
        """After `OffAxis`: with that axis run up to the gauge's maximum, or failing that without it."""
        gauge = self.gauges[axis]
        longer = [gauge._replace(top=gauge.maximum)] if gauge.top < gauge.maximum else []
        return Axes([*self.gauges[:axis], *longer, *self.gauges[axis + 1 :]])

    def values(self, state: State[Any]) -> list[Any]:
        values = []
        for axis, (place, id_, _, _) in enumerate(self.gauges):
            fighter = state.fighters[place]
            value = fighter.hp if id_ == HP else None
            for pool in fighter.pools if value is None else ():
                if pool.id == id_:
                    value = pool.value
            if value is None:
                raise OffAxis(axis)
            values.append(value)
        return values

    def filled(self, state: State[Any], values: Sequence[Any]) -> State[Any]:
        if not values:
            return state
        fighters = list(state.fighters)
        for place, axes in self._places.items():
            fighters[place] = _filled(fighters[place], axes, values)
        return replace(state, fighters=tuple(fighters))

    def shape(self, state: State[Any]) -> State[Any]:
        return self.filled(state, self._zeros)

    def probed(self, shape: State[Any], probe: Probe) -> State[Any]:
        return self.filled(shape, [probe.value(axis) for axis in range(len(self.gauges))])

    def changes(self, state: State[Any], box: Box) -> tuple[Change, ...]:
        """What a run over `box` has done to each gauge."""
        changes = []
        for axis, value in enumerate(self.values(state)):
            low, high = box[axis]
            if type(value) is not Reading:
                keeps, adds = (1, value - low) if low == high else (0, value)
            elif value.axis == axis and value.sign > 0:
                keeps, adds = 1, value.offset
            else:
                raise Pinned(value.axis)
            changes.append((keeps, adds))
        return tuple(changes)

    def check_room(self, changes: Sequence[Change], box: Box) -> None:
        for axis, ((keeps, adds), (low, high)) in enumerate(zip(changes, box, strict=True)):
            if keeps * low + adds < 0 or keeps * high + adds > self.gauges[axis].top:
                raise OffAxis(axis)


NO_AXES = Axes()


def _filled(fighter: Fighter, axes: dict[str, int], values: Sequence[Any]) -> Fighter:
    pools = [replace(pool, value=values[axes[pool.id]]) if pool.id in axes else pool for pool in fighter.pools]
    return replace(fighter, hp=values[axes[HP]] if HP in axes else fighter.hp, pools=tuple(pools))


def regions(read: Callable[[Probe], T], box: Box) -> Iterator[tuple[Box, T]]:
    """What `read` gives in each part of `box`."""
    pending = [box]
    for _ in range(_MOST_REGIONS):
        if not pending:
            return
        probe = Probe(pending.pop())
        try:
            found = read(probe)
            yield probe.box, found
        except Pinned as pinned:
            pending += probe.one_by_one(pinned.axis)
        pending += probe.others
    raise TooMany


def joined(boxes: Iterable[Box]) -> list[Box]:
    """The same values in fewer boxes."""
    left = list(boxes)
    for axis in range(len(left[0])) if len(left) > 1 else ():
        rows: dict[Box, list[Box]] = {}
        for box in sorted(left):
            row = rows.setdefault(box[:axis] + box[axis + 1 :], [])
            if row and row[-1][axis][1] + 1 == box[axis][0]:
                row[-1] = narrowed(box, axis, row[-1][axis][0], box[axis][1])
            else:
                row.append(box)
        left = [box for row in rows.values() for box in row]
    return left
