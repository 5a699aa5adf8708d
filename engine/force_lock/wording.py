"""Powers in words, from their numbers."""

from engine.core.data import MARK_SIGNS
from engine.core.modifiers import signed
from engine.core.words import counted
from engine.force_lock.moves import GUARDS, Guard
from engine.force_lock.rules import ForceLockRules, Power, Treatment

FUTILE: dict[Guard, str] = {
    "weapon": "a weapon cannot block",
    "power": "a power cannot block",
    "avoidance": "nobody can avoid",
}
_MOVES = {"away": "opens the range", "closer": "closes the range"}


def turns_text(turns: int) -> str:
    return counted(turns, "turn")


def short_name(power: Power) -> str:
    return power.label.removeprefix("Force ")


def marked(row: Power | Treatment) -> str:
    return row.label + MARK_SIGNS[row.mark]


def dice_text(rules: ForceLockRules, power: Power | None) -> str:
    dice, flat = rules.dice_of(power)
    return f"{dice}{signed(flat) if flat else ''}"


def effect_text(power: Power) -> str:
    """`Deals the roll; opens the range; a weapon cannot block it`"""
    if power.use == "block":
        return "Blocks an attack"
    parts = ["needs melee range"] if power.touch else []
    if power.use == "heal":
        return "; ".join(["Restores the roll, to the caster or an ally", *parts])
    if power.moves:
        parts.append(_MOVES[power.moves])
    if power.chains:
        parts.append("held without limit" if power.held_without_limit else f"held up to {turns_text(power.turns)}")
    if power.suppresses:
        parts.append("the target cannot cast")
    parts += [f"{FUTILE[guard]} it" for guard in GUARDS if guard not in power.stopped_by]
    amounts = ["the roll" if power.deals_damage else "", str(power.bonus_damage or "")]
    return "; ".join([f"Deals {' + '.join(filter(None, amounts)) or 'no damage'}", *parts])


def power_text(rules: ForceLockRules, power: Power) -> str:
    return f"{dice_text(rules, power)}. {effect_text(power)}. Cooldown {rules.cooldown_of(power)}."


def treatment_text(treatment: Treatment) -> str:
    return f"{marked(treatment)}, {treatment.hp_a_day} HP a day"
