"""A duel cut down until it can be solved: which moves it keeps, and how it reads a position."""

import pytest
from pytest import approx

from engine.core.odds.analyst import Analyst
from engine.core.odds.guess import Guess
from engine.core.odds.sketch import Sketch, _repertoire
from support.guilds import HURT, does, effect, row
from support.odds import COIN, duel


@pytest.mark.parametrize("heals", [False, True])
def test_a_sketch_of_a_game_with_nothing_to_cut_is_exact(heals):
    actions = {"act": COIN, "sure": does(effect("damage", 2), cost={"mana": 1}), "weak": does(HURT, cost={"mana": 2})}
    actions |= {"mend": does(effect("heal", 4), aim="self", cost={"mana": 1})} if heals else {}
    play = duel((5, 5), (2, 2), actions=actions)
    sketch, analyst = Sketch(play.system, play.state), Analyst(play.system)
    before = play.state
    for name in "AAABBBA":
        play.dm("lose", name)
        assert sketch.score(play.state) == approx(analyst.score(play.state), abs=1e-9)
    guessed = Guess(play.system, before, sketch)
    assert guessed.score(before, before) == approx(sketch.score(before), abs=1e-3)
    for name, sign in (("A", 1), ("B", -1)):
        play.state = before
        assert (
            sign * (guessed.score(play.dm("effect", name, amount=2).state, before) - guessed.score(before, before))
            > 1e-3
        )


def blow(amount, mana=0, **keys):
    return does(effect("damage", amount), cost={"mana": mana}, **keys)


def mend(amount, mana=0):
    return does(effect("heal", amount), aim="self", cost={"mana": mana})


@pytest.mark.parametrize("name", "AB")
@pytest.mark.parametrize(
    ("actions", "kept"),
    [
        ({"great": blow(5, 2), "weak": blow(1), "good": blow(2), "fair": blow(3, 1)}, ["good", "fair", "great"]),
        ({"cheap": blow(3), "dear": blow(3, 1), "poor": blow(2, 2)}, ["cheap"]),
        ({"act": blow(1), "small": mend(1), "same": mend(1, 1), "large": mend(2, 2)}, ["act", "small", "large"]),
        ({"act": blow(1), "most": mend(7), "all": mend(8, 1), "more": mend(9, 2)}, ["act", "most", "all"]),
        ({"act": blow(1), "jab": blow(2, 1, timing="free")}, ["act"]),
        ({"act": blow(1), "leech": does(effect("damage", 2), effect("gain", 1, what="mana", who="self"))}, ["act"]),
    ],
)
def test_a_sketch_keeps_for_each_cost_the_best_blow_and_cure_if_nothing_cheaper_does_as_well(actions, kept, name):
    mana = 1 if "leech" in actions else 2
    play = duel((9, 9), (mana, mana), actions=actions)
    assert [action.do for action in _repertoire(play.system, play.state, name)] == kept


def test_a_sketch_begun_among_the_wounded_knows_them_healed():
    play = duel((2, 2), actions={"act": COIN})
    whole = play.state
    sketch = Sketch(play.system, play.dm("lose", "AB").state)
    # With p(a, b) for whoever is due: p(1, 1) = 2/3, p(2, 1) = 8/9, p(1, 2) = 4/9 and p(2, 2) = 16/27.
    assert (sketch.score(play.state), sketch.score(whole)) == approx((2 / 3, 16 / 27))


def test_hp_beyond_a_sketch_counts_as_the_most_that_it_has():
    small, large = (duel((hp, 1), actions={"act": COIN}) for hp in (2, 5))
    assert Sketch(small.system, small.state).score(large.state) == approx(8 / 9)


def test_a_pool_that_is_emptied_stays_empty_in_a_sketch():
    drain = {"roll": "d2", "outcomes": [row("roll = 2", HURT, effect("set", 0, what="mana")), row()]}
    play = duel((2, 2), (0, 2), actions={"act": drain, "sure": blow(1, 1)})
    assert Sketch(play.system, play.state).score(play.state) == approx(Analyst(play.system).score(play.state))


def test_what_the_end_of_a_turn_does_anyway_is_not_a_moves_gain():
    thorns = {"on": "turn-end", "do": [effect("damage", 1, who="enemies")]}
    play = duel((9, 9), (2, 2), actions={"sure": blow(1, 1)}, triggers={"thorns": thorns})
    assert [action.do for action in _repertoire(play.system, play.state, "A")] == ["sure"]
