"""Changes to a definition's tables that reach further than one value: renaming and removing."""

from typing import Any

from engine.core.errors import Invalid
from engine.core.formula_parser import as_written, parse_formula
from engine.custom.places import Place, value_at
from engine.custom.rulebook import Rulebook
from engine.custom.vocabulary import Meaning, spots, word_key

Tables = dict[str, Any]
_KINDS = {"sheet": ("part", "maximum"), "settings": ("setting",), "statuses": ("status",), "actions": ("ability",)}
_POINTED_AT_BY = {
    "sheet": ("lose", "gain", "set"),
    "settings": ("lose", "gain", "set"),
    "statuses": ("add-status", "clear-status"),
    "actions": ("use",),
}


def put(tables: Tables, place: Place, value: object) -> None:
    """None takes the key away."""
    parent: Any = tables
    for key in place[:-1]:
        parent = parent[key] if isinstance(key, int) else parent.setdefault(key, {})
    if value is not None:
        parent[place[-1]] = value
    elif isinstance(place[-1], int) or place[-1] in parent:
        del parent[place[-1]]


def rename(tables: Tables, book: Rulebook, place: Place, label: str) -> None:
    """The part at `place`, and every formula that names it. Its id stays, and with it every sheet's value."""
    for spot in spots(book.definition):
        if not isinstance(spot.written, str) or not spot.written:
            continue
        try:
            names = parse_formula(spot.written).names
        except Invalid:
            continue
        text = spot.written
        for name in sorted(names, key=lambda each: each.span, reverse=True):
            if meaning := _meant(book, place, name.words):
                new = as_written(f"max {label}" if meaning.kind == "maximum" else label)
                text = text[: name.span[0]] + new + text[name.span[1] :]
        if text != spot.written:
            put(tables, spot.place, text)
    put(tables, (*place, "label"), label)


def _meant(book: Rulebook, place: Place, words: str) -> Meaning | None:
    """What the words mean, if that is the part at `place`."""
    meanings = book.vocabulary.meanings(words)
    if place == ("health",):
        return next((each for each in meanings if each.kind in ("health", "maximum") and each.id == "hp"), None)
    if len(place) > 2:
        entry = book.vocabulary.entry_of(str(place[1]), words)
        return entry if entry in meanings and entry and entry.entry == place[3] else None
    return next((each for each in meanings if each.kind in _KINDS.get(str(place[0]), ()) and each.id == place[1]), None)


def clashes(tables: Tables, place: Place, label: str) -> bool:
    """Whether a formula, or a reader, could take that name for another part's."""
    families: list[Place] = [place[:-1]]
    if place[0] in ("sheet", "settings", "statuses", "health") and len(place) <= 2:
        families = [("sheet",), ("settings",), ("statuses",)]
        health = tables.get("health", {})
        if (
            place != ("health",)
            and health.get("most", "") != ""
            and word_key(health.get("label", "HP")) == word_key(label)
        ):
            return True
    return any(
        word_key(part["label"]) == word_key(label) and (*family, key) != place
        for family in families
        for key, part in (value_at(tables, family) or {}).items()
    )


def remove(tables: Tables, place: Place) -> None:
    """With the effects, costs and gifts that point at it. A formula that names it is left to be flagged."""
    put(tables, place, None)
    if len(place) == 2:
        _forget(tables, str(place[0]), str(place[1]))
    elif place[-2] == "entries" and value_at(tables, (*place[:2], "default")) == place[-1]:
        put(tables, (*place[:2], "default"), None)


def _forget(table: Any, family: str, key: str) -> None:
    if isinstance(table, list):
        kinds = _POINTED_AT_BY.get(family, ())
        table[:] = [e for e in table if not (isinstance(e, dict) and e.get("kind") in kinds and e.get("what") == key)]
    elif isinstance(table, dict):
        is_budget = table.get("kind") == "budget"
        if family == "sheet":
            for mapping in ("gives", "cost"):
                table.get(mapping, {}).pop(key, None)
        if family == ("sheet" if is_budget else "actions"):
            for listing in ("among", "defences"):
                if isinstance(table.get(listing), list) and key in table[listing]:
                    table[listing].remove(key)
    else:
        return
    for inner in table if isinstance(table, list) else table.values():
        _forget(inner, family, key)
