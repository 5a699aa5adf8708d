"""Fields of any record in words, for showing two copies side by side."""

from collections.abc import Iterator, Mapping
from typing import Any

from app.sharing.lineages import Views
from app.sharing.meeting import Group
from app.sharing.stamps import ABSENT, Place, value_at
from engine.core.data import Raw, overlay
from engine.registry import catalogue_of
from exchange.rosters.writing import Difference
from exchange.share_files import ID
from resources.loader import standard_tables

_PLUMBING = ("body", "entrant", "sheets", "house-rules")
_UNSHOWN = ("place", "edited", "at", "kind")


def field_difference(views: Views, fields: Any, place: Place, ours: Any, theirs: Any) -> Difference:
    """`fields` is the whole record, whose parts may have names to show in place of their keys."""
    catalogue, words = catalogue_of(views.house_rules), []
    for depth, key in enumerate(place, 1):
        name = name_of(value_at(fields, place[:depth])) if key not in _PLUMBING else ""
        if name or not (key in _PLUMBING or ID.fullmatch(key)):
            words.append(name or (catalogue.label(key) if key in catalogue else _word(key)))
    return Difference(" › ".join(words) or "All of it", _text(ours), _text(theirs))


def field_differences(views: Views, ours: Any, theirs: Any, place: Place = ()) -> Iterator[Difference]:
    """One for each field in which two versions of a record differ."""
    before, after = value_at(ours, place), value_at(theirs, place)
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in {**before, **after}:
            if key not in _UNSHOWN:
                yield from field_differences(views, ours, theirs, (*place, key))
    elif _text(before) != _text(after):
        yield field_difference(views, ours if after is ABSENT else theirs, place, before, after)


def rule_groups(views: Views, ours: Raw, theirs: Raw) -> Iterator[Group]:
    """Against the rules in force, standard ones included."""
    for system_id in {**ours, **theirs}:
        before, after = (overlay(standard_tables(system_id), side.get(system_id, {})) for side in (ours, theirs))
        if changed := list(field_differences(views, before, after)):
            yield catalogue_of({**ours, **theirs}).label(system_id), changed


def name_of(part: Any) -> str:
    names = (value_at(part, place) for place in (("name",), ("label",), ("entrant", "name")))
    return next((name for name in names if isinstance(name, str)), "")


def _word(key: str) -> str:
    return key[:1].upper() + key[1:].replace("-", " ")


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(filter(None, (name_of(item) or _text(item) for item in value)))
    if isinstance(value, Mapping):
        parts = {key: _text(part) for key, part in value.items() if key not in _UNSHOWN and part}
        keyless = {key for key in parts if key in _PLUMBING or ID.fullmatch(key)}
        return "; ".join(text if key in keyless else f"{_word(key)}: {text}" for key, text in parts.items() if text)
    return "" if value in (ABSENT, None) or ID.fullmatch(str(value)) else str(value)
