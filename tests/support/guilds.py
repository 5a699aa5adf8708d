"""A guild's own system in a few words. Each part is labelled after its id, and fighters have 10 HP."""

from engine.custom.places import KEYED
from engine.custom.reading import from_file
from engine.custom.system import own_system
from support.play import hyphens


def tables(health=None, **parts):
    given = {"duelbook-system": 1, "name": "Own", "health": {"most": 10, **(health or {})}, **hyphens(parts)}
    return from_file(_labelled(hyphens(given)))


def _labelled(table):
    for kind in KEYED.keys() & table.keys():
        table[kind] = {key: _labelled({"label": key.capitalize(), **part}) for key, part in table[kind].items()}
    return table


def guild(**parts):
    return own_system(tables(**parts))


def effect(kind, amount="", **keys):
    return {"kind": kind, "amount": amount, **keys}


def row(when="", *effects, **keys):
    return {"when": when, "do": list(effects), **keys}


def does(*effects, **keys):
    """An action that always does the same."""
    return {"outcomes": [row("", *effects)], **keys}


def gives(status, **keys):
    return effect("add-status", what=status, **keys)


def pool(most="", **keys):
    return {"kind": "pool", "formula": most, **keys}


def derived(formula):
    return {"kind": "derived", "formula": formula}


HURT = effect("damage", 1)
STRIKE = {"roll": "d20", "against": "d20", "outcomes": [row("margin > 0", HURT), row()]}
