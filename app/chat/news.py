"""What the chat has not been told yet, and whether what it was told still holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from app.fights.declared import exchange_of
from app.fights.old_steps import facts_of
from app.fights.session import Session
from engine.core.data import Data
from engine.core.events import Event
from engine.core.options import Action
from engine.records import FightStep

_USUALLY_ENOUGH = 8
_MOST_STEPS_BACK = 300


class Announced(Data, frozen=True):
    """An unfinished action, as far as it was told."""

    action: Action
    facts: tuple[str, ...]


class Mark(Data, frozen=True):
    """Where a copy ended."""

    step: str = ""
    unfinished: tuple[Announced, ...] = ()


@dataclass(frozen=True)
class News:
    steps: list[FightStep]
    """The finished steps that are untold, or were told otherwise."""
    corrects: bool = False
    withdrawn: Sequence[FightStep] = ()
    """The steps that were told, and are now undone or changed."""


def unfinished(session: Session) -> list[tuple[Action, Sequence[Event]]]:
    """The declared actions and the open one, with any attack that is rolled ahead of a defender's choice."""
    exchanges = list(session.declared)
    if session.open and (own := exchange_of(session.system, session.state, session.seats, session.open_draft)):
        exchanges.append(own._replace(played=session.open))
    actions: list[tuple[Action, Sequence[Event]]] = []
    for draft, played, ahead in exchanges:
        rolled = (event for event in ahead.events if event.roll and event.who == draft.action.actor)
        actions.append((draft.action, [*played.events, *(event for event in rolled if event not in played.events)]))
    return actions


def mark_of(session: Session) -> Mark:
    return Mark(session.tip.id, tuple(Announced(action, facts_of(events)) for action, events in unfinished(session)))


def news_since(session: Session, mark: Mark) -> News:
    now = session.steps(limit=_USUALLY_ENOUGH)
    if all(step.id != mark.step for step in now):
        now = session.steps(limit=_MOST_STEPS_BACK)
    now = [step for step in now if step.number]
    ids = [step.id for step in now]
    fresh, withdrawn = now[ids.index(mark.step) + 1 :] if mark.step in ids else now, []
    if mark.step and mark.step not in ids:
        told = [step for step in session.steps(mark.step, _MOST_STEPS_BACK) if step.number]
        if told and now and told[-1].number >= now[0].number - 1:
            # After an undo or a correction the chains part. A step that was only played again is no news.
            first = max(told[0].number, now[0].number)
            told, now = ([step for step in chain if step.number >= first] for chain in (told, now))
        if not now or (told and told[-1].number >= now[0].number - 1):
            fresh, withdrawn = _without(now, told), _without(told, now)
    current = [*((step.done.draft.action, step.done.events) for step in fresh), *unfinished(session)]
    broken = any(not any(_goes_on(each, *other) for other in current) for each in mark.unfinished)
    return News([step for step in fresh if not step.done.flag], broken or bool(withdrawn), withdrawn)


def _without(steps: list[FightStep], others: list[FightStep]) -> list[FightStep]:
    left, kept = Counter(map(_story, others)), []
    for step in steps:
        left[_story(step)] -= 1
        if left[_story(step)] < 0:
            kept.append(step)
    return kept


def _story(step: FightStep) -> tuple[object, ...]:
    action, events = step.done.draft.action, step.done.events
    falls = [event.who for event in events if event.change and event.change.fell]
    return action.actor, action.do, action.targets, repr(action.params), facts_of(events), *falls


def _goes_on(announced: Announced, action: Action, events: Sequence[Event]) -> bool:
    told = announced.action
    same = (told.actor, told.do, told.targets) == (action.actor, action.do, action.targets)
    return same and set(announced.facts) <= set(facts_of(events))
