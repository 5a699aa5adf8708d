"""How one system's tables are put to someone who edits them: plain labels, names to pick from, and kinds of row."""

import tomllib
from functools import cache
from typing import Any

from engine.core.data import Data, Raw, overlay, read
from resources.loader import resource_path, resource_text


class RowKind(Data, frozen=True):
    """A sort of ability, power or weapon: what a new one starts as, and the fields that matter to it."""

    label: str
    fields: tuple[str, ...]
    text: str = ""
    starts: dict[str, Any] = {}
    when: dict[str, tuple[Any, ...]] = {}
    """A row is of the first kind whose keys all have one of these values, and that `has` these keys filled in."""
    has: tuple[str, ...] = ()

    def fits(self, row: Raw) -> bool:
        filled = all(row[key] not in (None, "", {}, []) for key in self.has)
        return filled and all(row[key] in values for key, values in self.when.items())


class Phrasebook(Data, frozen=True):
    """A key is `Type.key`, or just `key` where it means the same in every type."""

    labels: dict[str, str] = {}
    answers: dict[str, dict[str, str]] = {}
    """The labels of a key's values."""
    refers: dict[str, str] = {}
    """The table whose rows a key names."""
    also: dict[str, tuple[str, ...]] = {}
    """Words that a key may be, besides any rows."""
    places: dict[str, tuple[str, ...]] = {}
    """The labels of the numbers in a list of fixed length."""
    inline: tuple[str, ...] = ()
    """Tables that are edited in the form of the row that holds them."""
    kinds: dict[str, tuple[RowKind, ...]] = {}
    """By type."""


@cache
def phrasebook_of(system_id: str) -> Phrasebook:
    entries = tomllib.loads(resource_text("phrasebooks", "common.toml"))
    if resource_path("phrasebooks", f"{system_id}.toml").exists():
        entries = overlay(entries, tomllib.loads(resource_text("phrasebooks", f"{system_id}.toml")))
    return read(entries, Phrasebook)
