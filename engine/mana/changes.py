"""Differences between two states of a sheet: putting them in words, and making them in a third."""

from fractions import Fraction
from typing import Any

from msgspec.structs import asdict, replace

from engine.core.words import counted
from engine.mana import pool
from engine.mana.recharge import rate
from engine.mana.rules import ManaRules
from engine.mana.sheet import ALIGNMENTS, TAPS, ManaSheet

_COUNTERS = {"mana": "base mana", "dsp": "DSP", "lsp": "LSP", "character_points": "Character Points"}


def carry_over(rules: ManaRules, sheet: ManaSheet, before: ManaSheet, after: ManaSheet) -> ManaSheet:
    """`sheet` with the change from `before` to `after`. Numbers add up; otherwise what `sheet` changed since stands."""
    if sheet == before:
        return after
    now, old, new = asdict(sheet), asdict(before), asdict(after)
    merged: dict[str, Any] = {key: new[key] if now[key] == old[key] else now[key] for key in now}
    merged |= {key: max(0, now[key] + new[key] - old[key]) for key in _COUNTERS}
    raised = [kept for kept in after.kept if kept not in before.kept]
    staying = [kept for kept in sheet.kept if kept in after.kept or kept not in before.kept]
    merged["kept"] = tuple({kept.power: kept for kept in [*staying, *raised]}.values())
    result = ManaSheet(**merged)
    exhausted = result.exhausted or after.drained > before.drained
    result = replace(result, tap=result.tapping, exhausted=exhausted, drained=result.drained if exhausted else 0)
    spent = Fraction(sheet.spent) + Fraction(after.spent) - Fraction(before.spent)
    return pool.filled_to(rules, result, pool.maximum(rules, result) - spent)


def summary(rules: ManaRules, before: ManaSheet, after: ManaSheet) -> str:
    """`Mana 20/20 → 12/20; DSP 1 → 2; Telekinesis is kept up`. Empty if nothing that is shown differs."""
    old, new = _shown(rules, before), _shown(rules, after)
    parts = [
        f"{label} {old.get(label) or 'none'} → {new.get(label) or 'none'}"
        for label in {**old, **new}
        if old.get(label, "") != new.get(label, "")
    ]
    was, now = _states(rules, before), _states(rules, after)
    parts += [ending for state, ending in was.items() if state not in now]
    parts += [state for state in now if state not in was]
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]


def time_summary(rules: ManaRules, before: ManaSheet, after: ManaSheet) -> str:
    """Never empty, since time also moves what is not shown."""
    if text := summary(rules, before, after):
        return text
    if after.drained:
        why = f"exhausted for {counted(after.drained, 'more tick')}"
    elif before.spent != after.spent or before.drained:
        why = "no whole point yet" if before.drained or not after.kept else "upkeep and recharge nearly even out"
    else:
        why = "recharge covers the upkeep" if after.spent == "0" else "the next tick draws nearer"
    return f"Mana stays at {pool.pool_text(rules, after)}: {why}"


def round_text(rules: ManaRules, before: ManaSheet, after: ManaSheet) -> str:
    """Both halves of one tick: `pays 4 mana in upkeep for Telekinesis and recharges 5`."""
    upkeep = pool.upkeep(rules, after)
    gained = pool.exact(rules, after) - pool.exact(rules, before) + upkeep
    recharge = f"recharges {float(gained):g}" if gained else "regains no mana yet"
    paid = ", ".join(rules.power(kept.power).label for kept in after.kept)
    text = f"pays {upkeep} mana in upkeep for {paid} and {recharge}" if upkeep else recharge
    unpaid = ", ".join(rules.power(kept.power).label for kept in before.kept if kept not in after.kept)
    return f"cannot pay the upkeep of {unpaid}; {text}" if unpaid else text


def tick_terms(rules: ManaRules, sheet: ManaSheet) -> str:
    """The numbers behind a stretch of time that starts from `sheet`: `10% a tick, less 4 upkeep`."""
    terms = f"{rate(rules, replace(sheet, drained=0))}% a {'round' if sheet.trance else 'tick'}"
    if sheet.drained:
        terms += f" after {counted(sheet.drained, 'empty tick')}"
    upkeep = pool.upkeep(rules, sheet)
    period = "round" if rules.readings.upkeep_each_round else "tick"
    return f"{terms}, less {upkeep} upkeep a {period}" if upkeep else terms


def _shown(rules: ManaRules, sheet: ManaSheet) -> dict[str, str]:
    return {
        "rank": rules.ranks[sheet.rank].label if sheet.rank in rules.ranks else sheet.rank,
        "side": ALIGNMENTS.get(sheet.alignment, sheet.alignment),
        **{label: str(getattr(sheet, key)) for key, label in _COUNTERS.items()},
        "mana": pool.pool_text(rules, sheet),
        "Willpower": sheet.willpower,
        "Knowledge": sheet.knowledge,
        **{rules.power(power).label: code for power, code in sheet.skills.items()},
    }


def _states(rules: ManaRules, sheet: ManaSheet) -> dict[str, str]:
    """What holds of the sheet, each with the words for its ending."""
    states = {f"knows {rules.power(p).label}": f"no longer knows {rules.power(p).label}" for p in sheet.powers}
    for kept in sheet.kept:
        label = rules.power(kept.power).label
        states[f"{label} is kept up at {kept.dice}D"] = f"{label} drops"
    if sheet.exhausted:
        states["exhausted"] = "no longer exhausted"
    if sheet.tapping:
        states[f"{TAPS[sheet.tap]} is up"] = f"{TAPS[sheet.tap]} ends"
    if sheet.trance:
        states[f"in {rules.power(sheet.trance).label}"] = f"out of {rules.power(sheet.trance).label}"
    if sheet.padawan:
        states["first Padawan trained"] = "first Padawan not trained"
    return states
