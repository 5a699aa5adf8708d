"""The sheet, and what time does to it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.setup import new_fighter
from resources.loader import load_system

DAY = 86_400
SYSTEM = load_system("force-lock")


def after(sheet, since, until):
    change = SYSTEM.pass_time(SYSTEM.sheet(sheet), since, until, in_rounds=False)
    return change.sheet if change else sheet


@pytest.mark.parametrize("start", [0, 1, DAY - 1])
@pytest.mark.parametrize(("days", "left"), [(1, 25), (3, 5), (4, 0), (365, 0)])
def test_meditation_gives_10_a_day_up_to_full_and_then_ends(start, days, left):
    sheet = after({"injury": 35, "treatment": "meditation"}, start, start + days * DAY)
    assert (sheet["injury"], sheet["treatment"]) == (left, "meditation" if left else "")


@pytest.mark.parametrize("treatment", ["", "no-such-treatment"])
def test_only_treatment_heals(treatment):
    assert after({"injury": 35, "treatment": treatment}, 0, 365 * DAY)["injury"] == 35


@given(st.integers(0, DAY), st.lists(st.integers(1, DAY), min_size=1), st.sampled_from(["meditation", "bacta"]))
def test_time_in_pieces_heals_as_much_as_all_at_once(start, pieces, treatment):
    first = sheet = {"injury": 100, "treatment": treatment}
    now = start
    for piece in pieces:
        sheet, now = after(sheet, now, now + piece), now + piece
    assert sheet == after(first, start, now)


def test_a_maximum_of_0_starts_no_fight_unless_the_dm_sets_the_hp():
    sheets = {"force-lock": {"injury": 100}}
    with pytest.raises(Illegal, match="Aria: injuries have left a maximum of 0"):
        new_fighter(SYSTEM, Entrant("Aria", sheets=sheets))
    assert new_fighter(SYSTEM, Entrant("Aria", sheets=sheets, hp=20)).hp == 20
    assert "cannot start a fight" in SYSTEM.sheet_warnings(SYSTEM.sheet(sheets["force-lock"]))[0]


def test_a_fight_never_heals_an_injury():
    sheet = {"injury": 30}
    assert SYSTEM.aftermath(sheet, new_fighter(SYSTEM, Entrant("Aria", hp=90)), sheet) is None


def test_unknown_ids_are_flagged_and_the_sheet_still_fights_and_prints():
    keys = {"powers": ["zap", "force-push"], "treatment": "leeches", "injury": 50, "full-hp": 300}
    sheet = SYSTEM.sheet(keys)
    power, treatment = SYSTEM.sheet_warnings(sheet)
    assert "'zap'" in power and "'leeches'" in treatment
    aria = new_fighter(SYSTEM, Entrant("Aria", sheets={"force-lock": keys}))
    assert (aria.powers, aria.hp) == (("force-push",), 250)
    health, powers, _ = SYSTEM.sheet_sections(sheet)
    assert dict(health.facts) == {"Maximum HP": "250 of 300", "Injuries": "50 HP", "Recovery": "Needs treatment"}
    assert powers.entry_facts() == [
        ("Force Push", "(d20) Deals the roll; opens the range; a weapon cannot block it. Cooldown 3.")
    ]
