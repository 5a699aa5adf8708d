from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.brackets import NOBODY, PairingResult, Scoring, knockout, round_robin, seed_order, standings


def results(text):
    """`A>B C=D`: A beat B, and C drew with D."""
    return {
        frozenset((a, b)): PairingResult("win", a) if sign == ">" else PairingResult("draw")
        for a, sign, b in text.split()
    }


def table(names, text, withdrawn="", scoring=None):
    rounds = round_robin(names, results(text), set(withdrawn))
    return standings(names, rounds, scoring or Scoring(), set(withdrawn))


def places(rows):
    return [(each.place, each.name, each.points, each.tie_break) for each in rows]


def test_the_seeds_of_sixteen():
    assert [seed + 1 for seed in seed_order(13)] == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]


def test_the_top_three_of_thirteen_have_byes():
    first, second, *_ = knockout("ABCDEFGHIJKLM", {})
    assert [each.outcome.winner for each in first if each.outcome] == ["A", "B", "C"]
    assert [each.sides for each in second] == [("A", None), (None, None), ("B", None), ("C", None)]


@given(st.integers(2, 128), st.randoms(use_true_random=False))
def test_everyone_but_the_champion_loses_once(count, rng):
    names, played, losers = [f"n{number}" for number in range(count)], {}, []
    while due := [p for pairings in knockout(names, played) for p in pairings if p.pair and not p.outcome]:
        for pairing in due:
            winner, loser = rng.sample(pairing.names, 2)
            played[pairing.pair] = PairingResult("win", winner)
            losers.append(loser)
    rounds = knockout(names, played)
    assert sorted([*losers, rounds[-1][0].outcome.winner]) == sorted(names)
    assert all(pairing.pair for pairings in rounds[1:] for pairing in pairings)


def test_nobody_advances_from_a_draw_until_one_withdraws():
    assert knockout("ABCD", results("A=D B>C"))[1][0].sides == (None, "B")
    assert knockout("ABCD", results("A=D B>C"), {"A"})[1][0].sides == ("D", "B")


def test_a_withdrawal_keeps_earlier_results_and_forfeits_the_next_duel():
    first, (final,) = knockout("ABCD", results("A>D C>B"), {"A"})
    assert (first[0].outcome, final.outcome) == (PairingResult("win", "A"), PairingResult("forfeit", "C"))


def test_when_both_withdraw_the_next_opponent_has_a_bye():
    assert knockout("ABCD", results("C>B"), {"A", "D"})[1][0].outcome == PairingResult("bye", "C")


def test_a_later_result_counts_only_while_its_pair_meets():
    assert knockout("ABCD", results("A>D B>C A>B"))[1][0].outcome == PairingResult("win", "A")
    assert knockout("ABCD", results("D>A B>C A>B"))[1][0].outcome is None


@pytest.mark.parametrize("count", [2, 3, 4, 7, 13, 32])
def test_a_round_robin_has_every_pair_once_and_everyone_once_a_round(count):
    names = [f"n{number}" for number in range(count)]
    rounds = round_robin(names, {})
    met = [pairing.pair for pairings in rounds for pairing in pairings if pairing.pair]
    assert len(met) == len(set(met))
    assert set(met) == set(map(frozenset, combinations(names, 2)))
    assert all(sorted(name for pairing in pairings for name in pairing.names) == sorted(names) for pairings in rounds)
    assert rounds[-1][0].pair == {"n0", "n1"}


def test_points_come_from_the_scoring_and_sitting_out_gives_none():
    rows = table("ABC", "A=B C>A B=C", scoring=Scoring(win=5, draw=2))
    assert [(r.name, r.wins, r.draws, r.losses, r.points) for r in rows] == [
        ("C", 1, 1, 0, 7),
        ("B", 0, 2, 0, 4),
        ("A", 0, 1, 1, 2),
    ]


def test_head_to_head_comes_first():
    assert places(table("ABCD", "B>A A>C A>D B>C D>B C>D")) == [
        (1, "B", 6, "head to head"),
        (2, "A", 6, "head to head"),
        (3, "C", 3, "head to head"),
        (4, "D", 3, "head to head"),
    ]


def test_more_wins_come_second():
    rows = table("ABCD", "A=B A=C A=D B>C D>B C>D", scoring=Scoring(win=2, draw=1))
    assert places(rows) == [
        (1, "B", 3, "more wins"),
        (1, "C", 3, "more wins"),
        (1, "D", 3, "more wins"),
        (4, "A", 3, "more wins"),
    ]


def test_stronger_wins_come_third():
    # A and B drew and won once each; B's win was over C, who has 3 points, and A's over D, who has none.
    assert places(table("ABCD", "A=B A>D B>C C>D"))[:2] == [(1, "B", 4, "stronger wins"), (2, "A", 4, "stronger wins")]


def test_a_circle_of_three_shares_first_place():
    assert [each.place for each in table("ABC", "A>B B>C C>A")] == [1, 1, 1]


def test_the_withdrawn_forfeit_the_rest_and_come_last():
    assert places(table("ABCD", "A>B A>C B>C", withdrawn="A")) == [
        (1, "D", 3, "stronger wins"),
        (2, "B", 3, "stronger wins"),
        (3, "C", 0, ""),
        (4, "A", 6, ""),
    ]


def test_a_double_forfeit_is_a_loss_for_both():
    rounds = round_robin("AB", {frozenset("AB"): PairingResult("forfeit", NOBODY)})
    assert [(each.losses, each.points) for each in standings("AB", rounds, Scoring())] == [(1, 0), (1, 0)]
