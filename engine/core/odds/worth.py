"""How good a position looks to the bot, in HP. These weights are its taste, not rules."""

from typing import Any

from engine.core.scene import AnyScene
from engine.core.state import Effect, Fighter, State

_STANDING = 2.0
_STANDING_PER_MAX_HP = 0.3
_TURN = 1.0
_POINT_KEPT = 0.1
_HELPFUL_CONDITION = 0.2
_BONUS_ON_A_ROLL = 0.07
_EDGE_AS_BONUS = 3.5
_ROLLS_IN_A_ROUND = {"attack": 1, "defence": 1, "both": 2}
_MOST_ROLLS_FORESEEN = 4


class Outlook:
    """One fighter's view. Those who join later do not count in it: whether to summon more is the DM's call."""

    def __init__(self, state: State[Any], name: str) -> None:
        self._side, self._count = state[name].side, len(state.fighters)
        self._standing: float = _STANDING + _STANDING_PER_MAX_HP * state[name].max_hp

    def worth(self, state: State[Any]) -> float:
        standing = (fighter for fighter in state.fighters[: self._count] if fighter.standing)
        return sum(self._sign(fighter) * (self._standing + strength(fighter)) for fighter in standing)

    def worth_after(self, scene: AnyScene) -> float:
        """A turn lost during the step has left no mark on the state, so the log is read for it."""
        lost = sum(self._sign(scene[event.who]) for event in scene.events if event.kind == "lost-turn")
        return self.worth(scene.state) - lost * _TURN

    def _sign(self, fighter: Fighter) -> int:
        return 1 if fighter.side == self._side else -1


def points_of(fighter: Fighter) -> int:
    return sum(pool.value for pool in fighter.pools if pool.carries)


def strength(fighter: Fighter, point_kept: float = _POINT_KEPT) -> float:
    return fighter.hp + point_kept * points_of(fighter) + sum(map(_effect_worth, fighter.effects))


def _effect_worth(effect: Effect) -> float:
    if effect.rolls == "none":
        return -_TURN if effect.harmful else _HELPFUL_CONDITION
    rolls = effect.uses or _ROLLS_IN_A_ROUND[effect.rolls] * effect.turns
    return _BONUS_ON_A_ROLL * (effect.amount + _EDGE_AS_BONUS * effect.edge) * min(rolls, _MOST_ROLLS_FORESEEN)
