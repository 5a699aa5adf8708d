"""The grid and the chain on graphs that are drawn by hand: what they count, and where they give up."""

import random
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from engine.core.odds import chain, grid
from engine.core.odds.forecast import Ending
from engine.core.odds.graph import End, Landing
from engine.core.odds.lattice import Lattice
from engine.core.odds.work import TooMany, finish
from support.odds import assert_needs, drawn, fork, lands, pauses, way

WON, LOST = End("us", 0), End("them", 0)


def grid_of(graph):
    return grid.Grid(graph, Lattice(graph))


def by_grid(graph):
    return grid_of(graph).tally()


def by_chain(graph, shape=0):
    lattice = Lattice(graph)
    return chain.chain_tally(graph, lattice, shape, lattice.cell(graph.start))


def followed(shapes, node, hp, now=1, chance=1.0):
    """Every path to an end, one at a time."""
    tally = Counter()
    if not isinstance(node, Landing):
        for share, ranges, then in node.parts:
            if all(low <= hp[name] <= high for name, (low, high) in ranges.items()):
                tally.update(followed(shapes, then, hp, now, chance * share))
        return tally
    hp = hp | {name: keeps * hp[name] + adds for name, (keeps, adds) in node.changes.items()}
    if isinstance(node.to, int):
        return followed(shapes, shapes[node.to], hp, now + node.rounds, chance)
    left = hp["A"] + hp["F"] if node.to.winner == "us" else hp["B"]
    return {(Ending(node.to.winner, left + node.to.other_hp), now + node.rounds): chance}


def random_shape(rng, to):
    """Its ways are open at some HP only. Most move one gauge, as a damage roll does; F's never moves."""

    def move(name):
        by = rng.randint(-3, 2)
        low, high = max(0, -by, rng.randint(-9, 7)), min(9, 9 - by, rng.randint(3, 20))
        return rng.choice([by, by, by, (0, rng.randint(0, 9))]), {name: (min(low, high), high)}

    ways = []
    for name, other in ("AB", "BA"):
        (held, where), rounds = move(other), rng.randint(0, 2)
        for _ in range(rng.choice([1, 5])):
            by, ranges = move(name)
            ally = rng.choice([(0, 4), (4, 6), (0, 6), (0, 6), (0, 3), (5, 6)])
            ways.append(way(lands(to, rounds, **{name: by, other: held}), 0.08, **ranges, **where, F=ally))
    return fork(*ways, way(lands(End("us", 3), 0), 0.1), way(lands(LOST), 0.1))


@pytest.mark.parametrize("seed", range(12))
def test_random_graphs_end_as_their_paths_do(seed, monkeypatch):
    monkeypatch.setattr(grid, "_WORTH_CUTTING", 0 if seed % 2 else 900)
    rng, start = random.Random(seed), {"A": 6, "B": 5, "F": 4}
    shapes = [random_shape(rng, to) for to in (1, 2, WON)]
    graph = drawn({"A": 9, "B": 9, "F": 6}, *shapes, start=start)
    for tally in (by_grid, by_chain):
        assert finish(tally(graph)) == approx(dict(followed(shapes, shapes[0], start)))


@pytest.mark.parametrize("tally", [by_grid, by_chain])
def test_ways_that_are_open_only_at_other_hp_take_nothing(tally):
    never = way(lands(LOST, A=-1), A=(1, 1))
    around = [way(lands(LOST, B=-n), 0.5, B=(hp, hp)) for hp in (3, 5) for n in (1, 2)]
    graph = drawn(
        {"A": 2, "B": 5}, fork(way(lands(1, B=-1), B=(1, 5))), fork(never, *around, way(lands(WON, A=-2), A=(2, 2)))
    )
    assert finish(tally(graph)) == {(Ending("us", 0), 3): 1}


def test_the_chain_can_begin_in_any_shape():
    graph = drawn({"A": 3, "B": 2}, fork(way(lands(WON, A=-1), A=(1, 3))), fork(way(lands(LOST, 0))))
    assert finish(by_chain(graph, shape=1)) == {(Ending("them", 2), 1): 1}


@pytest.mark.parametrize(("module", "tally"), [(grid, by_grid), (chain, by_chain)])
def test_the_last_round_counts_and_later_ones_do_not(module, tally, monkeypatch):
    monkeypatch.setattr(module, "ROUND_CAP", 3)
    graph = drawn({"A": 1, "B": 1}, fork(way(lands(WON, 0), 0.5), way(lands(0), 0.25), way(lands(0, 3), 0.25)))
    assert finish(tally(graph)) == {(Ending("us", 1), n): 0.5 / 4 ** (n - 1) for n in (1, 2, 3)}


@pytest.mark.parametrize(("module", "tally"), [(grid, by_grid), (chain, by_chain)])
def test_a_fight_is_followed_until_next_to_nothing_is_left(module, tally, monkeypatch):
    monkeypatch.setattr(module, "SETTLED", 0.1)
    graph = drawn({"A": 1, "B": 1}, fork(way(lands(WON), 0.5), way(lands(0), 0.5)))
    assert list(finish(tally(graph)).values()) == [1 / 2, 1 / 4, 1 / 8, 1 / 16]


