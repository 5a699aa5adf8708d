"""From the tables of a file to a typed definition and back, with any fault's place and cause."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import inspect

from engine.core.data import Raw
from engine.core.errors import Invalid, unknown
from engine.core.names import bare_words
from engine.custom.definition import Definition
from engine.custom.listing import FORMAT, FORMAT_KEY
from engine.custom.places import KEYED, Flaw, Place

MOST_PARTS = 200
"""Of any one kind: actions, entries of a list, outcomes of an action."""
LONGEST_TEXT = 5000
LARGEST_SETTING = 1_000_000
OWN_PREFIX = "own-"
_ID = re.compile(r"[\w-]{1,80}")
_PLAIN = {inspect.IntType: (int, "a whole number"), inspect.StrType: (str, "text in quotes")}


def definition_of(tables: Raw) -> Definition:
    """Only the shape is checked here; `Rulebook` checks the sense."""
    version = tables.get(FORMAT_KEY)
    if version is None:
        raise Invalid(f"this is not a Duelbook system: its first line should be {FORMAT_KEY} = {FORMAT}")
    if type(version) is int and version > FORMAT:
        raise Invalid(f"this system is of format {version}, and needs a newer Duelbook; this one reads {FORMAT}")
    for flaw in _misfits(tables, inspect.type_info(Definition), ()):
        raise Invalid(flaw.text(tables))
    return msgspec.convert(tables, Definition)


def from_file(tables: Raw) -> dict[str, Any]:
    """A file's tables as a campaign keeps them: with an id, and each part's place written down."""
    given = str(tables.get("id", "")).removeprefix(OWN_PREFIX)
    stem = given if _ID.fullmatch(given) else key_for(given or str(tables.get("name", "")))
    kept = {**_with_order(tables, numbered=True), "id": OWN_PREFIX + stem}
    definition_of(kept)
    return kept


def for_file(tables: Raw) -> dict[str, Any]:
    """The inverse of `from_file`, with the keys in the format's order and none that only repeats a default."""
    return _with_order(msgspec.to_builtins(definition_of(tables)), numbered=False)


def key_for(label: str, taken: Container[str] = ()) -> str:
    """A readable id for a new part."""
    stem = "-".join(word for word in bare_words(label.replace("-", " ")) if word.isalnum())[:60] or "part"
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def _with_order(tables: Raw, *, numbered: bool) -> dict[str, Any]:
    result = dict(tables)
    for kind in KEYED.keys() & tables.keys():
        parts = tables[kind]
        if not isinstance(parts, Mapping) or not all(isinstance(part, Mapping) for part in parts.values()):
            continue
        keys = list(parts) if numbered else sorted(parts, key=lambda key: (parts[key].get("order", 0), key))
        result[kind] = {key: _with_order(parts[key], numbered=numbered) for key in keys}
        for number, part in enumerate(result[kind].values(), 1):
            if numbered:
                part.setdefault("order", number)
            else:
                part.pop("order", None)
    return result


def _misfits(value: object, shape: inspect.Type, place: Place) -> Iterator[Flaw]:
    if isinstance(value, Mapping | list | tuple) and len(value) > MOST_PARTS:
        yield Flaw(place, f"there may be at most {MOST_PARTS}, not {len(value)}")
    elif isinstance(value, str) and len(value) > LONGEST_TEXT:
        yield Flaw(place, f"a text has at most {LONGEST_TEXT} characters")
    elif isinstance(value, int) and abs(value) > LARGEST_SETTING:
        yield Flaw(place, f"a number may be at most {LARGEST_SETTING:,}")
    elif isinstance(shape, inspect.StructType | inspect.DictType):
        yield from _table_misfits(value, shape, place)
    elif isinstance(shape, inspect.VarTupleType):
        if not isinstance(value, list | tuple):
            yield Flaw(place, "this must be a list, in square brackets")
            return
        for number, item in enumerate(value):
            yield from _misfits(item, shape.item_type, (*place, number))
    elif cause := _plain_misfit(value, shape):
        yield Flaw(place, cause)


def _table_misfits(value: object, shape: inspect.StructType | inspect.DictType, place: Place) -> Iterator[Flaw]:
    if not isinstance(value, Mapping):
        yield Flaw(place, "this must be a table of keys and values")
    elif isinstance(shape, inspect.DictType):
        for key, item in value.items():
            if not _ID.fullmatch(key):
                yield Flaw(place, f"the key “{key[:40]}” may have only letters, digits and hyphens")
            yield from _misfits(item, shape.value_type, (*place, key))
    else:
        known = {field.encode_name: field for field in shape.fields}
        for key, item in value.items():
            if key in known:
                yield from _misfits(item, known[key].type, (*place, key))
            else:
                yield Flaw(place, str(unknown("key", key[:40], known)))
        for key, field in known.items():
            if field.required and key not in value:
                yield Flaw(place, f"the key '{key}' is needed")


def _plain_misfit(value: object, shape: inspect.Type) -> str:
    shown = str(value)[:40]
    if isinstance(shape, inspect.LiteralType):
        words = ", ".join(map(str, shape.values))
        return "" if value in shape.values else f"“{shown}” is not one of: {words}"
    if isinstance(shape, inspect.UnionType):
        fits, wanted = type(value) in (int, str), "a whole number, or a formula in quotes"
    else:
        kind, wanted = _PLAIN.get(type(shape), (bool, "true or false"))
        fits = type(value) is kind
    return "" if fits else f"this must be {wanted}, not “{shown}”"
