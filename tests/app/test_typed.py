import pytest

from app.fights.typed import read_dice
from engine.core.dice import parse_roll


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("2d6+1d4", "2d6+1d4", ""),
        ("2d6 + 1d4 fire damage", "2d6 + 1d4", "fire damage"),
        ("1d20+1 adv", "1d20+1 adv", ""),
        ("d%", "d%", ""),
        ("4d6dl1", "4d6dl1", ""),
        ("1d20 parry", "1d20", "parry"),
        ("/roll 1d20", "1d20", ""),
        ("!r 1d20 # 2nd try", "1d20", "2nd try"),
        ("/ROLL 100", "d100", ""),
        ("1w6", "1w6", ""),
        ("4D + 2", "4D + 2", ""),
    ],
)
def test_dice_as_people_type_them(text, dice, label):
    assert read_dice(text) == (dice, label)
    assert parse_roll(dice).has_dice


@pytest.mark.parametrize("text", ["17 12", "17dis 4", "dam @aria 2", "dax 4", "wes 3", "/rollback", ""])
def test_what_is_not_dice_for_the_app(text):
    assert read_dice(text) is None
