"""How an effect, and what ends it, are worded."""

from engine.core.modifiers import EDGE_WORDS, signed
from engine.core.state import Effect, Fighter

_ROLL_WORDS = {"attack": "attack", "defence": "defence", "both": "roll"}


def badge_text(effect: Effect) -> str:
    """`Force Stun I −2`"""
    parts = [effect.label, signed(effect.amount) if effect.amount and effect.rolls != "none" else ""]
    return " ".join(filter(None, [*parts, EDGE_WORDS.get(effect.edge, "")]))


def which_rolls(fighter: Fighter, effect_id: str) -> str:
    """What tells it from a namesake among the fighter's effects, as in `Press +2 attack` and `Press −2 defence`."""
    effect = fighter.effect(effect_id)
    if effect is None or effect.rolls not in ("attack", "defence"):
        return ""
    has_namesake = any(each.label == effect.label and each.rolls != effect.rolls for each in fighter.effects)
    return f" {effect.rolls}" if has_namesake else ""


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
    elif effect.through:
        parts.append(f"through {effect.through}'s {'next ' if effect.until else ''}turn")
    elif effect.until and effect.turns > 1:
        parts.append(f"for {effect.turns} of {effect.until}'s turns")
    elif effect.until:
        parts.append(f"until {effect.until}'s next turn")
    elif not effect.uses:
        parts.append("until cleared")
    return " or ".join(parts) + ", whichever is longer" if effect.longer else ", ".join(parts)
