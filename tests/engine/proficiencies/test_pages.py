"""The printed sheet, the reference, the guide and the editing of a Proficiencies sheet."""

import pytest

from engine.core.errors import Invalid
from engine.proficiencies.editing import own_weapon_changes, own_weapon_removal, parse_equipment
from engine.proficiencies.rules import Weapon
from engine.proficiencies.summary import weapon_lines
from support.play import entries, form, hyphens, rows, system_of, titled
from support.proficiencies import saber


@pytest.fixture
def system():
    return system_of("proficiencies")


def sheet(**keys):
    return system_of("proficiencies").sheet(hyphens(keys))


def test_the_reference_states_each_types_effect(system):
    pages = titled(system.reference())
    assert [row[-1] for row in pages["Saber types"].rows] == [
        "+2 riposte, +2 disarm (alone or beside a shoto)",
        "two attacks with both blades lit; −2 to be disarmed with one lit; one hand will do; no second weapon",
        "+2 block", "−2 attack, +4 block", "needs both hands",
        "Reach; a wound halves the next move (DC 15 Dexterity save); no second weapon",
        "Reach; the butt deals 1d8; needs both hands", "+2 block; −2 to be disarmed; no second weapon",
        "+2 riposte; +1 attack in Makashi", "+1 block; +1d4 damage on a riposte",
    ]  # fmt: skip
    weapons = rows(pages["Starter weapons"])
    names = ("Knife", "Force Pike", "Electrostaff", "Frag Grenades", "Bowcaster", "Bow")
    assert [weapons[f"{name}‡"][-1] for name in names] == [
        "melee; can be thrown", "melee; Reach", "melee; saber-resistant", "ranged; no Strength to damage",
        "ranged; energy", "ranged",
    ]  # fmt: skip
    assert [text for _, text in pages["Power crystals"].facts] == [
        "+2 damage",
        "+1d4 damage, fire",
        "the blade rolls d10s",
    ]
    assert [text.partition(". ")[2] for _, text in pages["Perks"].facts] == [
        "", "(rank 2, 1d6)", "(−2 each)", "(+2 Reflex)", "(+3 Reflex)",
    ]  # fmt: skip
    assert [text for _, text in pages["Starter armour"].facts][::3] == [
        "Light, Soak 2",
        "Medium, Soak 4, +1 Fortitude, saber-resistant",
    ]
    assert [text for _, text in pages["Who may learn lightsabers"].facts] == [
        "From level 5", "Once formally trained", "From level 9; Lightfoil and Makashi only", "Never",
    ]  # fmt: skip
    assert {"Juyo", "Shien (Djem So's rank)"} <= rows(pages["Forms and techniques"]).keys()
    housed = system_of(
        "proficiencies", forms={"juyo": {"bonuses": {"when": "one-opponent", "attack": 2, "reflex": -1}}}
    )
    bonuses = {name: row[1] for name, row in rows(titled(housed.reference())["Forms and techniques"]).items() if row[1]}
    assert bonuses == {"Juyo": "+2 attack, −1 reflex against a single opponent"}


def test_a_full_printed_sheet(system):
    armour = {"name": "Rig", "class": "heavy", "soak": 9, "fortitude": 4, "powered": True, "equipment": {"reflex": 1}}
    keys = saber(
        "lightpike", ranks={"soresu": 2, "rifles": 0}, exotic_ranks={"Whip": 1}, crystal="focusing", armour=armour
    )
    keys |= {
        "armour_ranks": ["light", "heavy", "powered"],
        "path": "noble",
        "level": 9,
        "force_sensitive": True,
        "boons": 2,
    }
    keys |= {"perks": ["martial-arts"], "weapon_focus": ["lightpike"], "form_focus": ["soresu"]}
    pages = titled(system.sheet_sections(sheet(**keys)))
    facts = dict(pages[""].facts)
    assert [facts[key] for key in ("Path or class", "Reflex", "Fortitude", "Speed", "Force", "Telekinesis")] == [
        "Noble 9", "11", "14", "6 squares", "sensitive", "+0",
    ]  # fmt: skip
    assert (pages[""].boxes, pages["Ranks"].on_card) == ((("HP", 30), ("Force Boons", 2)), False)
    assert [name for name, _ in pages["Ranks"].facts] == ["Soresu", "Whip (exotic)", "Armour Proficiency"]
    assert rows(pages["Weapons"]) == {
        "Lightpike": ("Two-handed", "2d8+6", "+6 (0–2)", "−1 (0–1)", "+4 (2–6)", "+2 (7–8)", "−1 (9–10)", "−6 (11–12)"),
        "Lightpike, butt": ("Two-handed", "1d8+4", "+6 (0–1)", *[""] * 5),
        "Unarmed": ("Light", "1d6+2", "+4 (0–1)", *[""] * 5),
    }
    assert dict(pages["Weapons"].facts) == {
        "Lightpike": "Weapon Focus; ranges are for a throw; Reach; the butt deals 1d8; needs both hands",
        "Lightpike, butt": "Soak counts",
    }
    assert list(entries(pages["Lightsabers"])) == ["Lightpike", "Lightsaber Defence", "Focusing crystal"]
    assert [(each.name, each.text) for each in pages["Perks"].entries][1:] == [
        ("Weapon Focus", "Lightpike"),
        ("Form Focus", "Soresu"),
    ]
    assert [text for _, text in pages["Armour"].facts] == [
        "Rig, Heavy, powered, Soak 9, +4 Fortitude", "+0", "−5", "14", "+2", "+1 reflex",
    ]  # fmt: skip


