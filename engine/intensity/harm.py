"""Damage, shields and the dice behind them, whoever's turn it is."""

from engine.core.effects import use_effects
from engine.core.requests import Check
from engine.core.state import RollKind
from engine.intensity.rules import Rules
from engine.intensity.state import SHIELD, IntensityTable

ANY_ROLL: RollKind = "both"
"""A roll that is neither attack nor defence meets only the effects that are on all rolls."""


def combat_check(
    table: IntensityTable, rules: Rules, name: str, purpose: str, kind: RollKind, *, halved: bool = False
) -> Check:
    dice = rules.dice(table.state.dice_level(enemy=table[name].enemy))
    return Check(name, purpose, dice, use_effects(table, name, kind), halved)


def strike(table: IntensityTable, attacker: str, name: str, amount: int, cause: str = "") -> None:
    """Guard halves it, the shield soaks what it can, and the rest comes off HP."""
    amount, victim = max(0, amount), table[name]
    table.update(attacker, dealt=table[attacker].dealt + amount)
    if victim.effect("guard"):
        table.say("info", f"{name}'s Guard halves {amount} to {amount // 2}", name)
        amount //= 2
    if soaked := min(amount, victim.pool(SHIELD)):
        table.set_pool(name, SHIELD, victim.pool(SHIELD) - soaked)
        table.say("pool", f"{name}'s shield soaks {soaked}", name, f"{table[name].pool(SHIELD)} shield left")
    if amount > soaked or not soaked:
        table.hurt(name, amount - soaked, cause)
        table.update(name, taken=table[name].taken + victim.hp - table[name].hp)


def add_shield(table: IntensityTable, name: str, amount: int, cause: str) -> None:
    table.set_pool(name, SHIELD, table[name].pool(SHIELD) + amount)
    table.say("pool", f"{name} gains {amount} shield from {cause}", name, f"{table[name].pool(SHIELD)} in all")
