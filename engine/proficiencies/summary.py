"""A sheet's derived numbers, for the window and for print."""

from typing import NamedTuple

from engine.core.modifiers import Modifier, bonus_of, signed
from engine.core.views import Section, SheetEntry, turn_summary
from engine.proficiencies.build import Build
from engine.proficiencies.fields import NUMBER_LABELS
from engine.proficiencies.weapons import BANDS, Arm, bands, butt_of, furthest, in_flight, squares_text
from engine.proficiencies.wielder import Wielder, telling
from engine.proficiencies.wording import (
    armour_text,
    bonus_text,
    crystal_text,
    damage_text,
    equipment_text,
    itemised,
    listed,
    perk_text,
    saber_text,
    traits_text,
)

RANGE_COLUMNS = ("Melee", "Point-blank", *(name.capitalize() for name in BANDS[1:]))
MARKS_KEY = "† our ruling, ‡ a house default"
_TURN = turn_summary(
    SheetEntry("Standard action", "one", "Attack: a d20 and the weapon's bonus, against the target's Reflex."),
    SheetEntry("Move and swift", "one each", "Close in or draw back; and a small thing, such as Lightsaber Defence."),
    SheetEntry("Reaction", "one a round", "Block or deflect a hit, if you can."),
)


class Cell(NamedTuple):
    bonus: str = ""
    squares: str = ""
    reasons: tuple[str, ...] = ()


class WeaponLine(NamedTuple):
    name: str
    wielded: str
    damage: str
    cells: tuple[Cell, ...]
    """One for each of `RANGE_COLUMNS`."""
    notes: str


def weapon_lines(character: Build) -> list[WeaponLine]:
    """Each carried weapon as it would be wielded in the first form, and then bare hands."""
    in_hand = tuple(character.arms[place] for place in character.first_held)
    lines = []
    for place, arm in enumerate([*character.arms, character.fists]):
        held = in_hand if place in character.first_held else (arm,)
        wielder = Wielder(character, held, character.first_form)
        lines.append(_line(wielder, arm, arm.label))
        if butt := butt_of(arm):
            lines.append(_line(wielder, butt, f"{arm.label}, butt")._replace(notes="Soak counts"))
    return list(dict.fromkeys(lines))


def _line(wielder: Wielder, arm: Arm, name: str) -> WeaponLine:
    character, rules, grip = wielder.character, wielder.character.rules, wielder.grip(arm)
    cells = [Cell()] * len(RANGE_COLUMNS)
    thrown = not arm.range and (arm.blade or arm.stats.throwable)
    if grip != "too large":
        if not arm.range:
            cells[0] = _cell(wielder.check(arm), f"0–{furthest(rules, arm)}")
        if arm.range or thrown:
            missile = in_flight(arm) if thrown else arm
            cells[1:] = [
                _cell(wielder.check(missile) + telling([band.modifier]), band.squares)
                for band in bands(rules, missile.range, rules.point_blank)
            ]
    notes = listed(
        wielder.pair and f"two attacks at {signed(character.two_weapon_penalty)} each",
        arm.unarmed and not character.martial_artist and "provokes an attack of opportunity",
        character.focuses_on(arm) and "Weapon Focus",
        arm.blade and "ranges are for a throw",
        traits_text(rules, arm),
        between="; ",
    )
    return WeaponLine(name, grip.capitalize(), damage_text(wielder, arm), tuple(cells), notes)


def _cell(modifiers: tuple[Modifier, ...], squares: str) -> Cell:
    return Cell(bonus_text(modifiers), squares, tuple(itemised(modifiers)))


def armour_proficiency(character: Build) -> str:
    """`3 (Light, Heavy, Powered)`: Light first, and the others as they were bought."""
    labels = character.rules.armour_ranks
    ranks = sorted(dict.fromkeys(character.sheet.armour_ranks), key=lambda id_: id_ != next(iter(labels)))
    return f"{len(ranks)} ({', '.join(labels.get(id_, id_) for id_ in ranks)})" if ranks else "0"


