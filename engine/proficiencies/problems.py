"""What can be wrong with the rule tables, a sheet or a scenario's fighter."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from msgspec.structs import astuple

from engine.core.data import Raw, read
from engine.core.dice import parse_dice
from engine.core.errors import Invalid, unknown
from engine.proficiencies.build import Build
from engine.proficiencies.rules import EXOTIC, POWERED, SIZES, THROWN, UNARMED, Path, ProficiencyRules, Weapon
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.weapons import can_pair, weapon_problem
from engine.proficiencies.wielder import Wielder


def _strangers(place: str, what: str, words: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    known = list(known)
    for word in words:
        if word and word not in known:
            yield f"{place}: {unknown(what, word, known)}"


def _bad_dice(place: str, *texts: str) -> Iterator[str]:
    for text in texts:
        try:
            parse_dice(text)
        except Invalid as error:
            yield f"{place}: {error}"


def rule_faults(rules: ProficiencyRules) -> Iterator[str]:
    yield from _bad_dice("unarmed", rules.unarmed.damage)
    yield from _bad_dice("house", rules.house.improvised_damage)
    for id_, row in rules.ranges.items():
        if any(near >= far for near, far in pairwise((-1, *astuple(row)))):
            yield f"ranges.{id_}: each band must end further out than the one before"
    if THROWN not in rules.ranges or THROWN not in rules.groups:
        yield f"ranges and groups must each have a row '{THROWN}'"
    for id_, group in rules.groups.items():
        yield from _strangers(f"groups.{id_}", "range", [group.range], rules.ranges)
        if id_ in (EXOTIC, UNARMED, *rules.forms):
            yield f"groups.{id_}: that id is taken"
    for id_, weapon in rules.weapons.items():
        if problem := "that id is taken" if id_ in (UNARMED, *rules.saber_types) else weapon_problem(rules, weapon):
            yield f"weapons.{id_}: {problem}"
    for id_, saber in rules.saber_types.items():
        place = f"saber-types.{id_}"
        yield from _bad_dice(place, saber.damage, *filter(None, [saber.riposte_damage, saber.butt_damage]))
        yield from _strangers(place, "form", saber.attack_in_form, rules.forms)
    for id_, form in rules.forms.items():
        yield from _strangers(f"forms.{id_}", "form", [form.variant_of], rules.ranked_forms)
    for id_, crystal in rules.crystals.items():
        yield from _bad_dice(f"crystals.{id_}", *filter(None, [crystal.extra_damage]))
    for id_, perk in rules.perks.items():
        yield from _strangers(f"perks.{id_}", "perk", [perk.requires], rules.perks)
        yield from _bad_dice(f"perks.{id_}", *([perk.unarmed.damage] if perk.unarmed else []))
    for id_, path in rules.paths.items():
        yield from _strangers(f"paths.{id_}", "saber type", path.only_types, rules.saber_types)
        yield from _strangers(f"paths.{id_}", "form", path.only_forms, rules.forms)
    for id_, suit in rules.suits.items():
        yield from _strangers(f"suits.{id_}", "armour class", [suit.weight], rules.armour_classes)


def unknown_ids(character: Build) -> Iterator[str]:
    """Warnings on a sheet, and errors in a scenario."""
    sheet, rules = character.sheet, character.rules
    yield from _strangers("Size", "size", [sheet.size], SIZES)
    yield from _strangers("Path", "path or class", [sheet.path], rules.paths)
    yield from _strangers("Ranks", "group or form", sheet.ranks, [*rules.groups, *rules.forms])
    yield from _strangers("Saber types", "saber type", sheet.saber_types, rules.saber_types)
    yield from _strangers("Stance", "form", [sheet.stance], rules.forms)
    yield from _strangers("Form Focus", "form", sheet.form_focus, rules.forms)
    yield from _strangers("Perks", "perk", sheet.perks, rules.perks)
    yield from _strangers("Crystal", "crystal", [sheet.crystal], rules.crystals)
    yield from _strangers("Armour ranks", "armour class", sheet.armour_ranks, rules.armour_ranks)
    yield from _strangers("Armour", "suit", [sheet.armour.suit], rules.suits)
    yield from _strangers("Armour", "armour class", [sheet.armour.weight], rules.armour_classes)
    for name, stats in sheet.own_weapons.items():
        if problem := weapon_problem(rules, stats):
            yield f"{name}: {problem}"
    carried = (sheet.weapon, sheet.off_hand, *sheet.gear)
    missing = [name for name in carried if name not in sheet.own_weapons and not character.find(name)]
    yield from _strangers("Weapons", "weapon", missing, [*rules.saber_types, *rules.weapons, UNARMED])


def sheet_faults(character: Build) -> Iterator[str]:
    sheet, rules = character.sheet, character.rules
    yield from unknown_ids(character)
    labels = {id_: row.label for id_, row in (*rules.groups.items(), *rules.forms.items())}
    for name, rank in (*sheet.ranks.items(), *sheet.exotic_ranks.items()):
        if rank > rules.most_rank:
            yield f"{labels.get(name, name)} has rank {rank}; the highest is {rules.most_rank}."
    first, label = next(iter(rules.armour_ranks.items()))
    if sheet.armour_ranks and first not in sheet.armour_ranks:
        yield f"The first rank of Armour Proficiency is always {label}."
    if POWERED in sheet.armour_ranks and character.clumsy_in_armour:
        yield "The Powered proficiency covers only the classes of armour already trained."
    for perk in character.perks:
        if perk.requires and perk.requires not in sheet.perks:
            yield f"{perk.label} needs {rules.perks[perk.requires].label}."
    for id_ in dict.fromkeys([sheet.stance, *sheet.form_focus]):
        if id_ in rules.forms and not character.form_rank(id_):
            yield f"{labels[id_]} is the first form or has Form Focus, but has no rank."
    yield from _training_faults(character)
    for why in filter(None, dict.fromkeys(map(Wielder(character, ()).unusable, character.arms))):
        yield f"Unusable: {why}."
    main, off = character.find(sheet.weapon), character.find(sheet.off_hand)
    if main and off and not (main.unarmed or off.unarmed or can_pair(main, off)):
        yield f"The {main.label} and the {off.label} cannot be wielded together, so the second starts put away."


def _training_faults(character: Build) -> Iterator[str]:
    sheet, rules = character.sheet, character.rules
    if not (sheet.saber_types or character.known_forms):
        return
    path = rules.paths.get(sheet.path, Path(label=""))
    if path.sabers == "never":
        yield "This Class cannot learn lightsabers."
    elif path.sabers == "by-level" and sheet.level < path.level:
        yield f"A {path.label} learns lightsabers from level {path.level}."
    elif path.sabers == "once-trained" and not sheet.saber_trained:
        yield "Lightsaber proficiencies need formal training, which the sheet does not show."
    if path.only_types and set(sheet.saber_types) - set(path.only_types):
        yield f"A {path.label} may learn only the {', '.join(rules.saber_types[i].label for i in path.only_types)}."
    if path.only_forms and set(character.known_forms) - set(path.only_forms):
        yield f"A {path.label} may learn only {', '.join(rules.forms[id_].label for id_ in path.only_forms)}."


def scenario_sheet(rules: ProficiencyRules, keys: Raw) -> dict[str, Any]:
    """A scenario may write weapons in place, armour by its id, and an exotic weapon's rank among `ranks`."""
    sheet = dict(keys)
    own = dict(read(sheet.get("own-weapons", {}), dict[str, Any], "own-weapons"))

    def named(weapon: object, place: str) -> object:
        if not isinstance(weapon, Mapping):
            return weapon
        name = read(weapon.get("name", place.capitalize()), str, f"{place}.name")
        stats = {key: value for key, value in weapon.items() if key != "name"}
        read(stats, Weapon, place)
        if own.setdefault(name, stats) != stats:
            raise Invalid(f"{place}: two different weapons are named {name}")
        return name

    for place in ("weapon", "off-hand"):
        sheet[place] = named(sheet.get(place, ""), place)
    sheet["gear"] = [named(each, "gear") for each in read(sheet.get("gear", []), list[Any], "gear")]
    sheet["own-weapons"] = own
    if isinstance(sheet.get("armour"), str):
        sheet["armour"] = {"suit": sheet["armour"]}
    character = Build(rules, read(sheet, ProficiencySheet))
    ranks = dict(character.sheet.ranks)
    exotic = [name for name in ranks if (arm := character.find(name)) and arm.stats.group == EXOTIC]
    sheet["exotic-ranks"] = {**character.sheet.exotic_ranks, **{name: ranks.pop(name) for name in exotic}}
    sheet["ranks"] = ranks
    for problem in unknown_ids(Build(rules, read(sheet, ProficiencySheet))):
        raise Invalid(problem)
    return sheet
