"""When a lasting effect ends. A, B and C take turns in that order, and it is A's turn when A gains the effect."""

import pytest
from msgspec.structs import replace

from engine.core.state import Effect
from support.play import Play


def blessed(**keys):
    play = Play("anaxes", A={"hp": 99}, B={"hp": 99}, C={"hp": 99})
    first, *others = play.state.fighters
    effect = Effect(id="luck", label="Luck", amount=1, rolls="attack", **keys)
    play.state = replace(play.state, fighters=(replace(first, effects=(effect,)), *others))
    return play


@pytest.mark.parametrize(
    ("keys", "turns"),
    [
        ({"until": "A"}, 3), ({"until": "A", "turns": 2}, 6), ({"through": "B"}, 2),
        ({"until": "B", "through": "B"}, 2), ({"until": "A", "through": "B"}, 3), ({"until": "B", "through": "C"}, 3),
    ],
)  # fmt: skip
def test_it_ends_after_its_turns_and_the_log_says_only_that(keys, turns):
    play, told = blessed(**keys), []
    for _ in range(turns):
        assert play.effects("A") == ["luck"]
        told += [line for line in play.skip().lines if "Luck" in line]
    assert (play.effects("A"), told) == ([], ["A: Luck ends"])


def test_the_longer_of_a_roll_and_a_round_is_the_round():
    play = blessed(uses=1, until="A", longer=True).do("A", "attack", "B").skip()
    assert (play.effects("A"), play["A"].effects[0].uses) == (["luck"], 0)
    assert play.skip().effects("A") == []


def test_the_longer_of_a_roll_and_a_round_is_the_roll():
    play = blessed(uses=1, until="A", longer=True).skip(3)
    assert (play.effects("A"), "Luck" in play.log) == (["luck"], False)
    assert play.do("A", "attack", "B").effects("A") == []


def test_a_turn_that_is_cut_short_still_ends_what_lasted_through_it():
    assert blessed(through="B").skip().dm("away", "B").effects("A") == []


def test_someone_who_is_away_keeps_it():
    assert blessed(through="B").skip().dm("away", "A").skip().effects("A") == ["luck"]
