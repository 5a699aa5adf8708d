"""Sheets, their warnings and derived numbers, and the rule tables."""

import random

import pytest
from msgspec.structs import replace

from engine.core.data import raw
from engine.core.errors import Invalid
from engine.proficiencies.problems import rule_faults
from engine.proficiencies.summary import armour_facts, weapon_lines
from resources.loader import load_system
from support.casts.proficiencies import sheet as random_sheet
from support.proficiencies import duel, gun

SYSTEM = load_system("proficiencies")


def character(keys):
    return SYSTEM.character(SYSTEM.sheet(keys))


def facts(keys):
    return dict(fact for section in SYSTEM.sheet_sections(SYSTEM.sheet(keys)) for fact in section.facts)


def warnings(keys):
    return " ".join(SYSTEM.sheet_warnings(SYSTEM.sheet(keys)))


def test_a_blank_sheet_has_the_house_defaults_until_typed_over():
    assert warnings({}) == ""
    assert {"HP": "30", "Reflex": "12", "Damage Threshold": "15", "Speed": "6 squares"}.items() <= facts(
        {"dexterity": 2}
    ).items()
    assert facts({"hp": 44})["HP"] == "44"


def test_armour_proficiency_is_printed_in_the_sources_format():
    assert facts({"armour-ranks": ["heavy", "light", "powered"]})["Armour Proficiency"] == "3 (Light, Heavy, Powered)"
    keys = {"armour-ranks": ["light", "heavy", "powered", "medium"]}
    assert (facts(keys)["Armour Proficiency"], warnings(keys)) == ("4 (Light, Heavy, Powered, Medium)", "")


def test_the_proficiencies_bought_are_totalled():
    keys = {
        "ranks": {"pistols": 3, "djem-so": 2},
        "exotic-ranks": {"Bowcaster": 1},
        "saber-types": ["lightfoil", "lightpike"],
        "armour-ranks": ["light"],
    }
    assert SYSTEM.roster_facts(SYSTEM.sheet(keys))["proficiencies"].text == "9"


@pytest.mark.parametrize(("weight", "untrained", "trained"), [("light", -2, 0), ("medium", -5, -2), ("heavy", -10, -5)])
def test_armour_hinders_skills(weight, untrained, trained):
    assert character({"armour": {"class": weight}}).skill_penalty == untrained
    assert character({"armour": {"class": weight}, "armour-ranks": [weight]}).skill_penalty == trained


def test_no_armour_hinders_no_skill():
    assert character({}).skill_penalty == 0


def test_the_fortitude_bonus_needs_no_training():
    assert facts({"fortitude": 12, "armour": {"class": "heavy", "fortitude": 3}})["Fortitude"] == "15"


@pytest.mark.parametrize(
    ("ranks", "clumsy"), [(["heavy"], True), (["light", "powered"], True), (["heavy", "powered"], False)]
)
def test_powered_armour_needs_its_rank_and_its_class(ranks, clumsy):
    worn = armour_facts(character({"armour": {"class": "heavy", "powered": True}, "armour-ranks": ranks}))
    assert (("Dexterity skills", "disadvantage") in worn) == clumsy


@pytest.mark.parametrize(
    ("size", "weapon", "wielded"),
    [
        ("medium", "Blaster Pistol", "Light"),
        ("medium", "Heavy Blaster Pistol", "One-handed"),
        ("medium", "Light Repeating Blaster", "Two-handed"),
        ("small", "Blaster Cannon", "Too large"),
        *(("medium", kind, "Light") for kind in ("lightshoto", "guard-shoto", "lightfoil")),
        *(("medium", kind, "One-handed") for kind in ("single-bladed", "lightwhip", "long-handled", "crossguard")),
        *(("small", kind, "Too large") for kind in ("saberstaff", "lightclub", "lightpike")),
    ],
)
def test_how_a_weapon_is_wielded(size, weapon, wielded):
    assert weapon_lines(character({"size": size, "weapon": weapon}))[0].wielded == wielded


def test_the_weapon_table():
    keys = {"weapon": "blaster-pistol", "gear": ["spear"], "strength": 1, "dexterity": 3, "ranks": {"pistols": 2}}
    pistol, spear, fists = weapon_lines(character(keys))
    assert [cell.bonus for cell in pistol.cells] == ["", "+0", "+5", "+3", "+0", "−5"]
    assert [cell.squares for cell in spear.cells] == ["0–1", "0–1", "2–6", "7–8", "9–10", "11–12"]
    assert (pistol.damage, spear.damage, fists.damage) == ("3d6", "1d8+1", "1d4+1")