def countdown(hp):
    """B loses 1 HP in each round: as many steps as HP."""
    return drawn({"A": 1, "B": hp}, fork(way(lands(0, B=-1), B=(2, hp)), way(lands(WON, B=-1), B=(1, 1))))


def test_the_grid_gives_up_past_its_work(monkeypatch):
    assert_needs(monkeypatch, grid, "_MOST_WORK", 5 * (1 + grid._WORK_OF_A_CALL), lambda: finish(by_grid(countdown(5))))


def test_a_damage_roll_is_one_product_that_costs_only_the_values_that_it_reaches(monkeypatch):
    monkeypatch.setattr(grid, "_PRODUCT_SPEED", 1)
    rolls = [fork(*(way(lands(to, B=-n), 1 / 4, B=(4, 20)) for n in range(1, 5))) for to in (1, WON)]
    # One value spreads over 4, and those over 7.
    work = 2 * grid._WORK_OF_A_CALL + (1 + 1 * 4) + (4 + 4 * 7)
    assert_needs(monkeypatch, grid, "_MOST_WORK", work, lambda: finish(by_grid(drawn({"A": 1, "B": 20}, *rolls))))


def test_the_chain_gives_up_past_its_work(monkeypatch):
    # Each of 5 rounds has 5 links, 5 positions and an ending.
    work = 5 * (5 + 6 + chain._WORK_OF_A_CALL)
    assert_needs(monkeypatch, chain, "_MOST_WORK", work, lambda: finish(by_chain(countdown(5))))


def test_the_chain_gives_up_past_its_links(monkeypatch):
    assert_needs(monkeypatch, chain, "_MOST_LINKS", 5, lambda: finish(by_chain(countdown(5))))
    wide = drawn({"A": 1, "B": 1}, fork(*[way(lands(WON), 1 / 4)] * 4))
    assert_needs(monkeypatch, chain, "_MOST_LINKS", 4, lambda: finish(by_chain(wide)))


def race(faces, b_falls=True):
    """In turn, A's 20 HP and B's 40 lose a die. There are 21 by 41 cells."""
    ends = [way(lands(WON, A=-1), 0.5, A=(1, 1))] * 3
    hurt_a = [way(lands(1, A=-n), 1 / faces, A=(n, 20)) for n in range(1, faces + 1)]
    hurt_b = [way(lands(0, B=-n if b_falls else (0, 40 - n)), 1 / faces, B=(n, 40)) for n in range(1, faces + 1)]
    return drawn({"A": 20, "B": 40}, fork(*hurt_a, *ends), fork(*hurt_b))


@pytest.mark.parametrize(("faces", "products"), [(1, False), (6, False), (7, True)])
def test_the_grid_expects_half_its_cells_at_each_step_until_the_first_gauge_runs_out(faces, products):
    steps = 20 / ((faces + 1) / 2 / 2)
    each_cell = 41 / grid._PRODUCT_SPEED if products else 1
    assert grid_of(race(faces))._least_work() == approx(steps * 21 * 41 / 2 * each_cell)


def test_one_falling_gauge_is_enough_to_foresee_the_work_and_none_is_not():
    assert grid_of(race(1, b_falls=False))._least_work() == approx(40 * 21 * 2 / 2)
    assert grid_of(drawn({"A": 2, "B": 2}, fork(way(lands(0, A=(0, 1), B=(0, 1))))))._least_work() == 0


def test_a_grid_that_would_need_over_a_third_of_the_work_at_the_least_is_not_begun(monkeypatch):
    least = 40 * 21 * 41 / 2
    monkeypatch.setattr(grid, "_MOST_WORK", 3.1 * least)
    assert next(by_grid(race(1))) is None
    monkeypatch.setattr(grid, "_MOST_WORK", 2.9 * least)
    with pytest.raises(TooMany):
        next(by_grid(race(1)))


def test_the_grid_pauses_after_each_round():
    assert pauses(by_grid(countdown(5))) == 6


def test_a_large_patch_loses_its_empty_margins():
    mass = np.zeros((40, 50))
    mass[3, 7], mass[5, 8] = 0.25, 0.75
    patch = grid._gathered([grid._Patch(mass, (10, 20))])
    assert (patch.corner, patch.mass.tolist()) == ((13, 27), [[0.25, 0], [0, 0], [0, 0.75]])


def test_patches_are_summed_in_the_smallest_patch_that_holds_them():
    patch = grid._gathered([grid._Patch(np.ones((1, 2)), (4, 1)), grid._Patch(np.ones((2, 1)), (4, 2))])
    assert (patch.corner, patch.mass.tolist()) == ((4, 1), [[1, 2], [0, 1]])


def test_a_large_patch_with_next_to_nothing_in_any_column_is_left_as_it_is():
    mass = np.full((1, 1000), grid.TRACE / 10)
    assert grid._gathered([grid._Patch(mass, (0, 0))]).mass.shape == (1, 1000)
