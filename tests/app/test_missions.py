import pytest
from msgspec.structs import replace

from app import bestiary, roster
from app.awards import Award
from app.bestiary import Npc
from app.fights.rematch import rematch
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.summary import sheet_changes, showings
from app.history import history_of, reverse_entry
from app.missions import plan as plans
from app.missions.ending import attendance_of, end_mission
from app.missions.plan import PlannedCheck, in_place, plan_of
from app.missions.report import report_of
from app.missions.running import check_action, copy_mission, start_encounter
from app.sharing.packing import fight_share
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.records import Document, Fight, HistoryEntry
from exchange.sheet_text import MARKUPS, sheet_text
from support.fights import attack, begin, hp, typed
from support.missions import new_mission, plan
from support.transfer import another_machine, arrive

KNIGHT = {"rank": "knight"}


@pytest.fixture
def mission(book, campaign):
    return new_mission(book, campaign, sheet=KNIGHT)


def start(mission, key):
    mission.refresh()
    return Session(mission.book, start_encounter(mission, key).id)


def harm(session, name, amount):
    session.act(Action("dm-lose", targets=(name,), params={"amount": amount}))


def names_of(mission):
    return [each.name for each in in_place(plan_of(mission.book, mission.fight).encounters).values()]


def report(mission):
    mission.refresh()
    came = [character for character, came in attendance_of(mission).items() if came]
    return sheet_text(report_of(mission, came), MARKUPS["text"])


def test_wounds_go_on_to_the_next_encounter_and_dead_guards_do_not(mission):
    gate, hall = plan(mission, "Gate", "2 Guard"), plan(mission, "Hall", "Guard")
    fight = start(mission, gate)
    assert (fight.fight.title, fight.due) == ("Gate", ("Aria",))
    harm(fight, "Bren", 2)
    harm(fight, "Guard 1", 9)
    harm(fight, "Guard 2", 9)
    assert hp(start(mission, hall)) == {"Aria": 5, "Bren": 3, "Guard": 3}


def test_each_side_has_its_own_dice(mission):
    fight = start(mission, plan(mission, "Gate", "2 Guard", enemy_seat=Seat(dice="totals")))
    assert [fight.seats[name].dice for name in fight.state.names] == ["faces", "faces", "totals", "totals"]


def test_an_encounter_follows_the_bestiary_and_outlives_its_entry(book, campaign, mission):
    ire = bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Darth Ire", hp=8), villain=True))
    key = plan(mission, "Throne", "ire")
    bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Darth Ire", hp=12), villain=True), ire)
    assert [each.id for each in plans.documents_of(book, mission.fight.id)][1:] == [ire]
    fight = start(mission, key)
    assert hp(fight)["Darth Ire"] == 12
    harm(fight, "Darth Ire", 12)
    bestiary.remove_npc(book, ire)
    assert hp(start(mission, key))["Darth Ire"] == 8


def test_a_character_who_becomes_a_villain_leaves_the_roster_in_one_undo(book, campaign):
    ire = roster.create_character(book, campaign, "Darth Ire", {"anaxes": {"rank": "master"}})
    bestiary.make_villain(book, ire, "anaxes")
    (npc,) = bestiary.npcs_of(book, campaign, "force-lock").values()
    assert (npc.villain, npc.entrant.sheets, roster.roster_rows(book, campaign)[0].archived) == (True, ire.sheets, True)
    book.undo(campaign)
    assert (bestiary.npcs_of(book, campaign), roster.roster_rows(book, campaign)[0].archived) == ({}, False)


def test_a_crowd_in_intensity_is_trash_and_a_lone_enemy_a_boss(book, campaign):
    mission = new_mission(book, campaign, "intensity")
    fight = start(mission, plan(mission, "Lair", "2 Imp, Wyrm"))
    rules = fight.system.rules
    assert [hp(fight)[name] for name in ("Imp 2", "Wyrm")] == [
        rules.trash_hp,
        rules.boss_hp(1, 2, rules.expected_turns),
    ]
    assert fight.due == ("Aria", "Bren")


def test_encounters_are_moved_copied_and_removed_with_undo(book, mission):
    keys = [plan(mission, name, "Guard") for name in "ABC"]
    before = plan_of(book, mission.fight).encounters
    plans.move_encounter(book, mission.fight, keys[2], -1)
    after = plan_of(book, mission.fight).encounters
    assert [key for key in keys if before[key] != after[key]] == [keys[2]]
    plans.move_encounter(book, mission.fight, keys[0], -1)
    plans.copy_encounter(book, mission.fight, keys[0])
    plans.remove_encounter(book, mission.fight, keys[1])
    assert names_of(mission) == ["A", "C", "A (copy)"]
    mission.undo()
    assert names_of(mission) == ["A", "C", "B", "A (copy)"]


def test_a_copy_has_the_plan_and_a_fresh_party(book, mission):
    key = plan(mission, "Gate", "Guard", notes="He is bribable")
    harm(mission, "Aria", 2)
    harm(start(mission, key), "Guard", 9)
    copy = Session(book, copy_mission(book, mission.fight).id)
    assert plan_of(book, copy.fight).encounters == plan_of(book, mission.fight).encounters
    assert hp(start(copy, key)) == {"Aria": 5, "Bren": 5, "Guard": 3}
    assert len(book.all(Document, kind=plans.KIND)) == 2


