"""Endings, corrections and settings on one machine: the sheet always agrees with the history."""

import time

import pytest
from msgspec.structs import replace

from app.clock import pass_time
from app.fights import corrections, listing
from app.fights.carry_over import party_of
from app.fights.endings import write_ending
from app.fights.session import Session
from app.fights.start import start_fight
from app.history import reverse_entry
from engine.core.entrants import Entrant
from engine.core.setup import new_state
from engine.core.state import Result
from engine.history import MOMENT
from engine.records import Fight
from resources.loader import load_system
from support.co_dms import DM, end, lose
from support.fights import begin, hp, log_of
from support.transfer import imported


@pytest.fixture
def dm(home):
    dm = DM(home)
    dm.found()
    yield dm
    dm.book.close()


def injury(dm):
    return dm.number("Aria", "force-lock", "injury")


def correct_loss(session, name, amount):
    step = next(each for each in session.steps() if each.done.draft.action.targets == (name,))
    action = replace(step.done.draft.action, params={**step.done.draft.action.params, "amount": amount})
    corrections.correct(session, step, replace(step.done.draft, action=action))


def mission_of(dm, system_id, *others):
    party = [dm.entrant("Aria", system_id), *others]
    return start_fight(dm.book, dm.campaign, system_id, party, title="Raid", is_mission=True).id


def test_correcting_an_earlier_fight_leaves_the_party_as_the_last_one_left_it(dm):
    mission = mission_of(dm, "anaxes")
    first = dm.fight("Aria", 0, "anaxes", mission=mission, title="Gate")
    lose(first, "Guard", 1)
    end(first)
    end(dm.fight("Aria", 4, "anaxes", mission=mission, title="Hall"))
    log = log_of(Session(dm.book, mission))
    correct_loss(first, "Guard", 2)
    assert (hp(Session(dm.book, mission)), log_of(Session(dm.book, mission))) == ({"Aria": 1}, log)


def test_correcting_the_last_fight_changes_the_party_and_undo_changes_it_back(dm):
    mission = mission_of(dm, "anaxes")
    fight = end(dm.fight("Aria", 4, "anaxes", mission=mission))
    correct_loss(fight, "Aria", 1)
    seen = [hp(Session(dm.book, mission))["Aria"]]
    for _ in range(2):
        fight.undo()
        seen.append(hp(Session(dm.book, mission))["Aria"])
    assert (seen, Session(dm.book, mission).tip.number) == ([4, 1, 5], 0)


def test_enemies_start_each_fight_of_a_mission_afresh(dm):
    mission = mission_of(dm, "anaxes", Entrant("Guard", "Enemies", npc=True))
    lose(dm.fight("Aria", 1, "anaxes", mission=mission), "Guard", 3)
    assert hp(dm.fight("Aria", 0, "anaxes", mission=mission)) == {"Aria": 4, "Guard": 3}


def test_a_promotion_between_planning_and_playing_does_not_start_hurt(dm):
    mission = mission_of(dm, "anaxes")
    dm.set("Aria", "anaxes", "rank", "master")
    aria = dm.fight("Aria", 0, "anaxes", mission=mission).state["Aria"]
    assert aria.hp == aria.max_hp > 5 and all(pool.value == pool.maximum for pool in aria.pools)


def test_a_practice_fight_records_nothing(dm):
    mission = mission_of(dm, "force-lock")
    before = dm["Aria"], dm.history("Aria"), dm.book.get(Fight, mission)
    end(dm.fight("Aria", 20, mission=mission, practice=True))
    assert (dm["Aria"], dm.history("Aria"), dm.book.get(Fight, mission)) == before


def test_an_archived_fight_holds_nobody_and_keeps_its_injuries(dm):
    first = dm.fight("Aria", 20)
    listing.set_archived(dm.book, first.fight, True)
    end(dm.fight("Aria", 5))
    listing.set_archived(dm.book, dm.book.get(Fight, first.fight.id), False)
    end(dm.session(first))
    assert injury(dm) == 25


@pytest.mark.parametrize(("days", "both"), [(0, 40), (2, 20)])
def test_undoing_an_ending_leaves_an_equal_injury_from_a_later_fight(dm, days, both):
    first = end(dm.fight("Aria", 20))
    if days:
        dm.set("Aria", "force-lock", "treatment", "meditation")
        pass_time(dm.book, dm.campaign, days, "days")
    end(dm.fight("Aria", 20))
    first.undo()
    assert injury(dm) == 20
    first.undo(redo=True)
    assert injury(dm) == both


def test_undoing_an_ending_takes_its_reversals_along(dm):
    fight = end(dm.fight("Aria", 20))
    for entry in dm.history("Aria", "fight", "injury"):
        reverse_entry(dm.book, entry.id)
    fight.undo()
    assert (injury(dm), dm.history("Aria", "fight", "injury", "reversal")) == (0, [])


def test_a_corrected_injury_keeps_the_healing_since(dm):
    fight = end(dm.fight("Aria", 20))
    dm.set("Aria", "force-lock", "treatment", "meditation")
    pass_time(dm.book, dm.campaign, 2, "days")
    correct_loss(fight, "Aria", 10)
    assert injury(dm) == 0
    correct_loss(fight, "Aria", 25)
    assert injury(dm) == 5


