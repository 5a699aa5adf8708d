"""Edits to a sheet that touch more than one field, or that read what people type."""

import re
from typing import Any

from engine.core.errors import Invalid
from engine.proficiencies.rules import MOST_BONUS, ProficiencyRules, Weapon
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.weapons import check_weapon

_BONUS = r"[+-]?\s?[0-9]{1,9}"
_NAME = r"[^\W\d][^0-9+]*?"
_EQUIPMENT = (
    re.compile(rf"(?P<bonus>{_BONUS})\s*(?P<name>{_NAME})"),
    re.compile(rf"(?P<name>{_NAME})[\s:]*(?P<bonus>{_BONUS})"),
)


def own_weapon_changes(
    rules: ProficiencyRules, sheet: ProficiencySheet, old: str, name: str, stats: Weapon
) -> dict[str, Any]:
    """The fields that change when a weapon is added (`old` is empty) or edited. A new name follows it everywhere."""
    if not name:
        raise Invalid("the weapon needs a name")
    if name != old and name in sheet.own_weapons:
        raise Invalid(f"they already have a weapon named {name}")
    check_weapon(rules, stats)
    if not old:
        return {"own_weapons": {**sheet.own_weapons, name: stats}, "weapon": sheet.weapon or name}

    def renamed(word: str) -> str:
        return name if word == old else word

    return {
        "own_weapons": {renamed(key): stats if key == old else each for key, each in sheet.own_weapons.items()},
        "exotic_ranks": {renamed(key): rank for key, rank in sheet.exotic_ranks.items()},
        "weapon": renamed(sheet.weapon),
        "off_hand": renamed(sheet.off_hand),
        "gear": tuple(map(renamed, sheet.gear)),
        "weapon_focus": tuple(map(renamed, sheet.weapon_focus)),
    }


def own_weapon_removal(sheet: ProficiencySheet, name: str) -> dict[str, Any]:
    """Ranks and Weapon Focus stay: they were paid for."""
    return {
        "own_weapons": {key: each for key, each in sheet.own_weapons.items() if key != name},
        "weapon": "" if sheet.weapon == name else sheet.weapon,
        "off_hand": "" if sheet.off_hand == name else sheet.off_hand,
        "gear": tuple(each for each in sheet.gear if each != name),
    }


def parse_equipment(text: str) -> dict[str, int]:
    """`+2 perception, attack +1`"""
    bonuses = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text.replace("−", "-")))):
        match = next(filter(None, (pattern.fullmatch(part) for pattern in _EQUIPMENT)), None)
        if not match or abs(bonus := int("".join(match["bonus"].split()))) > MOST_BONUS:
            raise Invalid(f"'{part}' is not an equipment bonus; write them like +2 perception, +1 attack")
        bonuses[match["name"]] = bonus
    return bonuses
