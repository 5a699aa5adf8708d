"""Odds under plain play that are wanted soon: exact if that is within reach, and otherwise a small simulation."""

from typing import Any

from app.lab.chunks import seeded_dice
from engine.core.odds.exact import Solver
from engine.core.odds.forecast import Forecast
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import TooMany, Work
from engine.core.state import State
from engine.core.system import AnySystem

_MOST_BRANCHES = 40_000
_MOST_REMEMBERED = 1_000
"""Little, since in the window's process every object kept makes the garbage collector's pauses longer."""
_FIGHTS = 400


class Forecaster:
    """Finish or close one calculation before starting the next: they share what has been worked out."""

    def __init__(self, system: AnySystem) -> None:
        self._solver = Solver(system, _MOST_BRANCHES)
        self._simulator = Simulator(system, most_remembered=_MOST_REMEMBERED)

    def forecast(self, state: State[Any]) -> Work[Forecast]:
        try:
            return (yield from self._solver.forecast(state))
        except TooMany:
            return (yield from self.estimate(state))

    def estimate(self, state: State[Any]) -> Work[Forecast]:
        return self._simulator.forecast(state, _FIGHTS, seeded_dice(0))
