"""Cells that list several things: `Telekinesis I & II (mastered)`, or `Ataru - Expert; Master of Shii-Cho`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from exchange.rosters.fields import Column, Field
from exchange.rosters.picks import LONGEST_WORD, GuildWords, UnknownWord, pick_of
from exchange.rosters.words import means_nothing, word_key

_ENTRY = re.compile(r"(?:\([^()\n]{0,200}\)|\[[^\]\n]{0,200}\]|[^,;|•·\n])+")
_JOINER = re.compile(r"(?<!\bn)/|\s(?:and|&|\+)\s", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*–+]|[0-9]{1,2}[.)]|and)\s+")
_WORD = re.compile(r"(?:(?<![^\s(:=])[-−+](?=[0-9]))?[0-9]+[dD]?[0-9]*(?:\+[0-9]+)?|[^\W_]+")
_NUMERAL = r"(?:[IVX]{1,4}|[0-9]{1,2})\b"
_NUMBERED = re.compile(rf"(.*?\s){_NUMERAL}", re.IGNORECASE)
_ROMAN = ("I", "II", "III", "IV")
_RANGE = re.compile(r"(?<= )(I{1,3}|[1-3]) ?[-–] ?(II|III|IV|[2-4])(?= *(?:$|[,;\n]))")
_FILLERS = {"level", "lvl", "lv", "rank", "tier", "of", "in", "at"}
_MOST_WORDS = 24

ValueReader = Callable[[Field, str], Any]
"""What a word is worth in a field; None if it is no value of it, and "" if it means nothing."""


@dataclass
class Reading:
    """What one cell says."""

    values: dict[Field, Any] = field(default_factory=dict)
    unknown: list[UnknownWord] = field(default_factory=list)


def read_list(column: Column, text: str, words: GuildWords) -> Reading:
    reading, stem, lead = Reading(), "", ""

    def find(entry: str) -> tuple[Field, str] | None:
        if (pick := pick_of(column.field, entry, words)) is not None:
            return column.field, pick
        for name, mark in _halves(_WORD.findall(entry[:LONGEST_WORD])):
            if column.marked and _is_mark(column.marked, mark) and (pick := pick_of(column.field, name, words)):
                return column.marked, pick
        return None

    for entry in _entries(_RANGE.sub(_spelled_out, text), find):
        label, colon, rest = entry.partition(":")
        if colon and column.marked and _is_mark(column.marked, label):
            lead, entry = label, rest.strip()
        elif colon and word_key(label) == "known":
            lead, entry = "", rest.strip()
        if stem and re.match(_NUMERAL, entry) and not find(entry):
            entry = stem + entry  # `Telekinesis I, II`
        stem = numbered[1] if (numbered := _NUMBERED.match(entry[:LONGEST_WORD])) else ""
        found = find(f"{entry} {lead}".strip()) or find(entry)
        if found is None:
            reading.unknown.append(UnknownWord(column.field, entry))
        elif found[1] and found[1] not in (listed := reading.values.setdefault(found[0], [])):
            listed.append(found[1])
    return reading


class GroupReader:
    """Each entry names one field of a group and its value, in either order."""

    def __init__(self, column: Column, words: GuildWords, value_of: ValueReader) -> None:
        self._column, self._words, self._value_of = column, words, value_of
        self._members = {member.param.id: member for member in column.members}
        self._pairs = cache(self._read_pairs)

    def read(self, text: str) -> Reading:
        reading, lead = Reading(), ""
        entries = [entry for entry in _entries(text, self._pairs) if not means_nothing(entry)]
        while entries:
            entry = entries.pop(0)
            label, colon, _ = entry.partition(":")
            if colon and self._is_value(label):
                lead = label  # `Master: Makashi, Soresu`
            pairs = self._pairs(entry)
            if not pairs and entries and (self._is_value(entry) or self._is_value(entries[0])):
                pairs = self._pairs(f"{entry} {entries[0]}")  # `Makashi, Master`
                entries = entries[bool(pairs) :]
            pairs = pairs or (self._pairs(f"{lead} {entry}") if lead else [])
            for member, value in pairs:
                if value != "" and reading.values.setdefault(member, value) != value:
                    cause = f"{member.param.label} is there twice, and the two disagree"
                    reading.unknown.append(UnknownWord(self._column.field, entry, cause))
            if not pairs and (unknown := self._unknown(entry)):
                reading.unknown.append(unknown)
        return reading

    def _read_pairs(self, entry: str) -> list[tuple[Field, Any]]:
        """Empty unless all of the entry is understood. Several may stand with nothing between them."""
        words = self._words_of(entry)
        if len(words) > _MOST_WORDS or self._member(words):
            return []
        found: dict[int, list[tuple[Field, Any]]] = {0: []}
        for end in range(2, len(words) + 1):
            for start in found:
                if pair := self._pair(words[start:end]):
                    found[end] = [*found[start], pair]
                    break
        return found.get(len(words), [])

    def _pair(self, words: Sequence[str]) -> tuple[Field, Any] | None:
        for name, text in _halves(words):
            if (member := self._member(name.split())) and (value := self._value_of(member, text)) is not None:
                return member, value
        return None

    def _member(self, words: Sequence[str]) -> Field | None:
        """`Makashi`, `Form II` or `Form II Makashi`. A number that several share, as `Form V`, needs the name too."""
        if member := self._named(words):
            return member
        for name, other in _halves(words):
            member, second = self._named(name.split()), self._named(other.split())
            if member and (second is member or (second is None and self._is_numbered(other))):
                return member
        return None

    def _named(self, words: Sequence[str]) -> Field | None:
        name = " ".join(words)
        by_word = self._column.members_by_word.get(word_key(name))
        if by_word or self._is_numbered(name) or self._is_value(name):
            return by_word
        return self._members.get(pick_of(self._column.field, name, self._words) or "")

    def _is_numbered(self, name: str) -> bool:
        return word_key(name).rstrip("0123456789") == word_key(self._column.field.param.label).removesuffix("s")

    def _is_value(self, text: str) -> bool:
        return bool(self._value_of(self._column.members[0], " ".join(self._words_of(text))))

    @staticmethod
    def _words_of(entry: str) -> list[str]:
        return [word for word in _WORD.findall(entry[:LONGEST_WORD]) if word.casefold() not in _FILLERS]

    def _unknown(self, entry: str) -> UnknownWord | None:
        """Says which half of the entry is at fault. None if the guild has said that it means nothing."""
        whole, words = self._column.field, self._words_of(entry)
        if self._member(words):
            return UnknownWord(whole, entry, f"'{entry}' does not say how much; write its level beside it")
        for name, text in _halves(words):
            if (member := self._member(name.split())) and member.param.picks and not self._named(text.split()):
                if word_key(text) in member.ids_by_word:
                    return UnknownWord(whole, entry, f"'{text}' in '{entry}' may be a numeral or an initial; spell it")
                return UnknownWord(member, text, entry=entry)
        name = next((name for name, text in _halves(words) if self._is_value(text)), entry)
        return None if pick_of(whole, name, self._words) == "" else UnknownWord(whole, name, entry=entry)


def _entries(text: str, understands: Callable[[str], object]) -> Iterator[str]:
    """A name may itself hold `/` or `and`, so those part only what is not understood whole."""
    for found in _ENTRY.findall(text):
        entry = _BULLET.sub("", found.strip())
        parts = [part.strip() for part in _JOINER.split(entry)]
        if len(parts) > 1 and _balanced(parts) and not understands(entry):
            yield from filter(None, parts)
        elif entry:
            yield entry


def _spelled_out(found: re.Match[str]) -> str:
    """`I-III` is `I, II, III`."""
    first, last = (int(word) if word.isdigit() else _ROMAN.index(word) + 1 for word in found.groups())
    return ", ".join(_ROMAN[first - 1 : last]) or found[0]


def _balanced(parts: Iterable[str]) -> bool:
    return all(part.count("(") == part.count(")") for part in parts)


def _halves(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to take one or two words from either end: the rest, and those."""
    for count in (1, 2):
        if len(words) > count:
            yield " ".join(words[:-count]), " ".join(words[-count:])
            yield " ".join(words[count:]), " ".join(words[:count])


def _is_mark(marked: Field, text: str) -> bool:
    """`mastered`, `master` or `M`"""
    key, names = word_key(text), (marked.param.label.partition(" ")[0], *marked.param.aliases)
    return bool(key) and any(word_key(name).startswith(key) for name in names)
