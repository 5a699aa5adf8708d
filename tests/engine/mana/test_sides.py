"""The ratio, the fall and the taps."""

import pytest

from engine.core.errors import Illegal
from engine.mana import ratio
from engine.mana.sheet import ManaSheet
from resources.loader import load_system
from support.mana import POWERS, after, do, ledger, rounds, use
from support.scripts import log

# The DSP, against 300 LSP, at which each row starts; its surcharge, discount and standing.
ROWS = [
    (0, 0, 0, "Light"), (12, 1, 0, "Light"), (15, 1, 0, "Light"), (20, 2, 0, "Light"), (30, 2, 0, "Light"),
    (60, 3, 0, "Light"), (90, 4, 0, "Light"), (120, 5, 0, "Light"), (150, 6, 1, "Tainted"), (180, 7, 2, "Tainted"),
    (210, 8, 3, "Tainted"), (240, 9, 4, "Tainted"), (270, 10, 5, "Tainted"), (300, 10, 5, "About to fall"),
]  # fmt: skip
ENDS = [row[0] - 1 for row in ROWS[1:]] + [9000]
EDGES = [(dsp, *row) for row, end in zip(ROWS, ENDS, strict=True) for dsp in (row[0], end)]
RULES = load_system("mana").rules
TAP = do("tap", 4, 4, 4, 4)


@pytest.mark.parametrize(("dsp", "start", "more", "less", "standing"), EDGES)
def test_both_edges_of_each_row(dsp, start, more, less, standing):
    assert after(use(4, intent="light"), mana=40, dsp=dsp, lsp=300)["mana"] == 32 - more
    assert after(use(4, intent="dark"), mana=40, dsp=dsp, lsp=300)["mana"] == 32 + less
    sheet = ManaSheet(rank="apprentice", dsp=dsp, lsp=300)
    row = ratio.row_of(RULES, sheet)
    assert (row.share * 300 if row else 0, ratio.standing(RULES, sheet)) == (start, standing)


@pytest.mark.parametrize("keys", [{"rank": "student"}, {"alignment": "grey"}, {"alignment": "dark", "mana": 16}])
def test_students_grey_and_dark_have_no_row(keys):
    assert after(use(4, intent="light"), dsp=9, lsp=10, **keys)["mana"] == 12


def test_a_discount_leaves_at_least_1_and_lowering_comes_on_top():
    assert after(use(1, intent="dark"), dsp=9, lsp=10)["mana"] == 19
    assert after(use(1, intent="dark", lower=1), dsp=9, lsp=10)["mana"] == 17


def test_the_surcharge_is_not_doubled_and_spares_upkeep():
    assert after(use(1, force_point=True, keep=True), rounds(3), dsp=5, lsp=10)["mana"] == 10


def test_a_power_that_is_dark_by_default_gets_the_discount():
    assert after(use(2, power="force-lightning"), powers=[], dsp=5, lsp=10)["mana"] == 17


def test_a_dark_use_calls_for_a_check_but_earns_nothing():
    assert "Willpower check" in log(ledger(use(1, intent="dark")))
    assert after(use(1, intent="dark"))["dsp"] == 0


def test_a_kill_earns_a_dsp():
    assert after(use(1, kills=True), lsp=30)["dsp"] == 1


@pytest.mark.parametrize(
    ("dsp", "lsp", "text"),
    [
        (0, 100, "4 more DSP reach 1:25."),
        (0, 0, "1 more DSP reaches 1:1."),
        (1, 30, "1 more DSP reaches 1:15."),
        (5, 10, "1 more DSP reaches 3:5. 1 more LSP leaves 1:2."),
        (25, 100, "5 more DSP reach 3:10. 26 more LSP leave 1:5."),
        (3, 0, "4 more LSP leave 1:1."),
    ],
)
def test_the_distance_to_the_neighbouring_rows(dsp, lsp, text):
    assert ratio.distance_text(RULES, ManaSheet(rank="knight", dsp=dsp, lsp=lsp)) == text


