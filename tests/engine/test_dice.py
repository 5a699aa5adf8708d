import pytest

from engine.core.dice import Dice, chances, hands, parse_dice
from engine.core.errors import Invalid, TooMany


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [
        ("d20", Dice(1, 20), 0),
        ("2d20kh1+3", Dice(2, 20, 1), 3),
        ("2D20 kl1 − 1", Dice(2, 20, -1), -1),
        *((code, Dice(4, 6), 2) for code in ("4d+2", "4D + 2", "4D6+2")),
    ],
)
def test_dice_are_read_as_people_type_them(text, dice, bonus):
    assert parse_dice(text) == (dice, bonus)


@pytest.mark.parametrize(
    "text", ["", "d", "four", "4D+", "0d6", "101d6", "d1001", "2d20kh3", "1 2d6", "9" * 5000 + "d6"]
)
def test_nonsense_is_refused(text):
    with pytest.raises(Invalid):
        parse_dice(text)


def test_chances():
    assert dict(chances(Dice(2, 6)))[7] == pytest.approx(6 / 36)
    assert dict(chances(Dice(1, 20), 1))[20] == pytest.approx(39 / 400)
    assert dict(chances(Dice(1, 20), -1))[20] == pytest.approx(1 / 400)
    assert dict(chances(Dice(2, 20, 1))) == pytest.approx(dict(chances(Dice(1, 20), 1)))


@pytest.mark.parametrize("dice", [Dice(100, 1000), Dice(30, 300), Dice(10, 20, keep=3)])
def test_chances_that_would_take_too_long_are_refused(dice):
    with pytest.raises(TooMany):
        chances(dice)


def test_many_dice_can_be_summed_but_not_told_apart():
    assert dict(chances(Dice(10, 20)))[200] == pytest.approx(20**-10)
    with pytest.raises(TooMany):
        next(hands(Dice(10, 20)))
