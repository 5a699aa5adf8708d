"""The solver with axes gives what a plain one over whole states gives."""

import random
from importlib import import_module
from pathlib import Path

import pytest
from msgspec.structs import replace
from pytest import approx

from app.lab.chunks import seeded_dice
from engine.core.answers import Picked, throw
from engine.core.entrants import Entrant
from engine.core.odds.analyst import Analyst
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from exchange.scenario import run_file
from resources.loader import load_system
from support.bouts import Bout, anaxes, form, knows
from support.odds import exact, position
from support.oracle import Oracle

GUILD = Path(__file__).parents[2] / "scenarios" / "guild"
SMALL_DICE = {"force-lock": {"die": 3}}


def begun(system, entrants):
    def answer(slot):
        return throw(slot.ask, seeded_dice(0)) if isinstance(slot.ask, Check) else Picked(slot.ask.default)

    state = new_state(system, entrants, {})
    return run_step(
        system, state, Action("initiative", targets=state.names if system.takes_turns else ()), answer
    ).state


def worn_down(state, rng, hp=3, points=4):
    fighters = [
        replace(
            each,
            hp=min(each.hp, rng.randint(1, hp)),
            max_hp=min(each.max_hp, hp),
            pools=tuple(replace(pool, value=min(pool.value, rng.randint(1, points))) for pool in each.pools),
        )
        for each in state.fighters
    ]
    return replace(state, fighters=tuple(fighters))


def agree_on_plain_play(system, state):
    assert exact(system, state).score(state.sides[0]) == approx(
        Oracle(system, state, False).scores[system.essence(state)], abs=1e-9
    )


def agree_on_best_play(system, state):
    analyst, oracle = Analyst(system), Oracle(system, state, True)
    forecast = analyst.forecast(state)
    assert forecast.mean_rounds != 0
    assert forecast.score(state.sides[0]) == approx(oracle.scores[system.essence(state)], abs=1e-8)
    assert {each: analyst.score(each) for each in oracle.scores} == approx(oracle.scores, abs=1e-8)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system_id", ["anaxes", "ultimate", "casual", "force-lock", "proficiencies", "intensity"])
def test_plain_play_in_random_small_duels(system_id, seed):
    rng, system = random.Random(seed), load_system(system_id, SMALL_DICE)
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}").entrants(rng, system, 2)[:2]
    agree_on_plain_play(system, worn_down(begun(system, cast), rng))


@pytest.mark.parametrize("seed", range(4))
def test_best_play_in_random_anaxes_duels(seed):
    rng, rules = random.Random(seed), anaxes().rules

    def sheet():
        forms = {rng.choice([id_ for id_ in rules.forms if id_ not in ("ataru", "niman", "channel")]): "expert"}
        return {"anaxes": {"rank": "master", "forms": forms, "abilities": [rng.choice(list(rules.abilities))]}}

    cast = [Entrant(name, sheets=sheet(), start={"weapon": "lightsaber"}) for name in "AB"]
    agree_on_best_play(anaxes(), worn_down(begun(anaxes(), cast), rng, hp=2, points=3))


@pytest.mark.parametrize(
    "fighter",
    [
        pytest.param(knows("force-body-ii", hp=2, fp=6), id="standing at 0 HP"),
        pytest.param(form("juyo", hp=4, fp=2), id="a counter paid in HP"),
        pytest.param(knows("force-healing-iii", hp=3, fp=6), id="healing's cap"),
        pytest.param(knows("thought-shield", hp=2, fp=3), id="a free action that costs FP"),
    ],
)
def test_best_play_where_rules_read_hp_or_fp(fighter):
    bout = Bout(A=knows("force-stun-i", hp=3, fp=3), B=fighter)
    agree_on_best_play(bout.system, bout.state)


@pytest.mark.parametrize(("system_id", "hp"), [("ultimate", (3, 2)), ("casual", (2, 3)), ("force-lock", (2, 2))])
def test_best_play_in_the_other_systems(system_id, hp):
    agree_on_best_play(*position(system_id, hp, rules=SMALL_DICE.get(system_id)))


@pytest.mark.parametrize("seed", range(3))
def test_best_play_in_random_proficiencies_duels(seed):
    """Nobody can walk, since every distance would be a position of its own."""
    rng, system = random.Random(seed), load_system("proficiencies")
    sheets = [
        {"speed": 0, "weapon": weapon, "strength": rng.randint(-1, 3), "dexterity": rng.randint(-1, 3)}
        for weapon in rng.sample(["unarmed", "slugthrower-rifle"], 2)
    ]
    cast = [Entrant(name, sheets={"proficiencies": sheet}) for name, sheet in zip("AB", sheets, strict=True)]
    agree_on_best_play(system, worn_down(begun(system, cast), rng))


def test_best_play_for_one_player_against_a_boss():
    rng, system = random.Random(0), load_system("intensity")
    cast = import_module("support.casts.intensity").entrants(rng, system, 2)[:2]
    agree_on_best_play(system, worn_down(begun(system, cast), rng, hp=2, points=2))


@pytest.mark.parametrize("name", ["fighting-fantasy", "risus", "cairn", "crits-and-counters"])
def test_a_guilds_own_systems(name):
    run = run_file(GUILD / f"{name}.toml")
    state = worn_down(run.state, random.Random(1))
    agree_on_plain_play(run.system, state)
    agree_on_best_play(run.system, state)
