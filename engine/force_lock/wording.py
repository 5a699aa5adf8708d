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
_MOVES = {"": "", "away": "opens the range", "closer": "closes the range"}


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
    touch = "needs melee range" * power.touch
    if power.use == "block":
        return "Blocks an attack"
    if power.use == "heal":
        return "; ".join(filter(None, ["Restores the roll, to the caster or an ally", touch]))
    amounts = ["the roll" * power.deals_damage, str(power.bonus_damage or "")]
    held = "held without limit" if power.held_without_limit else f"held up to {turns_text(power.turns)}"
    parts = [
        f"Deals {' + '.join(filter(None, amounts)) or 'no damage'}",
        touch,
        _MOVES[power.moves],
        held * power.chains,
        "the target cannot cast" * power.suppresses,
        *(f"{FUTILE[guard]} it" for guard in GUARDS if guard not in power.stopped_by),
    ]
    return "; ".join(filter(None, parts))


def power_text(rules: ForceLockRules, power: Power) -> str:
    return f"{dice_text(rules, power)}. {effect_text(power)}. Cooldown {rules.cooldown_of(power)}."


def treatment_text(treatment: Treatment) -> str:
    return f"{marked(treatment)}, {treatment.hp_a_day} HP a day"
