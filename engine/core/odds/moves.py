"""Every move that a fighter has: each open option, with each way of aiming it and of filling in its details."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from engine.core.errors import DuelbookError, Invalid
from engine.core.options import Action, Option, Param, complete
from engine.core.state import State
from engine.core.steps import checked
from engine.core.system import AnySystem

_WIDEST_NUMBER = 30
"""A number with a wider range is the DM's to fill in, not a player's to choose."""
_MOST_TOGETHER = 2
_MOST_VARIANTS = 2_000


class Legal(NamedTuple):
    option: Option
    action: Action
    """With every detail filled in."""

    @property
    def key(self) -> Hashable:
        action = self.action
        return action.do, action.actor, action.targets, tuple(action.params.items())


def mover(system: AnySystem, state: State[Any]) -> str:
    """Who chooses the next action; "" where the rules leave nothing to choose."""
    return next(iter(system.due(state)), "") if state.started else ""


def is_duel(state: State[Any]) -> bool:
    return len(state.fighters) == len(state.sides) == 2


def require_duel(state: State[Any]) -> None:
    if not is_duel(state):
        raise Invalid(f"Best play is for one against one, and this fight has {len(state.fighters)} fighters.")


def plain_move(system: AnySystem, state: State[Any]) -> list[Legal]:
    """The one move of plain play; none where nobody can act, as when everyone is away."""
    try:
        return [Legal(*checked(system, state, system.plain_action(state)))]
    except DuelbookError:
        return []


def legal_actions(system: AnySystem, state: State[Any], actor: str) -> list[Legal]:
    """The plain one first, and without those that the system knows to be of no use."""
    plain = [move for move in plain_move(system, state) if move.action.actor in (actor, "")]
    moves = {move.key: move for move in plain}
    for option in open_options(system, state, actor):
        for move in ways_to_use(system, state, actor, option):
            moves.setdefault(move.key, move)
    return list(moves.values())


def open_options(system: AnySystem, state: State[Any], actor: str) -> list[Option]:
    return [option for option in system.options(state, actor) if not option.barred and not option.anytime and actor]


def ways_to_use(system: AnySystem, state: State[Any], actor: str, option: Option) -> Iterator[Legal]:
    """The option as it comes, then with one detail changed, and then with more."""
    aims = _aims(state, option)
    for params in islice(_details(option.params), _MOST_VARIANTS):
        for targets in aims:
            try:
                action = complete(option, Action(option.id, actor, targets, params))
            except DuelbookError:
                continue
            if not actor or system.is_worth_trying(state, action):
                yield Legal(option, action)


def _details(params: Sequence[Param]) -> Iterator[dict[str, Any]]:
    for count in range(len(params) + 1):
        for changed in combinations(params, count):
            for values in product(*map(_other_values, changed)):
                yield {param.id: value for param, value in zip(changed, values, strict=True)}


def _other_values(param: Param) -> list[Any]:
    open_ids = [pick.id for pick in param.picks if not pick.barred]
    values: Sequence[Any] = ()
    if param.kind == "choice":
        values = open_ids
    elif param.kind == "many":
        values = [some for count in range(_MOST_TOGETHER + 1) for some in combinations(open_ids, count)]
    elif param.kind == "flag":
        values = [not param.default]
    elif param.kind == "number" and param.most - param.least <= _WIDEST_NUMBER:
        values = range(param.least, param.most + 1)
    return [value for value in values if value != param.default]


def _aims(state: State[Any], option: Option) -> list[tuple[str, ...]]:
    """The weakest first: they are the enemies to finish and the friends to help."""
    aim = option.targets
    if aim is None:
        return [()]
    if len(aim.default) > 1:
        return [aim.default]
    weakest = sorted(aim.candidates, key=lambda name: state[name].hp) if len(state.fighters) > 2 else aim.candidates
    if aim.most > 1 and not aim.repeats and not aim.default:
        return [tuple(weakest[: aim.most])]
    alone = [(name,) * max(1, aim.least) for name in weakest[:_MOST_TOGETHER]]
    return list(dict.fromkeys([*filter(None, [aim.default]), *alone])) or [()]
