"""What a share file is said to hold and to change, before it is merged."""

import pytest
from msgspec.structs import replace

from app.campaigns import save_campaign
from app.fights.start import start_fight
from app.missions.plan import change_plan
from support.co_dms import DM, end, lose


@pytest.fixture
def dms(tmp_path):
    a, b = DM(tmp_path / "a"), DM(tmp_path / "b")
    a.found()
    b.take(a.file())
    yield a, b
    a.book.close()
    b.book.close()


def set_rules(dm, rules):
    save_campaign(dm.book, replace(dm.record, house_rules={"anaxes": rules}), "Rules")


def test_a_house_rule_has_the_editors_words_in_a_change_and_in_a_conflict(dms):
    a, b = dms
    label = "Progression Points for a Combat Point"
    set_rules(a, {"progression-per-point": 4})
    assert b.take(a.file()).groups == [("Anaxes", [(label, "5", "4")])]
    set_rules(a, {"progression-per-point": 3})
    set_rules(b, {})
    arrival = b.take(a.file())
    assert ([each.difference for each in arrival.disputes], arrival.groups) == ([(label, "5", "3")], [])


def test_a_new_mission_shows_its_party_and_plan_and_is_not_counted_as_a_fight(dms):
    a, b = dms
    mission = start_fight(a.book, a.campaign, "force-lock", [a.entrant("Aria")], title="Ilum", is_mission=True)
    change_plan(a.book, mission, "Notes", notes="The guide lies.")
    end(a.fight("Bren", title="Brawl"))
    arrival = b.take(a.file())
    groups = dict(arrival.groups)
    assert arrival.text.startswith("It has 2 characters, 1 fight and 1 mission.")
    assert ("Party", "", "Aria") in groups["Ilum (new mission)"]
    assert groups["The plan of Ilum (new plan)"] == [("Private notes", "", "The guide lies.")]
    assert groups["Brawl (new fight)"][0].after.startswith("Won by Party")


def test_a_changed_step_is_shown_though_the_fight_stands_as_before(dms):
    a, b = dms
    session = a.fight("Aria", lost=20, title="Brawl")
    b.take(a.file())
    session.undo()
    lose(session, "Aria", 30)
    step = dict(b.take(a.file()).groups)["Brawl"][-1]
    assert "loses 20 HP" in step.before and "loses 30 HP" in step.after
