"""What the dice can answer to one request."""

from itertools import product

import pytest
from pytest import approx

from engine.core.dice import Dice
from engine.core.modifiers import Modifier
from engine.core.odds import replies
from engine.core.odds.branches import Moment, exact_branches, sampled_branches
from engine.core.odds.replies import possible_replies, steady_dice, thrower
from engine.core.odds.work import TooMany, finish
from engine.core.options import Action
from engine.core.requests import Check, Contest, Opposition, Roll, Verdict
from support.odds import COIN, assert_needs, game


def higher(attack, defence):
    return Verdict(attack.total > defence.total, "", attack.total > defence.total)


def by_margin(attack, defence):
    return higher(attack, defence)


by_margin.by_margin = True


@pytest.mark.parametrize("judge", [higher, by_margin])
def test_what_counts_against_one_target_alone_counts_in_the_odds(judge):
    against = Opposition("B", Check("B", "defence", Dice(1, 4)), judge, (Modifier("flank", 2),))
    contest = Contest(Check("A", "attack", Dice(1, 4)), (against,))
    assert {won: chance for ((won,), _), chance in possible_replies(contest)} == approx({True: 13 / 16, False: 3 / 16})
    assert thrower(contest)(lambda sides: 2) == ((True,), (("A", "B", True),))


@pytest.mark.parametrize(
    ("keys", "total"),
    [({"dice": Dice(1, 9, low=0)}, 2), ({"dice": Dice(1, 9, low=0), "modifiers": (Modifier("", 1, 1),)}, 5),
     ({"modifiers": (Modifier("", edge=-1),)}, 3), ({"dice": Dice(2, 6)}, 8), ({"given": 7}, 7),
     ({"dice": Dice(1, 3, worth=(0, 0, 9))}, 9)],
)  # fmt: skip
def test_a_simulation_throws_each_kind_of_dice(keys, total):
    faces = iter([3, 5])
    assert thrower(Roll(Check("A", "roll", **keys)))(lambda sides: next(faces))[0].total == total


def test_steady_dice_are_fair_and_sampled_branches_add_up():
    roller = steady_dice()
    faces = [roller(4) for _ in range(2000)]
    assert [faces.count(face) for face in range(1, 5)] == approx([500] * 4, abs=70)
    moment = Moment(*game((2, 2), actions={"act": COIN}), Action("act", "A"))
    found = finish(sampled_branches(moment, 4, lambda sides: 2))
    assert [(each.chance, each.scene["B"].hp, each.blows) for each in found] == [(0.25, 1, (("A", "B", True),))] * 4
    assert len(finish(exact_branches(moment, 2))) == 2
    with pytest.raises(TooMany):
        finish(exact_branches(moment, 1))


def d4_against(judge, *defences):
    oppositions = (Opposition(name, each, judge) for name, each in zip("BCD", defences, strict=False))
    return Contest(Check("A", "attack", Dice(1, 4)), tuple(oppositions))


def outcomes(contest, **keys):
    """Past the cache, which would hide a change of limit."""
    return {outcome: chance for (outcome, _), chance in possible_replies.__wrapped__(contest, **keys)}


D4 = Check("B", "defence", Dice(1, 4))


@pytest.mark.parametrize("judge", [higher, by_margin])
def test_one_roll_against_two_hits_both_more_often_than_two_rolls_would(judge):
    throws = [(a > b, a > c) for a, b, c in product(range(1, 5), repeat=3)]
    assert outcomes(d4_against(judge, D4, D4)) == approx({each: throws.count(each) / 64 for each in throws})


def test_target_by_target_two_equal_targets_need_only_two_replies():
    assert outcomes(d4_against(higher, D4, D4), per_target=True) == approx({(True, True): 3 / 8, (False, False): 5 / 8})


def test_a_judge_of_margins_is_asked_once_for_each_margin():
    asked = []

    def judge(attack, defence):
        asked.append(attack.total - defence.total)
        return higher(attack, defence)

    judge.by_margin = True
    outcomes(d4_against(judge, D4))
    assert sorted(asked) == [-3, -2, -1, 0, 1, 2, 3]


def defence_roll(attack, defence):
    return Verdict(defence.total, "", False)


def attack_roll(attack, defence):
    return Verdict(attack.total, "", True)


def test_too_many_joint_replies_are_refused_but_never_those_of_one_target(monkeypatch):
    pair = Contest(Check("A", "attack", given=1), d4_against(defence_roll, D4, D4).oppositions)
    assert_needs(monkeypatch, replies, "_MOST_JOINT_REPLIES", 4 * 4, lambda: outcomes(pair))
    monkeypatch.setattr(replies, "_MOST_JOINT_REPLIES", 2)
    with pytest.raises(TooMany):
        outcomes(d4_against(attack_roll, 1, 1))
    assert outcomes(d4_against(defence_roll, D4)) == approx({(face,): 1 / 4 for face in range(1, 5)})
