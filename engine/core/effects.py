"""How lasting effects touch rolls, and how they end."""

from msgspec.structs import replace

from engine.core.modifiers import Modifier
from engine.core.scene import AnyScene
from engine.core.state import Effect, Fighter, RollKind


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
    left = (_used(effect) if effect.rolls in (kind, "both") else effect for effect in fighter.effects)
    scene.update(name, effects=tuple(filter(None, left)))
    return effect_modifiers(fighter, kind)


def _used(effect: Effect) -> Effect | None:
    if effect.uses != 1:
        return replace(effect, uses=effect.uses - 1) if effect.uses else effect
    return replace(effect, uses=0, longer=False) if effect.longer else None


def expire_effects(scene: AnyScene, whose_turn: str) -> None:
    """Count down what lasts until this fighter's turn. Those who are away keep theirs as they were."""
    for fighter in scene.state.fighters:
        for effect in () if fighter.away else fighter.effects:
            if effect.until != whose_turn:
                continue
            if effect.turns > 1:
                scene.add_effect(fighter.name, replace(effect, turns=effect.turns - 1), quiet=True)
            elif effect.through and scene[whose_turn].active:
                scene.add_effect(fighter.name, replace(effect, until=""), quiet=True)
            else:
                _time_out(scene, fighter.name, effect)


def close_effects(scene: AnyScene, whose_turn: str) -> None:
    """End what lasted through this fighter's turn."""
    for fighter in scene.state.fighters:
        for effect in () if fighter.away else fighter.effects:
            if effect.through != whose_turn:
                continue
            if not effect.until:
                _time_out(scene, fighter.name, effect)
            elif effect.until != whose_turn:
                # It has seen that turn, so only its own turns are left to run.
                scene.add_effect(fighter.name, replace(effect, through=""), quiet=True)


def _time_out(scene: AnyScene, name: str, effect: Effect) -> None:
    if effect.longer:
        scene.add_effect(name, replace(effect, until="", through="", longer=False), quiet=True)
    else:
        scene.clear_effect(name, effect.id)
