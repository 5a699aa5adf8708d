"""A power that the DM makes up for one fighter. It plays as a Force attack that any rank may use."""

from dataclasses import replace

import msgspec

from engine.anaxes.moves import Move, ability_moves
from engine.anaxes.rules import Ability, AnaxesRules, Rider
from engine.anaxes.state import OwnPower
from engine.core.options import Param
from engine.core.powers import POWER_NAME, own_power_id

POWER_PARAMS = (
    POWER_NAME,
    Param("attack", "Attack bonus", "number", default=4, least=-20, most=100),
    Param("damage", "Damage", "number", default=2, most=999),
    Param("targets", "Targets, at most", "number", default=1, least=1, most=100),
    Param("penalty", "Penalty on their next roll", "number", default=0, most=100),
    Param("cost", "Cost", "number", default=0, most=999),
)


def own_move(rules: AnaxesRules, power: OwnPower) -> Move:
    shaken = {"shaken": Rider(amount=-power.penalty, uses=1)} if power.penalty else {}
    row = Ability(
        label=power.name, tier=1, attack=power.attack, damage=power.damage, most=power.targets, effects=shaken
    )
    move_id = own_power_id(power.name)
    (move,) = ability_moves(msgspec.structs.replace(rules, abilities={move_id: row}), move_id, mastered=False)
    return replace(move, cost=power.cost)
