"""The bot follows each option through every way that the dice can fall, and takes the best on average.

It looks one step ahead, and expects plain answers from everyone else. The same position always gets the same choice.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from engine.core.answers import Answer
from engine.core.errors import DuelbookError
from engine.core.odds.branches import Moment, branches, exact_branches, moment_of
from engine.core.odds.moves import mover, open_options, ways_to_use
from engine.core.odds.work import TooMany, finish
from engine.core.odds.worth import Outlook
from engine.core.options import Action, Option
from engine.core.requests import Choice
from engine.core.runner import Slot
from engine.core.state import State
from engine.core.system import AnySystem

_MARGIN = 0.02
"""How much better than the plain choice another must be. It also ends any run of free actions."""
_EFFORT = 24_000
"""Branches for one decision, times a branch's cost, which grows with the number of fighters."""
_MOST_BRANCHES = 64
_SAMPLES = 24
_MOST_BRANCHES_AHEAD = 8


def choose_action(system: AnySystem, state: State[Any], actor: str) -> Action:
    options = open_options(system, state, actor)
    plain, scales = system.plain_action(state), _Scales(state, actor)
    free = {option.id for option in options if option.free}
    preparations = [option for option in options if option.free and not option.targets and option.id != plain.do]
    if preparation := _best_preparation(system, state, _candidates(system, state, actor, preparations), scales):
        return preparation
    best, to_beat = plain, scales.weigh(Moment(system, state, plain)) if plain.actor == actor else None
    idle = scales.worth(state)
    for action in _candidates(system, state, actor, options):
        if scales.spent and to_beat is not None:
            break
        if action == plain or (value := scales.weigh(Moment(system, state, action))) is None:
            continue
        if action.do in free and value < idle + _MARGIN:
            continue
        if to_beat is None or value > to_beat + _MARGIN:
            best, to_beat = action, value
    return best


def choose_pick(system: AnySystem, state: State[Any], action: Action, answers: Mapping[str, Answer], slot: Slot) -> str:
    """The answer to `slot`, a choice in the step that `action` opened and that has had `answers` so far."""
    assert isinstance(slot.ask, Choice)
    with suppress(DuelbookError):
        if slot.who in state.names and (moment := moment_of(system, state, action, answers, slot.key)):
            return _best_of(moment, slot.ask, [pick.id for pick in slot.picks if not pick.barred])
    return slot.ask.default


class Bot:
    """The bot as a simulation's `Player`."""

    def __init__(self, system: AnySystem) -> None:
        self.system = system

    def action(self, state: State[Any]) -> Action:
        return choose_action(self.system, state, mover(self.system, state))

    def pick(self, moment: Moment, choice: Choice) -> str:
        return _best_of(moment, choice, [pick.id for pick in choice.picks() if not pick.barred])


def _best_of(moment: Moment, choice: Choice, open_ids: Sequence[str]) -> str:
    best, others = choice.default, [id_ for id_ in open_ids if id_ != choice.default]
    # One step may ask every fighter, so each choice gets only a share of the effort.
    scales = _Scales(moment.state, choice.who, _EFFORT // len(moment.state.fighters))
    to_beat = scales.weigh(moment.then(best)) if others else None
    for id_ in others:
        if to_beat is None or scales.spent:
            break
        if (value := scales.weigh(moment.then(id_))) is not None and value > to_beat + _MARGIN:
            best, to_beat = id_, value
    return best


class _Scales(Outlook):
    """Weighs steps for one fighter's side, and counts the effort."""

    def __init__(self, state: State[Any], name: str, effort: int = _EFFORT) -> None:
        super().__init__(state, name)
        self._branches_left = effort // (len(state.fighters) + 4)

    @property
    def spent(self) -> bool:
        return self._branches_left <= 0

    def weigh(self, moment: Moment) -> float | None:
        """None if the rules refuse it."""
        try:
            found, exact = finish(branches(moment, _MOST_BRANCHES, _SAMPLES))
        except DuelbookError:
            return None
        self._branches_left -= len(found) if exact else _MOST_BRANCHES + _SAMPLES
        return sum(chance * self.worth_after(scene) for chance, scene, _ in found)

    def ahead(self, system: AnySystem, state: State[Any], steps: int) -> float:
        """The worth after this many plain steps."""
        if not steps or system.result(state):
            return self.worth(state)
        found = finish(exact_branches(Moment(system, state, system.plain_action(state)), _MOST_BRANCHES_AHEAD))
        return sum(chance * self.ahead(system, scene.state, steps - 1) for chance, scene, _ in found)


def _best_preparation(
    system: AnySystem, state: State[Any], actions: Iterator[Action], scales: _Scales
) -> Action | None:
    """A free action, such as a change of stance, that improves the next exchange of plain attacks."""
    best, to_beat = None, None
    for action in actions:
        with suppress(DuelbookError, TooMany):
            (only,) = finish(exact_branches(Moment(system, state, action), 1))
            if to_beat is None:
                to_beat = scales.ahead(system, state, 2)
            if (value := scales.ahead(system, only.scene.state, 2)) > to_beat + _MARGIN:
                best, to_beat = action, value
    return best


def _candidates(system: AnySystem, state: State[Any], actor: str, options: Sequence[Option]) -> Iterator[Action]:
    """Every option as it comes first, then each with one detail changed, in case the effort runs out."""
    later: list[Action] = []
    for option in options:
        for _, action in ways_to_use(system, state, actor, option):
            changed = [param for param in option.params if action.params.get(param.id) != param.default]
            details = {param.id: action.params[param.id] for param in changed}
            if not changed:
                yield Action(option.id, actor, action.targets)
            elif len(changed) > 1:
                break
            elif changed[0].kind in ("choice", "number"):
                later.append(Action(option.id, actor, action.targets, details))
    yield from later
