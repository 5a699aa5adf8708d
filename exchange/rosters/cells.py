"""One cell's text as a field's value, and back."""

import re
from collections.abc import Iterable
from typing import Any

from engine.core.dice import parse_dice
from engine.core.errors import Invalid
from exchange.plain_json import json_text, read_json
from exchange.rosters.entries import GroupReader, Reading, read_list
from exchange.rosters.fields import Column, Field
from exchange.rosters.picks import GuildWords, UnknownWord, pick_of
from exchange.rosters.words import means_nothing, tick_of, tidy, whole_number, word_key

_LONGEST_LIST = 10_000
_ROMAN_LEVEL = re.compile(r"(?<!form )\b(?:ii|iii|iv)\b", re.IGNORECASE)
_INITIAL = re.compile(r"(?<!['’])\b[A-HJ-UW-Z]\b(?!['’])")


class CellReader:
    def __init__(self, words: GuildWords, levels: Iterable[str] = ()) -> None:
        """`levels` are the file's cells that hold a level. They tell whether `I` is a numeral or an initial."""
        self._words = words
        self._groups: dict[Column, GroupReader] = {}
        text = "\n".join(levels)
        self._roman, self._initials = bool(_ROMAN_LEVEL.search(text)), bool(_INITIAL.search(text))

    def read(self, column: Column, text: str) -> Reading:
        field, kind = column.field, column.field.param.kind
        if not text:
            return Reading()
        if kind == "many" and field.system and len(text) > _LONGEST_LIST:
            raise Invalid(f"the list is longer than the limit of {_LONGEST_LIST:,} characters")
        if column.members:
            if column not in self._groups:
                self._groups[column] = GroupReader(column, self._words, self._member_value)
            return self._groups[column].read(text)
        if kind == "many" and field.system and not column.tick:
            return read_list(column, text, self._words)
        if kind != "choice":
            value = _plain_value(column, text)
            return Reading({} if value is None else {field: value})
        if (pick := self._pick(field, text)) is None:
            return Reading(unknown=[UnknownWord(field, text)])
        return Reading({field: pick} if pick else {})

    def _pick(self, field: Field, word: str) -> str | None:
        if self._roman and word.upper() == "I" and "1" in field.ids_by_word:
            return field.ids_by_word["1"]
        return pick_of(field, word, self._words)

    def _member_value(self, field: Field, word: str) -> Any:
        if field.param.kind == "choice":
            doubtful = word.upper() == "I" and not (self._roman or self._initials)
            return None if doubtful else self._pick(field, word)
        try:
            value = _plain_value(Column(field), word)
        except Invalid:
            return None
        return "" if value is None else value


def _plain_value(column: Column, text: str) -> Any:
    """None for a cell that says nothing."""
    field, kind = column.field, column.field.param.kind
    if column.tick or kind == "flag":
        if (ticked := tick_of(text)) is None:
            raise Invalid(f"'{text[:60]}' is not a tick; write yes or no")
        if not ticked:
            return None
        return [column.tick.id] if column.tick else True
    if kind == "many":
        return list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in text.split(","))))) or None
    if kind == "text":
        return field.ids_by_word.get(word_key(text), text) if field.param.picks else text
    if kind == "number":
        return None if means_nothing(text) and not text[0].isdigit() else _number(field, text)
    if means_nothing(text):
        return None
    if kind == "dice":
        parse_dice(text)
        return text
    try:
        return read_json(text)
    except Invalid as error:
        raise Invalid(f"this column holds JSON, and the cell {error}") from None


def show_value(field: Field, value: Any) -> str:
    """An id that the rules do not know is in square brackets, which is also how it is read."""
    kind = field.param.kind
    if is_blank(value):
        return ""
    if value is True:
        return "yes"
    if kind == "many" and isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ", ".join(field.labels.get(each, f"[{each}]") if field.system else each for each in value)
    if isinstance(value, str) and kind != "json":
        return field.labels.get(value, f"[{value}]" if kind == "choice" else value)
    return json_text(value)


def reads_back(field: Field, text: str, value: Any) -> bool:
    try:
        reading = CellReader({}).read(Column(field), tidy(text))
        return not reading.unknown and bool(reading.values.get(field) == value)
    except Invalid:
        return False


def is_blank(value: Any) -> bool:
    return not value and type(value) is not int


def _number(field: Field, text: str) -> int:
    number, param = whole_number(text), field.param
    if not param.least <= number <= param.most:
        raise Invalid(f"{number} is not from {param.least} to {param.most}")
    return number
