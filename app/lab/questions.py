"""What a fight's screen asks an `Adviser`. Where the exact answer takes a while, an estimate comes first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from app.lab.forecaster import quick_forecast
from engine import registry
from engine.core.answers import Answer
from engine.core.odds.analyst import Analyst
from engine.core.odds.branches import Playing, moment_of
from engine.core.odds.forecast import Forecast
from engine.core.odds.moves import is_duel
from engine.core.odds.plans import pick_texts, plan_text
from engine.core.odds.review import Review, reviews
from engine.core.odds.work import finish
from engine.core.options import Action
from engine.core.replay import Done
from engine.core.requests import Choice
from engine.core.state import State

if TYPE_CHECKING:
    from app.fights.session import Session


class Rules(NamedTuple):
    """Those of one fight."""

    fight_id: str
    system_id: str
    tables: bytes


@lru_cache(maxsize=1)
def _analyst(rules: Rules) -> Analyst:
    return Analyst(registry.build(rules.system_id, msgspec.json.decode(rules.tables)))


def _ever_better(rules: Rules, state: State[Any]) -> list[Analyst]:
    analyst = _analyst(rules)
    return [analyst] if analyst.is_ready_for(state) else [Analyst(analyst.system, runs=0), analyst]


def rules_of(session: "Session") -> Rules:
    from app.fights.chain import setup_of  # An adviser has no use for the database.

    return Rules(
        session.fight.id, session.fight.system, session.book.store.blob(setup_of(session.book, session.fight).rules)
    )


def can_advise(session: "Session") -> bool:
    """Whether it is a duel in which both are present and their sheets are known."""
    known = all(not fighter.unseen and not fighter.away for fighter in session.state.fighters)
    return known and not session.fight.is_mission and is_duel(session.state)


@dataclass(frozen=True)
class Chances:
    """Each answer is a step's id and a forecast, of which only the chances are kept."""

    rules: Rules
    states: Mapping[str, State[Any]]
    best: bool

    def answers(self) -> Iterator[tuple[str, Forecast]]:
        for step_id, state in self.states.items():
            if self.best:
                for analyst in _ever_better(self.rules, state):
                    score, estimated = analyst.score(state), not analyst.is_exact(state)
                    yield step_id, Forecast.of_score(state.sides, score, estimated=estimated)
            else:
                yield step_id, finish(quick_forecast(_analyst(self.rules).system, state)).without_detail()


class Suggestion(NamedTuple):
    text: str
    score: float
    """The chooser's chance with it, a draw being half a win."""
    actions: tuple[Action, ...] = ()
    pick: str = ""


class Advice(NamedTuple):
    suggestions: list[Suggestion]
    """The best first."""
    exact: bool


@dataclass(frozen=True)
class BestMove:
    """For whoever is due; or, in the step that `action` has opened, for the choice `key`."""

    rules: Rules
    state: State[Any]
    action: Action | None = None
    given: Mapping[str, Answer] | None = None
    key: str = ""

    def answers(self) -> Iterator[Advice]:
        for analyst in _ever_better(self.rules, self.state):
            found = self._picks(analyst, self.action) if self.action else self._plans(analyst)
            yield Advice(found, analyst.is_exact(self.state))

    def _plans(self, analyst: Analyst) -> list[Suggestion]:
        return [
            Suggestion(plan_text(plan.moves), plan.score, tuple(move.action for move in plan.moves))
            for plan in analyst.plans(self.state)
        ]

    def _picks(self, analyst: Analyst, action: Action) -> list[Suggestion]:
        moment = moment_of(analyst.system, self.state, action, self.given or {}, self.key)
        if moment is None or not isinstance(choice := Playing(*moment).ask, Choice):
            return []
        labels = pick_texts(choice.purpose, choice.picks())
        found = [Suggestion(labels[id_], score, pick=id_) for id_, score in analyst.picks(moment, choice).items()]
        return sorted(found, key=lambda each: -round(each.score, 9))


class Decision(NamedTuple):
    who: str
    question: BestMove


def decision_in(session: "Session") -> Decision | None:
    """What the fight is waiting for someone to choose, if anything."""
    state = session.state
    if not state.started or session.fight.result:
        return None
    if not session.open:
        due = session.system.due(state)
        return Decision(due[0], BestMove(rules_of(session), state)) if due else None
    for slot in session.waiting:
        if isinstance(slot.ask, Choice) and slot.who in state.names:
            action, given = session.open_draft.action, dict(session.open.answers)
            return Decision(slot.who, BestMove(rules_of(session), state, action, given, slot.key))
    return None


@dataclass(frozen=True)
class Reviewing:
    rules: Rules
    start: State[Any]
    steps: tuple[tuple[Done, State[Any]], ...]

    def answers(self) -> Iterator[tuple[int, Review]]:
        """With the number of steps that each has covered."""
        return enumerate(reviews(_analyst(self.rules), self.start, self.steps), 1)
