import pytest

from engine.core.answers import Thrown
from engine.core.dice import Dice, parse_roll
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.formula_parser import as_written, parse_formula
from engine.core.modifiers import Modifier
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from resources.loader import load_system

KNOWN = {("", "Weapon skill"): 4, ("target", "Armour"): 2, ("", "Bow and arrow"): 7, ("", "dex"): 3}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 × 4 − 1", 13),
        ("-7 / 2", -4),
        ("up(7 / 2) + down(7 / 2) + 7 mod 4", 10),
        ("5 / 0", 0),
        ("2 * Weapon skill - target’s Armour - target.Armour", 4),
        ("[Bow and arrow] + dex", 10),
        ("1 + if Weapon skill >= 4 and not dex = 2 then 10 else 20", 11),
        ("bands(12, 1: 1, 10: 3, 15: 4)", 3),
        ("dex is between 1 and 3", 1),
        ("max(0, min(3, 9), abs(-2))", 3),
    ],
)
def test_formulas(text, value):
    assert parse_formula(text).value(lambda name: KNOWN[name.owner, name.words]) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d20 +", "missing after “d20 +”"),
        ("(1 + 2", "closing bracket"),
        ("1 + 2)", "never opened"),
        ("1.5 * dex", "whole number"),
        ("__import__('os')", "a sign such as"),
        ("(" * 50 + "1" + ")" * 50, "nested at most"),
        ("1+" * 300 + "1", "at most 400 characters"),
        ("99999999", "at most 1,000,000"),
    ],
)
def test_a_bad_formula_names_its_cause(text, cause):
    with pytest.raises(Invalid) as refusal:
        parse_formula(text)
    assert cause in str(refusal.value)


def test_a_name_that_could_be_misread_is_bracketed():
    assert [as_written(name) for name in ("Weapon skill", "Hit or miss", "d6", "Off-hand")] == [
        "Weapon skill", "[Hit or miss]", "[d6]", "[Off-hand]",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1d4", [3, 5, 2], 10),
        ("2d6 - d4 + 1", [3, 5, 2], 7),
        ("1d20+1 adv", [4, 15], 16),
        ("d20 with disadvantage", [4, 15], 4),
        ("d%", [100], 100),
        ("4d6dl1", [1, 4, 5, 6], 15),
        ("1W6", [4], 4),
        ("2 d 6", [4, 1], 5),
        ("d6 x 10", [4], 40),
        ("2d6r1", [1, 4, 6], 10),
        ("d(0 to 999)", [0], 0),
        ("count(3d10, face >= 6)", [5, 6, 10], 2),
    ],
)
def test_the_free_roll_takes_dice_as_people_type_them(text, faces, total):
    system, left = load_system("casual"), iter(faces)
    state = new_state(system, [Entrant("A"), Entrant("B")], {})
    action = Action("dm-roll", params={"roll": text})
    played = run_step(
        system, state, action, lambda slot: Thrown(tuple(next(left) for _ in range(slot.ask.faces_needed)))
    )
    assert played.events[-1].roll.total == total
    assert next(left, None) is None


@pytest.mark.parametrize("text", ["4d6dl4", "dex", "12", "2d6k0"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Invalid):
        parse_roll(text)


def test_the_chance_of_each_hand():
    scores = Check("A", "roll", Dice(2, 6), singly=True).scores()
    assert sum(chance for score, chance in scores if len(set(score.faces)) == 1) == pytest.approx(1 / 6)
    lucky = Check("A", "roll", Dice(2, 6), (Modifier("", edge=1),), singly=True).scores()
    assert {score.faces: chance for score, chance in lucky}[6, 6] == pytest.approx(1 - (35 / 36) ** 2)
