"""A power that the DM makes up for one enemy: an attack of one of the usual kinds, with numbers of its own."""

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.options import Param, Pick
from engine.core.powers import POWER_NAME, own_power_id
from engine.intensity.rules import MOST_STRIKES, EnemyAction, IntensityRules
from engine.intensity.state import IntensityFighter, IntensityState

_DEFENCES = {"attack": "Each target defends", "pooled": "The targets defend together", "unavoidable": "No defence"}
POWER_PARAMS = (
    POWER_NAME,
    Param("defence", "Defence", picks=tuple(Pick(*item) for item in _DEFENCES.items()), default="attack"),
    Param("damage", "Damage, in % of the roll", "number", default=100, most=1000),
    Param("strikes", "Attacks on each", "number", (), 1, least=1, most=MOST_STRIKES, text="If each target defends."),
    Param("cost", "Dynamis cost", "number", default=1, most=99),
)


def with_power(fighter: IntensityFighter, values: Raw) -> IntensityFighter:
    do, kind = own_power_id(values["name"], fighter.name), values["defence"]
    text = f"{_DEFENCES[kind]}. A hit deals {values['damage']}% of the roll."
    row = EnemyAction(values["name"], kind, text, values["cost"], values["strikes"], values["damage"])
    return replace(fighter, own_powers=tuple({**dict(fighter.own_powers), do: row}.items()))


def rules_in(rules: IntensityRules, state: IntensityState) -> IntensityRules:
    """With every enemy's own powers among the enemies' actions."""
    powers = {do: row for fighter in state.fighters for do, row in fighter.own_powers}
    return replace(rules, enemy_actions=rules.enemy_actions | powers) if powers else rules
