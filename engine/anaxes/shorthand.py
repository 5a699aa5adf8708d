"""A scenario's keys, as a sheet, start values and actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anaxes.blows import cast_takes_augment, takes_an_augment
from engine.anaxes.kit import Codex
from engine.anaxes.menus import is_an_action
from engine.anaxes.moves import Move
from engine.anaxes.state import ATTACK, BORROW, LEAVE_COVER, STANCE, VARIANT, WEAPON, AnaxesFighter, AnaxesState
from engine.core.errors import Illegal, Invalid, unknown
from engine.core.options import Action


def expand_step(codex: Codex, state: AnaxesState, action: Action) -> Iterator[Action]:
    """The free actions that a step's keys stand for, and then its own."""
    if not action.actor:
        yield action
        return
    fighter, params = state[action.actor], dict(action.params)

    stance = str(params.get(STANCE, fighter.stance))

    def free(do: str, **values: object) -> Action:
        return Action(do, action.actor, params=values, forced=action.forced)

    for key in (STANCE, BORROW, WEAPON, VARIANT):
        if key in params and key != action.do:
            yield free(key, **{key: params.pop(key)})
    leave = params.pop(LEAVE_COVER, False)
    if not isinstance(leave, bool):
        raise Invalid(f"`{LEAVE_COVER}` must be true or false, not {leave!r}")
    if leave:
        yield free(LEAVE_COVER)
    if "shield" in params:
        shield_id = params.pop("shield")
        yield free(shield_id, tier=str(params.pop("shield-tier", _best_tier(codex, fighter, shield_id))))
    augment = params.get("augment")
    if isinstance(augment, str) and (boost := codex.rules.actions.get(augment)) and boost.free:
        yield free(params.pop("augment"))
    do = f"{action.do}-{params.pop('mode')}" if "mode" in params else action.do
    move = codex.move(fighter, do)
    if move and move.action.free and action.targets:
        yield free(do)
        do, move = ATTACK, None
    if move and "augment" in params and not _takes_augment(codex, replace(fighter, stance=stance), move):
        raise Illegal(f"{move.label} takes no augment")
    if move and not is_an_action(move):
        raise Illegal(f"{move.label} is no action: name it under `augment`, `defend` or `accept`")
    if move and move.is_ability and move.most == 1 and len(action.targets) > 1:
        modes = (each for each in codex.kit(fighter).abilities.values() if each.owner == do and each.most != 1)
        do = next((each.id for each in modes), do)
    targets = tuple(dict.fromkeys(action.targets)) if move and move.action.one_target else action.targets
    yield replace(action, do=do, targets=targets, params=params)


def _takes_augment(codex: Codex, fighter: AnaxesFighter, move: Move) -> bool:
    return cast_takes_augment(codex, fighter, move) if move.is_ability else takes_an_augment(move)


def _best_tier(codex: Codex, fighter: AnaxesFighter, shield_id: object) -> int:
    shields = {id_: ability for id_, ability in codex.rules.abilities.items() if ability.role == "shield"}
    if not isinstance(shield_id, str) or shield_id not in shields:
        raise unknown("mind shield", shield_id, shields)
    return codex.kit(fighter).top_shield_tier(shields[shield_id], mastered=shield_id in fighter.sheet.mastered)
