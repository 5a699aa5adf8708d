"""Exact odds. Each raises `TooMany` where the fight is out of reach, and loads numpy only once it is called."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from engine.core.odds.forecast import ROUND_CAP, Forecast, ending_of
from engine.core.odds.graph import graph_of
from engine.core.odds.work import TooMany, Work
from engine.core.state import State
from engine.core.system import AnySystem, without_ledgers

if TYPE_CHECKING:
    from engine.core.odds.values import Values

PLAIN_RUNS = 20_000
BEST_RUNS = 120_000


def plain_forecast(system: AnySystem, state: State[Any], runs: int = PLAIN_RUNS) -> Work[Forecast]:
    from engine.core.odds.chain import chain_tally
    from engine.core.odds.grid import Grid
    from engine.core.odds.lattice import Lattice

    if ending := ending_of(system, state):
        return Forecast(state.sides, {(ending, 1): 1.0}, ROUND_CAP)
    graph = yield from graph_of(system, without_ledgers(state), (), runs)
    if not graph.ends:
        return Forecast(state.sides, {}, ROUND_CAP)
    lattice = Lattice(graph)
    if len(lattice.moving) <= 2 and lattice.size > 4 * len(graph.roots):
        tally = yield from Grid(graph, lattice).tally()
    else:
        tally = yield from chain_tally(graph, lattice, 0, lattice.cell(graph.start) or 0)
    return Forecast(state.sides, tally, ROUND_CAP)


def best_values(system: AnySystem, state: State[Any], runs: int = BEST_RUNS) -> Work["Values"]:
    """What every position that a duel can reach from here is worth, if both play their best."""
    from engine.core.odds.lattice import Lattice
    from engine.core.odds.values import Values

    graph = yield from graph_of(system, state, state.sides, runs)
    values = Values(graph, Lattice(graph))
    yield from values.solve()
    return values


def best_forecast(values: "Values", shape: int, cell: int) -> Work[Forecast]:
    """How the duel ends from one of the positions in `values`."""
    from engine.core.odds.chain import chain_tally

    graph = values.graph
    with suppress(TooMany):
        tally = yield from chain_tally(graph, values.lattice, shape, cell, values.policy)
        return Forecast(graph.sides, tally, ROUND_CAP, estimated=graph.glossed)
    may_draw = any(end.winner is None for end in graph.ends)
    return Forecast.of_score(graph.sides, values.score(shape, cell), estimated=graph.glossed or may_draw)
