"""Changing a guild's own system, and what it shares with the built-in ones."""

import re
from itertools import product
from pathlib import Path

import pytest

from app.fights.session import Session
from app.roster import create_character
from app.systems.custom.conditions import row_test
from app.systems.custom.draft import SystemDraft
from app.systems.custom.library import create_system, put_system, remove_system, templates
from app.systems.custom.new_parts import part_kinds
from app.systems.custom.questions import Answers, system_from
from app.systems.custom.trial import duellists, rule_changes, trial_fight
from cli.main import main
from engine.core.errors import Invalid
from engine.custom.definition import ActionRule
from engine.custom.gaps import gaps, table_gaps
from engine.custom.system import own_system
from engine.records import Character
from support.fights import attack, begin, hp
from support.tournaments import duel, new_tournament
from support.transfer import imported


@pytest.fixture
def draft(book, campaign):
    classes = next(each for each in templates() if each["name"] == "Stats and classes")
    return SystemDraft(book, campaign, create_system(book, campaign, classes, "Heroes"))


@pytest.mark.parametrize(
    ("against", "success"), list(product(("roll", "reach", "under", "nothing"), ("damage", "difference", "point")))
)
def test_any_answers_give_a_fight_that_ends_and_a_table_without_gaps(against, success):
    others = [("defender", False, "initiative"), ("attacker", True, "listed"), ("again", True, "party")]
    for ties, extras, order in others:
        opposing = "d20 + Agility" if against == "roll" else "Skill"
        answers = Answers("d20 + Might", against, opposing, ties, success, "d4", extras, extras, "5", order)
        system = own_system(system_from(answers, "Ours"))
        assert gaps(system.book) + table_gaps(system.book, "attack") == []
        assert list(trial_fight(system, duellists(system, [None, None]), 0))[-1][-1].startswith("Victory")


def test_renaming_rewrites_every_way_of_naming_a_part(draft):
    place = ("actions", "mend", "requires")
    draft.set(place, "mana < max Mana and target's HP < 5 and Class is Mage and not Burning")
    for part, name in [
        (("sheet", "mana"), "Will or wit"),
        (("health",), "Blood"),
        (("sheet", "class", "entries", "mage"), "Witch"),
        (("statuses", "burning"), "On fire"),
    ]:
        draft.rename(part, name)
    wanted = "[Will or wit] < [max Will or wit] and target's Blood < 5 and Class is Witch and not On fire"
    assert (draft.value(place), draft.flaws) == (wanted, [])
    with pytest.raises(Invalid, match="already called"):
        draft.rename(("sheet", "might"), "wits")


def test_removing_a_part_takes_what_points_at_it_and_flags_formulas(draft):
    draft.remove(("statuses", "burning"))
    draft.remove(("sheet", "mana"))
    assert draft.flaws == [] and draft.rules.actions["firebolt"].cost == {}
    draft.remove(("sheet", "wits"))
    assert {draft.unknown_name(flaw.place) for flaw in draft.flaws} == {"Wits"}
    with pytest.raises(Invalid, match="unknown name 'Wits'"):
        draft.apply()


def test_applying_keeps_what_a_co_dm_changed_meanwhile(book, campaign, draft):
    theirs = {**draft.tables, "about": "Theirs"}
    draft.set(("health", "most"), "20")
    put_system(book, campaign, theirs, "Merge")
    draft.apply()
    rules = book.system(campaign, draft.system_id).rules
    assert (rules.about, rules.health.most, draft.saved.is_changed) == ("Theirs", 20, False)


@pytest.mark.parametrize(
    "when", ["", "margin > 0", "natural = 20", "roll between 2 and 9", "roll <= 2 * Skill", "HP < 3"]
)
def test_a_condition_is_the_same_after_being_shown_as_picks(when):
    assert row_test(ActionRule(label="", roll="d20", against="d20"), when).written() == when


def test_a_fight_outlives_its_system(book, campaign, draft):
    session = begin(book, campaign, draft.system_id, ["Aria", "Bren"])
    remove_system(book, campaign, draft.system_id)
    session = Session(book, session.fight.id)
    attack(session, "Aria", "Bren", "15 3 5")
    assert hp(session) == {"Aria": 14, "Bren": 10}


def test_a_spreadsheet_fills_its_sheets_and_a_tournament_uses_them(book, campaign, draft):
    create_character(book, campaign, "Bren")
    imported(book, campaign, "Name,Heroes: Class,Might,Heroes: Abilities\nAria,mage,3,Firebolt; Mend\n")
    aria = next(each for each in book.all(Character, campaign=campaign) if each.name == "Aria")
    sheet = draft.system.sheet(aria.sheets[draft.system_id])
    assert (sheet.values["class"], sheet.values["might"], sheet.abilities) == ("mage", 3, ("firebolt", "mend"))
    session = duel(book, new_tournament(book, campaign, ["Aria", "Bren"], draft.system_id), "Aria", "Bren")
    assert hp(session) == {"Aria": 13, "Bren": 14}


def test_the_references_example_is_imported_by_the_command_line(tmp_path, capsys):
    page = (Path(__file__).parents[2] / "docs" / "reference" / "system-file.md").read_text(encoding="utf-8")
    (tmp_path / "ours.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    assert main(["import", str(tmp_path / "ours.toml")]) == 0
    assert capsys.readouterr().out == "Added the system Hits and counters.\n"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("1-3", "d3"), ("2 to 4", "d(2 to 4)"), ("2–4 + Might", "d(2 to 4) + Might"), ("0..9", "d(0 to 9)"),
     ("5 - 3", "5 - 3"), ("1-2d6", "1-2d6"), ("d6+1-3", "d6+1-3"), ("1 - 3 * Might", "1 - 3 * Might")],
)  # fmt: skip
def test_a_typed_range_becomes_dice(draft, typed, kept):
    for place in (("actions", "attack", "roll"), ("sheet", "class", "entries", "mage", "gives", "wits")):
        draft.set(place, typed)
        assert draft.value(place) == kept
    assert system_from(Answers(damage=typed), "Ours")["actions"]["attack"]["outcomes"][0]["do"][0]["amount"] == kept


def test_the_review_tells_a_renaming_as_one(draft):
    draft.rename(("sheet", "might"), "Brawn")
    changes = rule_changes(draft.in_force(), draft.system)
    assert ("Brawn", "Called Might", "Called Brawn") in changes
    assert all(was and now for _, was, now in changes)


def test_the_trials_fighters_have_a_weapon(draft):
    weapon = draft.add(("sheet",), ["Blade"], {"kind": "list"})
    draft.add(("sheet",), ["Harm"], {"kind": "derived"})
    draft.add((*weapon, "entries"), ["Axe"], {"gives": {"harm": "d3"}})
    draft.set(("actions", "attack", "outcomes"), [{"do": [{"kind": "damage", "amount": "Harm"}]}])
    assert list(trial_fight(draft.system, duellists(draft.system, [None, None]), 0))[-1][-1].startswith("Victory")


def test_enemies_who_never_act_are_not_handed_a_new_action():
    book = own_system(system_from(Answers(order="party"), "Ours")).book
    on_a_turn = [kind for kind in part_kinds(book, "actions") if "timing" not in kind.start]
    assert [kind.example for kind in on_a_turn if kind.start["only"] != "players"] == ["Strike"]
