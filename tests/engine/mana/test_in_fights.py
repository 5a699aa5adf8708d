"""The ledger inside another system's fight, and random play in and out of one."""

import random

import pytest

from engine.core.cards import cards
from engine.core.data import raw
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.core.stored import read_state
from engine.mana import pool
from engine.mana.account import sheet_of
from resources.loader import load_system
from support.casts.mana import random_sheet
from support.mana import KNIGHT
from support.random_play import random_action, random_answerer, random_override
from support.scripts import fighter, play, step

ROUND = step("Aria", "pass"), step("Bren", "pass")
MANA = load_system("mana")


def duel(*steps, **keys):
    sides = [fighter("Aria", ledger=KNIGHT | keys), fighter("Bren")]
    return play("ultimate", sides, *steps)


def gauge(outcome):
    shown = outcome.system.ledger.gauge(outcome.state["Aria"])
    return shown.value, shown.maximum


def aftermath(outcome, **now):
    change = outcome.system.ledger.aftermath(KNIGHT | {"lsp": 50}, outcome.state["Aria"], KNIGHT | {"lsp": 50} | now)
    return change and MANA.sheet(change.sheet)


def test_a_power_needs_no_turn_and_each_round_is_a_tick():
    steps = step("Aria", "pass"), step("Aria", "mana-use", d=4, keep=True)
    assert gauge(duel(*steps)) == (12, 20)
    assert gauge(duel(*steps, step("Bren", "pass"))) == (10, 20)


def test_falling_ends_the_tap_and_bars_powers():
    steps = step("Aria", "mana-tap", dice={"Aria": [4] * 4}), step(None, "dm-set", "Aria", value=0)
    assert [gauge(duel(*steps[:count])) for count in (1, 2)] == [(25, 25), (20, 20)]
    outcome = duel(*steps)
    barred = {option.id: option.barred for option in outcome.system.ledger.options(outcome.state, "Aria")}
    assert (barred["mana-use"], barred["mana-award"]) == ("Aria is down", "")


def test_the_dm_sets_the_gauge_and_emptying_it_exhausts():
    outcome = duel(step(None, "dm-set", "Aria", pool="mana", value=0))
    assert gauge(outcome) == (0, 20)
    assert [badge.label for badge in cards(outcome.system, outcome.state)[0].badges] == ["Exhausted"]


def test_the_cost_is_shown_before_it_is_paid():
    outcome = duel(dsp=5, lsp=10)
    played = run_step(outcome.system, outcome.state, Action("mana-use", "Aria", params={"d": 2}), lambda slot: None)
    assert played.waiting[0].ask.prompt == "10 mana for Telekinesis: 4 for 2D raised, +6 for a light use at 1:2"
    assert played.state == outcome.state


def test_the_price_of_an_ability_follows_the_ratio():
    outcome = duel(dsp=5, lsp=10)
    price, aria = outcome.system.ledger.price, outcome.state["Aria"]
    assert [price(aria, 3), price(aria, 3, dark=True), price(aria, 8)] == [
        (12, ""),
        (5, ""),
        (22, "needs 22 mana, has 20"),
    ]


def test_a_fight_that_spent_nothing_leaves_no_entry():
    assert aftermath(duel(*ROUND, lsp=50), dsp=3) is None


def test_the_aftermath_keeps_what_happened_to_the_character_meanwhile():
    outcome = duel(step("Aria", "mana-use", d=4, keep=True), step("Aria", "mana-award", dsp=2), lsp=50)
    sheet = aftermath(outcome, dsp=3, lsp=60, mana=26, rank="master", willpower="5D", spent="2")
    assert (sheet.dsp, sheet.lsp, sheet.rank, sheet.willpower) == (5, 60, "master", "5D")
    assert (pool.pool_text(MANA.rules, sheet), len(sheet.kept)) == ("16/26", 1)


def test_a_tap_from_the_fight_does_not_outlast_a_fall_on_the_sheet():
    sheet = aftermath(
        duel(step("Aria", "mana-tap", dice={"Aria": [4] * 4}), step("Aria", "mana-use", d=1), lsp=50), alignment="dark"
    )
    assert (sheet.alignment, sheet.tap) == ("dark", "")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system_id", ["mana", "ultimate"])
def test_random_play_stays_in_bounds(system_id, seed):
    rng, system = random.Random(seed), load_system(system_id, with_ledger=True)
    cast = [Entrant(name, sheets={"mana": random_sheet(rng, MANA.rules)}) for name in "AB"]
    state = run_step(system, new_state(system, cast, {}), Action(INITIATIVE), random_answerer(rng)).state
    played = 0
    for _ in range(80):
        action = (rng.random() < 0.7 and random_action(rng, system, state)) or random_override(rng, system, state)
        try:
            state = run_step(system, state, action, random_answerer(rng)).state
        except DuelbookError:
            continue
        played += 1
        assert not system.ledger or read_state(system, raw(state)) == state
        for sheet in map(sheet_of, state.fighters):
            assert 0 <= pool.exact(MANA.rules, sheet) <= pool.maximum(MANA.rules, sheet)
            assert sheet.tap == sheet.tapping
            assert sheet.exhausted or not sheet.drained
            assert MANA.sheet_sections(sheet)
    assert played
