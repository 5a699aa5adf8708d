"""Dice, formulas, and how a thrown or announced number becomes an explained total."""

import pytest

from engine.core.answers import Thrown, resolve, ruled, throw
from engine.core.dice import Dice, chances, dice_of, parse_dice, parse_roll
from engine.core.errors import Invalid
from engine.core.events import Event, before_number
from engine.core.formula import no_names
from engine.core.formula_parser import parse_formula
from engine.core.modifiers import Modifier
from engine.core.ready import in_short
from engine.core.requests import Check, Score
from support.guilds import does, guild
from support.play import Play

PLUS, LUCK, HEX = Modifier("Skill", 3), Modifier("Luck", edge=1), Modifier("Hex", -1, -1)


@pytest.mark.parametrize(
    ("text", "dice", "shown", "lowest", "highest"),
    [
        ("d6", Dice(1, 6), "d6", 1, 6), ("100d1000", Dice(100, 1000), "100d1000", 100, 100_000),
        ("d2", Dice(1, 2), "d2", 1, 2), ("d%", Dice(1, 100), "d100", 1, 100),
        ("4d6dl1", Dice(4, 6, 3), "4d6kh3", 3, 18), ("4d6dh", Dice(4, 6, -3), "4d6kl3", 3, 18),
        ("2d6dl1", Dice(2, 6, 1), "2d6kh1", 1, 6), ("2d6k2", Dice(2, 6, 2), "2d6kh2", 2, 12),
        ("2d(0..9)", Dice(2, 9, low=0), "2d(0 to 9)", 0, 18),
        ("count(2d3, 2 * face)", Dice(2, 3, worth=(2, 4, 6)), "2d3", 4, 12), ("(1 - 5)d6", Dice(0, 6), "0d6", 0, 0),
        ("(500 + 1)d(999 + 9)", Dice(100, 1000), "100d1000", 100, 100_000),
        ("d(9 + 0 to 4 + 0)", Dice(1, 4, low=4), "d(4 to 4)", 4, 4), ("(1 + 0)d6dl3", Dice(1, 6, 1), "d6kh1", 1, 6),
        ("(1 + 1)d6kl5", Dice(2, 6, -2), "2d6kl2", 2, 12),
        ("d(-2000 to 5)", Dice(1, 5, low=-995), "d(-995 to 5)", -995, 5),
    ],
)  # fmt: skip
def test_dice_as_written(text, dice, shown, lowest, highest):
    read = dice_of(parse_roll(text), no_names)
    assert (read, str(read), read.lowest, read.highest) == (dice, shown, lowest, highest)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d1", "out of range"), ("2d6dl2", "drops 2 of 2"), ("d6 + d4", "more than fits"), ("1 - d6", "more than fits"),
        ("2 * d6", "more than fits"), ("d6 adv", "more than fits"), ("d6r1", "more than fits"),
        ("(d4)d6", "dice within dice"),
    ],
)  # fmt: skip
def test_what_does_not_fit_one_kind_of_dice(text, cause):
    with pytest.raises(Invalid, match=cause):
        parse_dice(text)


def test_dice_that_do_not_start_at_one():
    dice = Dice(2, 2, low=0, worth=(5, 0, 1))
    assert (Dice(1, 9, low=4).face(lambda sides: sides), dice.face(lambda sides: 1), dice.sum([0, 2])) == (9, 0, 6)
    assert dict(chances(dice)) == pytest.approx({0: 1 / 9, 1: 2 / 9, 2: 1 / 9, 5: 2 / 9, 6: 2 / 9, 10: 1 / 9})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 and 3", 1), ("2 and 0", 0), ("0 or 3", 1), ("3 or 0", 1), ("0 or 0", 0), ("2 > 3", 0), ("if 0 then 5", 0),
        ("bands(10, 1: 1, 10: 3)", 3), ("bands(0, 1: 7)", 0), ("+3 - -2", 5), ("up(7 / 2)", 4), ("floor(7 / 2)", 3),
        ("1000000 * 1000", 10**9), ("-1000000 * 1000", -(10**9)), ("(" * 11 + "1" + ")" * 11, 1),
        ("(1)+" * 99 + "1000", 1099),
    ],
)  # fmt: skip
def test_a_formulas_value(text, value):
    assert parse_formula(text).value(no_names) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is needed"), ("min(1)", r"min\(1, roll - 2\)"), ("abs(1, 2)", "look like abs"), ("bands(1)", "look like"),
        ("bands(1, 2)", "look like"), ("count(3, face)", "look like"), ("count(d6)", "look like"),
        ("count(d6, d6)", "look like"), ("up(3)", "look like"), ("up(3 + 1)", "look like"),
        ("up(3 / 1, 2)", "look like"), ("if 1 2", "“then” should come before “2”"), ("1 between 2 3", "“and”"),
        ("d(6", "closing bracket"), ("min(1, 2", "closing bracket"), ("3 adv", "need dice"),
        ("(" * 12 + "1" + ")" * 12, "nested"),
    ],
)  # fmt: skip
def test_a_formula_that_cannot_be_read(text, cause):
    with pytest.raises(Invalid, match=cause):
        parse_formula(text)


