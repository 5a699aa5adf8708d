"""How a fight becomes a graph: what it costs, where it is given up, and the odd turns that it must get right."""

import pytest
from pytest import approx

from engine.core.odds import graph, grid
from engine.core.odds.analyst import Analyst
from engine.core.odds.gauges import UNCHANGED, Axes, gauges_of
from engine.core.odds.graph import Graph, Landing, graph_of
from engine.core.odds.work import Budget, TooMany, finish
from support.guilds import HURT, does, effect, gives, guild
from support.odds import COIN, assert_needs, calls_of, drawn, duel, exact, fork, game, lands, way
from support.play import Play


def explored(system, state, budget):
    made = Graph(system, state, state.sides, Axes(gauges_of(state)))
    finish(made.explore(budget))
    return made


@pytest.mark.parametrize(("moves", "menu"), [(3, 1), (4, 2), (8, 3)])
def test_each_move_costs_a_run_and_a_long_menu_costs_more(moves, menu):
    budget = Budget(1000)
    idle = game(actions={f"idle{n}": does() for n in range(moves)}, turns={"may-pass": False})
    assert len(explored(*idle, budget).roots) == 2
    assert 1000 - budget.left == 2 * (moves + menu)


def test_a_graph_is_made_with_just_the_runs_that_it_needs():
    idle = game(actions={"idle": does()}, turns={"may-pass": False})
    assert len(explored(*idle, Budget(4)).roots) == 2
    with pytest.raises(TooMany):
        explored(*idle, Budget(3))


def test_a_graph_whose_shapes_in_sight_would_cost_too_much_is_given_up_early():
    marks = {f"mark{n}": {} for n in range(8)}
    system, state = game(actions={name: does(gives(name)) for name in marks}, statuses=marks)
    budget = Budget(60)
    with pytest.raises(TooMany):
        explored(system, state, budget)
    assert budget.left > 45


def test_an_axis_may_be_only_so_long(monkeypatch):
    system, state = game((7, 3), actions={"act": COIN})
    assert_needs(monkeypatch, graph, "_LONGEST_AXIS", 7, lambda: finish(graph_of(system, state, (), 100)))


@pytest.mark.parametrize(("most", "axes"), [(2, 2), (1, 0)])
def test_a_crowd_has_no_axes(most, axes, monkeypatch):
    monkeypatch.setattr(graph, "_MOST_FIGHTERS_ON_AXES", most)
    assert len(finish(graph_of(*game(actions={"act": COIN}), (), 100)).start) == axes


def test_a_move_whose_detail_is_a_gauge_is_played_for_each_value():
    surge = does(effect("damage", "amount"), asks="Force", least="HP", most="HP")
    # B goes from 7 to 3 and hits back with that; A's 1 leaves B 2, which is enough.
    assert exact(*game((4, 7), actions={"surge": surge})).hp_left("them") == {2: 1}


def test_a_move_that_turns_out_to_cost_too_much_is_not_taken():
    slam = does(effect("damage", "amount"), asks="Force", least=1, most=3, cost={"mana": "amount"})
    play = duel((1, 2), (1, 0), actions={"act": COIN, "slam": slam})
    # A must win one toss and then slam, or slam and then win a toss: (1/2 × 1/2) / (1 − 1/4).
    assert Analyst(play.system).score(play.state) == approx(1 / 3)


def test_three_moving_gauges_are_all_followed():
    system = guild(actions={"act": does(HURT, aim="all-enemies")})
    play = Play(system, A={"hp": 9}, B={"hp": 2}, C={"hp": 3})
    # A is hit by both in the first round, and by C in the second.
    assert exact(system, play.state).hp_left("us") == {6: 1}


@pytest.mark.parametrize(("hp", "grids"), [((1, 1), 0), ((3, 3), 1)])
def test_a_duel_is_put_on_a_grid_unless_it_has_hardly_more_cells_than_shapes(hp, grids, monkeypatch):
    made = calls_of(monkeypatch, grid, "Grid")
    assert exact(*game(hp, actions={"act": does(HURT)})).win["us"] == 1
    assert len(made) == grids


@pytest.mark.parametrize("due", ["them", None])
def test_a_run_of_free_actions_stops_where_the_turn_is_no_longer_ones_own(due):
    made = drawn({"A": 1, "B": 1}, fork(way(lands(1))), fork(way(lands(0))))
    box, (ours, theirs) = made.axes.whole, made.roots
    turns = [{box: graph._Turn("us", ours, [1])}, {box: graph._Turn(due, theirs, [])} if due else {}]
    side, parts = made.nodes[made._with_free_actions(turns, 0, box)]
    assert side == "us"
    assert [made.nodes[part.node] for part in parts] == [made.nodes[ours], Landing(1, (UNCHANGED, UNCHANGED), 0)]
