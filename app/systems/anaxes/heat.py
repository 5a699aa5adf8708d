"""Every Anaxes form against every other: two fighters of one rank, who roll initiative."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple, cast

from app.lab.forecaster import quick_forecast
from engine.anaxes.samples import form_sheet, saber_form_ids
from engine.anaxes.system import Anaxes
from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.odds.analyst import Analyst
from engine.core.odds.work import Work, finish
from engine.core.setup import new_state
from resources.loader import load_system

ANAXES = "anaxes"
_SIDES = ("First", "Second")


class Pairing(NamedTuple):
    first: str
    second: str
    chances: tuple[float, ...]
    """Of a win by each."""
    exact: bool


@dataclass
class HeatMap:
    house_rules: Raw = field(default_factory=dict)
    rank: str = "knight"
    level: str = "master"
    every_form: bool = False
    """Also the hand, Force and trooper forms."""
    best: bool = False
    """With best play, in place of plain attacks."""

    @cached_property
    def system(self) -> Anaxes:
        return cast(Anaxes, load_system(ANAXES, self.house_rules))

    def __getstate__(self) -> dict[str, object]:
        """A worker loads the rules for itself."""
        return {key: value for key, value in vars(self).items() if key != "system"}

    @property
    def forms(self) -> dict[str, str]:
        """Labels by id."""
        rules = self.system.rules
        return {
            id_: rules.forms[id_].label or id_ for id_ in (rules.forms if self.every_form else saber_form_ids(rules))
        }

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """One fight fills two cells, since neither side is given the first turn."""
        return list(combinations_with_replacement(self.forms, 2))

    def pairing(self, first: str, second: str) -> Work[Pairing]:
        entrants = [
            Entrant(side, sheets={ANAXES: form_sheet(self.system.rules, form, self.level, self.rank)})
            for side, form in zip(_SIDES, (first, second), strict=True)
        ]
        state = new_state(self.system, entrants, {})
        if self.best:
            analyst = Analyst(self.system)
            score = analyst.score(state)
            return Pairing(first, second, (score, 1 - score), analyst.is_exact(state))
        forecast = yield from quick_forecast(self.system, state)
        return Pairing(first, second, tuple(forecast.win.values()), not forecast.fights)

    def work(self, chunks: Sequence[int]) -> Iterator[Pairing]:
        pairs = self.pairs
        return (finish(self.pairing(*pairs[chunk])) for chunk in chunks)
