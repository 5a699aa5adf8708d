"""The sheet's fields, with the headings that spreadsheets give them."""

from collections.abc import Mapping

from engine.core.data import MARK_SIGNS
from engine.core.options import Param, Pick
from engine.proficiencies.rules import MOST, MOST_BONUS, SIZES, ProficiencyRules, Row
from engine.proficiencies.weapons import listed_arms

NUMBER_LABELS = {
    "hp": "HP",
    "reflex": "Reflex",
    "fortitude": "Fortitude",
    "threshold": "Damage Threshold",
    "speed": "Speed",
}
_NUMBER_ALIASES = {"hp": ("Hit points",), "reflex": ("Ref",), "fortitude": ("Fort",), "threshold": ("DT", "Threshold")}


def picks_of(rows: Mapping[str, Row]) -> tuple[Pick, ...]:
    return tuple(Pick(id_, row.label, text=row.text, aliases=row.aliases) for id_, row in rows.items())


def _bonus(id_: str, label: str, *aliases: str) -> Param:
    return Param(id_, label, "number", default=0, least=-MOST_BONUS, most=MOST_BONUS, aliases=aliases)


def _flag(id_: str, label: str, *aliases: str) -> Param:
    return Param(id_, label, "flag", default=False, aliases=aliases)


def _rank(rules: ProficiencyRules, id_: str, label: str, *aliases: str) -> Param:
    return Param(f"ranks.{id_}", label, "number", default=0, most=rules.most_rank, aliases=aliases)


def all_fields(rules: ProficiencyRules) -> tuple[Param, ...]:
    weapons = tuple(
        Pick(arm.id, arm.label, aliases=arm.saber.aliases if arm.saber else ()) for arm in listed_arms(rules)
    )
    suits = tuple(Pick(id_, suit.label, text=MARK_SIGNS[suit.mark]) for id_, suit in rules.suits.items())
    armour_ranks = tuple(Pick(*item) for item in rules.armour_ranks.items())
    forms = picks_of(rules.forms)
    by_name = "A saber type, a listed weapon or one of their own, by name."
    return (
        Param("size", "Size", picks=tuple(Pick(size, size.capitalize()) for size in SIZES), default="medium"),
        _bonus("strength", "Strength", "Str", "Str Mod", "Strength modifier"),
        _bonus("dexterity", "Dexterity", "Dex", "Dex Mod", "Dexterity modifier"),
        _bonus("spirit", "Spirit", "Spi", "Spirit Mod", "Spirit modifier"),
        _flag("force-sensitive", "Force-sensitive", "FS"),
        _flag("bonded", "Bonded crystal", "Bonded"),
        Param("path", "Path or class", picks=picks_of(rules.paths), aliases=("Path", "Class")),
        Param("path-name", "Name of the path", "text"),
        Param("level", "Level", "number", default=1, most=MOST, aliases=("Lvl",)),
        _flag("saber-trained", "Saber training", "Lightsaber training"),
        *(
            Param(id_, label, "number", least=int(id_ == "hp"), most=MOST, aliases=_NUMBER_ALIASES.get(id_, ()))
            for id_, label in NUMBER_LABELS.items()
        ),
        _bonus("telekinesis", "Telekinesis", "TK"),
        Param("boons", "Force Boons", "number", default=0, most=MOST, aliases=("Boons",)),
        *(_rank(rules, id_, row.label, id_, *row.aliases) for id_, row in rules.groups.items()),
        *(_rank(rules, id_, f"{row.label} rank") for id_, row in rules.ranked_forms.items()),
        Param("exotic-ranks", "Exotic weapon ranks", "json"),
        Param("saber-types", "Saber types", "many", picks_of(rules.saber_types), aliases=("Lightsaber types",)),
        Param("stance", "First form", picks=forms),
        Param("armour-ranks", "Armour Proficiency", "many", armour_ranks, aliases=("Armor Proficiency",)),
        Param("perks", "Perks", "many", picks_of(rules.perks)),
        Param("weapon-focus", "Weapon Focus", "many", weapons),
        Param("form-focus", "Form Focus", "many", forms, aliases=("Lightsaber Form Focus",)),
        Param("weapon", "Main hand", "text", weapons, text=by_name, aliases=("Weapon", "Primary weapon")),
        Param("off-hand", "Off hand", "text", weapons, text=by_name, aliases=("Second weapon",)),
        Param("gear", "Other weapons", "many", weapons, aliases=("Gear",)),
        Param("own-weapons", "Own weapons", "json"),
        Param("crystal", "Power crystal", picks=picks_of(rules.crystals), aliases=("Crystal",)),
        Param("armour.suit", "Armour", picks=suits, aliases=("Armor",)),
        Param("armour.name", "Armour name", "text", aliases=("Armor name",)),
        Param("armour.class", "Armour class", picks=picks_of(rules.armour_classes), aliases=("Armor class",)),
        Param("armour.soak", "Soak", "number", default=0, most=MOST),
        _bonus("armour.fortitude", "Armour Fortitude", "Armor Fortitude"),
        _flag("armour.resistant", "Saber-resistant", "Lightsaber resistant"),
        _flag("armour.powered", "Powered armour", "Powered armor"),
        Param("armour.equipment", "Equipment bonuses", "json"),
    )
