"""Actions, defences, range and locks."""

import random

import pytest

from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.core.runner import from_stored, run_step
from support.force_lock import Duel
from support.random_play import random_answerer


def test_a_fight_starts_in_range_with_100_hp_less_injuries():
    duel = Duel(Bren={"injury": 30})
    assert (duel.hp, duel.state["Bren"].max_hp, duel.in_range) == ((100, 70), 70, True)
    assert not Duel(apart=True).in_range


@pytest.mark.parametrize(
    ("defence", "face", "total", "left", "in_range"),
    [
        ("block", 10, 10, 100, True),
        ("block", 8, 8, 91, True),
        ("avoid", 10, 10, 100, False),
        ("avoid", 9, 9, 91, True),
        ("static-avoid", 20, 10, 100, True),
        ("static-avoid", 19, 9, 91, True),
        ("force-barrier", 10, 10, 100, True),
        ("force-barrier", 8, 8, 91, True),
    ],
)
def test_a_defence_must_be_higher_after_halving(defence, face, total, left, in_range):
    duel = Duel().do("Aria", "attack", a=[9], b=[face], defend=defence)
    assert (duel.totals, duel.hp, duel.in_range) == ({"Aria": [9], "Bren": [total]}, (100, left), in_range)


@pytest.mark.parametrize("do", ["attack", "combine", "evasive-strike", "evasive-cast"])
def test_what_needs_melee_range(do):
    with pytest.raises(Illegal, match="out of melee range"):
        Duel(apart=True).do("Aria", do)


@pytest.mark.parametrize("do", ["entry-strike", "entry-cast"])
def test_an_entry_closes_the_range_and_is_halved(do):
    power = {"power": "telekinesis"} if do == "entry-cast" else {}
    duel = Duel(apart=True).do("Aria", do, a=[15], b=[6], **power)
    assert (duel.hp, duel.in_range) == ((100, 93), True)
    with pytest.raises(Illegal, match="already in melee range"):
        Duel().do("Aria", do)


@pytest.mark.parametrize(("block", "left"), [(6, 93), (8, 100)])
@pytest.mark.parametrize("do", ["evasive-strike", "evasive-cast"])
def test_an_evasion_is_halved_and_opens_the_range_hit_or_miss(do, block, left):
    power = {"power": "force-maelstrom"} if do == "evasive-cast" else {}
    duel = Duel().do("Aria", do, a=[15], b=[block], **power)
    assert (duel.hp, duel.in_range) == ((100, left), False)


def test_a_move_takes_the_turn_and_goes_either_way():
    duel = Duel().do("Aria", "move")
    assert (duel.in_range, duel.state.turns.current) == (False, "Bren")
    assert duel.do("Bren", "move").in_range


def test_range_is_kept_for_each_pair():
    duel = Duel("Aria", "Bren", "Cade").do("Aria", "attack", "Bren", a=[2], b=[9], defend="avoid")
    assert (duel.state.near("Aria"), duel.state.near("Bren")) == (("Cade",), ("Cade",))
    assert duel.do("Aria", "move", ["Bren", "Cade"]).state.near("Aria") == ("Bren",)


def test_a_combine_is_two_halved_rolls_defended_apart_and_the_range_does_not_stop_its_cast():
    duel = Duel(powers={"grip": {"label": "Grip", "touch": True}})
    duel.do("Aria", "combine", power="grip", a=[11, 19], b=[6, 8], defend=["avoid", "block"])
    assert (duel.totals, duel.hp, duel.in_range) == ({"Aria": [5, 9], "Bren": [6, 8]}, (100, 91), False)
    assert duel.state["Aria"].cooldown == 3


def test_a_combine_stops_when_its_target_falls():
    duel = Duel(Bren={"hp": 5}).do("Aria", "combine", power="telekinesis", a=[10], b=[1])
    assert duel.outcome.report()["winner"] == "Aria"