def test_a_mission_is_planned_before_its_party_is_known(book, campaign):
    mission = new_mission(book, campaign, names=())
    key = plan(mission, "Gate", "Guard")
    with pytest.raises(Illegal, match="party"):
        start(mission, key)
    mission.add_fighters([Entrant("Guest", "Party")])
    assert list(hp(start(mission, key))) == ["Guest", "Guard"]


@pytest.mark.parametrize(
    ("check", "cause"), [(PlannedCheck(name=" "), "name"), (PlannedCheck(name="Hop", roll="x"), "Hop")]
)
def test_a_bad_check_is_refused_when_it_is_planned(mission, check, cause):
    with pytest.raises(Invalid, match=cause):
        plan(mission, "Gate", checks=[check])


def test_the_report_tells_what_was_played_in_order(book, campaign, mission):
    plan(mission, "Never reached", "Rancor")
    hall = plan(mission, "Hall", "Guard", enemy_seat=Seat(dice="faces"))
    gate = plan(mission, "Gate", checks=[PlannedCheck(name="Slice", difficulty=12)])
    ((key, check),) = plan_of(book, mission.fight).encounters[gate].checks.items()
    mission.act(check_action(mission, key, check), typed("12 11"))
    fight = start(mission, hall)
    attack(fight, "Aria", "Guard", "20 1")
    attack(fight, "Bren", "Guard", "20 1")
    aria, bren = (roster.named(book, campaign, name) for name in ("Aria", "Bren"))
    Award(book, [aria, bren], {"Favour": 2}).save("The raid", mission.fight.id)
    Award(book, [bren], {"Shame": 1}).save("A slip", mission.fight.id)
    reverse_entry(book, history_of(book, bren.id)[-1].id)
    assert report(mission).split("\n\n")[1:] == [
        "Who came: Aria, Bren",
        "== Gate ==",
        "Slice, difficulty 12\nPassed: Aria (12)\nFailed: Bren (11)",
        "== Hall ==",
        "The fight\nThe party won in 1 round.",
        "- Aria – Dealt: 2; Taken: 0; At the end: 5/5 HP\n- Bren – Dealt: 2; Taken: 0; At the end: 5/5 HP",
        "Enemies: Guard (down)",
        "== Awards ==",
        "- Aria, Bren – Award: +2 Favour; For: The raid\n",
    ]


def test_attendance_is_recorded_once_can_be_corrected_and_is_undone_with_the_ending(book, campaign, mission):
    aria, bren = (roster.named(book, campaign, name).id for name in ("Aria", "Bren"))
    mission.act(Action("dm-away", targets=("Bren",)))
    assert attendance_of(mission) == {aria: True, bren: False}
    end_mission(book, mission.fight, [aria])
    mission.refresh()
    end_mission(book, mission.fight, [bren])
    assert [entry.character for entry in book.all(HistoryEntry)] == [bren]
    assert {row.name for row in roster.roster_rows(book, campaign) if row.played} == {"Bren"}
    mission.undo()
    mission.undo()
    assert (book.all(HistoryEntry), mission.fight.result) == ([], None)


def test_a_retaliation_counts_for_the_defender_and_the_dms_damage_for_nobody(book, campaign):
    session = begin(book, campaign, "ultimate", ["Mox", "Pell"], {"retaliation": True})
    attack(session, "Mox", "Pell", "1 20 15 2")
    lost = 5 - hp(session)["Mox"]
    harm(session, "Pell", 5)
    assert lost and [(each.name, dealt, taken) for each, dealt, taken in showings(session)] == [
        ("Mox", 0, lost),
        ("Pell", lost, 5),
    ]


@pytest.mark.parametrize("practice", [False, True])
def test_a_rematch_counts_as_its_fight_did(book, campaign, practice):
    aria = roster.create_character(book, campaign, "Aria", {"force-lock": {}})
    entrants = [roster.entrant_for(aria, ["force-lock"]), Entrant("Ire", npc=True, hp=9)]
    session = begin(book, campaign, "force-lock", entrants, practice=practice)
    full = hp(session)["Aria"]
    harm(session, "Aria", 4)
    harm(session, "Ire", 9)
    written = [] if practice else ["A win", f"Injured: maximum HP {full} → {full - 4}"]
    assert sheet_changes(book, session.fight).get("Aria", []) == written
    again = Session(book, rematch(session).id)
    assert (again.fight.practice, again.due, again.seats["Ire"]) == (practice, ("Aria",), Seat(dice="faces"))
    assert hp(again) == {"Aria": full if practice else full - 4, "Ire": 9}


def test_two_dms_plan_one_mission_apart_and_lose_nothing(book, campaign, mission, tmp_path):
    bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Darth Ire", hp=8), villain=True))
    key = plan(mission, "Throne", "Darth Ire")
    throne = plan_of(book, mission.fight).encounters[key]
    with another_machine(tmp_path / "other") as (other, elsewhere):
        arrive(other, elsewhere, fight_share(book, mission.fight)).accept.take()
        theirs = Session(other, other.all(Fight)[0].id)
        assert [npc.name for npc in bestiary.npcs_of(other, elsewhere).values()] == ["Darth Ire"]
        plan(theirs, "Cellar", "3 Rat")
        plans.save_encounter(other, theirs.fight, replace(throne, notes="He flees at 2 HP"), key)
        plans.save_encounter(book, mission.fight, replace(throne, name="Throne room"), key)
        arrive(book, campaign, fight_share(other, theirs.fight)).accept.take()
    assert names_of(mission) == ["Throne room", "Cellar"]
    assert plan_of(book, mission.fight).encounters[key].notes == "He flees at 2 HP"
