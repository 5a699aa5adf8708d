"""The ratio of Dark Side Points to Light Side Points."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from engine.mana.rules import ManaRules, Row
from engine.mana.sheet import ALIGNMENTS, DARK, LIGHT, LIVING, ManaSheet

ABOUT_TO_FALL = "About to fall"


def share(dsp: int, lsp: int) -> Fraction:
    return Fraction(dsp, lsp) if lsp else Fraction(min(dsp, 1))


def row_at(rules: ManaRules, dsp: int, lsp: int) -> Row | None:
    reached = share(dsp, lsp)
    return next((row for row in reversed(rules.rows) if row.share <= reached), None) if dsp else None


def exemption(rules: ManaRules, sheet: ManaSheet) -> str:
    """Why the table does not apply; empty if it does."""
    if sheet.alignment != LIGHT:
        return f"{ALIGNMENTS.get(sheet.alignment, sheet.alignment)} characters pay nothing extra for DSP"
    rank = rules.rank(sheet.rank)
    return "" if rank.has_ratio else f"DSP bring no extra cost and no fall at the rank of {rank.label}"


def row_of(rules: ManaRules, sheet: ManaSheet) -> Row | None:
    return None if exemption(rules, sheet) else row_at(rules, sheet.dsp, sheet.lsp)


def costing_row(rules: ManaRules, sheet: ManaSheet) -> Row | None:
    """Someone who has reached the fall but not yet fallen pays as in the row before it."""
    row = row_of(rules, sheet)
    if row is None or not row.falls:
        return row
    return next((each for each in reversed(rules.rows) if each.share < row.share and not each.falls), None)


def must_fall(rules: ManaRules, sheet: ManaSheet) -> bool:
    row = row_of(rules, sheet)
    return row is not None and row.falls


def standing(rules: ManaRules, sheet: ManaSheet) -> str:
    if sheet.alignment == DARK:
        return next((row.standing for row in rules.rows if row.falls and row.standing), ALIGNMENTS[DARK])
    if must_fall(rules, sheet):
        return ABOUT_TO_FALL
    row = row_of(rules, sheet)
    return (row and row.standing) or ALIGNMENTS.get(sheet.alignment, sheet.alignment)


def dsp_factor(rules: ManaRules, sheet: ManaSheet) -> int:
    return rules.tap.dsp_factor if sheet.tapping == LIVING else 1


def effect_text(row: Row) -> str:
    if row.falls:
        return "the fall"
    parts = [f"light uses cost {row.surcharge} more"] if row.surcharge else []
    if row.discount:
        parts.append(f"dark uses {row.discount} less")
    return ", ".join(parts) or "no effect"


class Outlook(NamedTuple):
    """Where the points stand in the table, whether or not it applies yet."""

    row: Row | None
    next_row: Row | None
    """The row that `dsp_to_next` more reach, which may be several further on."""
    dsp_to_next: int
    lsp_to_leave: int
    progress: float
    """How far from this row's threshold to the next, from 0 to 1."""


def outlook(rules: ManaRules, sheet: ManaSheet) -> Outlook:
    dsp, lsp = sheet.dsp, sheet.lsp
    row = row_at(rules, dsp, lsp)
    above = next((each for each in rules.rows if row is None or each.share > row.share), None)
    more = max(1, ceil(above.share * lsp) - dsp) if above else 0
    leave = floor(dsp / row.share) + 1 - lsp if row else 0
    start = row.share if row else 0
    progress = float((share(dsp, lsp) - start) / (above.share - start)) if above else 0.5
    return Outlook(row, row_at(rules, dsp + more, lsp) if above else None, more, leave, progress)


def row_text(rules: ManaRules, sheet: ManaSheet) -> str:
    row = row_of(rules, sheet)
    return f"Row {row.label}: {effect_text(row)}" if row else exemption(rules, sheet) or "No extra cost from DSP yet"


def distance_text(rules: ManaRules, sheet: ManaSheet) -> str:
    """`1 more DSP reaches 3:5. 1 more LSP leaves 1:2.`"""
    if sheet.alignment != LIGHT:
        return ""
    ahead, parts = outlook(rules, sheet), []
    if ahead.next_row:
        verb = "reaches" if ahead.dsp_to_next == 1 else "reach"
        parts.append(f"{ahead.dsp_to_next} more DSP {verb} {ahead.next_row.label}.")
    if ahead.row:
        verb = "leaves" if ahead.lsp_to_leave == 1 else "leave"
        parts.append(f"{ahead.lsp_to_leave} more LSP {verb} {ahead.row.label}.")
    if (factor := dsp_factor(rules, sheet)) > 1:
        parts.append(f"Each DSP earned now counts as {factor}.")
    return " ".join(parts)
