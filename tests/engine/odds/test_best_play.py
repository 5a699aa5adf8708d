import random
from importlib import import_module
from math import sqrt

import pytest
from pytest import approx

from app.lab.chunks import seeded_dice
from engine.core.answers import Picked, throw
from engine.core.odds.analyst import Analyst
from engine.core.odds.plans import plan_text
from engine.core.odds.review import reviews
from engine.core.options import Action
from engine.core.replay import Draft, finished
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from resources.loader import load_system
from support.bouts import Bout, form, knows
from support.odds import BEST_CHECK_VALUE, position, simulated
from support.random_play import random_action, random_answerer


@pytest.fixture(scope="module")
def knights():
    bout = Bout(A=form("makashi", rank="knight", hp=None), B=form("soresu", rank="knight", hp=None))
    return Analyst(bout.system), bout.state


def test_the_check_value(knights):
    analyst, state = knights
    forecast = analyst.forecast(state)
    assert (forecast.chance("True"), forecast.method) == (approx(BEST_CHECK_VALUE, abs=1e-9), "exact")
    assert analyst.plans(state)[0].score == approx(BEST_CHECK_VALUE, abs=1e-9)


def test_simulating_the_solved_strategies_agrees_with_their_value():
    bout = Bout(A=form("makashi", hp=4, fp=3), B=knows("force-speed", hp=6, fp=2))
    analyst, fights = Analyst(bout.system), 3000
    truth = analyst.forecast(bout.state)
    sample = simulated(bout.system, bout.state, fights, players=dict.fromkeys(bout.state.sides, analyst))
    assert sample.win == approx(truth.win, abs=4 * sqrt(0.25 / fights))
    assert sample.mean_rounds == approx(truth.mean_rounds, rel=0.05)


def test_where_attacking_only_hurts_both_pass_for_ever_which_is_a_draw():
    # On a d2 with no Clash, a hit deals 2 and a Retaliation 50, so whoever attacks loses far more than they gain.
    rules = {"die": 2, "clash": False, "retaliation-damage": 50}
    system, state = position("ultimate", (12, 10), rules=rules)
    forecast = Analyst(system).forecast(state)
    assert (forecast.score("A"), forecast.unfinished) == (approx(0.5), approx(1))


def test_a_search_repeats_says_that_it_is_an_estimate_and_sees_a_finishing_blow():
    bout = Bout(A=form("makashi", hp=2, fp=3), B={"hp": 4})
    forecast = Analyst(bout.system, runs=0).forecast(bout.state)
    assert forecast.method == "estimate"
    assert forecast == Analyst(bout.system, runs=0).forecast(bout.state)
    assert plan_text(Analyst(bout.system, runs=0).plans(bout.state)[0].moves) == "Contentious Opportunity"


def test_a_search_that_ends_in_a_sketch_comes_close(knights):
    exact, state = knights
    searching = Analyst(exact.system, runs=1)
    assert not searching.is_exact(state)
    assert searching.score(state) == approx(BEST_CHECK_VALUE, abs=0.2)


@pytest.mark.parametrize("system_id", ["force-lock", "proficiencies", "intensity"])
def test_the_search_plays_legally(system_id):
    system, roller = load_system(system_id), seeded_dice(1)
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}").entrants(random.Random(2), system, 2)[:2]
    state, action, actors = new_state(system, cast, {}), Action("initiative"), set()
    analyst = Analyst(system, runs=0)

    def answer(slot):
        return throw(slot.ask, roller) if isinstance(slot.ask, Check) else Picked(slot.ask.default)

    for _ in range(7):
        state = run_step(system, state, action, answer).state
        actors.add(action.actor)
        if system.result(state) or actors >= set(state.names):
            return
        action = analyst.action(state)
    pytest.fail("the turn was never given up")


def test_best_play_finds_no_weapons_lying_about():
    system, state = position("proficiencies")
    assert system.option(state, "A", "improvised-attack")
    assert "improvised-attack" not in {plan.moves[-1].action.do for plan in Analyst(system, runs=0).plans(state)}


@pytest.mark.parametrize(("runs", "seed"), [(100_000, 0), (100_000, 1), (100_000, 2), (0, 3)])
def test_luck_and_play_add_up_to_the_result(runs, seed):
    bout, rng = Bout(A=form("djem-so", hp=3, fp=3), B=knows("force-speed", hp=3, fp=2)), random.Random(seed)
    system, state, steps = bout.system, bout.state, []
    action = Action("dm-lose", targets=("B",), params={"amount": 1})
    while not system.result(state):
        steps.append(finished(Draft(action), run_step(system, state, action, random_answerer(rng))))
        state = steps[-1][1]
        action = None if system.result(state) else random_action(rng, system, state)
    *_, review = reviews(Analyst(system, runs), bout.state, steps)
    parts = [review.total("choice", "A"), review.total("choice", "B"), review.total("luck"), review.total("ruling")]
    assert review.start + sum(parts) == approx(float(system.result(state).winner == "True"), abs=1e-12)
    assert parts[0] <= 1e-9 and parts[1] >= -1e-9
    assert (review.swings[0].cause, review.exact) == ("ruling", bool(runs))


def test_a_review_prices_a_pass():
    # At 1 HP each, whoever attacks first has an edge, which a pass hands over.
    system, state = position("anaxes", hp=(1, 1))
    step = finished(Draft(Action("pass", "A")), run_step(system, state, Action("pass", "A"), None))
    (review,) = reviews(Analyst(system), state, [step])
    (swing,) = (each for each in review.swings if each.cause == "choice")
    first = 1 / (2 - 190 / 400)
    assert (swing.did, swing.best, review.cost(swing)) == ("Pass", "Attack", approx(2 * first - 1))
