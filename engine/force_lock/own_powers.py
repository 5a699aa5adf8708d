"""A power that the DM makes up for one fighter. It plays as one more row of the table of powers."""

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.options import Param
from engine.core.powers import POWER_NAME, own_power_id
from engine.force_lock.rules import ForceLockRules, Power
from engine.force_lock.state import ForceLockFighter, ForceLockState


def power_params(rules: ForceLockRules) -> tuple[Param, ...]:
    return (
        POWER_NAME,
        Param("dice", "Dice", "dice", default=f"d{rules.die}"),
        Param("damage", "Extra damage", "number", default=0, most=999),
        Param("turns", "Turns it can be held", "number", default=1, least=1, most=99),
        Param("cooldown", "Cooldown", "number", default=rules.cooldown, most=99),
        Param("touch", "Needs melee range", "flag", default=False),
    )


def with_power(fighter: ForceLockFighter, values: Raw) -> ForceLockFighter:
    power = Power(
        values["name"],
        dice=values["dice"],
        bonus_damage=values["damage"],
        turns=values["turns"],
        cooldown=values["cooldown"],
        touch=values["touch"],
    )
    power_id = own_power_id(power.label, fighter.name)
    own = dict(fighter.own_powers) | {power_id: power}
    return replace(fighter, powers=tuple(dict.fromkeys([*fighter.powers, power_id])), own_powers=tuple(own.items()))


def rules_in(rules: ForceLockRules, state: ForceLockState) -> ForceLockRules:
    own = dict(pair for fighter in state.fighters for pair in fighter.own_powers)
    return replace(rules, powers={**rules.powers, **own}) if own else rules