def test_plainer_printed_sheets(system):
    blank = titled(system.sheet_sections(sheet()))
    assert (list(blank), blank[""].boxes) == (["", "Ranks", "Weapons", "Your turn"], (("HP", 30),))
    assert not {"Path or class", "Force", "Telekinesis"} & dict(blank[""].facts).keys()
    assert blank["Weapons"].facts == (("Unarmed", "provokes an attack of opportunity"),)
    keys = {
        "armour": {"suit": "powered-plate"},
        "weapon": "sword",
        "off_hand": "knife",
        "gear": ["bow"],
        "size": "small",
    }
    pages = titled(system.sheet_sections(sheet(**keys, path="noble", path_name="Duke", bonded=True)))
    assert [dict(pages[""].facts)[key] for key in ("Path or class", "Force")] == ["Duke 1", "bonded crystal"]
    assert [text for _, text in pages["Armour"].facts][-2:] == ["disadvantage", "+1 attack (lost: untrained)"]
    assert (rows(pages["Weapons"])["Bow"][2:], pages["Weapons"].facts[0]) == (
        ("",) * 6,
        ("Sword", "two attacks at −5 each"),
    )
    assert weapon_lines(system.character(sheet(**keys)))[0].cells[0].reasons == (
        "+2 Strength", "−5 untrained in Heavy armour", "equipment does not count: untrained in this armour",
        "disadvantage from a two-handed weapon in one hand",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"ranks": {"rifles": 4}, "weapon": "lightwhip", "off_hand": "unarmed"}, ""),
        ({"ranks": {"rifles": 5}}, "Rifles has rank 5"), ({"weapon": "sword", "off_hand": "knife"}, ""),
        ({"weapon": "lightwhip", "off_hand": "knife"}, "The Lightwhip and the Knife"),
        ({"armour_ranks": ["light", "powered"], "armour": {"suit": "powered-plate"}}, "The Powered proficiency"),
        ({"armour": {"suit": "powered-plate"}}, ""),
        ({"form_focus": ["juyo"]}, "Juyo is the first form or has Form Focus"),
        (saber("lightfoil", "makashi", path="noble", level=9), ""),
        (saber("lightfoil", path="noble", level=9), "A Noble may learn only Makashi"),
        (saber(form="makashi", path="noble", level=9), "A Noble may learn only the Lightfoil"),
        ({"perks": ["lightsaber-defence-1", "lightsaber-defence-2"]}, ""),
    ],
)  # fmt: skip
def test_each_creation_rule(system, keys, warning):
    assert [each[: len(warning)] for each in system.sheet_warnings(sheet(**keys))] == ([warning] if warning else [])


def test_fields_start_as_a_blank_sheet_does(system):
    fields = form(system.sheet_fields())
    keys = ("strength", "bonded", "level", "hp", "speed", "boons", "ranks.rifles", "armour.soak")
    assert [fields[key] for key in keys] == [
        (0, -99, 99), False, (1, 0, 9999), (None, 1, 9999), (None, 0, 9999), (0, 0, 9999), (0, 0, 4), (0, 0, 9999),
    ]  # fmt: skip


def test_the_guide(system):
    guide = system.guide()
    keys = saber(
        crystal="searing",
        force_sensitive=True,
        telekinesis=3,
        gear=["bow"],
        size="small",
        dexterity=1,
        off_hand="knife",
    )
    assert [(step.count, step.least) for step in guide.steps(sheet(**keys))] == [(3, 1), (3, 1), (0, 0)]
    assert [(each.group[:6], each.label, each.check.instruction()) for each in guide.rolls(sheet(**keys))][:3] == [
        ("Single", "Attack", "2d20, keep the lower, +2"), ("Single", "Damage", "2d8"), ("Single", "Extra damage", "d4"),
    ]  # fmt: skip
    assert [guide.rolls(each)[-1].label for each in (sheet(**keys), sheet())] == ["Telekinesis", "Initiative"]
    assert "Bow‡" not in [each.group for each in guide.rolls(sheet(**keys))]
    starter = {"ranks": {"rifles": 3, "pistols": 1}, "gear": ["knife"]}
    once = guide.cut_down(starter, "ranks")
    assert (once["ranks"], guide.cut_down(once, "ranks")["ranks"]) == ({"rifles": 3}, {"rifles": 2})
    assert (guide.cut_down(starter, "weapon"), len(guide.starters(sheet()))) == (starter | {"gear": []}, 3)


def test_own_weapons_are_added_renamed_and_removed(system):
    old, new = Weapon(damage="1d4"), Weapon(damage="2d4")
    assert own_weapon_changes(system.rules, sheet(), "", "Fang", old) == {
        "own_weapons": {"Fang": old},
        "weapon": "Fang",
    }
    armed = sheet(
        weapon="knife", off_hand="Fang", gear=["Fang", "bow"], own_weapons={"Fang": {}, "Claw": {"damage": "1d4"}}
    )
    changes = own_weapon_changes(system.rules, armed, "Fang", "Tusk", new)
    assert [changes[key] for key in ("own_weapons", "weapon", "off_hand", "gear")] == [
        {"Tusk": new, "Claw": old}, "knife", "Tusk", ("Tusk", "bow"),
    ]  # fmt: skip
    assert own_weapon_removal(armed, "Fang") == {
        "own_weapons": {"Claw": old},
        "weapon": "knife",
        "off_hand": "",
        "gear": ("bow",),
    }
    for name, stats, cause in (("", old, "needs a name"), ("Claw", old, "already"), ("Fang", Weapon(size="x"), "size")):
        with pytest.raises(Invalid, match=cause):
            own_weapon_changes(system.rules, armed, "Fang", name, stats)


def test_equipment_as_people_type_it():
    assert parse_equipment("+99 perception; attack: − 1,") == {"perception": 99, "attack": -1}
    for text in ("+100 attack", "attack"):
        with pytest.raises(Invalid, match="not an equipment bonus"):
            parse_equipment(text)
