"""Which of a field's words a typed word means."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cached_property

from exchange.rosters.fields import Field
from exchange.rosters.words import means_nothing, word_key

GuildWords = Mapping[str, Mapping[str, str]]
"""A guild's own words: by vocabulary and `own_key`, the id that each stands for, "" for nothing, or a fate."""
NOTE, IGNORE = ":note", ":ignore"
"""The fates of a word that the rules lack."""

LONGEST_WORD = 200
_SHORTEST_ABBREVIATION = 3
_CLOSE = 0.8
_REMARK = re.compile(r"\s*[(:].*|\s+[-–—]\s.*", re.DOTALL)


class UnknownWord:
    def __init__(self, field: Field, word: str, cause: str = "", *, entry: str = "") -> None:
        """With a `cause`, the words are known and still do not say enough."""
        self.field, self.word, self.cause = field, word, cause
        self.entry = entry or word
        """With what stood beside it, as a note keeps it: `Vaapad (Master)`."""

    @cached_property
    def nearest(self) -> str:
        """The id of a valid word that this may be a slip for; blank if none is close."""
        return "" if self.cause else _nearest(self.field, _REMARK.sub("", self.word[:LONGEST_WORD]))

    def __str__(self) -> str:
        hint = f"; the nearest valid word is '{self.field.labels[self.nearest]}'" if self.nearest else ""
        return self.cause or f"unknown word '{self.word[:60]}'{hint}"


def own_key(word: str) -> str:
    return word_key(word[:LONGEST_WORD]) or word


def pick_of(field: Field, word: str, words: GuildWords) -> str | None:
    """An id; "" if the word means nothing; None if it is unknown."""
    key = word_key(word[:LONGEST_WORD])
    if word.startswith("[") and word.endswith("]"):
        return word[1:-1]
    if key in field.ids_by_word:
        return field.ids_by_word[key]
    own = words.get(field.vocabulary, {}).get(own_key(word))
    if own is not None:
        return None if own in (NOTE, IGNORE) else own
    if means_nothing(word):
        return ""
    rests = {known.removeprefix(key): id_ for known, id_ in field.ids_by_word.items() if known.startswith(key)}
    # `Force Healing` is not short for `Force Healing III`.
    if len(key) >= _SHORTEST_ABBREVIATION and len(set(rests.values())) == 1 and not any(map(str.isdigit, rests)):
        return next(iter(rests.values()))
    return None


def _nearest(field: Field, word: str) -> str:
    """Another numeral is another thing, and a shared first word such as `Force` is no likeness."""
    key, first = word_key(word), word_key(word.partition(" ")[0])
    shared = first if first != key and any(known.startswith(first) for known in field.ids_by_word) else ""
    alike = {
        known.removeprefix(shared): id_
        for known, id_ in field.ids_by_word.items()
        if known.startswith(shared) and re.findall("[0-9]+", known) == re.findall("[0-9]+", key)
    }
    close = get_close_matches(key.removeprefix(shared), alike, n=1, cutoff=_CLOSE)
    return alike[close[0]] if close else ""
