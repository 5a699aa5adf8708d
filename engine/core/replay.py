"""Finished steps as they are kept, and playing them again after a correction. Nothing here rolls a die."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine.core.answers import Answer, Picked
from engine.core.data import Data
from engine.core.errors import DuelbookError
from engine.core.events import Event
from engine.core.options import Action
from engine.core.overrides import ACT_NOW, SKIP
from engine.core.requests import Choice
from engine.core.runner import Played, Slot, from_stored, run_step
from engine.core.state import State
from engine.core.steps import ends_turn, find_option
from engine.core.system import AnySystem


class Draft(Data, frozen=True, omit_defaults=True):
    """An action and the answers given to it so far, including any that no longer fit."""

    action: Action
    answers: Mapping[str, Answer] = {}


class Done(Data, frozen=True, omit_defaults=True):
    """A finished step."""

    draft: Draft
    events: tuple[Event, ...]
    rounds_begun: int = 0
    flag: str = ""
    """Why it could not be played. It had no effect, but stays, and is tried again at the next correction."""


def finished(draft: Draft, played: Played) -> tuple[Done, State[Any]]:
    kept = Draft(draft.action, {**draft.answers, **played.answers})
    return Done(kept, tuple(played.events), played.rounds_begun), played.state


def flagged(draft: Draft, state: State[Any], why: str) -> tuple[Done, State[Any]]:
    action = draft.action
    what = f"{action.actor}: {action.do}" if action.actor else action.do
    return Done(draft, (Event("warning", f"Not played, {what}: {why}", action.actor),), flag=why), state


def plain_choices(slot: Slot) -> Answer | None:
    return Picked(slot.ask.default) if isinstance(slot.ask, Choice) else None


def replay(system: AnySystem, state: State[Any], drafts: Iterable[Draft]) -> Iterator[tuple[Done, State[Any]]]:
    """Each draft played again, in order, with the state after it; one result a draft."""
    lost_turn: set[str] = set()
    for draft in drafts:
        done, state = _replay_one(system, state, draft, draft.action.actor in lost_turn)
        lost_turn.discard(draft.action.actor)
        lost_turn |= {event.who for event in done.events if event.kind == "lost-turn"}
        yield done, state


def _replay_one(system: AnySystem, state: State[Any], draft: Draft, lost_turn: bool) -> tuple[Done, State[Any]]:
    action = draft.action
    lead_in = Played(state, [])
    uses_turn = False
    try:
        option = find_option(system, state, action)
        uses_turn = system.takes_turns and ends_turn(option, action)
        # The correction gave someone else a turn that was never played: this step need not fall with it.
        if uses_turn and action.actor not in system.due(state) and not lost_turn and not system.result(state):
            lead_in = _override(system, state, Action(ACT_NOW, targets=(action.actor,)))
        played = run_step(system, lead_in.state, action, from_stored(draft.answers, plain_choices))
        if not played.waiting:
            done, after = finished(draft, played)
            return Done(done.draft, (*lead_in.events, *done.events), lead_in.rounds_begun + done.rounds_begun), after
        why = _missing(played.waiting[0], draft)
    except DuelbookError as error:
        why = str(error)
    done, _ = flagged(draft, state, why)
    if not (uses_turn and action.actor == state.turns.current):
        return done, state
    skip = _override(system, state, Action(SKIP))
    return Done(draft, (*done.events, *skip.events), skip.rounds_begun, why), skip.state


def _override(system: AnySystem, state: State[Any], action: Action) -> Played:
    """An override that only moves the turn on; it does nothing where that would need a roll."""
    try:
        played = run_step(system, state, action, plain_choices)
    except DuelbookError:
        return Played(state, [])
    return Played(state, []) if played.waiting else played


def _missing(slot: Slot, draft: Draft) -> str:
    stored = draft.answers.get(slot.key)
    return slot.misfit(stored) if stored else f"it now needs {slot.who}'s {slot.ask.purpose} roll"


def try_draft(system: AnySystem, state: State[Any], draft: Draft) -> Played | None:
    """As far as its own answers take it; None if it is refused."""
    try:
        return run_step(system, state, draft.action, from_stored(draft.answers))
    except DuelbookError:
        return None
