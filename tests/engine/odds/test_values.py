"""Best play on graphs that are drawn by hand: what positions are worth, in what order, and where it gives up."""

import numpy as np
import pytest
from pytest import approx

from engine.core.odds import chain, lattice, values
from engine.core.odds.exact import best_forecast
from engine.core.odds.graph import End, Landing, Refused
from engine.core.odds.lattice import Lattice
from engine.core.odds.values import Values
from engine.core.odds.work import finish
from support.odds import assert_needs, drawn, fork, lands, pauses, way

WON, LOST, DRAWN = (lands(End(winner, 0)) for winner in ("us", "them", None))
ONE_CELL = {"A": 1, "B": 1}


def unsolved(graph):
    return Values(graph, Lattice(graph))


def solved(graph):
    table = unsolved(graph)
    finish(table.solve())
    return table


def score(graph):
    table = solved(graph)
    return table.score(0, table.lattice.cell(graph.start))


@pytest.mark.parametrize(("side", "loss", "chance"), [("us", LOST, 0), ("them", WON, 1)])
def test_even_a_loss_is_taken_before_a_move_that_the_rules_refuse(side, loss, chance):
    assert score(drawn(ONE_CELL, fork(way(lands(Refused(side))), way(loss), side=side))) == chance


@pytest.mark.parametrize("stuck", [fork(), fork(way(lands(Refused("us"))), side="us")])
def test_a_position_with_no_open_move_is_a_draw(stuck):
    assert score(drawn(ONE_CELL, fork(way(WON, 0.5), way(lands(1), 0.5)), stuck)) == 0.75


def walk():
    """A's HP goes up or down by a coin, between a loss at 0 and a win at 4; B's only falls, and changes nothing."""
    steps = [way(lands(0, A=by), 0.5, A=(1, 3), B=(1, 1)) for by in (1, -1)]
    shape = fork(*steps, way(lands(0, B=-1), B=(2, 2)), way(LOST, A=(0, 0), B=(1, 1)), way(WON, A=(4, 4), B=(1, 1)))
    return drawn({"A": 4, "B": 2}, shape, start={"A": 3, "B": 2})


def test_a_layer_in_which_a_gauge_rises_is_solved_whole_however_wide(monkeypatch):
    monkeypatch.setattr(values, "_FITS_THE_CACHE", 1)
    table = solved(walk())
    assert table.lattice.rises == [True, False]
    assert [table.score(0, table.lattice.cell([hp, 2])) for hp in range(5)] == approx([0, 0.25, 0.5, 0.75, 1])


def race():
    """A coin says who loses 1 of 3 HP, unless A concedes or offers a draw. It has 16 cells."""
    standing = {"A": (1, 3), "B": (1, 3)}
    hits = [way(lands(0, A=-1), 0.5, A=(2, 3)), way(lands(0, B=-1), 0.5, B=(2, 3))]
    falls = [way(lands(End("them", 0), A=-1), 0.5, A=(1, 1)), way(lands(End("us", 0), B=-1), 0.5, B=(1, 1))]
    choice = fork(way(fork(*hits, *falls)), way(LOST), way(DRAWN), side="us")
    return drawn({"A": 3, "B": 3}, fork(way(choice, **standing)))


def test_the_cells_in_which_the_fight_goes_on_are_solved_by_their_total_hp():
    assert [len(layer) for layer in unsolved(race())._layers()] == [1, 2, 3, 2, 1]


def test_a_wide_layer_of_falling_gauges_is_solved_in_pieces_to_the_same_values(monkeypatch):
    whole = score(race())
    monkeypatch.setattr(values, "_FITS_THE_CACHE", 2 * len(race().nodes) + 1)
    assert [len(layer) for layer in unsolved(race())._layers()] == [1, 2, 2, 1, 2, 1]
    monkeypatch.setattr(values, "_FITS_THE_CACHE", 1)
    assert [len(layer) for layer in unsolved(race())._layers()] == [1] * 9
    assert score(race()) == whole


