"""Whom a name typed into a line-up stands for."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from app.book import Book
from engine.core.errors import Invalid
from engine.core.names import ambiguous, clean_name, closeness, meant
from engine.records import Campaign

_COPIES = re.compile(r"([0-9]{1,2}) ?[x×]? (.+)", re.IGNORECASE)
# Only where dropping the s is safe: not Nexus, Princess, Witches or Mercenaries.
_PLURAL = re.compile(r"(.+(?:[^\Wsaeiouy]|[^\Wshxzio]e))s", re.IGNORECASE)


class Wanted(NamedTuple):
    name: str
    """As the roster or the bestiary spells it, if `known`."""
    known: bool
    copies: int | None = None
    """How many NPCs of that name, if a number came first."""


def fighting_systems(book: Book, campaign_id: str) -> dict[str, str]:
    """The labels, by id, of those that the campaign shows; of all, if it shows none."""
    labels = {system_id: each.label for system_id, each in book.catalogue(campaign_id).items() if each.fights}
    shown = book.get(Campaign, campaign_id).systems
    return {system_id: name for system_id, name in labels.items() if system_id in shown} or labels


def names_in(text: str) -> list[str]:
    """Of a list that was typed or pasted."""
    return [name.strip() for name in re.split(r"[\n,;\t]", text) if name.strip()]


def wanted(text: str, known: Sequence[str], used: Collection[str]) -> Wanted:
    """`celine` and `Rook` are the characters whom they fit; `5 Guard` is five NPCs, and takes only a whole name."""
    copies = _COPIES.fullmatch(text)
    if copies and not _spelt_so(text, known):
        count = int(copies[1])
        name = _one_of(copies[2]) if count > 1 else copies[2]
        same = _spelt_so(copies[2], known) or _spelt_so(name, known)
        return Wanted(same[0] if same else clean_name(name, "fighter"), bool(same), count)
    fitting = _spelt_so(text, known) or meant(text, [name for name in known if name not in used]) or meant(text, known)
    if len(fitting) > 1:
        raise Invalid(f"{ambiguous(text, fitting)} Type more of the name, or “1 {text}” for a new NPC.")
    return Wanted(fitting[0], True) if fitting else Wanted(clean_name(text, "fighter"), False)


def _one_of(several: str) -> str:
    """`4 guards` are Guard 1 to Guard 4."""
    name = plural[1] if (plural := _PLURAL.fullmatch(several)) else several
    return name.capitalize() if name.islower() else name


def _spelt_so(text: str, known: Sequence[str]) -> list[str]:
    return meant(text, [name for name in known if closeness(text, name) < 2])
