"""How a fight will end, whether that was worked out or simulated."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from engine.core.state import State
from engine.core.system import AnySystem

ROUND_CAP = 100_000
"""For exact odds."""
SETTLED = 1e-13
"""A fight is followed until less than this much of its chance is left."""
TRACE = 1e-18
_Z_95 = 1.959964


class Ending(NamedTuple):
    winner: str | None
    hp_left: int
    """Of the whole winning side."""


Tally = Mapping[tuple[Ending, int], float]
"""The weight of each ending in each round. What is missing from the total never finished."""


def ending_of(system: AnySystem, state: State[Any]) -> Ending | None:
    result = system.result(state) if state.started else None
    if result is None:
        return None
    return Ending(result.winner, sum(fighter.hp for fighter in state.fighters if fighter.side == result.winner))


@dataclass(frozen=True)
class Forecast:
    sides: tuple[str, ...]
    tally: Tally
    round_cap: int
    fights: int = 0
    """How many were simulated; 0 if none."""
    estimated: bool = False
    """Whether best play was out of exact reach."""

    @staticmethod
    def of_score(sides: tuple[str, ...], score: float, *, estimated: bool) -> "Forecast":
        """Where only the first side's chance is known, and not how the duel goes."""
        tally = {(Ending(sides[0], 0), 0): score, (Ending(sides[1], 0), 0): 1 - score}
        return Forecast(sides, tally, ROUND_CAP, estimated=estimated)

    def without_detail(self) -> "Forecast":
        """The same chances, small enough to pass between processes at every step."""
        tally: defaultdict[tuple[Ending, int], float] = defaultdict(float)
        for (ending, _), weight in self.tally.items():
            tally[Ending(ending.winner, 0), 0] += weight
        return Forecast(self.sides, dict(tally), self.round_cap, self.fights, self.estimated)

    @property
    def method(self) -> str:
        if self.fights:
            return "simulated"
        return "estimate" if self.estimated else "exact"

    def score(self, side: str) -> float:
        """Its chance to win, with a draw or endless play as half a win."""
        return self.chance(side) + (self.chance(None) + self.unfinished) / 2

    def chance(self, winner: str | None) -> float:
        """Of a side's win, or for None of a draw."""
        weight = sum(weight for (ending, _), weight in self.tally.items() if ending.winner == winner)
        return min(1.0, weight / (self.fights or 1))

    @property
    def win(self) -> dict[str, float]:
        return {side: self.chance(side) for side in self.sides}

    @property
    def unfinished(self) -> float:
        return max(0.0, round(1 - sum(self.tally.values()) / (self.fights or 1), 10))

    def interval(self, side: str) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 1. An exact chance has no width."""
        chance = self.chance(side)
        if not self.fights:
            return chance, chance
        spread = _Z_95**2 / self.fights
        middle = (chance + spread / 2) / (1 + spread)
        half = sqrt(spread * (chance * (1 - chance) + spread / 4)) / (1 + spread)
        return max(0.0, min(chance, middle - half)), min(1.0, max(chance, middle + half))

    def lengths(self, winner: str | None) -> dict[int, float]:
        """The chance that `winner` wins in each round."""
        return self._spread(winner, by_round=True)

    def hp_left(self, winner: str) -> dict[int, float]:
        """The chance that `winner` wins with each total of HP."""
        return self._spread(winner, by_round=False)

    @property
    def mean_rounds(self) -> float | None:
        """Of the fights that finish; None if none does, or if it is not known."""
        total = sum(rounds * weight for (_, rounds), weight in self.tally.items())
        return total / sum(self.tally.values()) if total else None

    def _spread(self, winner: str | None, *, by_round: bool) -> dict[int, float]:
        spread: defaultdict[int, float] = defaultdict(float)
        for (ending, rounds), weight in self.tally.items():
            if ending.winner == winner:
                spread[rounds if by_round else ending.hp_left] += weight / (self.fights or 1)
        return dict(sorted(spread.items()))
