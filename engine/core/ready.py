"""Ready totals for a sheet, found by letting the rules ask for the roll."""

from collections.abc import Sequence

from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.modifiers import bonus_of, signed
from engine.core.options import Action
from engine.core.replay import plain_choices
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem

_NO_ROLL = "–"


def ready_roll(system: AnySystem, entrants: Sequence[Entrant], actor: str, roller: str) -> str:
    """What `roller` rolls when `actor` opens the fight with a plain attack: `2d20 keep high, +5`."""
    check = ready_check(system, entrants, actor, roller)
    return in_short(check) if check else _NO_ROLL


def ready_check(
    system: AnySystem, entrants: Sequence[Entrant], actor: str, roller: str, action: Action | None = None
) -> Check | None:
    order = sorted((entrant.name for entrant in entrants), key=lambda name: name != actor)
    try:
        state = new_state(system, entrants, {})
        state = run_step(system, state, Action(INITIATIVE, targets=tuple(order)), plain_choices).state
        asked = run_step(system, state, action or system.plain_action(state), plain_choices).waiting
    except DuelbookError:
        return None
    checks = (slot.ask for slot in asked if isinstance(slot.ask, Check) and slot.who == roller)
    return next(checks, None)


def in_short(check: Check) -> str:
    dice = str(check.dice)
    if check.edge:
        twice = f"2d{check.dice.sides}" if check.dice.count == 1 else f"{dice} twice,"
        dice = f"{twice} keep {'high' if check.edge > 0 else 'low'}"
    bonus = bonus_of(check.modifiers)
    return f"{dice}, {signed(bonus)}" if bonus else dice
