"""Saved fights. Two plain Knights have 5 HP and no bonus; a saber hit deals 2, and the defender wins a tie."""

import pytest
from msgspec.structs import replace

from app import roster
from app.campaigns import save_campaign
from app.fights import corrections
from app.fights.feed import Feed, parse_entries
from app.fights.session import Session
from app.fights.start import start_fight
from app.missions.ending import end_mission
from engine.core.answers import Thrown
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.records import Campaign
from support.fights import attack, begin, hp, log_of, typed


def knight(name, side="", **sheet):
    return Entrant(name, side, {"anaxes": {"rank": "knight", **sheet}})


@pytest.fixture
def duel(book, campaign):
    return begin(book, campaign, "anaxes", [knight("Aria"), knight("Bren")])


def set_roll(session, number, key, *faces):
    step = session.steps()[number]
    return corrections.plan(
        session, step, replace(step.done.draft, answers={**step.done.draft.answers, key: Thrown(faces)})
    )


def test_the_log_says_where_each_number_came_from(duel):
    duel.roller = lambda sides: 4
    attack(duel, "Aria", "Bren", "=25 *")
    attack(duel, "Bren", "Aria", "9+2 7adv 12")
    lines = log_of(duel)
    assert "Aria 25 [announced]" in lines
    assert "Aria's total is impossible (d20 gives 1 to 20, not 25)" in lines
    assert "Bren 4 [app's dice]" in lines
    assert "Bren 11 = 9 + 2 DM [typed]" in lines
    assert "Aria 12 (7, 12: advantage) [typed]" in lines


def test_an_announced_total_gets_nothing_added(book, campaign):
    duel = begin(book, campaign, "anaxes", [knight("Aria", forms={"makashi": "master"}), knight("Bren")], dice="totals")
    attack(duel, "Aria", "Bren", "10 10")
    assert hp(duel) == {"Aria": 5, "Bren": 5}


@pytest.mark.parametrize(
    ("dice", "cause"),
    [("21 3", "a d20 has no 21"), ("0 3", "a d20 has no 0"), ("9 3 4", "Too many"), ("9 x", "not a roll")],
)
def test_bad_dice_change_nothing(duel, dice, cause):
    before = duel.fight
    with pytest.raises(Invalid, match=cause):
        attack(duel, "Aria", "Bren", dice)
    assert Session(duel.book, duel.fight.id).fight == before == duel.fight


def test_closing_between_an_attack_and_its_defence_loses_nothing(duel):
    attack(duel, "Aria", "Bren", "15")
    again = Session(duel.book, duel.fight.id)
    assert (again.due, again.restarted) == (("Bren",), False)
    again.answer(typed("14"))
    assert hp(again) == {"Aria": 5, "Bren": 3}


def test_undo_and_redo_reach_the_first_roll_after_a_restart(duel):
    for _ in range(2):
        attack(duel, "Aria", "Bren", "15 1")
        attack(duel, "Bren", "Aria", "15 1")
    again, final = Session(duel.book, duel.fight.id), duel.state
    while again.undo():
        pass
    assert not again.state.started
    while again.undo(redo=True):
        pass
    assert again.state == final


@pytest.mark.parametrize("facts_kept", [True, False])
def test_an_open_step_that_is_only_worded_differently_goes_on(duel, facts_kept):
    attack(duel, "Aria", "Bren", "15")
    reworded = tuple(line.replace("Aria", "The attacker") for line in duel.fight.open_lines)
    with duel.book.change("As an older release saved it", None) as command:
        command.put(replace(duel.fight, open_lines=reworded, open_facts=duel.fight.open_facts if facts_kept else None))
    again = Session(duel.book, duel.fight.id)
    assert (again.restarted, again.due) == (False, ("Bren",))


@pytest.mark.parametrize("facts", [None, ("Aria|attack|16",)])
def test_an_open_step_that_plays_differently_restarts_and_offers_its_dice(duel, facts):
    attack(duel, "Aria", "Bren", "15")
    with duel.book.change("As an older release saved it", None) as command:
        command.put(replace(duel.fight, open_lines=("Aria 16 = 15 + 1 some bonus",), open_facts=facts))
    again = Session(duel.book, duel.fight.id)
    assert again.restarted
    assert [slot.who for slot in again.waiting] == ["Aria", "Bren"]
    again.keep_recorded_dice()
    assert (again.restarted, again.due) == (False, ("Bren",))