def armour_facts(character: Build) -> list[tuple[str, str]]:
    """What the worn armour does to this character."""
    rules, armour = character.rules, character.armour
    if not (armour.weight or armour.soak or armour.fortitude):
        return []
    equipment = equipment_text(armour)
    facts = [
        ("Worn", listed(character.armour_name, armour_text(rules, armour))),
        ("Attacks", signed(character.armour_penalty().amount)),
        (", ".join(rules.armour_skills), signed(character.skill_penalty)),
        ("Fortitude with it", str(character.fortitude) if armour.fortitude else ""),
        ("Strength with it", signed(character.strength) if character.powered_strength else ""),
        ("Dexterity skills", "disadvantage" if character.clumsy_in_armour else ""),
        ("Equipment", f"{equipment} (lost: untrained)" if equipment and not character.uses_equipment else equipment),
    ]
    return [(label, value) for label, value in facts if value]


def path_text(character: Build) -> str:
    sheet, path = character.sheet, character.rules.paths.get(character.sheet.path)
    name = sheet.path_name or (path.label if path else sheet.path)
    return name and f"{name} {sheet.level}"


def printed_sections(character: Build) -> list[Section]:
    sheet, rules = character.sheet, character.rules
    numbers = {key: character.number(key) for key in NUMBER_LABELS}
    numbers["fortitude"] = character.fortitude
    numbers["reflex"] += bonus_of([character.equipment("reflex")])
    facts = [
        ("Path or class", path_text(character)),
        ("Size", sheet.size.capitalize()),
        *((key.capitalize(), signed(getattr(sheet, key))) for key in ("strength", "dexterity", "spirit")),
        *(
            (
                NUMBER_LABELS[key],
                squares_text(value) if key == "speed" else str(value),
            )
            for key, value in numbers.items()
        ),
        ("Force", listed(sheet.force_sensitive and "sensitive", sheet.bonded and "bonded crystal")),
        ("Telekinesis", signed(sheet.telekinesis) if sheet.force_sensitive or sheet.telekinesis else ""),
        ("Proficiencies bought", str(character.bought)),
    ]
    labels = {id_: row.label for id_, row in (*rules.groups.items(), *rules.forms.items())}
    ranks = [(labels.get(id_, id_), str(rank)) for id_, rank in sheet.ranks.items() if rank]
    ranks += [(f"{name} (exotic)", str(rank)) for name, rank in sheet.exotic_ranks.items() if rank]
    sabers = [
        (saber.label, saber_text(rules, saber)) if (saber := rules.saber_types.get(id_)) else (id_, "unknown")
        for id_ in sheet.saber_types
    ]
    if character.has_saber_training:
        sabers.append(("Lightsaber Defence", f"{signed(character.saber_defence)} Reflex, as a swift action"))
    if character.crystal:
        sabers.append((character.crystal.label, crystal_text(character.crystal)))
    perks = [(perk.label, perk_text(perk)) for perk in character.perks]
    perks += [("Weapon Focus", arm.label if (arm := character.find(name)) else name) for name in sheet.weapon_focus]
    perks += [("Form Focus", labels.get(id_, id_)) for id_ in sheet.form_focus]
    lines = weapon_lines(character)
    sections = [
        Section(
            "",
            facts=tuple(fact for fact in facts if fact[1]),
            boxes=tuple(box for box in (("HP", numbers["hp"]), ("Force Boons", sheet.boons)) if box[1]),
        ),
        Section("Ranks", facts=(*ranks, ("Armour Proficiency", armour_proficiency(character))), on_card=False),
        Section(
            "Weapons",
            "The attack bonus, with the squares at which it holds.",
            tuple((line.name, line.notes) for line in lines if line.notes),
            ("Weapon", "Wielded", "Damage", *RANGE_COLUMNS),
            tuple(
                (*line[:3], *(f"{cell.bonus} ({cell.squares})" if cell.bonus else "" for cell in line.cells))
                for line in lines
            ),
        ),
        Section("Lightsabers", entries=tuple(SheetEntry(name, text=text) for name, text in sabers)),
        Section("Armour", facts=tuple(armour_facts(character))),
        Section("Perks", entries=tuple(SheetEntry(name, text=text) for name, text in perks)),
        _TURN,
    ]
    return [section for section in sections if section.facts or section.rows or section.entries]
