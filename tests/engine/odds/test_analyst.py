"""What an analyst keeps, so as not to work it out again."""

import pytest

from engine.core.odds import analyst as module
from engine.core.odds import sketch
from engine.core.odds.analyst import Analyst
from engine.core.runner import run_step
from support.guilds import HURT, does, effect, gives
from support.odds import calls_of, duel, game


@pytest.mark.parametrize(("runs", "sketches"), [(0, 0), (1, 1)])
def test_a_duel_out_of_reach_is_sketched_once_and_with_no_runs_never(runs, sketches, monkeypatch):
    made, play = calls_of(monkeypatch, sketch, "Sketch"), duel((2, 2))
    analyst = Analyst(play.system, runs)
    analyst.plans(play.state)
    analyst.plans(play.dm("lose", "A").state)
    assert len(made) == sketches


def test_a_duel_out_of_reach_is_tried_again_once_it_has_shrunk_enough(monkeypatch):
    monkeypatch.setattr(module, "_SHRUNK", 6)
    play = duel((6, 6), (1, 1))
    analyst = Analyst(play.system, 1)
    assert not analyst.is_exact(play.state)
    # Its size was (1 + 2 points) × 12 HP.
    play.dm("lose", "AB", pool="mana").dm("lose", "A", amount=5)
    assert analyst.is_ready_for(play.state)
    assert not analyst.is_ready_for(play.dm("lose", "B").state)


def test_only_the_latest_duels_stay_solved(monkeypatch):
    monkeypatch.setattr(module, "_MOST_TABLES", 1)
    duels = [game((hp, 1), actions={"act": does(HURT)}) for hp in (1, 2, 3)]
    analyst = Analyst(duels[0][0])
    assert [analyst.score(state) for _, state in duels] == [1, 1, 1]
    assert [analyst.is_ready_for(state) for _, state in duels] == [False, True, True]


@pytest.mark.parametrize(("room", "searches"), [(0, 3), (1, 2)])
def test_searches_are_remembered_until_there_are_too_many(room, searches, monkeypatch):
    monkeypatch.setattr(module, "_MOST_REMEMBERED", room)
    made, play = calls_of(monkeypatch, module, "Search"), duel()
    analyst, first = Analyst(play.system, 0), play.state
    for state in (first, play.skip().state, first):
        analyst.plans(state)
    assert len(made) == searches


def test_the_rest_of_a_plan_needs_no_new_search(monkeypatch):
    actions = {"act": does(effect("damage", "1 + 2 * Keen")), "whet": does(gives("keen"), timing="free", aim="self")}
    system, state = game((1, 3), actions=actions, statuses={"keen": {}})
    made, analyst = calls_of(monkeypatch, module, "Search"), Analyst(system, 0)
    after = run_step(system, state, analyst.action(state), None).state
    assert (analyst.action(after).do, len(made)) == ("act", 1)