@pytest.mark.parametrize(
    ("text", "faces", "asked", "total"),
    [
        ("10 - d6", [4], ["d6"], 6), ("d6 - (1 - 4)", [4], ["d6, +3"], 7), ("(d4)d6", [2, 3, 5], ["d4", "2d6"], 8),
        ("1 + d6 + 2 dis", [5, 2], ["2d6, keep the lower, +3"], 5), ("2d6r2", [3, 4], ["2d6"], 7),
        ("3d6kh2r2", [2, 1, 5, 6, 1], ["3d6kh2", "2d6"], 11), ("2d(3 + 0 to 3) + 1", [], [], 7),
        ("d6 + 2d(3 + 0 to 3)", [4], ["d6"], 10),
    ],
)  # fmt: skip
def test_a_formula_asks_for_each_of_its_dice(text, faces, asked, total):
    play = Play("casual").dm("roll", roll=text, DM=faces)
    assert ([roll.removeprefix("DM roll: ") for roll in play.rolls], play.events[-1].roll.total) == (asked, total)


def test_an_edge_on_several_kinds_of_dice_counts_for_the_first():
    play = Play(guild(actions={"act": does(roll="d6 + d4")})).dm("effect", "A", amount=2, edge="advantage")
    play.do("A", "act", A=[2, 5, 3])
    assert (play.rolls, play.totals) == (["A attack: 2d6, keep the higher", "A attack: d4"], [10])


@pytest.mark.parametrize(
    ("keys", "answer", "text", "instruction", "short"),
    [
        ({}, Thrown((7,)), "7", "d20", "d20"), ({"halved": True}, Thrown((7,)), "3 = 7, halved", "d20, halved", "d20"),
        ({"dice": Dice(2, 6)}, Thrown((1, 4)), "5 (1, 4)", "2d6", "2d6"),
        ({"modifiers": (PLUS, LUCK)}, Thrown((4, 12)), "15 = 12 (4, 12: advantage) + 3 Skill",
         "2d20, keep the higher, +3", "2d20 keep high, +3"),
        ({"modifiers": (LUCK, HEX)}, Thrown((4,)), "3 = 4 − 1 Hex", "d20, −1", "d20, −1"),
        ({"modifiers": (HEX,), "dice": Dice(2, 6)}, Thrown((6, 6, 1, 2)), "2 = 3 (6, 6, 1, 2: disadvantage) − 1 Hex",
         "2d6 twice, keep the lower, −1", "2d6 twice, keep low, −1"),
        ({}, Thrown((7,), bonus=1), "8 = 7 + 1 DM", "d20", "d20"),
        ({}, Thrown((7, 3), edge=-1), "3 (7, 3: disadvantage)", "d20", "d20"),
        ({"modifiers": (PLUS,)}, Thrown(total=9), "9", "d20, +3", "d20, +3"),
        ({}, Thrown(total=9, bonus=2), "11 = 9 + 2 DM", "d20", "d20"),
        ({}, ruled(wins=True), "– no number given", "d20", "d20"),
    ],
)  # fmt: skip
def test_a_roll_in_words(keys, answer, text, instruction, short):
    check = Check("A", "attack", **keys)
    assert (resolve(check, answer).sum_text(), check.instruction(), in_short(check)) == (text, instruction, short)


@pytest.mark.parametrize(
    ("halved", "total", "natural", "possible"),
    [(False, 4, 1, True), (False, 23, 20, True), (False, 3, 1, False), (False, 24, 20, False), (True, 6, 9, True)],
)
def test_an_announced_total_implies_its_die(halved, total, natural, possible):
    rolled = resolve(Check("A", "attack", modifiers=(PLUS,), halved=halved), Thrown(total=total))
    assert (rolled.total, rolled.natural, not rolled.warning) == (total, natural, possible)


def test_the_apps_dice_a_ruling_and_a_settled_roll():
    check = Check("A", "attack", modifiers=(PLUS,))
    assert throw(check, lambda sides: sides, 2, 1) == Thrown((20, 20), source="app", bonus=2, edge=1)
    assert [resolve(check, ruled(wins=wins)).total for wins in (True, None, False)] == [999, 0, -999]
    assert [check.settled(Score(total, 20)).score(20).total for total in (23, 30)] == [23, 30]
    assert check.settled(Score(23, 20)).modifiers == (PLUS,)
    assert [before_number(name) for name in ("Guard 2", "R2D")] == ["Guard 2:", "R2D"]
    event = Event("roll", "A 10", detail="why", roll=resolve(check, Thrown((7,))))
    assert (event.line(), event.facts(), Event("info", "Rain").facts()) == ("A 10 (why) [typed]", "|attack|10", "")


def test_each_outcome_is_a_fact():
    play = Play("anaxes", A={"abilities": ["telekinesis-i"]}, B={}).do("A", "telekinesis-i", A=9)
    assert [fact for event in play.events if (fact := event.facts())] == [
        "A|fp|-1", "A|attack|11", "B|defence|1", "B|A|11|1|True", "B|hp|-1", "B|telekinesis-i:shaken|False",
    ]  # fmt: skip
    assert play.lines[1] == "A pays 1 FP for Telekinesis I (9 FP left)"


def test_a_roll_at_several_names_each_and_what_counts_against_one_alone():
    sweeper = {"forms": {"shii-cho": "intermediate"}, "stance": "shii-cho"}
    play = Play("anaxes", A=sweeper, B={"forms": {"makashi": "beginner"}, "stance": "makashi"}, C={})
    assert [line for line in play.do("A", "sweep", "BC", A=9).lines if "gainst" in line] == [
        "Against B it is 9 (9 = 9 + 2 Shii-Cho Intermediate + 1 multiple opponents − 3 against Makashi)",
        "B, 9 against 2: hit",
        "C, 12 against 1: hit",
    ]