def test_where_every_step_costs_hp_nothing_is_worked_out_twice():
    assert not any(unsolved(race())._circling)


@pytest.mark.parametrize(("ends", "parts"), [(1, 2), (2, 2), (3, 2)])
def test_a_circle_takes_all_its_ways_out_as_one_part(ends, parts):
    graph = drawn(ONE_CELL, fork(way(lands(0), 0.5), *[way(WON, 0.5 / ends)] * ends))
    table = unsolved(graph)
    again = [node for node, circles in zip(table._nodes, table._circling, strict=True) if circles]
    assert [len(node.parts) for node in again if not isinstance(node, Landing)] == [parts]
    assert score(graph) == approx(1)


def test_tables_that_would_not_fit_in_memory_are_refused(monkeypatch):
    # In each cell a shape's value takes 8 bytes and a choice 2, which is the unit.
    assert_needs(monkeypatch, values, "_MOST_KEPT", 16 * (8 + 2) // 2, lambda: unsolved(race()))


def test_a_graph_is_refused_if_there_is_not_the_work_to_go_over_it_four_times(monkeypatch):
    assert_needs(monkeypatch, values, "_MOST_WORK", 4 * 16 * (1 + 3 + 4), lambda: unsolved(race()))


def test_a_layer_that_is_too_wide_and_cannot_be_cut_is_refused(monkeypatch):
    size = 5 * len(unsolved(walk())._nodes)
    assert_needs(monkeypatch, values, "_MOST_AT_ONCE", size, lambda: next(unsolved(walk())._layers()))


def test_a_lattice_with_too_many_cells_is_refused(monkeypatch):
    assert_needs(monkeypatch, lattice, "_MOST_CELLS", 16, lambda: Lattice(race()))


def test_solving_gives_up_past_its_work(monkeypatch):
    graph = drawn(ONE_CELL, fork(way(WON, 0.75), way(LOST, 0.25)))
    assert_needs(monkeypatch, values, "_MOST_WORK", 2 + values._WORK_OF_A_CALL, lambda: solved(graph))


def test_a_slow_circle_is_settled_in_a_few_turns():
    # Turn by turn, this would take over 500.
    graph = drawn(ONE_CELL, fork(way(lands(1), 0.96), way(WON, 0.04)), fork(way(lands(0), 0.99), way(LOST, 0.01)))
    assert pauses(unsolved(graph).solve()) < 40
    assert score(graph) == approx(0.04 / (1 - 0.96 * 0.99))


@pytest.mark.parametrize(
    ("series", "limit"),
    [((0.1, 0.2, 0.25), 0.3), ((0.4, 0.1, 0.0), -0.05), ((0.0, 0.3, 0.45), 0.5), ((0.0, -0.3, -0.45), -0.5),
     ((0.1, 0.3, 0.2), 0.2), ((0.1, 0.2, 0.4), 0.4), ((0.1, 0.2, 0.2999), 0.2999), ((0.2, 0.2, 0.2), 0.2)],
)  # fmt: skip
def test_only_a_series_that_closes_in_steadily_leaps_to_its_limit(series, limit):
    assert values._leap(*np.array(series)[:, None]).tolist() == approx([limit])


@pytest.mark.parametrize(("other", "chance", "method"), [(LOST, 0.75, "exact"), (DRAWN, 0.875, "estimate")])
def test_where_the_endings_are_out_of_reach_the_score_is_exact_unless_it_hides_a_draw(
    other, chance, method, monkeypatch
):
    monkeypatch.setattr(chain, "_MOST_LINKS", 0)
    forecast = finish(best_forecast(solved(drawn(ONE_CELL, fork(way(WON, 0.75), way(other, 0.25)))), 0, 0))
    assert (forecast.chance("us"), forecast.method, forecast.mean_rounds) == (chance, method, None)
