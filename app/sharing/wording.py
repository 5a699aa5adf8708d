"""Fields of any record in words, for showing two copies side by side."""

from collections.abc import Iterator, Mapping
from typing import Any

from app.house_rules.tables import RuleTables
from app.house_rules.wording import RuleWording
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


def field_differences(views: Views, ours: Any, theirs: Any) -> Iterator[Difference]:
    """One for each field in which two versions of a record differ."""
    for place, before, after in _changed(ours, theirs):
        yield field_difference(views, ours if after is ABSENT else theirs, place, before, after)


class RuleChanges:
    """Two sets of one system's house rules, in the words of the house-rule editor."""

    def __init__(self, views: Views, system_id: str, ours: Raw, theirs: Raw) -> None:
        self._views, self._standard = views, standard_tables(system_id)
        self._ours, self._theirs = (overlay(self._standard, side) for side in (ours, theirs))
        self._wording: RuleWording | None = None
        if self._standard and (system := views.system(system_id)):
            self._wording = RuleWording(RuleTables(system_id, system.rules_type, ours, theirs))

    def __iter__(self) -> Iterator[Difference]:
        return (self.at(*change) for change in _changed(self._ours, self._theirs))

    def at(self, place: Place, ours: Any, theirs: Any) -> Difference:
        """Where a side has no house rule, the standard one is shown."""
        values = [value_at(self._standard, place) if value is ABSENT else value for value in (ours, theirs)]
        plain = field_difference(self._views, self._ours if values[1] is ABSENT else self._theirs, place, *values)
        if not (self._wording and place):
            return plain
        try:
            title, shape = self._wording.title(place), self._wording.draft.shape(place)
        except KeyError:  # A key that only another release knows.
            return plain
        if shape.is_branch:
            return Difference(title, plain.before, plain.after)
        before, after = (self._wording.value_text(place, shape.default if v is ABSENT else v) for v in values)
        return Difference(title, before, after)


def rule_groups(views: Views, ours: Raw, theirs: Raw) -> Iterator[Group]:
    """Against the rules in force, standard ones included."""
    for system_id in {**ours, **theirs}:
        if changed := list(RuleChanges(views, system_id, ours.get(system_id, {}), theirs.get(system_id, {}))):
            yield catalogue_of({**ours, **theirs}).label(system_id), changed


def _changed(ours: Any, theirs: Any, place: Place = ()) -> Iterator[tuple[Place, Any, Any]]:
    before, after = value_at(ours, place), value_at(theirs, place)
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in {**before, **after}:
            if key not in _UNSHOWN:
                yield from _changed(ours, theirs, (*place, key))
    elif _text(before) != _text(after):
        yield place, before, after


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