def test_a_correction_does_not_exhaust_someone_who_has_recovered(dm):
    fight = dm.fight("Aria", 0, "anaxes")
    lose(fight, "Guard", 1)
    lose(fight, "Aria", 20, "mana")
    end(fight)
    assert dm["Aria"].sheets["mana"]["exhausted"]
    pass_time(dm.book, dm.campaign, 1, "days")
    correct_loss(fight, "Guard", 2)
    assert (dm["Aria"].sheets["mana"]["exhausted"], dm["Aria"].sheets["mana"]["spent"]) == (False, "0")


def test_boons_stay_spent_and_an_award_reaches_the_missions_next_fight(dm):
    mission = mission_of(dm, "proficiencies")
    fight = dm.fight("Aria", 0, "proficiencies", mission=mission)
    lose(fight, "Aria", 2, "boons")
    end(fight)
    assert dm.number("Aria", "proficiencies", "boons") == 1
    dm.award("Aria", "force boons", 3)
    assert end(dm.fight("Aria", 0, "proficiencies", mission=mission)).state["Aria"].pool("boons") == 4
    assert dm.number("Aria", "proficiencies", "boons") == 4


def test_points_land_on_the_sheet_by_name_and_can_be_reversed(dm):
    dm.award("Aria", "Progression Points", 4)
    dm.award("Aria", "progression points", 3)
    dm.award("Aria", "Makashi CP", 1)
    reverse_entry(dm.book, dm.history("Aria", "award")[0].id)
    sheet = dm["Aria"].sheets["anaxes"]
    assert (sheet["progression-points"], sheet["combat-points"]) == (3, {"makashi": 1})


def test_imported_numbers_and_promotions_are_in_the_history_until_undone(dm):
    before = dm["Aria"].sheets, dm.history("Aria")
    imported(dm.book, dm.campaign, "Name,Rank,LSP\nAria,Master,41\n")
    written = {(entry.text, entry.reason) for entry in dm.history("Aria", "edit", "promotion")}
    assert written == {("LSP 30 → 41", "Import test"), ("Rank: Knight → Master", "Import test")}
    dm.book.undo(dm.campaign)
    assert (dm["Aria"].sheets, dm.history("Aria")) == before


def test_a_reopened_fight_takes_back_its_injury_and_exhaustion(dm):
    fight = dm.fight("Aria", 20)
    lose(fight, "Aria", 20, "mana")
    end(fight)
    assert (injury(dm), dm["Aria"].sheets["mana"]["exhausted"]) == (20, True)
    fight.branch("Reopen", fight.steps()[-2], [])
    assert (injury(dm), dm["Aria"].sheets["mana"].get("exhausted", False)) == (0, False)


def test_an_ending_keeps_its_time_and_its_order_when_it_is_made_again(dm):
    fight = end(dm.fight("Aria", 20))
    ended = fight.fight.ended
    fight.branch("Reopen", fight.steps()[-2], [])
    end(fight, "Enemies")
    record, wound = dm.history("Aria", "fight", "injury")
    assert (record.kind, record.at, wound.at) == ("fight", ended, ended + MOMENT)


def test_an_ending_comes_after_every_fighters_last_entry_whatever_the_clock_says(dm, monkeypatch):
    fight = begin(dm.book, dm.campaign, "force-lock", [dm.entrant("Aria"), replace(dm.entrant("Bren"), side="Foe")])
    tomorrow = time.time() + 86400
    with monkeypatch.context() as wrong_clock:
        wrong_clock.setattr(time, "time", lambda: tomorrow)
        dm.award("Bren", "Progression Points", 1)
    assert end(fight).fight.ended > tomorrow


def test_an_ending_can_be_written_again_for_one_character_alone(dm):
    cast = [dm.entrant("Aria"), replace(dm.entrant("Bren"), side="Foe")]
    fight = end(begin(dm.book, dm.campaign, "force-lock", cast))
    with dm.book.change("As a merge does", None) as command:
        drawn = replace(fight.fight, result=Result(None))
        write_ending(dm.book, command, drawn, fight.system, fight.state, [dm["Bren"].id])
    records = [[entry.amounts for entry in dm.history(name, "fight")] for name in ("Aria", "Bren")]
    assert records == [[{"wins": 1}], [{"draws": 1}]]


@pytest.mark.parametrize("other", ["archived", "practice"])
def test_a_fight_that_does_not_count_keeps_nobody_from_the_missions_next(dm, other):
    mission = mission_of(dm, "anaxes")
    first = dm.fight("Aria", 1, "anaxes", mission=mission, practice=other == "practice")
    listing.set_archived(dm.book, first.fight, other == "archived")
    assert hp(dm.fight("Aria", 0, "anaxes", mission=mission))["Aria"] == 5


def test_a_party_is_the_first_roster_characters_side_and_any_player_without_one():
    cast = [
        Entrant("Rival", "Sith"), Entrant("Aria", "Jedi", character="a"), Entrant("Droid", "Jedi", npc=True),
        Entrant("Loner"), Entrant("Beast", npc=True),
    ]  # fmt: skip
    party = party_of(new_state(load_system("anaxes"), cast, {}))
    assert [fighter.name for fighter in party.values()] == ["Aria", "Droid", "Loner"]
