"""Any line-up's odds: the question, how it is cut into chunks, and how their answers are put together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from app.lab.chunks import chunk_sizes, merged, seeded_dice
from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.odds.analyst import Analyst
from engine.core.odds.exact import plain_forecast
from engine.core.odds.forecast import Forecast
from engine.core.odds.moves import require_duel
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import TooMany, finish
from engine.core.options import Action
from engine.core.replay import plain_choices
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.state import State
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem
from engine.registry import LEDGER
from resources.loader import load_system

_EXACT = 0
"""The chunk that tries for the exact answer, and gives None if there is none. The others simulate."""


@dataclass(frozen=True)
class Matchup:
    system_id: str
    entrants: tuple[Entrant, ...]
    settings: Raw = field(default_factory=dict)
    house_rules: Raw = field(default_factory=dict)
    in_order: bool = False
    """They act as listed, without rolling initiative."""
    bots: tuple[str, ...] = ()
    """The sides that the bot plays."""
    fights: int = 2000
    seed: int = 1
    best: bool = False
    """Both duellists play their best. Then one chunk gives a quick estimate, and another all that can be had."""

    def opening(self) -> tuple[AnySystem, State[Any]]:
        """Raises if these fighters make no fight."""
        with_ledger = any(LEDGER in entrant.sheets for entrant in self.entrants)
        system = load_system(self.system_id, self.house_rules, with_ledger=with_ledger)
        state = new_state(system, self.entrants, self.settings)
        if system.result(state):
            raise Invalid("A fight needs someone standing on each of at least two sides.")
        if self.best:
            require_duel(state)
        if self.in_order and system.takes_turns:
            state = run_step(system, state, Action(INITIATIVE, targets=state.names), plain_choices).state
        return system, state

    @property
    def chunks(self) -> int:
        return 2 if self.best else 1 + len(chunk_sizes(self.fights))

    def work(self, chunks: Sequence[int]) -> Iterator[Forecast | None]:
        system, state = self.opening()
        simulator, sizes = Simulator(system, self.bots), chunk_sizes(self.fights)
        for chunk in chunks:
            if self.best:
                yield (Analyst(system) if chunk else Analyst(system, runs=0)).forecast(state)
            elif chunk == _EXACT:
                yield None if self.bots else _exactly(system, state)
            else:
                yield finish(simulator.forecast(state, sizes[chunk - 1], seeded_dice(self.seed, chunk - 1)))

    def is_rough(self, results: Mapping[int, Forecast | None]) -> bool:
        """Whether best play has had only its quick estimate."""
        return self.best and 1 not in results

    def answer(self, results: Mapping[int, Forecast | None]) -> Forecast | None:
        """From the chunks finished so far. An exact one is final."""
        if self.best:
            return results.get(0 if self.is_rough(results) else 1)
        if exact := results.get(_EXACT):
            return exact
        parts = [part for _, part in sorted(results.items()) if part]
        return merged(parts) if parts else None


def _exactly(system: AnySystem, state: State[Any]) -> Forecast | None:
    try:
        return finish(plain_forecast(system, state))
    except TooMany:
        return None
