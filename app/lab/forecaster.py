"""Odds under plain play that are wanted soon: exact if that is within reach, and otherwise a small simulation."""

from collections.abc import Sequence
from math import inf
from typing import Any

from app.lab.chunks import merged, seeded_dice
from engine.core.odds.exact import plain_forecast
from engine.core.odds.forecast import Forecast
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import TooMany, Work
from engine.core.state import State
from engine.core.system import AnySystem

_MOST_EFFORT = 30_000
_MOST_CHUNKS = 40
_FIGHTS_IN_A_CHUNK = 10


def quick_forecast(system: AnySystem, state: State[Any]) -> Work[Forecast]:
    try:
        return (yield from plain_forecast(system, state))
    except TooMany:
        sizes = [_FIGHTS_IN_A_CHUNK] * _MOST_CHUNKS
        return (yield from simulated(Simulator(system), state, sizes, 0, _MOST_EFFORT))


def simulated(
    simulator: Simulator, state: State[Any], sizes: Sequence[int], seed: int, most_effort: float = inf
) -> Work[Forecast]:
    """Chunks of these sizes, as many as the effort allows, and at least one."""
    parts = []
    for chunk, size in enumerate(sizes):
        parts.append((yield from simulator.forecast(state, size, seeded_dice(seed, chunk))))
        if simulator.effort > most_effort:
            break
    return merged(parts)
