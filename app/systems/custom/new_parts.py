"""The kinds of part that can be added to a system, each of which starts out working."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.custom.definition import ActionRule
from engine.custom.outcomes import is_hostile
from engine.custom.rulebook import Rulebook

FAMILIES = {
    "sheet": "Sheet",
    "actions": "Actions",
    "statuses": "Statuses",
    "triggers": "Triggers",
    "settings": "Settings",
}


class PartKind(NamedTuple):
    label: str
    example: str
    start: Mapping[str, Any]


def _does(kind: str, **more: Any) -> list[dict[str, Any]]:
    return [{"kind": kind, **more}]


def part_kinds(book: Rulebook, family: str) -> list[PartKind]:
    if family == "actions":
        return _actions(book)
    if family == "sheet":
        return [
            PartKind("Numbers: stats or skills", "Strength, Agility, Wits", {}),
            PartKind("A list to pick one from: class, rank, weapon", "Class", {"kind": "list"}),
            PartKind("A list to pick several from: perks, gear", "Perks", {"kind": "traits"}),
            PartKind("A pool: mana, energy, points", "Mana", {"kind": "pool", "formula": 10}),
            PartKind("A barrier: a pool that takes damage first", "Barrier", {"kind": "pool", "absorbs": True}),
            PartKind("A value that is worked out", "Defence", {"kind": "derived"}),
            PartKind("Points to share among numbers", "Stat points", _budget(book)),
            PartKind("Dice: a weapon’s damage", "Weapon", {"kind": "dice", "default": "d6"}),
            PartKind("A yes or no", "Shield", {"kind": "flag"}),
            PartKind("Words", "Homeland", {"kind": "text"}),
            PartKind("A tally, kept for one action", "Rolls won", {"kind": "tally"}),
        ]
    if family == "statuses":
        harm = {"each-turn": _does("damage", who="self", amount=1)} if book.has_health else {}
        return [
            PartKind("A bonus on rolls", "Inspired", {"on": "both", "amount": 2, "turns": 2}),
            PartKind("A penalty on rolls", "Weakened", {"on": "both", "amount": -2, "turns": 2, "harmful": True}),
            PartKind("Less damage taken", "Warded", {"soak": 1, "turns": 2}),
            PartKind("Lost turns", "Stunned", {"skips-turn": True, "turns": 1, "harmful": True}),
            PartKind("Something each turn", "Poisoned", {"turns": 3, "harmful": True, **harm}),
            PartKind("Guarded by an ally", "Guarded", {"guarded": True, "turns": 1, "counted": "giver-start"}),
            PartKind("A mark that other rules read", "Disarmed", {}),
        ]
    if family == "triggers":
        return [PartKind("Something that happens by itself", "Regeneration", {})]
    return [
        PartKind("A number agreed before a fight", "Points to win", {"default": 3}),
        PartKind("A rule that can be switched off", "Criticals", {"kind": "flag", "default": 1}),
    ]


def _budget(book: Rulebook) -> dict[str, Any]:
    numbers = [key for key, part in book.sheet.items() if part.kind == "number" and part.only != "enemies"]
    return {"kind": "budget", "formula": 10, "among": numbers}


def _actions(book: Rulebook) -> list[PartKind]:
    """A new attack is rolled as the system's first one is."""
    usual = ActionRule(label="", roll="d20", against="d20")
    model = next((rule for rule in book.actions.values() if rule.roll != "" and is_hostile(rule)), usual)
    hurts = _does("damage", amount=2) if book.has_health else []
    hits = next((row.when for row in model.outcomes if row.when and "margin" in str(row.when)), "margin > 0")
    hit = {"label": "a hit", "when": hits if model.against != "" else "roll >= 11", "do": hurts}
    rows = [hit, {"label": "a miss"}]
    attack = {"roll": model.roll, "against": model.against, "only": model.only, "outcomes": rows}
    levelled = {**attack, "asks": "Level", "most": 3, "cost": dict.fromkeys(list(book.pools)[:1], "2 * amount")}
    if book.has_health:
        levelled["outcomes"] = [{**hit, "do": _does("damage", amount="d3 + amount")}, rows[1]]
    heals = _does("heal", amount=2) if book.has_health else []
    takes = _does("damage", who="self", amount="amount") if book.has_health else []
    enemies = {"only": "enemies", "aim": "all-enemies", "rolled-by": "target", "roll": "d20", "against": 11}
    avoided = [{"label": "avoided", "when": "margin >= 0"}, {"label": "a hit", "do": hurts}]
    return [
        PartKind("An attack", "Heavy blow", attack),
        PartKind("An ability that is learned", "Fireball", {**attack, "learned": True}),
        PartKind("A spell that is cast at a level", "Bolt", levelled),
        PartKind("A heal", "First aid", {"aim": "ally", "only": model.only, "outcomes": [{"do": heals}]}),
        PartKind("Something without a roll", "Take cover", {"aim": "self", "only": model.only, "outcomes": [{}]}),
        PartKind("An enemy’s attack, which players roll to avoid", "Strike", {**enemies, "outcomes": avoided}),
        PartKind("A follow-up: a counter, a save, a choice", "Counter", {"timing": "follow-up", "outcomes": [{}]}),
        PartKind("A defence to pick", "Dodge", {"timing": "defence", "roll": model.against or "d20"}),
        PartKind("A reroll", "Fate point", {"timing": "reroll", "charges": 1}),
        PartKind("Taking a hit for an ally", "Step in", {"timing": "ally-hit", "outcomes": [{"do": takes}]}),
    ]
