"""How lasting effects touch rolls, and how they end."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.core.modifiers import EDGE_WORDS, Modifier, signed
from engine.core.state import Effect, Fighter, RollKind

if TYPE_CHECKING:
    from engine.core.table import AnyTable

_ROLL_WORDS = {"attack": "attack", "defence": "defence", "both": "roll"}


def effect_modifiers(fighter: Fighter, kind: RollKind) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(effect.label, effect.amount, effect.edge)
        for effect in fighter.effects
        if effect.rolls in (kind, "both") and (effect.amount or effect.edge)
    )


def use_effects(table: "AnyTable", name: str, kind: RollKind) -> tuple[Modifier, ...]:
    """The modifiers for a roll that is now being made, which uses up those counted in rolls."""
    fighter = table[name]
    if not fighter.effects:
        return ()
    left = tuple(
        replace(effect, uses=effect.uses - 1) if effect.uses and effect.rolls in (kind, "both") else effect
        for effect in fighter.effects
        if not (effect.uses == 1 and effect.rolls in (kind, "both"))
    )
    table.update(name, effects=left)
    return effect_modifiers(fighter, kind)


def expire_effects(table: "AnyTable", whose_turn: str) -> None:
    """Count down what lasts until this fighter's turn. Those who are away keep theirs as they were."""
    for fighter in table.state.fighters:
        for effect in () if fighter.away else fighter.effects:
            if effect.until != whose_turn:
                continue
            if effect.turns > 1:
                table.add_effect(fighter.name, replace(effect, turns=effect.turns - 1), quiet=True)
            else:
                table.clear_effect(fighter.name, effect.id)


def badge_text(effect: Effect) -> str:
    """`Force Stun I −2`"""
    parts = [effect.label, signed(effect.amount) if effect.amount and effect.rolls != "none" else ""]
    return " ".join(filter(None, [*parts, EDGE_WORDS.get(effect.edge, "")]))


def ending_text(effect: Effect) -> str:
    """`next 2 rolls`, `defences, until Aria's next turn`"""
    rolls = _ROLL_WORDS.get(effect.rolls, "roll")
    parts = []
    if effect.uses:
        parts.append(f"next {rolls}" if effect.uses == 1 else f"next {effect.uses} {rolls}s")
    elif effect.rolls in ("attack", "defence"):
        parts.append(f"{rolls}s")
    if effect.ends:
        parts.append(effect.ends)
    elif effect.until and effect.turns > 1:
        parts.append(f"for {effect.turns} of {effect.until}'s turns")
    elif effect.until:
        parts.append(f"until {effect.until}'s next turn")
    elif not effect.uses:
        parts.append("until cleared")
    return ", ".join(parts)
