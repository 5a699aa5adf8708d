"""Damage, shields and the dice behind them, whoever's turn it is."""

from engine.core.effects import use_effects
from engine.core.events import GaugeChange
from engine.core.outcomes import log_change
from engine.core.requests import Check
from engine.core.state import RollKind
from engine.intensity.rules import IntensityRules
from engine.intensity.state import SHIELD, IntensityScene

ANY_ROLL: RollKind = "both"
"""A roll that is neither attack nor defence meets only the effects that are on all rolls."""


def combat_check(
    scene: IntensityScene, rules: IntensityRules, name: str, purpose: str, kind: RollKind, *, halved: bool = False
) -> Check:
    dice = rules.dice(scene.state.dice_level(enemy=scene[name].enemy))
    return Check(name, purpose, dice, use_effects(scene, name, kind), halved)


def strike(scene: IntensityScene, attacker: str, name: str, amount: int, cause: str = "") -> None:
    """Guard halves it, the shield soaks what it can, and the rest comes off HP."""
    amount, victim = max(0, amount), scene[name]
    scene.update(attacker, dealt=scene[attacker].dealt + amount)
    if victim.effect("guard"):
        scene.say("info", f"{name}'s Guard halves {amount} to {amount // 2}", name)
        amount //= 2
    if soaked := min(amount, victim.pool(SHIELD)):
        scene.set_pool(name, SHIELD, victim.pool(SHIELD) - soaked)
        change = GaugeChange(SHIELD, -soaked, scene[name].pool(SHIELD), cause, by=attacker)
        log_change(scene, name, f"{name}'s shield soaks {soaked}", change, f"{change.left} shield left")
    if amount > soaked or not soaked:
        scene.hurt(name, amount - soaked, cause, attacker)
        scene.update(name, taken=scene[name].taken + victim.hp - scene[name].hp)


def add_shield(scene: IntensityScene, name: str, amount: int, cause: str) -> None:
    scene.set_pool(name, SHIELD, scene[name].pool(SHIELD) + amount)
    change = GaugeChange(SHIELD, amount, scene[name].pool(SHIELD), cause)
    log_change(scene, name, f"{name} gains {amount} shield from {cause}", change, f"{change.left} in all")
