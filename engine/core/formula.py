"""A formula as a tree of whole numbers, names and dice. It can be worked out, shown and searched, but is never code."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Invalid

LARGEST_RESULT = 1_000_000_000
Scope: TypeAlias = Callable[[Any], int]
"""Gives the value of a `Name` or a `Throw`."""


class Formula(Struct, frozen=True, cache_hash=True, kw_only=True):
    parts: tuple["Formula", ...] = ()
    text: str = ""
    """As it was written. It names this part in an itemised total."""

    def value(self, scope: Scope) -> int:
        return scope(self)

    def walk(self) -> Iterator["Formula"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> list["Name"]:
        return [node for node in self.walk() if isinstance(node, Name)]

    @property
    def has_dice(self) -> bool:
        return isinstance(self, Throw) or any(part.has_dice for part in self.parts)

    def with_names(self, meaning: Callable[["Name"], "Formula"]) -> "Formula":
        """The formula with each name replaced by what it means."""
        if isinstance(self, Name):
            return meaning(self)
        return replace(self, parts=tuple([part.with_names(meaning) for part in self.parts])) if self.parts else self

    def terms(self, sign: int = 1) -> list[tuple[int, "Formula"]]:
        """What is added (+1) and taken away (−1)."""
        if isinstance(self, Operation) and self.does in ("+", "-"):
            left, right = self.parts
            return [*left.terms(sign), *right.terms(sign if self.does == "+" else -sign)]
        return [(sign, self)]


class Number(Formula, frozen=True):
    number: int

    def value(self, scope: Scope) -> int:
        return self.number


class Name(Formula, frozen=True):
    words: str
    owner: str = ""
    """The word before `'s`: `target` in `target's Armour`."""
    span: tuple[int, int] = (0, 0)
    """Where the words stand in the whole formula, for renaming."""


class Throw(Formula, frozen=True):
    """Dice. Its parts are the count, the lowest and highest face and, if faces are scored, a formula of `face`."""

    keep: int = 0
    """As `Dice.keep`."""
    drop: int = 0
    """Leave out this many of the highest faces, or if negative of the lowest."""
    edge: int = 0
    reroll: int = 0
    """Faces up to this are rolled once more."""


class Operation(Formula, frozen=True):
    does: str

    def value(self, scope: Scope) -> int:
        parts, does = self.parts, self.does
        if does == "if":
            return parts[1 if parts[0].value(scope) else 2].value(scope)
        if does == "and":
            return 1 if parts[0].value(scope) and parts[1].value(scope) else 0
        if does == "or":
            return 1 if parts[0].value(scope) or parts[1].value(scope) else 0
        return _OPERATIONS[does](*[part.value(scope) for part in parts])


def no_names(name: Name) -> int:
    raise Invalid(f"“{name.text}” is neither a number nor dice")


def _times(left: int, right: int) -> int:
    """Held within a limit, so that no chain of values can grow without end."""
    return max(-LARGEST_RESULT, min(left * right, LARGEST_RESULT))


def _band(number: int, *pairs: int) -> int:
    """What goes with the highest start that the number reaches; below them all, 0."""
    reached = [(start, gives) for start, gives in zip(pairs[::2], pairs[1::2], strict=True) if number >= start]
    return max(reached)[1] if reached else 0


def _test(compare: Callable[[int, int], object]) -> Callable[[int, int], int]:
    return lambda left, right: 1 if compare(left, right) else 0


_OPERATIONS: Mapping[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": lambda left, right: left // right if right else 0,
    "/up": lambda left, right: -(-left // right) if right else 0,
    "mod": lambda left, right: left % right if right else 0,
    "=": _test(operator.eq),
    "!=": _test(operator.ne),
    "<": _test(operator.lt),
    "<=": _test(operator.le),
    ">": _test(operator.gt),
    ">=": _test(operator.ge),
    "between": lambda number, low, high: 1 if low <= number <= high else 0,
    "not": lambda number: 0 if number else 1,
    "min": min,
    "max": max,
    "abs": abs,
    "bands": _band,
}
