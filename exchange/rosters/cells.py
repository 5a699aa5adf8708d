"""One cell's text as a field's value, and back."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from engine.core.dice import parse_dice
from engine.core.errors import Invalid
from exchange.plain_json import json_text, read_json
from exchange.rosters.fields import Column, Field
from exchange.rosters.words import means_nothing, tick_of, tidy, whole_number, word_key

GuildWords = Mapping[str, Mapping[str, str]]
"""A guild's own words: by vocabulary and `word_key`, the id that each stands for, or "" for nothing."""

_SHORTEST_ABBREVIATION = 3
_LONGEST_WORD = 200
_ENTRY = re.compile(r"\s*(\[[^\]]{1,200}\]|[^,;|\n]+)")


class UnknownWord(Invalid):
    def __init__(self, field: Field, word: str) -> None:
        self.field, self.word = field, word
        self.nearest = _nearest(field, word)
        """The id of the nearest valid word."""
        hint = f"; the nearest valid word is '{field.labels[self.nearest]}'" if self.nearest else ""
        super().__init__(f"unknown word '{word[:60]}'{hint}")


def read_cell(column: Column, text: str, words: GuildWords) -> Any:
    """None for a cell that says nothing."""
    field, kind = column.field, column.field.param.kind
    if not text:
        return None
    if column.tick or kind == "flag":
        if (ticked := tick_of(text)) is None:
            raise Invalid(f"'{text[:60]}' is not a tick; write yes or no")
        return ticked or None
    if kind == "choice":
        return _pick(field, text, words)
    if kind == "many":
        return _entries(field, text, words) or None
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
        return bool(read_cell(Column(field), tidy(text), {}) == value)
    except Invalid:
        return False


def is_blank(value: Any) -> bool:
    return not value and type(value) is not int


def _number(field: Field, text: str) -> int:
    number, param = whole_number(text), field.param
    if not param.least <= number <= param.most:
        raise Invalid(f"{number} is not from {param.least} to {param.most}")
    return number


def _entries(field: Field, text: str, words: GuildWords) -> list[str]:
    if not field.system:
        return list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in text.split(",")))))
    found = (_pick(field, entry.strip(), words) for entry in _ENTRY.findall(text))
    return list(dict.fromkeys(filter(None, found)))


def _pick(field: Field, word: str, words: GuildWords) -> str | None:
    key = word_key(word[:_LONGEST_WORD])
    if word.startswith("[") and word.endswith("]"):
        return word[1:-1] or None
    if key in field.ids_by_word:
        return field.ids_by_word[key]
    own = words.get(field.vocabulary, {}).get(key or word)
    if own is not None:
        return own or None
    if means_nothing(word):
        return None
    meant = {pick_id for known, pick_id in field.ids_by_word.items() if known.startswith(key)}
    if len(key) >= _SHORTEST_ABBREVIATION and len(meant) == 1:
        return meant.pop()
    raise UnknownWord(field, word)


def _nearest(field: Field, word: str) -> str:
    close = get_close_matches(word_key(word[:_LONGEST_WORD]), field.ids_by_word, n=1, cutoff=0)
    return field.ids_by_word[close[0]] if close else ""
