"""Places in a definition: walking to each, and naming it in the user's words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import fields

from engine.core.data import Raw
from engine.custom.definition import Piece

Place: TypeAlias = tuple[str | int, ...]
"""The keys that lead to a value, as a file spells them."""

KEYED = {
    "sheet": "The sheet’s", "actions": "Action", "statuses": "Status", "triggers": "Trigger",
    "settings": "Setting", "entries": "entry",
}  # fmt: skip
_NUMBERED = {"outcomes": "outcome", "do": "effect", "each-turn": "effect each turn", "at-end": "effect at its end"}
_KEY_WORDS = {
    "when": "condition", "against": "what it is rolled against", "has": "who has it", "requires": "requirement",
    "out-when": "when a fighter is out", "wins-when": "when a fighter wins", "soak": "armour", "label": "name",
    "most": "maximum", "least": "minimum", "passes": "when it passes", "among": "choices", "gives": "what it gives",
}  # fmt: skip


class Flaw(NamedTuple):
    """Something wrong with a definition, or worth a second look."""

    place: Place
    cause: str

    def text(self, tables: Raw) -> str:
        where = place_text(tables, self.place)
        return f"{where}: {self.cause}" if where else self.cause


def value_at(tables: Any, place: Place) -> Any:
    """None where there is nothing."""
    for key in place:
        try:
            tables = tables[key]
        except (KeyError, IndexError, TypeError):
            return None
    return tables


def place_text(tables: Raw, place: Place) -> str:
    """`Action “Strike”, outcome 2, condition`"""
    words: list[str] = []
    for depth, key in enumerate(place):
        parent = place[depth - 1] if depth else ""
        if isinstance(key, int):
            words[-1] = f"{_NUMBERED.get(str(parent), 'item')} {key + 1}"
        elif parent in KEYED and (depth == 1 or (depth == 3 and parent == "entries")):
            words[-1] = f"{KEYED[parent]} “{value_at(tables, (*place[: depth + 1], 'label')) or key}”"
        elif parent in ("gives", "cost"):
            words[-1] += f" ({value_at(tables, ('sheet', key, 'label')) or key})"
        else:
            words.append(_KEY_WORDS.get(key, key.replace("-", " ")))
    text = ", ".join(words)
    return text[:1].upper() + text[1:]


def pieces(piece: Piece, place: Place = ()) -> Iterator[tuple[Place, Piece]]:
    """It and every table within it."""
    yield place, piece
    for field in fields(piece):
        value, at = getattr(piece, field.name), (*place, field.encode_name)
        inner: list[tuple[Place, object]] = [(at, value)]
        if isinstance(value, Mapping):
            inner = [((*at, key), each) for key, each in value.items()]
        elif isinstance(value, tuple):
            inner = [((*at, number), each) for number, each in enumerate(value)]
        for where, each in inner:
            if isinstance(each, Piece):
                yield from pieces(each, where)
