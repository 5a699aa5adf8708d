import pytest

from engine.core.errors import Invalid
from engine.core.requests import Score
from engine.duels.common import higher
from support.scripts import fighter, last, play, step

PAIR = [fighter("Aria"), fighter("Bren")]


def both(aria, bren):
    return step(None, "roll", dice={"Aria": aria, "Bren": bren})


@pytest.mark.parametrize(
    ("aria", "bren", "expected"),
    [
        pytest.param([11], [10], [3, 2], id="the lower roll is hurt, with no clash"),
        pytest.param([1], [20], [2, 3], id="no criticals"),
        pytest.param([7, 7, 2], [7, 7, 3], [2, 3], id="ties are rolled again"),
    ],
)
def test_an_exchange(aria, bren, expected):
    assert list(last(play("casual", PAIR, both(aria, bren)))["hp"].values()) == expected


def test_the_die_is_a_d20():
    with pytest.raises(Invalid, match="a d20 has no 21"):
        play("casual", PAIR, both([21], [1]))


def test_three_lost_rolls_lose():
    assert play("casual", PAIR, *[both([1], [2])] * 3).report()["winner"] == "Bren"


def test_the_dms_effect_counts_and_ends_with_the_exchange():
    boost = step(None, "dm-effect", "Aria", amount=5, rounds=1)
    assert last(play("casual", PAIR, boost, both([8], [10]), both([8], [10])))["hp"] == {"Aria": 2, "Bren": 2}


@pytest.mark.parametrize(("first", "lead", "won"), [(9, -1, False), (10, 0, False), (11, 1, True)])
def test_only_a_higher_roll_counts_as_won(first, lead, won):
    verdict = higher(Score(first, first), Score(10, 10))
    assert (verdict.outcome, verdict.won) == (lead, won)
