"""Locks with a power in them, broken holds, house powers and what the DM allows."""

import pytest

from engine.core.errors import DuelbookError, Invalid
from engine.core.requests import Score
from engine.force_lock.judges import HitOrMiss, lock
from support.play import Play, aim, system_of

HOUSE = {
    "vice": {"label": "Vice", "turns": 2, "cooldown": 0},
    "leech": {"label": "Leech", "turns": 3, "touch": True},
    "mend": {"label": "Mend", "use": "heal", "touch": True},
}


def duel(*powers, theirs=(), **keys):
    return Play(system_of("force-lock", powers=HOUSE), A={"powers": list(powers)}, B={"powers": list(theirs)}, **keys)


def held(play):
    return play.system.report(play.state)["held"].get("A")


@pytest.mark.parametrize(("a", "b", "hp", "holds"), [(2, 1, (100, 98), "force-choke"), (1, 2, (98, 100), None)])
def test_a_won_lock_begins_a_hold(a, b, hp, holds):
    play = duel("force-choke").do("A", "cast-force-choke", A=[5, a], B=[5, b])
    assert (play.hp, held(play)) == (hp, holds)


def test_a_won_lock_keeps_a_suppression_going_but_does_not_begin_one():
    assert held(duel("force-suppression").do("A", "cast-force-suppression", A=[5, 9], B=5)) is None
    play = duel("force-suppression").do("A", "cast-force-suppression", A=9).skip()
    assert held(play.do("A", "hold", A=[5, 9], B=5)) == "force-suppression"


def test_a_won_lock_uses_up_a_turn_of_the_hold():
    play = duel("vice").do("A", "cast-vice", A=9).skip()
    assert (held(play), held(play.do("A", "hold", A=[5, 9], B=5))) == ("vice", None)


def test_a_knock_down_cancels_the_cast_of_a_combine():
    play = duel("force-push").do("A", "combine", A=[10, 3, 3], B=[5, 3, 3])
    assert (play.lines[-1], play.hp) == ("A's Force Push is cancelled", (100, 100))


def test_a_touch_hold_ends_as_the_range_opens_before_the_return_attack():
    play = duel("leech").do("A", "cast-leech", A=9).do("B", "attack", A=[20, 1], pick="avoid-strike")
    assert play.lines.index("A's Leech ends") < play.lines.index("A strikes back")


def test_blocking_with_a_power_lets_go_of_one_that_has_no_cooldown():
    play = duel("vice", "force-barrier").do("A", "cast-vice", A=9).do("B", "attack", A=9, pick="force-barrier")
    assert (held(play), play["A"].cooldown) == (None, 3)


def test_rolls_are_named_for_what_they_are():
    play = duel("telekinesis").do("A", "combine", A=[10, 10])
    assert [roll.split(":")[0] for roll in play.rolls] == ["A attack", "B defence", "A cast", "B defence"]


def test_a_power_with_no_flat_bonus_adds_no_term_to_its_roll():
    assert duel("telekinesis").do("A", "cast-telekinesis", A=9).events[1].roll.modifiers == ()


def test_a_roll_below_zero_neither_heals_nor_hurts():
    play = duel("force-heal", "force-push").dm("lose", "A", amount=10).dm("effect", "A", amount=-5)
    assert play.do("A", "cast-force-heal").hp == (90, 100)
    assert duel("force-push").dm("effect", "A", amount=-5).do("A", "cast-force-push").hp == (100, 100)


def test_a_higher_attack_is_recorded_as_won():
    assert [event.verdict.won for event in duel().do("A", "attack", A=9).events if event.verdict] == [True]


def test_a_cooldown_is_logged_only_as_it_ends():
    play, logged = duel("force-choke"), []
    play.do("A", "cast-force-choke", A=9)
    assert [event.effect.id for event in play.events if event.effect] == ["held"]
    play.do("A", "release")
    for _ in range(3):
        play.skip().do("A", "pass")
        logged.append([(event.text, event.effect.ended) for event in play.events if event.effect])
    assert logged == [[], [], [("A's cooldown is over", True)]]


