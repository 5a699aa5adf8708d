"""How hard encounters are. The chances that are expected follow from the rules' symmetry, or from certainty."""

import pytest

from app import bestiary
from app.bestiary import Npc
from app.fights.session import Session
from app.missions.difficulty import combined, gauntlet_of
from app.missions.running import start_encounter
from engine.core.entrants import Entrant
from engine.core.options import Action
from support.missions import FIGHTING, in_force, new_mission, plan


def hardness(mission, chunks=2):
    return combined(gauntlet_of(mission).work(range(chunks)))


def test_an_equal_is_an_even_fight_and_the_second_is_worse_after_the_first(book, campaign):
    mission = new_mission(book, campaign, "casual", ["Aria"])
    first, second = plan(mission, "One", "Twin"), plan(mission, "Two", "Twin")
    found = hardness(mission, 40)
    one, two = found[first], found[second]
    assert (one.after, one.alone.fights, two.after.fights) == (None, 200, one.alone.wins)
    assert 80 <= one.alone.wins <= 120
    assert one.alone.falls == {"Aria": 200 - one.alone.wins}
    assert two.after.wins / two.after.fights < two.alone.wins / 200 - 0.1


def test_an_encounter_that_costs_nothing_makes_the_next_no_harder_and_no_easier(book, campaign):
    mission = new_mission(book, campaign)
    bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Corpse", hp=0)))
    plan(mission, "Crypt", "Corpse")
    key = plan(mission, "Hall", "2 Guard")
    found = hardness(mission, 6)[key]
    assert found.after == found.alone and 0 < found.alone.wins < 30


def test_the_frail_are_the_likeliest_to_fall_wherever_they_are_listed(book, campaign):
    mission = new_mission(book, campaign, names=["Aria", "Bren", "Cade"], sheet={"rank": "master"})
    mission.act(Action("dm-set", targets=("Cade",), params={"value": 1}))
    key = plan(mission, "Gate", "2 Guard")
    assert hardness(mission, 10)[key].alone.falls.most_common(1)[0][0] == "Cade"


@pytest.mark.parametrize(
    ("system_id", "power"),
    [("anaxes", {"attack": 100, "damage": 99, "targets": 2}), ("force-lock", {"dice": "d2+900", "cooldown": 0})],
)
def test_a_villains_own_power_counts(book, campaign, system_id, power):
    mission = new_mission(book, campaign, system_id)
    bestiary.save_npc(book, campaign, Npc(system_id, Entrant("Ire", hp=200, powers=({"name": "Doom", **power},))))
    key = plan(mission, "Throne", "Ire")
    fight = Session(book, start_encounter(mission, key).id)
    fight.act(Action("dm-act-now", targets=("Ire",)))
    assert fight.system.option(fight.state, "Ire", fight.system.plain_action(fight.state).do).label == "Doom"
    assert hardness(mission)[key].alone.falls == {"Aria": 10, "Bren": 10}


@pytest.mark.parametrize("system", FIGHTING)
def test_every_system_is_estimated_until_the_encounter_is_played(book, campaign, system):
    mission = new_mission(book, campaign, in_force(book, campaign, system), ["Aria"])
    key = plan(mission, "Gate", "Guard")
    outcomes = hardness(mission)[key].alone
    assert outcomes.fights == 10
    assert outcomes.wins or outcomes.falls
    Session(book, start_encounter(mission, key).id).act(Action("dm-end"))
    mission.refresh()
    assert gauntlet_of(mission) is None
