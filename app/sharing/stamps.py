"""Merging two copies of a record field by field.

Each value that a field has when it is shared leaves a stamp. The copy with all of the other's stamps has seen the
other's value and changed it, so it leads. That holds however files are lost, repeated or passed around.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal

import msgspec

Place = tuple[str, ...]
"""The keys that lead to a field."""
Side = Literal["ours", "theirs"]
Stamps = Mapping[str, tuple[str, ...]]
ABSENT: Any = msgspec.UNSET
_IDS = re.compile("[0-9a-f]{32}")
_NONE: frozenset[str] = frozenset()


def value_at(value: Any, place: Place) -> Any:
    for key in place:
        value = _parts(value).get(key, ABSENT)
    return value


class Version:
    """One copy's fields, with their stamps. `blank` has the values that count as never set."""

    def __init__(self, fields: Any, stamps: Stamps, blank: Any = ABSENT) -> None:
        self.fields, self.stamps, self.blank = fields, stamps, blank

    @cached_property
    def values(self) -> dict[str, Any]:
        return dict(_walk(self.fields, ""))

    @cached_property
    def _blanks(self) -> dict[str, Any]:
        return dict(_walk(self.blank, ""))

    def stamps_at(self, pointer: str) -> frozenset[str]:
        return frozenset(self.stamps[pointer]) if pointer in self.stamps else self._first_stamp(pointer)

    def _first_stamp(self, pointer: str) -> frozenset[str]:
        """It follows from the value, so it need not be stored. Ids are left out, since machines may differ in them."""
        value = self.values.get(pointer, ABSENT)
        if value is ABSENT or (not isinstance(value, Mapping) and value == self._blanks.get(pointer, ABSENT)):
            return _NONE
        return frozenset({_hash(_IDS.sub("", _text(value)))})

    def changed_to(self, fields: Any) -> "Version":
        if fields == self.fields:
            return self
        new, stamps = Version(fields, {}, self.blank), dict(self.stamps)
        for pointer in self.values.keys() | new.values.keys():
            value = new.values.get(pointer, ABSENT)
            if value != self.values.get(pointer, ABSENT) and (old := self.stamps_at(pointer)):
                stamps[pointer] = tuple(sorted(_stamped(old, value)))
        new.stamps = stamps
        return new


class Pair:
    """Our copy and the file's. Unless they are `related`, they have no common base, and stamps say little."""

    def __init__(self, ours: Version, theirs: Version, *, related: bool) -> None:
        self.ours, self.theirs, self.related = ours, theirs, related
        self.left_open: set[Place] = set()
        """Where each side is to keep its own, also when the result is sent back."""

    def lead(self, place: Place) -> Side | None:
        ours, theirs = (version.stamps_at(_pointer(place)) for version in (self.ours, self.theirs))
        if ours > theirs:
            return "ours"
        return "theirs" if theirs > ours else None

    def is_as_first_shared(self, place: Place, side: Side) -> bool:
        return _pointer(place) not in (self.ours if side == "ours" else self.theirs).stamps

    def merged(self, settle: Callable[[Place, Any, Any], Any], whole: Collection[Place] = (), place: Place = ()) -> Any:
        """`settle` decides where both have changed a field. What is at a place in `whole` is not taken apart."""
        ours, theirs = (value_at(version.fields, place) for version in (self.ours, self.theirs))
        if ours == theirs or place in self.left_open:
            return ours
        if isinstance(ours, Mapping) and isinstance(theirs, Mapping) and place not in whole:
            parts = {key: self.merged(settle, whole, (*place, key)) for key in {**ours, **theirs}}
            return {key: value for key, value in parts.items() if value is not ABSENT}
        pointer = _pointer(place)
        if not self.ours.stamps_at(pointer) and (ours is ABSENT or self.theirs.stamps_at(pointer)):
            return theirs
        if not self.related:
            return ours if _merely_lacks(place, theirs) else settle(place, ours, theirs)
        if lead := self.lead(place):
            return ours if lead == "ours" else theirs
        if theirs is ABSENT and not self.theirs.stamps_at(pointer):
            return ours
        if _is_word_list(ours) and _is_word_list(theirs):
            return self._merged_words(place, ours, theirs)
        return settle(place, ours, theirs)

    def joined(self, fields: Any) -> Version:
        """`fields` as the merge's result: it has seen both copies, so it leads either of them."""
        ours, theirs = self.ours, self.theirs
        if fields == ours.fields == theirs.fields and ours.stamps == theirs.stamps:
            return ours
        result, stamps = Version(fields, {}, ours.blank), {}
        apart = tuple(f"{_pointer(place)}/" for place in self.left_open)
        for pointer in {*ours.values, *ours.stamps, *theirs.values, *theirs.stamps, *result.values}:
            value = result.values.get(pointer, ABSENT)
            seen = [(ours.stamps_at(pointer), ours.values.get(pointer, ABSENT))]
            if not f"{pointer}/".startswith(apart):
                seen.append((theirs.stamps_at(pointer), theirs.values.get(pointer, ABSENT)))
            both = _NONE.union(*(each for each, _ in seen))
            newest = [old for each, old in seen if each == both] or [old for _, old in seen]
            if both and any(old != value for old in newest):
                both = _stamped(both, value)
            if both and both != result.stamps_at(pointer):
                stamps[pointer] = tuple(sorted(both))
        result.stamps = stamps
        return result

    def _merged_words(self, place: Place, ours: list[str], theirs: list[str]) -> list[str]:
        """Each side's additions and removals, in an order that does not depend on who merges."""
        first, second = sorted([ours, theirs])
        sides = {"ours": ours, "theirs": theirs, None: [*ours, *theirs]}
        return [word for word in dict.fromkeys([*first, *second]) if word in sides[self.lead((*place, word))]]


def _merely_lacks(place: Place, value: Any) -> bool:
    """A sheet says all there is to say, but an empty field elsewhere may only be one that the sender never had."""
    return value in (ABSENT, "", [], None) and not (len(place) > 2 and place[0] == "sheets")


def _is_word_list(value: Any) -> bool:
    return isinstance(value, list) and all(type(item) is str for item in value) and len(set(value)) == len(value)


def _parts(value: Any) -> Mapping[str, Any]:
    if _is_word_list(value):
        return dict.fromkeys(value, True)
    return value if isinstance(value, Mapping) else {}


def _walk(value: Any, pointer: str) -> Iterator[tuple[str, Any]]:
    yield pointer, value
    for key, part in _parts(value).items():
        yield from _walk(part, pointer + _pointer((key,)))


def _pointer(place: Place) -> str:
    """A JSON Pointer."""
    return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in place)


def _stamped(stamps: frozenset[str], value: Any) -> frozenset[str]:
    return stamps | {_hash(" ".join([*sorted(stamps), _text(value)]))}


def _text(value: Any) -> str:
    return "" if value is ABSENT else msgspec.json.encode(value, order="sorted").decode()


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
