"""The DM's overrides, on plain Knights."""

import pytest

from engine.core.errors import Illegal
from engine.core.setup import numbered_names
from support.scripts import fighter, last, log, play, step

FOUR = [fighter(name, rank="knight", side=side) for name, side in zip("ABCD", "xyxy", strict=True)]


def dm(do, target=None, **keys):
    return step(None, f"dm-{do}", target, **keys)


def passes(names):
    return [step(name, "pass") for name in names]


def due_after(*steps):
    return play("anaxes", FOUR, *steps).state.turns.current


def test_acting_out_of_order_skips_nobody_and_repeats_nobody():
    assert due_after(dm("act-now", "C"), *passes("CABD"), *passes("ABC")) == "D"


def test_a_new_order_keeps_who_has_acted():
    assert due_after(*passes("A"), dm("order", ["D", "A"]), *passes("DBC"), *passes("DAB")) == "C"


def test_rounds_by_sides():
    assert due_after(dm("by-sides"), *passes("ACB")) == "D"


def test_a_newcomer_acts_once_this_round():
    joins = dm("add", entrants=[{"name": "E", "side": "y"}])
    assert due_after(*passes("AB"), joins, *passes("CDE")) == "A"


@pytest.mark.parametrize(("leaver", "rest"), [("A", "BCD"), ("B", "CDA"), ("C", "BDA")])
def test_removing_a_fighter_skips_nobody_else(leaver, rest):
    outcome = play("anaxes", FOUR, *passes("A"), dm("remove", leaver), *passes(rest))
    assert leaver not in outcome.state.names


def test_someone_away_is_skipped_is_no_target_and_comes_back_as_they_were():
    blessed = dm("effect", "B", amount=2, rounds=1)
    before = play("anaxes", FOUR, blessed).state["B"]
    assert play("anaxes", FOUR, blessed, dm("away", "B"), *passes("ACDA"), dm("away", "B")).state["B"] == before
    with pytest.raises(Illegal, match="cannot be aimed at B"):
        play("anaxes", FOUR, dm("away", "B"), step("A", "attack", "B"))


def test_an_interrupted_turn_does_not_begin_twice():
    lasting = dm("effect", "A", amount=1, rounds=2)
    outcome = play("anaxes", FOUR, lasting, *passes("ABCD"), dm("act-now", "B"), *passes("B"))
    assert [effect.turns for effect in outcome.state["A"].effects] == [1]


def test_gauges_stay_in_bounds_unless_the_dm_sets_them_outright():
    assert last(play("anaxes", FOUR, dm("gain", "A", amount=9)))["hp"]["A"] == 5
    assert last(play("anaxes", FOUR, dm("lose", "A", amount=99, pool="fp")))["fp"]["A"] == 0
    assert play("anaxes", FOUR, dm("set", "A", value=9)).state["A"].max_hp == 9


def test_an_effect_counts_for_its_rolls_and_can_be_cleared():
    swing = step("A", "attack", "B", dice={"A": [3, 10], "B": [11]})
    outcome = play("anaxes", FOUR, dm("effect", "A", amount=2, edge="advantage", rolls=1), swing)
    assert (last(outcome)["totals"]["A"], outcome.state["A"].effects) == ([12], ())
    assert play("anaxes", FOUR, dm("effect", "A", amount=2), dm("clear-effect", "A")).state["A"].effects == ()


def test_a_hit_as_told_hurts_debuffs_and_ends_the_turn():
    answer = step("B", "attack", "A", dice={"A": [9], "B": [10]})
    outcome = play("anaxes", FOUR, dm("told", "B", damage=3, debuff=2), answer)
    assert (last(outcome)["hp"]["B"], last(outcome)["totals"]["B"]) == (2, [8])


def test_the_dm_can_allow_what_is_barred():
    poor = [
        fighter("A", rank="knight", forms={"makashi": "master"}, stance="makashi", fp=1),
        fighter("B", rank="knight"),
    ]
    outcome = play("anaxes", poor, step("A", "contentious-opportunity", "B", forced=True, dice={"A": [9, 9], "B": [1]}))
    assert (last(outcome)["hp"]["B"], last(outcome)["fp"]["A"]) == (1, 0)
    assert "The DM allows it" in log(outcome)


def test_the_dm_can_end_a_fight():
    assert play("anaxes", FOUR, dm("end", winner="y")).report()["winner"] == "y"
    assert play("anaxes", FOUR, dm("end")).report() | {"steps": []} == {"steps": [], "over": True, "winner": None}


def test_initiative_ties_go_to_the_higher_rank_and_are_then_rolled_again():
    cast = [fighter("A", rank="knight"), fighter("B", rank="knight"), fighter("C", rank="master")]
    rolled = step(None, "initiative", dice={"A": [9, 2], "B": [9, 7], "C": [9]})
    assert play("anaxes", cast, rolled, order=[]).state.turns.order == ("C", "B", "A")


def test_numbered_copies_keep_their_numbers():
    assert numbered_names("Guard", 1, []) == ["Guard"]
    assert numbered_names("Guard", 2, []) == ["Guard 1", "Guard 2"]
    assert numbered_names("Guard", 2, ["Guard 3", "Guard Captain"]) == ["Guard 4", "Guard 5"]
    assert numbered_names("Guard", 1, ["Guard"]) == ["Guard 2"]
