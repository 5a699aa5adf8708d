"""A sheet, a fighter and a fight under a guild's own rules."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from engine.core.data import Data, Sheet
from engine.core.scene import Scene
from engine.core.state import Fighter, State

Counts: TypeAlias = tuple[tuple[str, int], ...]
"""Numbers by id, sorted and without zeros, so that equal fights have equal states."""


class OwnSheet(Sheet, frozen=True, dict=True, omit_defaults=True):
    values: Mapping[str, int | bool | str | tuple[str, ...] | None] = {}
    """By the id of a part. What the rules no longer know stays here."""
    abilities: tuple[str, ...] = ()

    __hash__ = Sheet.__hash__


class OwnPower(Data, frozen=True):
    id: str
    name: str
    like: str
    """The action that it is a copy of."""
    damage: int
    targets: int
    cooldown: int


class OwnFighter(Fighter, frozen=True, kw_only=True, cache_hash=True):
    sheet: OwnSheet = OwnSheet()
    used: Counts = ()
    """The charges spent, by action."""
    waits: Counts = ()
    """How many of their turns must end before an action is ready."""
    owed: int = 0
    """Damage that lands as the round ends, where everyone acts together."""
    own_powers: tuple[OwnPower, ...] = ()


class OwnState(State[OwnFighter], frozen=True, kw_only=True, cache_hash=True):
    numbers: Counts = ()
    """The settings, which a rule may change."""
    round: int = 1
    """Counted only if a formula reads it."""
    opening: Literal["", "fight", "round"] = ""
    """Whose triggers are yet to fire."""
    taken: int = 0
    """Actions so far this turn."""


OwnScene: TypeAlias = Scene[OwnState, OwnFighter]


def count_in(counts: Counts, key: str) -> int:
    for each, count in counts:
        if each == key:
            return count
    return 0


def with_count(counts: Counts, key: str, count: int) -> Counts:
    return tuple(sorted(item for item in {**dict(counts), key: count}.items() if item[1]))
