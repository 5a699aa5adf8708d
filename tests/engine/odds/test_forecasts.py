import random
from collections import Counter
from importlib import import_module
from math import sqrt

import pytest
from msgspec.structs import replace
from pytest import approx

from app.lab.chunks import seeded_dice
from engine.core.entrants import Entrant
from engine.core.odds.exact import plain_forecast
from engine.core.odds.forecast import Ending, Forecast
from engine.core.odds.opening import order_chances
from engine.core.odds.work import TooMany, finish
from engine.core.requests import Check
from engine.core.setup import new_state
from engine.registry import catalogue_of
from resources.loader import load_system
from support.bouts import Bout, anaxes, form
from support.casts.anaxes import entrants as anaxes_cast
from support.odds import CHECK_VALUE, exact, logged_winner, position, simulated

HIGHER = 190 / 400
"""One d20 beats another."""


def knights(**keys):
    bout = Bout(A=form("makashi", rank="knight", hp=None, **keys), B=form("soresu", rank="knight", hp=None))
    return bout.system, bout.state


def test_the_check_value():
    forecast = exact(*knights())
    assert forecast.win == approx({"True": CHECK_VALUE, "False": 1 - CHECK_VALUE}, abs=1e-9)
    assert (forecast.method, forecast.unfinished, forecast.chance(None)) == ("exact", 0, 0)


def test_recharging_mana_adds_no_states():
    system = load_system("anaxes", with_ledger=True)
    bout = Bout(system, A={"ledger": {"mana": 40}, "hp": 2}, B={"hp": 2})
    spent = replace(bout.state["A"], ledger=system.ledger.open({"mana": 40, "spent": "39"}))
    state = replace(bout.state, fighters=(spent, bout.state["B"]))
    assert finish(plain_forecast(system, state, runs=30)).chance("True") == approx(1 / (2 - HIGHER))


def test_first_blood_is_a_geometric_series():
    forecast = exact(*position("anaxes", hp=(2, 1)))
    assert forecast.chance("A") == approx(1 / (2 - HIGHER), abs=1e-12)
    assert [forecast.lengths("A")[rounds] for rounds in (1, 2)] == approx([HIGHER, HIGHER * (1 - HIGHER) ** 2])
    assert forecast.mean_rounds == approx(1 / (1 - (1 - HIGHER) ** 2))
    assert forecast.hp_left("B") == approx({1: 1 - 1 / (2 - HIGHER)})


@pytest.mark.parametrize("die", [2, 20])
def test_casual_is_a_race_of_coin_tosses_however_often_they_tie(die):
    forecast = exact(*position("casual", hp=(3, 2), rules={"die": die}))
    assert forecast.chance("A") == approx(11 / 16, abs=1e-12)
    assert forecast.hp_left("A") == approx({3: 4 / 16, 2: 4 / 16, 1: 3 / 16})


def test_ultimate_with_its_clash_and_retaliation():
    # Of 400 pairs, 58 are within 1, the attacker is higher in 171, and the defender has a 20 in 18 others.
    clash_won = 58 / 400 * (HIGHER**3 + 3 * HIGHER**2 * (1 - HIGHER))
    wins, loses = 171 / 400 + clash_won, 18 / 400 * HIGHER + clash_won
    passes = 1 - wins - loses
    assert exact(*position("ultimate", hp=(1, 1))).chance("A") == approx((wins + passes) / (1 + passes), abs=1e-12)


def test_initiative_ties_go_to_the_higher_rank_or_are_rolled_again():
    a, b, c = (Check(name, "initiative") for name in "ABC")
    assert order_chances(((a, 2), (b, 1))) == approx({("A", "B"): 210 / 400, ("B", "A"): 190 / 400})
    assert list(order_chances(((a, 1), (b, 1), (c, 1))).values()) == approx([1 / 6] * 6)
    assert exact(*position("ultimate", started=False)).chance("A") == approx(0.5, abs=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_any_anaxes_duel_is_exact_and_simulation_agrees(seed):
    state = new_state(anaxes(), anaxes_cast(random.Random(seed), anaxes(), 2), {})
    truth, sample = exact(anaxes(), state), simulated(anaxes(), state, 600, seed)
    chance = truth.chance("side 0")
    assert sum(truth.win.values()) == approx(1)
    assert sample.chance("side 0") == approx(chance, abs=4 * sqrt(chance * (1 - chance) / 600) + 1 / 600)
    assert sample.mean_rounds == approx(truth.mean_rounds, rel=0.1)


@pytest.mark.parametrize(
    ("system_id", "hp"),
    [
        ("ultimate", (5, 3)),
        ("casual", (2, 3)),
        ("force-lock", (9, 6)),
        ("proficiencies", (4, 3)),
        ("anaxes", (3, 2, 4)),
    ],
)
def test_simulation_agrees_in_other_fights(system_id, hp):
    system, state = position(system_id, hp)
    assert simulated(system, state, 3000).win == approx(exact(system, state).win, abs=4 * sqrt(0.25 / 3000))


@pytest.mark.parametrize("system_id", [key for key, listing in catalogue_of({}).items() if listing.fights])
def test_the_same_dice_give_the_same_winners_as_logged_fights_with_or_without_memory(system_id):
    system = load_system(system_id)
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}")
    state = new_state(system, cast.entrants(random.Random(3), system, min(3, system.most_fighters)), {})
    roller = seeded_dice(1)
    logged = Counter(logged_winner(system, state, roller) for _ in range(15))
    forecast = simulated(system, state, 15)
    assert forecast.win == approx({side: logged[side] / 15 for side in state.sides})
    assert forecast == simulated(system, state, 15, most_remembered=0)


def test_a_fight_that_cannot_end_is_unfinished():
    system = load_system("intensity")
    state = new_state(system, [Entrant("A"), Entrant("B", start={"enemy": True})], {"intensity": 0})
    for forecast in (exact(system, state), simulated(system, state, 3)):
        assert (forecast.win, forecast.unfinished, forecast.mean_rounds) == ({"A": 0, "B": 0}, 1, None)


def test_so_is_one_that_everyone_has_left():
    system, state = position("casual")
    state = replace(state, fighters=tuple(replace(fighter, away=True) for fighter in state.fighters))
    assert exact(system, state).unfinished == simulated(system, state, 3).unfinished == 1


def test_a_fight_past_the_budget_is_given_up():
    with pytest.raises(TooMany):
        finish(plain_forecast(*knights(), runs=8))


def test_force_lock_at_full_hp():
    forecast = exact(*position("force-lock"))
    assert forecast.chance("A") == approx(0.530916019, abs=1e-9)


def test_ultimate_at_100_hp_is_exact_and_even_when_initiative_is_rolled():
    forecast = exact(*position("ultimate", hp=(100, 100), started=False))
    assert (forecast.chance("A"), forecast.unfinished) == (approx(0.5, abs=1e-10), 0)


def test_the_interval_is_wilsons():
    forecast = Forecast(("A", "B"), {(Ending("A", 1), 1): 10}, 1000, fights=10)
    assert forecast.interval("A") == approx((0.7225, 1), abs=1e-4)
    assert forecast.interval("B") == approx((0, 0.2775), abs=1e-4)