def test_a_fight_keeps_its_rules(book, campaign):
    duel = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    save_campaign(book, replace(book.get(Campaign, campaign), house_rules={"ultimate": {"damage": 3}}), "Harsher")
    old, new = Session(book, duel.fight.id), begin(book, campaign, "ultimate", ["Aria", "Bren"])
    for session in (old, new):
        attack(session, "Aria", "Bren", "15 3")
    assert (hp(old)["Bren"], hp(new)["Bren"]) == (4, 2)


def test_an_override_goes_before_the_open_step(duel):
    attack(duel, "Aria", "Bren", "10")
    duel.act(Action("dm-effect", targets=("Bren",), params={"amount": -3, "rolls": 1}))
    duel.answer(typed("12"))
    assert hp(duel)["Bren"] == 3
    assert duel.state["Bren"].effects == ()


def test_an_open_step_whose_target_leaves_is_flagged_not_dropped(book, campaign):
    fight = begin(book, campaign, "anaxes", [knight("Aria"), knight("Bren", "b"), knight("Cade", "b")])
    attack(fight, "Aria", "Bren", "10")
    fight.act(Action("dm-remove", targets=("Bren",)))
    assert "Bren" in fight.tip.done.flag
    assert fight.tip.done.draft.answers["attack#1@Aria"].faces == (10,)
    assert fight.due == ("Aria",)


def test_an_unanswered_defence_waits_while_others_act(book, campaign):
    fight = begin(book, campaign, "anaxes", [knight("Aria", "a"), knight("Cade", "a"), knight("Bren")])
    attack(fight, "Aria", "Bren", "15")
    fight.set_aside()
    attack(fight, "Cade", "Bren", "15 1")
    again = Session(book, fight.fight.id)
    again.take_up(0)
    again.answer(typed("2"))
    assert (hp(again)["Bren"], again.due, again.fight.parked) == (1, ("Bren",), ())


def test_a_check_can_be_called_in_the_middle_of_a_step(duel):
    attack(duel, "Aria", "Bren", "15")
    duel.act(Action("dm-check", targets=("Aria", "Bren"), params={"name": "Notice", "modifier": 2, "difficulty": 12}))
    duel.answer(Feed(answers={"check#1@Bren": Thrown((10,))}))
    assert duel.due == ("Aria",)
    duel.answer(typed("9"))
    assert "Notice: passed by Bren" in log_of(duel)
    assert [slot.key for slot in duel.waiting] == ["defence#1@Bren"]


def test_a_correction_keeps_later_dice_and_can_be_undone(duel):
    attack(duel, "Aria", "Bren", "15 1")
    attack(duel, "Bren", "Aria", "15 1")
    attack(duel, "Aria", "Bren", "15 1")
    correction = set_roll(duel, 2, "defence#1@Bren", 15)
    assert corrections.differences(duel, correction) == ["Bren: HP 1 → 3"]
    corrections.apply(duel, correction)
    assert hp(duel) == {"Aria": 3, "Bren": 3}
    duel.undo()
    assert hp(duel) == {"Aria": 3, "Bren": 1}


def test_steps_after_a_corrected_ending_are_flagged_and_come_back(duel):
    for dice in ("15 1", "1 15", "15 1", "1 15", "1 15", "15 1"):
        actor = duel.due[0]
        attack(duel, actor, "Bren" if actor == "Aria" else "Aria", dice)
    corrections.apply(duel, set_roll(duel, 6, "attack#1@Aria", 20))
    assert (duel.fight.result.winner, duel.tip.done.flag, hp(duel)["Aria"]) == ("Aria", "the fight is over", 5)
    corrections.apply(duel, set_roll(duel, 6, "attack#1@Aria", 1))
    assert (duel.fight.result, duel.tip.done.flag, hp(duel)["Aria"]) == (None, "", 3)


def test_a_correction_never_rolls_what_is_now_missing(book, campaign):
    duel = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    attack(duel, "Aria", "Bren", "15 3")
    attack(duel, "Bren", "Aria", "15 3")
    corrections.apply(duel, set_roll(duel, 2, "defence#1@Bren", 15))
    assert duel.steps()[2].done.flag == "it now needs Aria's clash roll"
    assert hp(duel) == {"Aria": 4, "Bren": 5}


