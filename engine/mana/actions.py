"""Each action's id and the rule that plays it."""

from collections.abc import Callable, Mapping

from engine.core.options import Action
from engine.core.requests import Step
from engine.mana import growth, powers, sides
from engine.mana.account import Account

ACTIONS: Mapping[str, Callable[[Account, Action], Step[None]]] = {
    "use": powers.use,
    "drop": powers.drop,
    "force-point": powers.force_point,
    "trance": powers.trance,
    "wake": powers.wake,
    "set": powers.set_mana,
    "tap": sides.tap,
    "award": sides.award,
    "deduct": sides.deduct,
    "willpower": sides.willpower_check,
    "fall": sides.fall,
    "return": sides.come_back,
    "unconscious": sides.unconscious,
    "initial-roll": growth.initial_roll,
    "roll-to-rank": growth.roll_to_rank,
    "promote": growth.promote,
    "padawan": growth.padawan,
    "upgrade": growth.upgrade,
}
