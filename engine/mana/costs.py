"""What a use of the Force costs, item by item."""

from typing import NamedTuple

from engine.core.data import Raw
from engine.core.errors import Invalid
from engine.core.modifiers import Modifier, bonus_of, signed
from engine.mana.pool import extra_difficulty, whole
from engine.mana.ratio import costing_row
from engine.mana.rules import ManaRules
from engine.mana.sheet import DARK, LIGHT, Code, ManaSheet, code_of

UNNAMED = "a power"


class Quote(NamedTuple):
    """One use, worked out before anything is paid or rolled."""

    label: str
    code: Code
    """What is rolled."""
    dark: bool
    items: tuple[Modifier, ...]
    barred: str
    upkeep: int = 0
    difficulty: int | None = None
    damage: Code | None = None
    notes: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return bonus_of(self.items)

    def sum_text(self) -> str:
        """`8 for 4D raised, +6 for a light use at 1:2`"""
        first, *rest = self.items
        return ", ".join([f"{first.amount} for {first.source}", *(f"{signed(i.amount)} for {i.source}" for i in rest)])


def shortfall(rules: ManaRules, sheet: ManaSheet, cost: int) -> str:
    have = whole(rules, sheet)
    return f"needs {cost} mana, has {have}" if cost > have else ""


def raising(rules: ManaRules, sheet: ManaSheet, dice: int, *, dark: bool) -> list[Modifier]:
    return _with_ratio(rules, sheet, [Modifier(f"{dice}D raised", dice * rules.costs.raise_per_die)], dark)


def quote_power(rules: ManaRules, sheet: ManaSheet, params: Raw) -> Quote:
    """`params` are those of the action `use`."""
    name, costs = power_named(params), rules.costs
    power, skill = rules.power(name), code_of(sheet.skills.get(name, ""))
    dice = params.get("d") or (skill.dice if skill else 0)
    if not dice:
        raise Invalid(f"say how many dice are used: the sheet has no dice code for {power.label}")
    factor = costs.force_point_factor if params.get("force-point") else 1
    code = Code(dice * factor, (skill.pips if skill else 0) * factor)
    dark = bool(params.get("kills")) or (params.get("intent") or power.side or _usual_side(sheet)) == DARK
    items = [Modifier(f"{dice}D raised", dice * costs.raise_per_die)]
    if factor > 1:
        items.append(Modifier(f"a Force Point, making it {code.dice}D", (code.dice - dice) * costs.raise_per_die))
    items = _with_ratio(rules, sheet, items, dark)
    lower = params.get("lower", 0)
    if lower:
        items.append(Modifier(f"a difficulty {lower * costs.lowered_by} lower", lower * costs.lowering))
    barred = shortfall(rules, sheet, bonus_of(items))
    if skill and dice > skill.dice:
        barred = f"the skill is only {skill}"
    difficulty, extra = params.get("difficulty"), extra_difficulty(rules, sheet)
    if difficulty is not None:
        difficulty = max(1, difficulty + extra - lower * costs.lowered_by)
    damage = Code(code.dice + (rules.dark.damage_dice if sheet.alignment == DARK else 0), code.pips)
    notes = []
    if extra:
        notes.append(f"The difficulty is {extra} higher, as are others' rolls to resist")
    if damage != code and (power.offensive or params.get("damage")):
        notes.append(f"Damage is {damage} for a dark character")
    if dark and sheet.alignment == LIGHT:
        notes.append("A dark use calls for a Willpower check, which the DM judges")
    upkeep = code.dice * costs.upkeep_per_die
    return Quote(power.label, code, dark, tuple(items), barred, upkeep, difficulty, damage, tuple(notes))


def quote_skill(rules: ManaRules, sheet: ManaSheet, params: Raw) -> Quote:
    """A Force Point on a skill that is not a power; `params` are those of the action `force-point`."""
    dice, dark = params["d"], (params.get("intent") or _usual_side(sheet)) == DARK
    items = _with_ratio(rules, sheet, [Modifier(f"{dice}D of skill", dice * rules.costs.skill_per_die)], dark)
    code = Code(dice * rules.costs.force_point_factor)
    label = f"a Force Point on {params.get('skill') or 'a skill'}"
    return Quote(label, code, dark, tuple(items), shortfall(rules, sheet, bonus_of(items)))


def power_named(params: Raw) -> str:
    return str(params.get("name", "").strip() or params.get("power") or UNNAMED)


def _usual_side(sheet: ManaSheet) -> str:
    return DARK if sheet.alignment == DARK else LIGHT


def _with_ratio(rules: ManaRules, sheet: ManaSheet, items: list[Modifier], dark: bool) -> list[Modifier]:
    row = costing_row(rules, sheet)
    if row and (amount := -row.discount if dark else row.surcharge):
        items = [*items, Modifier(f"a {DARK if dark else LIGHT} use at {row.label}", amount)]
    if (missing := rules.costs.least - bonus_of(items)) > 0:
        items = [*items, Modifier(f"the least cost of {rules.costs.least}", missing)]
    return items
