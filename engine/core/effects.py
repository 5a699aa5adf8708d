"""How lasting effects touch rolls, and how they end."""

from msgspec.structs import replace

from engine.core.modifiers import Modifier
from engine.core.scene import AnyScene
from engine.core.state import Fighter, RollKind


def effect_modifiers(fighter: Fighter, kind: RollKind) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(effect.label, effect.amount, effect.edge)
        for effect in fighter.effects
        if effect.rolls in (kind, "both") and (effect.amount or effect.edge)
    )


def use_effects(scene: AnyScene, name: str, kind: RollKind) -> tuple[Modifier, ...]:
    """The modifiers for a roll that is now being made, which uses up those counted in rolls."""
    fighter = scene[name]
    if not fighter.effects:
        return ()
    left = tuple(
        replace(effect, uses=effect.uses - 1) if effect.uses and effect.rolls in (kind, "both") else effect
        for effect in fighter.effects
        if not (effect.uses == 1 and effect.rolls in (kind, "both"))
    )
    scene.update(name, effects=left)
    return effect_modifiers(fighter, kind)


def expire_effects(scene: AnyScene, whose_turn: str) -> None:
    """Count down what lasts until this fighter's turn. Those who are away keep theirs as they were."""
    for fighter in scene.state.fighters:
        for effect in () if fighter.away else fighter.effects:
            if effect.until != whose_turn:
                continue
            if effect.turns > 1:
                scene.add_effect(fighter.name, replace(effect, turns=effect.turns - 1), quiet=True)
            else:
                scene.clear_effect(fighter.name, effect.id)
