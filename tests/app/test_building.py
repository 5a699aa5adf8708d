import pytest

from app import roster
from app.building import SheetBuild, set_limits, suggestions
from app.sheet_rolls import roll_from_sheet
from engine.core.errors import Invalid
from engine.profile import with_profile
from engine.records import Character
from support.own_systems import FILES, own_system

SYSTEMS = ("anaxes", "force-lock", "proficiencies", "mana")


def build_for(book, campaign, system_id, sheet, name="Aria"):
    return SheetBuild(book, roster.create_character(book, campaign, name, {system_id: sheet}), system_id)


def again(book, build):
    return SheetBuild(book, book.get(Character, build.character.id), build.system.id)


@pytest.mark.parametrize("system_id", SYSTEMS)
def test_every_starter_is_legal_at_every_rank(book, campaign, system_id):
    system = book.system(campaign, system_id)
    guide = system.guide()
    assert system.sheet_warnings(system.sheet({})) == []
    for rank in guide.ranks():
        blank = {"rank": rank} if rank else {}
        starters = guide.starters(system.sheet(blank))
        assert len(starters) >= 2
        for starter in starters:
            sheet = system.sheet({**blank, **starter.keys})
            assert system.sheet_warnings(sheet) == [] and guide.rolls(sheet)
            assert [step.id for step in guide.steps(sheet) if step.missing] in ([], ["mana"])


@pytest.mark.parametrize("name", FILES)
def test_starters_of_a_guilds_own_system_are_legal_and_finished(name):
    system = own_system(name)
    guide = system.guide()
    starters = guide.starters(system.sheet({}))
    assert starters or not any(step.missing for step in guide.steps(system.sheet({})))
    for starter in starters:
        sheet = system.sheet(starter.keys)
        assert system.sheet_warnings(sheet) == [] and not any(step.missing for step in guide.steps(sheet))


def test_a_guilds_starters_share_out_its_points_and_keep_the_rest():
    system = own_system("templars")
    starters = system.guide().starters(system.sheet({"values": {"wis": 3, "armour": "heavy"}}))
    values = {starter.label: starter.keys["values"] for starter in starters}
    assert values["All-rounder"] == {"str": 1, "dex": 1, "int": 1, "con": 1, "wis": 0, "armour": "heavy"}
    assert values["DEX"] == {"str": 0, "dex": 4, "int": 0, "con": 0, "wis": 0, "armour": "heavy"}


def test_an_ability_that_attacks_is_rolled_with_its_own_bonus(book, campaign):
    sheet = {"rank": "knight", "forms": {"makashi": "expert"}, "abilities": ["telekinesis-i", "force-barrier"]}
    build = build_for(book, campaign, "anaxes", sheet)
    (roll,) = (roll for roll in build.guide.rolls(build.sheet) if roll.group == "Attacks with abilities")
    assert (roll.label, roll_from_sheet(roll, "10", 0, 0)[0].total) == ("Telekinesis I", 12)


def test_starters_keep_to_the_limits_and_a_sheet_past_them_warns(book, campaign):
    build = build_for(book, campaign, "anaxes", {"rank": "master", "progression-points": 9})
    build.take(build.starters()[0])
    set_limits(book, campaign, {"anaxes": {"master": {"forms": 2, "mastered-forms": 1, "abilities": 3}}})
    build = again(book, build)
    assert build.warnings()[0] == "Forms: the guild allows 2 at the rank of Master, not 3"
    assert roster.roster_rows(book, campaign)[0].warnings == 3
    build.take(build.starters()[0])
    sheet = again(book, build).sheet
    assert (sheet.forms, len(sheet.known)) == ({"makashi": "master", "shii-cho": "expert"}, 3)
    assert (sheet.progression_points, roster.roster_rows(book, campaign)[0].warnings) == (9, 0)


def test_rolls_carry_the_sheets_own_modifiers(book, campaign):
    sheet = {"rank": "knight", "forms": {"makashi": "master"}, "mastered": ["force-speed"]}
    build = build_for(book, campaign, "anaxes", sheet)
    rolls = {roll.label: roll for roll in build.guide.rolls(build.sheet)}
    # Makashi Master attacks with advantage, +3, and +2 against a single opponent.
    assert roll_from_sheet(rolls["Attack in a duel"], "4 12", 0, 0)[0].total == 17
    record, verdict = roll_from_sheet(rolls["Attack against several"], "4 12", -1, 15)
    assert (record.total, verdict) == (14, "fails")
    assert "minimal success" in roll_from_sheet(rolls["Force Speed"], "3", 0, 50)[1]


def test_a_fall_in_mana_suggests_the_dark_side_for_anaxes(book, campaign):
    aria = roster.create_character(book, campaign, "Aria", {"anaxes": {}, "mana": {"alignment": "dark"}})
    (suggestion,) = suggestions(book, aria)
    suggestion.accept()
    aria = book.get(Character, aria.id)
    assert aria.sheets["anaxes"]["dark"] and not list(suggestions(book, aria))


def test_profile_fields_are_renamed_and_removed_with_their_values(book, campaign):
    roster.set_profile_fields(book, campaign, [("", "Status"), ("", "Squad")])
    aria = with_profile(roster.create_character(book, campaign, "Aria"), {"Status": "Away", "Squad": "Red", "age": "9"})
    roster.save_character(book, aria, "")
    roster.set_profile_fields(book, campaign, [("Status", "Duty"), ("Squad", "")])
    assert book.get(Character, aria.id).profile == {"Duty": "Away", "age": "9"}
    with pytest.raises(Invalid, match="already a field named AGE"):
        roster.set_profile_fields(book, campaign, [("", "AGE")])
