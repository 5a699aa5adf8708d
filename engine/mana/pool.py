"""The pool: its maximum, what is in it, and spending from it."""

from fractions import Fraction
from math import floor
from typing import Any

from msgspec.structs import replace

from engine.mana.rules import ManaRules
from engine.mana.sheet import DARK, ManaSheet


def swollen(sheet: ManaSheet) -> bool:
    """More mana and harder powers: dark without a tap, or anyone else with one."""
    return (sheet.alignment == DARK) != bool(sheet.tapping)


def maximum(rules: ManaRules, sheet: ManaSheet) -> int:
    return sheet.mana + (sheet.mana * rules.dark.mana_bonus // 100 if swollen(sheet) else 0)


def exact(rules: ManaRules, sheet: ManaSheet) -> Fraction:
    return max(Fraction(0), maximum(rules, sheet) - Fraction(sheet.spent))


def whole(rules: ManaRules, sheet: ManaSheet) -> int:
    """What is shown, and can be spent."""
    return floor(exact(rules, sheet))


def pool_text(rules: ManaRules, sheet: ManaSheet) -> str:
    return f"{whole(rules, sheet)}/{maximum(rules, sheet)}"


def filled_to(rules: ManaRules, sheet: ManaSheet, amount: Fraction | int) -> ManaSheet:
    """The pool at `amount`, within its bounds. A full pool ends exhaustion."""
    most = maximum(rules, sheet)
    if amount >= most:
        return replace(sheet, spent="0", exhausted=False, drained=0)
    return replace(sheet, spent=str(most - max(amount, 0)))


def spend(rules: ManaRules, sheet: ManaSheet, amount: Fraction | int) -> ManaSheet:
    if not amount or not maximum(rules, sheet):
        return sheet
    left = exact(rules, sheet) - amount
    sheet = filled_to(rules, sheet, left)
    return replace(sheet, exhausted=True, drained=rules.recharge.exhausted_ticks) if left < 1 else sheet


def set_to(rules: ManaRules, sheet: ManaSheet, value: int) -> ManaSheet:
    """The DM's number. The fraction beyond it stays, and being emptied exhausts as spending does."""
    change = value - whole(rules, sheet)
    return spend(rules, sheet, -change) if change < 0 else filled_to(rules, sheet, exact(rules, sheet) + change)


def changed(rules: ManaRules, sheet: ManaSheet, **changes: Any) -> ManaSheet:
    """The sheet with changes that may move the maximum: mana rises with it, unless drained, and is capped by it."""
    after = replace(sheet, **changes)
    if after.fitting_tap != sheet.fitting_tap:
        after = replace(after, tap="")
    rise = 0 if sheet.drained else max(0, maximum(rules, after) - maximum(rules, sheet))
    return filled_to(rules, after, exact(rules, sheet) + rise)


def upkeep(rules: ManaRules, sheet: ManaSheet) -> int:
    return sum(kept.dice for kept in sheet.kept) * rules.costs.upkeep_per_die


def upgrade_cost(rules: ManaRules, sheet: ManaSheet) -> int:
    return max(rules.growth.least_upgrade_cost, -(-sheet.mana // rules.rank(sheet.rank).upgrade_divisor))


def extra_difficulty(rules: ManaRules, sheet: ManaSheet) -> int:
    return rules.dark.difficulty if swollen(sheet) else 0