def test_example_20_becomes_25_at_the_fall_and_20_again_on_return():
    outcome = ledger(do("award", dsp=1), do("return"))
    got = [(s["alignment"]["Aria"], s["mana"]["Aria"], s["max-mana"]["Aria"]) for s in outcome.report()["steps"]]
    assert got == [("dark", 25, 25), ("light", 20, 20)]


def test_the_bonus_rounds_down_and_the_pool_rises_by_as_much():
    result = after(use(2), do("award", dsp=1), mana=15)
    assert (result["mana"], result["max-mana"]) == (14, 18)


def test_a_lower_maximum_only_caps_the_pool():
    assert after(use(4), do("return"), alignment="dark")["mana"] == 17


@pytest.mark.parametrize(("last_die", "side", "most"), [(4, "grey", 20), (3, "dark", 25)])
def test_willpower_of_16_makes_grey(last_die, side, most):
    result = after(do("award", 4, 4, 4, last_die, dsp=1, accept=["grey-roll"]))
    assert (result["alignment"], result["max-mana"]) == (side, most)


@pytest.mark.parametrize(("rank", "promoted"), [("student", "dark"), ("apprentice", "light")])
def test_a_fall_is_checked_when_dsp_are_earned_and_when_a_student_is_promoted(rank, promoted):
    steps = [do("award", lsp=1), do("promote", 1, 1, 1), do("award", dsp=1)]
    sides = [each["alignment"]["Aria"] for each in ledger(*steps, rank=rank, dsp=5).report()["steps"]]
    assert sides == ["light", promoted, "dark"]


def test_lsp_of_the_same_award_count_before_the_fall():
    assert after(do("award", dsp=1, lsp=1), dsp=9, lsp=10)["alignment"] == "light"


def test_grey_does_not_fall():
    assert after(do("award", dsp=9), alignment="grey")["alignment"] == "grey"


def test_a_fall_ends_the_tap_and_the_bonus_does_not_stack():
    result = after(TAP, use(2, intent="dark"), do("award", dsp=5), do("award", dsp=1), lsp=10)
    assert (result["alignment"], result["dsp"], result["mana"], result["max-mana"]) == ("dark", 11, 21, 25)


@pytest.mark.parametrize(
    ("rank", "faces", "most"),
    [
        ("knight", (4, 4, 4, 4), 25),
        ("knight", (4, 4, 4, 3), 20),
        ("master", (3, 3, 3, 2), 25),
        ("master", (3, 3, 2, 2), 20),
    ],
)
def test_a_tap_needs_16_or_11_for_a_master_and_is_free(rank, faces, most):
    result = after(do("tap", *faces), rank=rank)
    assert (result["mana"], result["max-mana"]) == (most, most)


@pytest.mark.parametrize(
    "keys", [{"willpower": "3D+2"}, *({"powers": POWERS[:n] + POWERS[n + 1 :]} for n in (2, 3, 4))]
)
def test_a_tap_has_requirements(keys):
    with pytest.raises(Illegal, match="needs"):
        ledger(TAP, **keys)


@pytest.mark.parametrize(
    ("side", "taps", "most", "difficulty"),
    [("light", 0, 20, 10), ("light", 1, 25, 15), ("grey", 1, 25, 15), ("dark", 0, 25, 15), ("dark", 1, 20, 10)],
)
def test_more_mana_comes_with_harder_powers(side, taps, most, difficulty):
    steps = *[TAP] * taps, use(1, 6, difficulty=10)
    assert after(*steps, alignment=side)["max-mana"] == most
    assert f"6 against {difficulty}" in log(ledger(*steps, alignment=side))


def test_only_living_force_doubles_and_only_dsp():
    assert after(TAP, do("award", dsp=1), alignment="dark")["dsp"] == 1
    result = after(TAP, do("award", dsp=2, lsp=30))
    assert (result["dsp"], result["lsp"]) == (4, 30)


def test_unconsciousness_ends_the_tap_and_kept_powers():
    result = after(TAP, use(4, keep=True), do("unconscious"), rounds(1))
    assert (result["mana"], result["max-mana"]) == (19, 20)


def test_points_taken_away_stop_at_0():
    assert after(do("deduct", dsp=5), dsp=2, lsp=30)["dsp"] == 0
