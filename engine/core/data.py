"""The base of everything that is stored or read from a table, and its conversions."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec

from engine.core.errors import Invalid

T = TypeVar("T")
Raw = Mapping[str, Any]
"""Data as it stands in TOML or JSON."""

Mark = Literal["", "ruling", "house", "own"]
MARK_SIGNS: Mapping[str, str] = {"": "", "ruling": "†", "house": "‡", "own": " (guild rule)"}


class Data(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """Frozen, with hyphenated keys. Stored data outlives a release, so a new field needs a default."""


class Sheet(Data, frozen=True, dict=True):
    """A character as one system sees it. Hashable although it may hold mappings, which nobody mutates."""

    @cached_property
    def _hash(self) -> int:
        return hash(msgspec.json.encode(self, order="sorted"))

    def __hash__(self) -> int:
        return self._hash


def read(raw: object, into: type[T], place: str = "") -> T:
    """Typed data from raw data, or an error that names the key at fault."""
    try:
        return msgspec.convert(raw, into)
    except msgspec.ValidationError as error:
        cause = str(error).replace("Object contains unknown field", "unknown key").replace("`$.", "`")
        cause = cause.replace("Object missing required field", "missing key")
        raise Invalid(f"{place}: {cause}" if place else cause) from None


def raw(value: object) -> Any:
    """The inverse of `read`: plain dicts and lists, exactly as they would come back from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def overlay(base: Raw, changes: Raw) -> dict[str, Any]:
    """`base` with `changes` laid over it, table by table."""
    merged = dict(base)
    for key, value in changes.items():
        below = merged.get(key)
        both_tables = isinstance(value, Mapping) and isinstance(below, Mapping)
        merged[key] = overlay(merged[key], value) if both_tables else value
    return merged


class MovedOn(Exception):
    """A value is no longer what a change expects it to be."""


_ABSENT = object()


def carry_change(current: Any, before: Any, after: Any) -> Any:
    """`current` with the change from `before` to `after` made in it, key by key. This is how changes are undone."""
    if before == after:
        return current
    if current in (before, after):
        return after
    if not all(isinstance(table, Mapping) for table in (current, before, after)):
        raise MovedOn
    merged = {
        key: carry_change(*(table.get(key, _ABSENT) for table in (current, before, after)))
        for key in {**current, **before, **after}
    }
    return {key: value for key, value in merged.items() if value is not _ABSENT}
