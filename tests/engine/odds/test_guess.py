"""The guess at which a search stops. Its weights are taste, so they are read from it; how they add up is tested."""

from math import erf, exp, sqrt
from types import SimpleNamespace

import pytest
from pytest import approx

from engine.core.odds import guess as weights
from engine.core.odds.guess import Guess
from support.guilds import does, effect, guild, pool, row
from support.odds import duel
from support.play import Play


def test_without_a_sketch_a_duel_is_guessed_as_a_race():
    # A deals d3 (mean 2, variance 2/3) and B d3 + 1. A lasts 12 / 3 rounds and B 10 / 2; A goes first.
    play = Play(
        guild(actions={"act": does(effect("damage", "d3 + Bulk"))}, sheet={"bulk": {}}), A={"hp": 12}, B={"bulk": 1}
    )
    guess, spread = Guess(play.system, play.state, None), 0.3 + 12 * (2 / 3) / 3**3 + 10 * (2 / 3) / 2**3
    assert guess.lead(play.state) == approx(-1)
    for lead in (-0.5, -1.5):
        assert guess.score(play.state, play.state) == approx(0.5 + 0.999 * erf(lead / sqrt(2 * spread)) / 2)
        play.skip()


def test_a_guess_counts_points_for_their_owner():
    plays = [duel((6, 6), mana) for mana in ((0, 2), (0, 0), (2, 0))]
    fewer, even, more = (Guess(each.system, each.state, None).score(each.state, each.state) for each in plays)
    assert fewer + 0.05 < even < more - 0.05


def test_points_level_a_poor_match_and_add_pace_and_spread():
    system = guild(
        actions={"act": does(effect("damage", "1 + Bulk"))}, sheet={"bulk": {}, "mana": pool(4, carries=True)}
    )
    state = Play(system, A={"hp": 10}, B={"bulk": 2, "hp": 8}).dm("set", "B", pool="mana", value=0).state
    # A deals 1 and B 3, so the usual pace is 2. Only A has points.
    added, life = 4 * weights._PACE_OF_A_POINT, 10 + 4 * weights._POINT_KEPT
    pace = 1 + (2 - 1) * weights._LEVELLING + added
    lead, spread = life / 3 - 8 / pace + 0.5, weights._LEAST_SPREAD + 8 * added / pace**3
    expected = 0.5 + weights._SUREST * erf(lead / sqrt(2 * spread)) / 2
    assert Guess(system, state, None).score(state, state) == approx(expected)


def guarded(hp=(12, 12), gaps=(0, 0)):
    """B is due. A blow deals 6, and as much more as its target has Gap."""
    system = guild(actions={"act": does(effect("damage", "6 + target's Gap"))}, sheet={"gap": pool(50)})
    play = Play(system, A={"hp": hp[0]}, B={"hp": hp[1]}).skip()
    for name, value in zip("AB", gaps, strict=True):
        play.dm("set", name, pool="gap", value=value)
    return play


@pytest.mark.parametrize(("gaps", "hp"), [((2, 0), (10, 12)), ((0, 2), (12, 12)), ((50, 0), (3, 12))])
def test_an_open_posture_counts_as_hp_lost_to_whoever_is_due_down_to_a_quarter(gaps, hp):
    play, same = guarded(), guarded(hp).state
    guess = Guess(play.system, play.state, None)
    assert guess.score(play.state, guarded(gaps=gaps).state) == approx(guess.score(same, play.state))


@pytest.mark.parametrize("gap", [0, 3])
def test_what_a_sketch_leaves_out_tilts_its_odds_by_the_share_of_the_longer_life(gap):
    play = guarded((12, 20))
    guess = Guess(play.system, play.state, SimpleNamespace(score=lambda state: 0.5))
    score = guess.score(play.state, guarded((12, 20), (gap, 0)).state)
    assert score / (1 - score) == approx(exp(-gap / 20 * weights._ODDS_OF_A_WHOLE_LIFE))


def lead_in(**parts):
    play = Play(guild(**parts), A={}, B={"bulk": 1})
    return Guess(play.system, play.state, None).lead(play.state)


def test_a_round_is_followed_along_its_likeliest_branch():
    act = {
        "roll": "d4",
        "outcomes": [row("roll = 1", effect("set", 0, what="edge")), row("", effect("damage", "Edge"))],
    }
    assert lead_in(actions={"act": act}, sheet={"bulk": {}, "edge": pool("4 + 4 * Bulk")}) == approx(3 / 4 * (4 - 8))


def test_a_round_has_every_action_of_each_turn():
    assert lead_in(actions={"act": does(effect("damage", "1 + Bulk"))}, sheet={"bulk": {}}, turns={"actions": 3}) == -3