@pytest.mark.parametrize(("avoid", "left", "in_range"), [(12, 100, False), (11, 95, True)])
@pytest.mark.parametrize("defence", ["avoid-strike", "avoid-cast"])
def test_an_avoidance_attacks_back_whether_or_not_it_held(defence, avoid, left, in_range):
    duel = Duel().do("Aria", "attack", a=[5, 7], b=[avoid, 17], defend=defence, return_power="telekinesis")
    assert (duel.totals, duel.hp) == ({"Aria": [5, 7], "Bren": [avoid // 2, 8]}, (92, left))
    assert (duel.in_range, duel.state["Bren"].cooldown) == (in_range, 3 * (defence == "avoid-cast"))


def test_block_and_cast_locks_on_a_tie_and_then_casts():
    duel = Duel().do("Aria", "attack", a=[5, 3, 1], b=[11, 4, 13], defend="block-cast", power="telekinesis")
    assert (duel.hp, duel.in_range) == ((100 - 4 - 6, 100), True)


def test_the_fallen_do_not_attack_back():
    assert Duel(Bren={"hp": 5}).do("Aria", "attack", a=[5], b=[2], defend="avoid-strike").hp == (100, 0)


def test_a_return_attack_gets_a_plain_defence_only():
    with pytest.raises(Invalid, match="plain defence"):
        Duel().do("Aria", "attack", a=[5], b=[2], defend={"Bren": "avoid-strike", "Aria": "avoid-strike"})
    duel = Duel().do("Aria", "attack", a=[5, 9], b=[2, 16], defend={"Bren": "avoid-strike", "Aria": "avoid"})
    assert (duel.hp, duel.in_range) == ((100, 95), False)


def test_nobody_strikes_back_from_out_of_range():
    with pytest.raises(Invalid, match="out of melee range"):
        Duel(apart=True).cast("Aria", "force-maelstrom", defend="avoid-strike")


@pytest.mark.parametrize(
    ("power", "defence"),
    [("force-push", "block"), ("force-pull", "block"), ("telekinesis", "avoid"), ("telekinesis", "static-avoid")],
)
def test_a_senseless_defence_fails_with_no_roll_after_a_warning(power, defence):
    duel = Duel()
    played = run_step(duel.outcome.system, duel.state, Action(f"cast-{power}", "Aria"), from_stored({}))
    picks = {pick.id: pick for pick in played.waiting[0].picks}
    assert (picks[defence].cost, picks[defence].barred) == ("⚠ will fail", "")
    assert "fail" not in picks["force-barrier"].cost
    duel.cast("Aria", power, a=[1], defend=defence)
    assert (duel.totals, duel.hp) == ({"Aria": [1]}, (100, 99))


def test_a_senseless_avoidance_still_attacks_back():
    assert Duel().cast("Aria", "telekinesis", a=[4, 1], b=[12], defend="avoid-strike").hp == (94, 96)


@pytest.mark.parametrize(
    ("a", "b", "hp"),
    [([8, 17], [8, 5], (100, 83)), ([8, 5], [8, 17], (83, 100)), ([8, 3, 2], [8, 3, 1], (100, 98))],
)
def test_the_higher_roll_of_a_lock_is_dealt_to_the_other(a, b, hp):
    assert Duel().do("Aria", "attack", a=a, b=b).hp == hp


def test_a_lock_is_a_full_d20_with_no_bonus_or_effect():
    blast = {"label": "Blast", "dice": "d6", "bonus-damage": 5, "moves": "away"}
    duel = Duel(powers={"blast": blast}, apart=True).do("Aria", "entry-cast", power="blast", a=[6, 19], b=[3, 2])
    assert (duel.hp, duel.in_range) == ((100, 81), True)


def test_a_block_with_a_power_locks_too():
    assert Duel().cast("Aria", "force-push", a=[8, 2], b=[8, 9], defend="force-barrier").hp == (91, 100)


def test_three_equal_pairs_hurt_nobody_end_both_powers_and_cost_no_turn():
    duel = Duel().cast("Aria", "force-choke", a=[5], b=[1]).cast("Bren", "force-lightning", a=[1], b=[5])
    duel.do("Aria", "hold", a=[8, 3, 20], b=[8, 3, 20])
    assert (duel.hp, duel.state.turns.current) == ((95, 95), "Bren")
    assert [(each.held, each.cooldown) for each in duel.state.fighters] == [(None, 3), (None, 3)]


def test_a_broken_lock_cancels_the_cast_of_a_combine():
    assert Duel().do("Aria", "combine", power="telekinesis", a=[8, 3, 3], b=[4, 3, 3]).hp == (100, 100)


def test_the_dms_effects_count_on_attacks_but_not_in_a_lock():
    duel = Duel().do(None, "dm-effect", "Aria", amount=2).do("Aria", "attack", a=[6, 10], b=[8, 11])
    assert duel.hp == (89, 100)


def test_the_dm_sets_the_range_without_a_turn_and_allows_a_blow_from_afar():
    duel = Duel("Aria", "Bren", "Cade").do(None, "set-range", range="out")
    assert (len(duel.state.apart), duel.state.turns.current) == (3, "Aria")
    assert duel.do("Aria", "attack", "Bren", a=[5], b=[1], forced=True).hp == (100, 95, 100)
    assert duel.do(None, "set-range", ["Aria"], range="in").state.apart == (("Bren", "Cade"),)
    assert duel.do(None, "dm-remove", "Cade").state.apart == ()


@pytest.mark.parametrize("seed", range(3))
def test_plain_play_closes_the_range_and_ends(seed):
    duel = Duel("Aria", "Bren", "Cade", apart=True)
    system, state, answer = duel.outcome.system, duel.state, random_answerer(random.Random(seed))
    assert system.plain_action(state) == Action("move", "Aria", ("Bren",))
    for _ in range(500):
        if not system.result(state):
            state = run_step(system, state, system.plain_action(state), answer).state
    assert system.result(state)
