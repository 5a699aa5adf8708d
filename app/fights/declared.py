"""Actions that are declared together, and finished in any order as their dice come in.

Declaring plays nothing, so no turn passes and no effect runs out while the defences are awaited."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from app.fights.seats import Seats
from engine.core.answers import Answer, Picked
from engine.core.errors import DuelbookError, Illegal
from engine.core.options import Action
from engine.core.overrides import ACT_NOW
from engine.core.replay import Draft, plain_choices
from engine.core.runner import Answerer, Played, Slot, from_stored, run_step
from engine.core.state import State
from engine.core.system import AnySystem


class Exchange(NamedTuple):
    """An action that waits, as it would go if it were played now."""

    draft: Draft
    played: Played
    ahead: Played
    """The same with the standing or else the plain choices made, which shows the rolls behind them."""


def turn_given(system: AnySystem, state: State[Any], action: Action) -> Action | None:
    """The override that must come first, if it is not the actor's turn."""
    if system.takes_turns and action.actor and not action.late and action.actor not in system.due(state):
        return Action(ACT_NOW, targets=(action.actor,))
    return None


def state_for(system: AnySystem, state: State[Any], action: Action) -> State[Any]:
    """Where the action would be played: with its actor's turn begun."""
    return in_turn_of(system, state, action.actor) if turn_given(system, state, action) else state


def in_turn_of(system: AnySystem, state: State[Any], name: str) -> State[Any]:
    if name == state.turns.current:
        return state
    if not state[name].active:
        raise Illegal(f"{name} is {'away' if state[name].away else 'down'}")
    played = run_step(system, state, Action(ACT_NOW, targets=(name,)), from_stored({}))
    if played.waiting:
        raise Illegal(f"{name}'s turn begins with a roll or a choice: use Act now")
    if played.state.turns.current != name:
        raise Illegal(f"{name} loses this turn")
    return played.state


def looking_ahead(seats: Seats, answers: Mapping[str, Answer], dice: Answerer | None = None) -> Answerer:
    def choose(slot: Slot) -> Answer | None:
        standing = Picked(seats[slot.who].always.get(slot.ask.purpose, ""))
        if not slot.misfit(standing):
            return standing
        return plain_choices(slot) or (dice(slot) if dice else None)

    return from_stored(answers, choose)


def exchange_of(system: AnySystem, state: State[Any], seats: Seats, draft: Draft) -> Exchange | None:
    """None if it cannot be played as things stand."""
    try:
        state = state_for(system, state, draft.action)
        played = run_step(system, state, draft.action, from_stored(draft.answers))
        return Exchange(draft, played, run_step(system, state, draft.action, looking_ahead(seats, draft.answers)))
    except DuelbookError:
        return None


def yet_to_declare(system: AnySystem, state: State[Any], parked: tuple[Draft, ...], name: str) -> list[str]:
    """Those of this fighter's side who have neither acted nor declared this round, in order."""
    taken = {draft.action.actor for draft in parked if not draft.action.late}
    waiting = system.due(state)
    if system.takes_turns:
        waiting = tuple(each for each in state.turns.order if each not in state.turns.acted)
    side = state[name].side
    return [each for each in waiting if each not in taken and state[each].active and state[each].side == side]