def test_wins_and_losses_follow_the_ending(book, campaign):
    cast = [roster.entrant_for(roster.create_character(book, campaign, name), []) for name in ("Aria", "Bren")]
    duel = begin(book, campaign, "casual", cast)

    def records():
        return {row.name: (row.wins, row.losses) for row in roster.roster_rows(book, campaign)}

    for _ in range(3):
        duel.act(Action("roll"), typed("9 2"))
    assert records() == {"Aria": (1, 0), "Bren": (0, 1)}
    duel.act(Action("dm-note", params={"text": "Well fought"}))
    assert records() == {"Aria": (1, 0), "Bren": (0, 1)}
    duel.act(Action("dm-gain", targets=("Bren",)))
    assert records() == {"Aria": (0, 0), "Bren": (0, 0)}
    duel.undo()
    assert records() == {"Aria": (1, 0), "Bren": (0, 1)}


def test_a_mission_carries_hp_and_fp_until_it_ends(book, campaign):
    party = [knight("Aria", "Party", forms={"makashi": "master"})]
    mission = Session(book, start_fight(book, campaign, "anaxes", party, title="Raid", is_mission=True).id)
    first = begin(book, campaign, "anaxes", [replace(knight("Guard"), hp=4), *party], mission=mission.fight.id)
    with pytest.raises(Illegal, match="Aria is still in"):
        begin(book, campaign, "anaxes", [*party, knight("Other")], mission=mission.fight.id)
    attack(first, "Guard", "Aria", "20 1")
    first.act(Action("contentious-opportunity", "Aria", ("Guard",)), typed("20 20 1"))
    mission.refresh()
    mission.act(Action("dm-gain", targets=("Aria",), params={"amount": 1}))
    second = begin(book, campaign, "anaxes", [*party, knight("Other")], mission=mission.fight.id)
    assert (second.state["Aria"].hp, second.state["Aria"].pool("fp")) == (4, 11)
    log = log_of(mission)
    first.undo()
    mission.refresh()
    assert (mission.state["Aria"].hp, mission.state["Aria"].pool("fp")) == (5, 14)
    first.undo(redo=True)
    mission.refresh()
    assert (mission.state["Aria"].hp, log_of(mission)) == (4, log)
    end_mission(book, mission.fight, ())
    assert begin(book, campaign, "anaxes", [*party, knight("Other")]).state["Aria"].hp == 5


def test_carried_pools_belong_to_one_unfinished_fight(book, campaign):
    aria = roster.entrant_for(roster.create_character(book, campaign, "Aria"), [])
    first, second = (begin(book, campaign, "force-lock", [aria, "Bren"]) for _ in range(2))
    assert (list(first.fight.stakes), list(second.fight.stakes)) == ([aria.character], [])
    assert "Aria is still in “Aria vs Bren”" in log_of(second)[0]


def test_the_app_plays_a_sparring_partner(duel):
    duel.roller = lambda sides: 20
    duel.seats.change("Bren", bot=True)
    attack(duel, "Aria", "Bren", "3")
    assert [slot.key for slot in duel.waiting] == ["defence#1@Aria"]
    duel.answer(typed("3"))
    assert (hp(duel), duel.due) == ({"Aria": 3, "Bren": 5}, ("Aria",))


def test_a_defender_is_asked_only_with_a_real_choice_and_can_settle_it(book, campaign):
    duel = begin(book, campaign, "anaxes", [knight("Aria"), knight("Bren", abilities=["force-barrier"])])
    attack(duel, "Aria", "Bren")
    assert [slot.key for slot in duel.waiting] == ["defend#1@Bren"]
    duel.cancel()
    duel.seats.change("Bren", always={"defend": "force-barrier"})
    attack(duel, "Aria", "Bren", "12 8")
    assert (hp(duel)["Bren"], duel.state["Bren"].pool("fp")) == (5, 12)


@pytest.mark.parametrize(("dice", "left"), [("hit", 3), ("miss", 5), ("2 hit", 3), ("19 miss", 5)])
def test_hit_or_miss_stands_in_for_a_total(duel, dice, left):
    attack(duel, "Aria", "Bren", dice)
    assert (hp(duel)["Bren"], duel.due) == (left, ("Bren",))
    assert not any("999" in line for line in log_of(duel))


def test_hit_or_miss_is_refused_where_the_roll_is_the_damage(book, campaign):
    with pytest.raises(Invalid, match="numbers matter"):
        attack(begin(book, campaign, "force-lock", ["Aria", "Bren"]), "Aria", "Bren", "hit")


def test_rolls_are_read_as_people_type_them():
    assert parse_entries("4,12  7") == parse_entries("4 12 7") == parse_entries(" 4; 12, 7 ")
    assert parse_entries("9−2")[0].bonus == -2
