import pytest

from engine.core.errors import Illegal, Invalid
from exchange.scenario import run_scenario
from resources.loader import load_system
from support.play import Play
from support.scripts import fighter, play, step

PAIR = [fighter("Aria"), fighter("Bren")]


def attack(aria, bren, actor="Aria"):
    return step(actor, "attack", dice={"Aria": aria, "Bren": bren})


def after(*steps, **options):
    """Aria's HP, Bren's, and who attacks next."""
    state = play("ultimate", PAIR, *steps, options=options).state
    return state["Aria"].hp, state["Bren"].hp, state.turns.current


@pytest.mark.parametrize(
    ("aria", "bren", "expected"),
    [
        pytest.param([12], [10], (5, 4, "Bren"), id="hit"),
        pytest.param([20], [18], (5, 3, "Bren"), id="critical"),
        pytest.param([10], [12], (5, 5, "Bren"), id="held"),
        pytest.param([18, 5], [20, 6], (4, 5, "Bren"), id="retaliation, which has no clash"),
        pytest.param([18, 5], [20, 20], (4, 5, "Bren"), id="retaliation has no critical"),
        pytest.param([18, 7], [20, 7], (5, 5, "Bren"), id="retaliation tied"),
        pytest.param([18, 20], [20, 7], (5, 5, "Bren"), id="retaliation lost"),
        pytest.param([10, 9, 9, 1], [11, 2, 2, 5], (5, 4, "Aria"), id="the attacker wins a clash and goes again"),
        pytest.param([10, 1, 1, 1], [10, 2, 2, 2], (4, 5, "Bren"), id="the defender wins a clash"),
        pytest.param([10, 9, 4, 4], [9, 2, 4, 4], (5, 5, "Bren"), id="tied pairs count for no one"),
        pytest.param([20, 9, 1, 4], [19, 2, 5, 4], (5, 5, "Bren"), id="20 against 19 clashes"),
        pytest.param([19, 9, 1, 4], [20, 2, 5, 4], (5, 5, "Bren"), id="19 against 20 clashes"),
    ],
)
def test_an_exchange(aria, bren, expected):
    assert after(attack(aria, bren)) == expected


def test_a_clash_always_takes_three_rolls():
    with pytest.raises(Invalid, match="too few dice"):
        after(attack([10, 9, 9], [10, 2, 2]))


@pytest.mark.parametrize(("aria", "bren", "left"), [(11, 10, 4), (20, 19, 3), (10, 10, 5), (20, 20, 5)])
def test_with_clash_off(aria, bren, left):
    assert after(attack([aria], [bren]), clash=False) == (5, left, "Bren")


def test_with_retaliation_off():
    assert after(attack([3], [20]), retaliation=False) == (5, 5, "Bren")


def test_turns_alternate():
    assert after(step("Aria", "pass"), attack([2], [9], "Bren")) == (4, 5, "Aria")
    with pytest.raises(Illegal, match="Bren's turn"):
        after(attack([9], [2]), attack([9], [2]))


def test_initiative_is_rolled_again_on_a_tie():
    initiative = step(None, "initiative", dice={"Aria": [7, 3], "Bren": [7, 20]})
    assert run_scenario({"system": "ultimate", "fighter": PAIR, "step": [initiative]}).state.turns.current == "Bren"


def test_five_damage_wins():
    critical, wait = attack([20], [1]), step("Bren", "pass")
    assert play("ultimate", PAIR, critical, wait, critical, wait, critical).report()["winner"] == "Aria"


def test_healing_is_the_dms_to_give():
    assert after(attack([20], [1]), step(None, "dm-gain", "Bren"))[1] == 4


def test_a_duel_takes_two():
    with pytest.raises(Invalid, match="at most 2"):
        play("ultimate", [*PAIR, fighter("Cade")])


@pytest.mark.parametrize(("rolls", "wins"), [(3, 1), (4, 2), (5, 2), (3, 4)])
def test_a_clash_that_both_or_neither_could_win_is_refused(rolls, wins):
    with pytest.raises(Invalid, match="clash-wins"):
        load_system("ultimate", {"ultimate": {"clash-rolls": rolls, "clash-wins": wins}})


@pytest.mark.parametrize(
    ("a", "b", "verdicts"),
    [
        (12, 10, [("hit", True)]),
        (20, 10, [("a critical hit", True)]),
        (10, 12, [("held", False)]),
        ([10, 3], [20, 3], [("held with a 20, Retaliation", False), ("a tie", False)]),
        ([10, 2, 2, 2], 10, [("within 1, a Clash", False)]),
    ],
)
def test_the_verdicts_of_an_exchange(a, b, verdicts):
    events = Play("ultimate").do("A", "attack", A=a, B=b).events
    assert [(event.verdict.words, event.verdict.won) for event in events if event.verdict] == verdicts


@pytest.mark.parametrize(
    ("a", "b", "line"),
    [
        ([10, 9], 20, "The Retaliation comes to nothing"),
        (10, [10, 2, 2, 1], "B wins the Clash with 2 of 3 rolls, and attacks next"),
        (10, 10, "The Clash breaks with no winner"),
    ],
)
def test_the_log_says_how_a_retaliation_or_a_clash_ends(a, b, line):
    assert line in Play("ultimate").do("A", "attack", A=a, B=b).lines


def test_the_log_explains_a_tie_with_clash_off():
    assert (
        "1 against 1: held: with Clash off, a tie does nothing" in Play("ultimate", clash=False).do("A", "attack").lines
    )


@pytest.mark.parametrize(
    ("settings", "phase"), [({}, ""), ({"clash": False}, "Clash off"), ({"retaliation": False}, "Retaliation off")]
)
def test_the_phase_names_what_is_switched_off(settings, phase):
    duel = Play("ultimate", **settings)
    assert duel.system.phase(duel.state) == phase