FOIL = {"saber-types": ["lightfoil"], "ranks": {"makashi": 1}}


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({**FOIL, "path": "dark-force-adept", "level": 4}, "from level 5"),
        ({**FOIL, "path": "dark-force-adept", "level": 5}, ""),
        ({**FOIL, "path": "other-path"}, "formal training"),
        ({**FOIL, "path": "other-path", "saber-trained": True}, ""),
        ({**FOIL, "path": "other-class", "saber-trained": True}, "cannot learn"),
        ({**FOIL, "path": "noble", "level": 8}, "from level 9"),
        ({**FOIL, "path": "noble", "level": 9}, ""),
        ({"saber-types": ["lightpike"], "path": "noble", "level": 9}, "only the Lightfoil"),
        ({"ranks": {"juyo": 1}, "path": "noble", "level": 9}, "only Makashi"),
        ({"armour-ranks": ["heavy"]}, "always Light"),
        ({"ranks": {"pistols": 5}}, "the highest is 4"),
        ({"perks": ["lightsaber-defence-2"]}, "needs Lightsaber Defence I"),
        ({"weapon": "lightwhip", "off-hand": "knife"}, "cannot be wielded together"),
        ({"weapon": "lightclub", "size": "small"}, "too large"),
        ({"own-weapons": {"Stick": {"damage": "lots"}}}, "Stick: 'lots' is not dice"),
        ({"ranks": {"vaapad": 1}}, "unknown group or form 'vaapad'"),
    ],
)
def test_warnings(keys, warning):
    assert warning in warnings(keys) if warning else warnings(keys) == ""


@pytest.mark.parametrize("seed", range(20))
def test_any_sheet_prints_and_survives_storage(seed):
    sheet = SYSTEM.sheet(random_sheet(random.Random(seed), SYSTEM.rules))
    assert SYSTEM.sheet(raw(sheet)) == sheet
    assert all(len(row) == len(part.columns) for part in SYSTEM.sheet_sections(sheet) for row in part.rows)
    assert all(SYSTEM.sheet_warnings(sheet))


def test_every_key_of_the_sheet_has_a_field():
    keys = {name.replace("_", "-") for name in SYSTEM.sheet_type.__struct_fields__}
    assert {field.id.split(".")[0] for field in SYSTEM.sheet_fields()} == keys


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"weapon": "lightfoyl"}, "did you mean 'lightfoil'"),
        ({"weapon": gun("pistol")}, "did you mean 'pistols'"),
        ({"weapon": gun(damage="3x6")}, "not dice"),
        ({"weapon": gun(colour="red")}, "unknown key `colour`"),
        ({"off_hand": gun(reach="far")}, "off-hand: .*`reach`"),
        ({"ranks": {"makashy": 1}}, "did you mean 'makashi'"),
        ({"armour": {"class": "lite"}}, "unknown armour class"),
        ({"size": "big"}, "unknown size"),
        ({"strenght": 1}, "strenght"),
    ],
)
def test_a_scenario_names_what_it_does_not_know(keys, message):
    with pytest.raises(Invalid, match=message):
        duel(keys, {})


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"weapons": {"sword": {"group": "swords"}}}, "weapons.sword"),
        ({"saber-types": {"lightfoil": {"damage": "sharp"}}}, "saber-types.lightfoil"),
        ({"forms": {"vaapad": {"label": "Vaapad", "variant-of": "juyoo"}}}, "forms.vaapad"),
        ({"ranges": {"pistols": {"short": 5}}}, "ranges.pistols"),
        ({"ranges": {"pistols": {"short": 20}}}, "ranges.pistols"),
        ({"ranges": {"rifles": {"point-blank": -1}}}, "ranges.rifles"),
        ({"suits": {"blast-vest": {"class": "thin"}}}, "suits.blast-vest"),
    ],
)
def test_broken_house_rules_are_refused_with_their_place(changes, place):
    with pytest.raises(Invalid, match=place):
        load_system("proficiencies", {"proficiencies": changes})


def test_the_reference_follows_house_rules_and_marks_house_defaults():
    system = load_system("proficiencies", {"proficiencies": {"house": {"hp": 77}}})
    numbers = next(article for article in system.reference() if article.title == "Default numbers")
    assert (dict(numbers.facts)["HP"], numbers.mark) == ("77", "house")


def test_every_group_has_two_starter_weapons():
    groups = [weapon.group for weapon in SYSTEM.rules.weapons.values()]
    assert min(map(groups.count, SYSTEM.rules.groups)) >= 2


@pytest.mark.parametrize("table", ["ranges", "groups"])
def test_the_rules_cannot_do_without_thrown_weapons(table):
    rest = {id_: row for id_, row in getattr(SYSTEM.rules, table).items() if id_ != "thrown"}
    assert "ranges and groups must each have a row 'thrown'" in rule_faults(replace(SYSTEM.rules, **{table: rest}))


def test_of_two_perks_for_one_thing_the_better_counts():
    master = {"label": "Master", "unarmed": {"rank": 4, "damage": "1d10"}, "two-weapon-penalty": -1}
    system = load_system("proficiencies", {"proficiencies": {"perks": {"master": master}}})
    build = system.character(system.sheet({"perks": ["martial-arts", "two-weapon-fighting", "master"]}))
    assert (build.unarmed.rank, build.two_weapon_penalty) == (4, -1)


def test_an_exotic_weapon_listed_twice_has_the_higher_rank():
    build = character({"weapon": "bowcaster", "exotic-ranks": {"bowcaster": 1, "Bowcaster": 3}})
    assert build.weapon_rank(build.arms[0]) == 3