def test_the_turn_after_one_cut_short_counts_toward_the_cooldown():
    play = duel("telekinesis", F={}).do("A", "cast-telekinesis", late=True)
    play.dm("away", "A").dm("away", "A").skip(2)
    assert [play["A"].cooldown, play.do("A", "pass")["A"].cooldown] == [3, 2]


@pytest.mark.parametrize(("power", "targets"), [("force-heal", "AFG 1-1 A"), ("mend", "AF 1-1 A")])
def test_only_a_heal_by_touch_needs_the_ally_in_range(power, targets):
    assert aim(duel(power, F={}, G={}).do("", "set-range", "AG").option(f"cast-{power}")) == targets


@pytest.mark.parametrize("do", ["force-push", "cast-force-pull"])
def test_only_a_known_power_has_an_entry_of_its_own(do):
    with pytest.raises(DuelbookError, match="unknown action"):
        duel("force-push").option(do)


def test_another_power_is_one_that_is_neither_known_nor_a_block():
    offered = {pick.id for pick in duel("force-push").option("cast").params[0].picks}
    assert offered & {"force-push", "force-barrier", "force-pull"} == {"force-pull"}


def test_a_move_names_at_least_one_and_at_most_everyone():
    assert aim(duel().option("move")) == "B 1-1 B"


def test_the_dm_sets_the_range_at_any_time_and_only_changes_are_logged():
    play = duel(C={})
    assert play.option("set-range", "").anytime
    assert play.do("", "set-range", "AB", range="out").lines[1:] == ["A and B are out of range"]
    assert play.do("", "set-range", "A", range="out").lines[1:] == ["A and C are out of range"]
    assert play.system.report(play.state)["out-of-range"] == {"A": ["B", "C"], "B": ["A"], "C": ["A"]}


@pytest.mark.parametrize(("cooldown", "ids"), [(3, ["cooldown", "cut-off"]), (0, ["cut-off"])])
def test_cooldown_is_a_condition_only_where_the_rules_have_one(cooldown, ids):
    play = Play(system_of("force-lock", cooldown=cooldown))
    assert [effect.id for effect in play.system.conditions(play.state)] == ids


def test_hp_that_the_dm_sets_leave_no_injury_on_the_card():
    play = Play("force-lock", A={"injury": 30, "hp": 40}, B={"injury": 30, "treatment": "bacta"})
    assert (play.badges("A"), play.badges("B")) == ([], ["Injured −30!"])


def test_a_scenario_refuses_an_unknown_treatment():
    with pytest.raises(Invalid, match="unknown treatment 'leeches'"):
        Play("force-lock", A={"treatment": "leeches"}, B={})


def test_injuries_are_not_points_to_award():
    assert [(total.id, total.awarded) for total in duel().system.running_totals()] == [("injury", False)]


def test_the_rules_need_a_power_that_is_not_a_block():
    def every_power(use):
        return {id_: {"use": use} for id_ in system_of("force-lock").rules.powers}

    assert {power.use for power in system_of("force-lock", powers=every_power("heal")).rules.powers.values()} == {
        "heal"
    }
    with pytest.raises(Invalid, match="at least one power must attack or heal"):
        system_of("force-lock", powers=every_power("block"))


@pytest.mark.parametrize(("attack", "defence", "damage"), [(0, -1, 1), (-1, 0, -1)])
def test_a_won_lock_deals_at_least_one_whatever_the_dm_takes_off(attack, defence, damage):
    assert lock(Score(attack, 1), Score(defence, 1)).outcome == damage


@pytest.mark.parametrize(("deals_damage", "damage"), [(True, 7), (False, 0)])
def test_an_attack_that_meets_a_futile_defence_counts_as_won(deals_damage, damage):
    verdict = HitOrMiss(locks=True, deals_damage=deals_damage, unopposed=True)(Score(7, 7), Score(0, 0))
    assert (verdict.outcome, verdict.won) == (damage, True)
