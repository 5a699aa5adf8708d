"""What undo keeps of a change: the keys that differ, and of a long text or list only the stretch that does."""

import zlib
from typing import Any

import msgspec

from engine.core.data import MovedOn
from engine.core.splices import common_ends

Table = dict[str, Any]
_LONG: dict[type, int] = {str: 200, list: 8}


class Splice(msgspec.Struct, array_like=True):
    path: tuple[str, ...]
    start: int
    before: Any
    after: Any
    sums: tuple[int, int]
    """Of the whole value before and after, which tell whether it has moved on."""

    def reversed(self) -> "Splice":
        return Splice(self.path, self.start, self.after, self.before, (self.sums[1], self.sums[0]))

    def wholes(self, current: Any) -> tuple[Any, Any]:
        """The value before and after, from `current`, which must be one of them."""
        if _sum(current) == self.sums[0]:
            return current, current[: self.start] + self.after + current[self.start + len(self.before) :]
        if _sum(current) == self.sums[1]:
            return current, current
        raise MovedOn


def shrink(before: Table, after: Table) -> tuple[Table, Table, list[Splice]]:
    splices: list[Splice] = []

    def differing(old: Table, new: Table, path: tuple[str, ...]) -> tuple[Table, Table]:
        old, new = dict(old), dict(new)
        for key in old.keys() & new.keys():
            was, now = old[key], new[key]
            if was == now:
                del old[key], new[key]
            elif isinstance(was, dict) and isinstance(now, dict):
                old[key], new[key] = differing(was, now, (*path, key))
            elif type(was) is type(now) and type(was) in _LONG and min(len(was), len(now)) >= _LONG[type(was)]:
                start, end = common_ends(was, now)
                stretches = was[start : len(was) - end], now[start : len(now) - end]
                splices.append(Splice((*path, key), start, *stretches, (_sum(was), _sum(now))))
                old[key] = new[key] = None
        return old, new

    return *differing(before, after, ()), splices


def fill_in(before: Table, after: Table, splices: list[Splice], current: Table | None) -> None:
    """Put the spliced values back, whole, into what `shrink` gave."""
    for splice in splices:
        *tables, last = splice.path
        value: Any = current
        for key in splice.path:
            value = value.get(key) if isinstance(value, dict) else None
        for side, whole in zip((before, after), splice.wholes(value), strict=True):
            for key in tables:
                side = side[key]
            side[last] = whole


def _sum(value: object) -> int:
    return zlib.crc32(msgspec.json.encode(value, order="sorted"))
