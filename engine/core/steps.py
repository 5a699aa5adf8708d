"""One step, whole: check the action, play it, and move on to the next decision. Every driver runs this."""

from typing import Any

from engine.core import overrides
from engine.core.errors import Illegal, unknown
from engine.core.options import Action, Option, Targets, complete
from engine.core.requests import Step
from engine.core.state import State
from engine.core.system import AnySystem, SystemScene
from engine.core.turns import advance, finish_turn, roll_initiative, set_turns

INITIATIVE = "initiative"
"""The first action of every fight. Its targets, if it has any, are the order."""


def menu(system: AnySystem, state: State[Any], actor: str) -> list[Option]:
    """All that `actor` may try; for the actor "", what belongs to nobody, the DM's overrides last."""
    if not actor:
        own = system.options(state, "") if state.started else [_initiative_option(system, state)]
        return [*own, *overrides.dm_options(system, state)]
    if not state.started:
        return []
    ledger = system.ledger
    return [*system.options(state, actor), *(ledger.options(state, actor) if ledger and state[actor].ledger else ())]


def find_option(system: AnySystem, state: State[Any], action: Action) -> Option:
    if action.actor and action.actor not in state.names:
        raise unknown("fighter", action.actor, state.names)
    if state.started and (option := system.option(state, action.actor, action.do)):
        return option
    options = {option.id: option for option in menu(system, state, action.actor)}
    if action.do in options:
        return options[action.do]
    if not state.started:
        raise Illegal("the fight has not begun")
    if not action.actor and any(system.option(state, name, action.do) for name in state.names):
        raise Illegal(f"'{action.do}' needs an actor")
    raise unknown(f"action for {action.actor}:" if action.actor else "action", action.do, options)


def checked(system: AnySystem, state: State[Any], action: Action) -> tuple[Option, Action]:
    """The action's option, and the action with its defaults filled in. Raises if the rules forbid it."""
    if state.started and not action.do.startswith(overrides.PREFIX) and system.result(state):
        raise Illegal("the fight is over")
    option = find_option(system, state, action)
    if action.actor and not option.anytime:
        _check_turn(system, state, action)
    return option, complete(option, action)


def play_step(scene: SystemScene, action: Action, option: Option | None = None) -> Step[None]:
    """Give the `option` only with an action that has been `checked` against it."""
    system, before = scene.system, scene.state
    was_over = before.started and action.do.startswith(overrides.PREFIX) and system.result(before) is not None
    if option is None:
        option, action = checked(system, before, action)
    if action.do == INITIATIVE:
        yield from _begin(scene, action)
    elif action.do.startswith(overrides.PREFIX):
        yield from overrides.override(scene, action)
        system.overridden(scene, before)
    else:
        _announce(scene, option, action)
        if system.ledger and system.ledger.claims(action.do):
            yield from system.ledger.perform(scene, action)
            system.overridden(scene, before)
        else:
            yield from system.perform(scene, action)
    scene.resolved = scene.state
    if system.takes_turns and scene.state.started:
        if ends_turn(option, action) and not scene.keeps_turn and scene.state.turns.current == action.actor:
            yield from finish_turn(scene, action.actor)
        yield from advance(scene)
    _note_falls(scene, before)
    if scene.state.started and not was_over and (result := system.result(scene.state)):
        scene.say("end", f"Victory for {result.winner}" if result.winner is not None else "The fight is a draw")


def ends_turn(option: Option, action: Action) -> bool:
    return bool(action.actor) and not (option.free or option.anytime or action.late)


def _check_turn(system: AnySystem, state: State[Any], action: Action) -> None:
    fighter = state[action.actor]
    if not fighter.active:
        raise Illegal(f"{fighter.name} is {'away' if fighter.away else 'down'}")
    due = system.due(state)
    if not action.late and action.actor not in due and (system.takes_turns or not action.forced):
        raise Illegal(f"it is {due[0]}'s turn, not {action.actor}'s" if len(due) == 1 else f"{action.actor} is not due")


def _initiative_option(system: AnySystem, state: State[Any]) -> Option:
    if not system.takes_turns:
        return Option(INITIATIVE, "Begin")
    text = "Everyone rolls; or name fighters to set the order yourself."
    return Option(INITIATIVE, "Initiative", text=text, targets=Targets(state.names, 0, len(state.names)))


def _begin(scene: SystemScene, action: Action) -> Step[None]:
    scene.set(started=True)
    if not scene.system.takes_turns:
        scene.say("action", "The fight begins")
        return
    scene.say("action", "Initiative")
    if action.targets:
        order = list(dict.fromkeys([*action.targets, *scene.state.names]))
    elif not (order := list(scene.system.fixed_order(scene.state))):
        order = yield from roll_initiative(scene, scene.state.names)
    set_turns(scene, order=tuple(order))
    scene.say("info", f"Order: {', '.join(order)}")


def _announce(scene: SystemScene, option: Option, action: Action) -> None:
    text = f"{action.actor}: {option.label}" if action.actor else option.label
    scene.say("action", f"{text} → {', '.join(action.targets)}" if action.targets else text, action.actor)
    if action.forced and option.barred:
        scene.say("dm", f"The DM allows it ({option.barred})")


def _note_falls(scene: SystemScene, before: State[Any]) -> None:
    if ledger := scene.system.ledger:
        for fighter in scene.state.fighters:
            if (
                fighter.ledger
                and not fighter.standing
                and fighter.name in before.names
                and before[fighter.name].standing
            ):
                ledger.knock_out(scene, fighter.name)
