"""The legal actions that best play leaves out. Each would multiply the positions, and win nothing."""

from engine.anaxes.kit import Codex
from engine.anaxes.state import TAKE_COVER, UNARMED, VARIANT, WEAPON, AnaxesState
from engine.core.options import Action


def is_worth_trying(codex: Codex, state: AnaxesState, action: Action) -> bool:
    if action.do == TAKE_COVER:
        return any(codex.rules.weapons[id_].kind == "gun" for fighter in state.fighters for id_ in fighter.arms)
    if action.do == WEAPON:
        # An unarmed attack is open without putting the weapon away.
        return bool(action.params[WEAPON] != UNARMED)
    return action.do != VARIANT
