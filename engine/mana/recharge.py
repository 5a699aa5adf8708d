"""Time passing: upkeep, exhaustion and recharge. Long stretches are skipped exactly, never approximated."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from engine.mana.pool import exact, filled_to, maximum, spend, upkeep, whole
from engine.mana.rules import ManaRules
from engine.mana.sheet import ManaSheet


def at_rest(sheet: ManaSheet) -> bool:
    return sheet.spent == "0" and not sheet.kept and not sheet.exhausted


def rate(rules: ManaRules, sheet: ManaSheet) -> int:
    """Per cent of the maximum: a round in a trance, or else a tick."""
    rates = rules.recharge
    if sheet.drained:
        return 0
    if sheet.exhausted:
        return rates.exhausted_trance_rate if sheet.trance else rates.exhausted_rate
    return rates.trance_rate if sheet.trance else rates.rate


def after_rounds(rules: ManaRules, sheet: ManaSheet, count: int) -> ManaSheet:
    """In battle, where each round is a tick."""
    return _settled(_repeat(rules, sheet, count, _tick, steady=True))


def after_seconds(rules: ManaRules, sheet: ManaSheet, seconds: int) -> ManaSheet:
    """Outside battle. What is short of a tick is kept on the sheet, and counts towards the next."""
    tick, round_ = rules.recharge.tick_minutes * 60, rules.recharge.round_seconds
    idle = min(sheet.idle, tick - 1)
    ticks, left = divmod(idle + seconds, tick)
    if not sheet.trance and not (sheet.kept and rules.readings.upkeep_each_round):
        sheet = _repeat(rules, sheet, ticks, _tick, steady=True)
    elif not ticks:
        sheet = _between_ticks(rules, sheet, left // round_ - idle // round_)
    else:

        def whole_tick(rules: ManaRules, sheet: ManaSheet, rounds: int = tick // round_) -> ManaSheet:
            return _tick(rules, _between_ticks(rules, sheet, rounds - 1))

        sheet = whole_tick(rules, sheet, tick // round_ - idle // round_)
        sheet = _between_ticks(rules, _repeat(rules, sheet, ticks - 1, whole_tick, steady=False), left // round_)
    return _settled(replace(sheet, idle=left))


def _settled(sheet: ManaSheet) -> ManaSheet:
    return replace(sheet, idle=0) if at_rest(sheet) else sheet


def _gain(rules: ManaRules, sheet: ManaSheet) -> Fraction:
    return Fraction(maximum(rules, sheet) * rate(rules, sheet), 100)


def _regain(rules: ManaRules, sheet: ManaSheet, times: int) -> ManaSheet:
    return filled_to(rules, sheet, exact(rules, sheet) + _gain(rules, sheet) * times)


def _between_ticks(rules: ManaRules, sheet: ManaSheet, rounds: int) -> ManaSheet:
    """What goes by the round even outside battle: a trance's recharge and, on one reading, upkeep."""
    while rounds and rules.readings.upkeep_each_round and (due := upkeep(rules, sheet)):
        if not sheet.trance and (affordable := min(rounds, (whole(rules, sheet) - 1) // due)) > 0:
            sheet, rounds = spend(rules, sheet, due * affordable), rounds - affordable
        else:
            sheet, rounds = _regain(rules, _pay_upkeep(rules, sheet), 1 if sheet.trance else 0), rounds - 1
    return _regain(rules, sheet, rounds) if sheet.trance else sheet


def _pay_upkeep(rules: ManaRules, sheet: ManaSheet) -> ManaSheet:
    still_up = []
    for kept in sheet.kept:
        cost = kept.dice * rules.costs.upkeep_per_die
        if cost <= whole(rules, sheet):
            sheet = spend(rules, sheet, cost)
            still_up.append(kept)
    return replace(sheet, kept=tuple(still_up))


def _tick(rules: ManaRules, sheet: ManaSheet) -> ManaSheet:
    sheet = _pay_upkeep(rules, sheet)
    return replace(sheet, drained=sheet.drained - 1) if sheet.drained else _regain(rules, sheet, 1)


def _repeat(
    rules: ManaRules, sheet: ManaSheet, count: int, tick: Callable[[ManaRules, ManaSheet], ManaSheet], *, steady: bool
) -> ManaSheet:
    """`count` ticks. A sheet seen before closes a cycle, and all its further turns are dropped."""
    seen: dict[ManaSheet, int] = {}
    while count:
        if sheet in seen:
            count %= seen[sheet] - count
            seen.clear()
            continue
        seen[sheet] = count
        sheet, count = tick(rules, sheet), count - 1
        if steady:
            sheet, count = _skip(rules, sheet, count)
    return sheet


def _skip(rules: ManaRules, sheet: ManaSheet, count: int) -> tuple[ManaSheet, int]:
    """Past the ticks in which the pool only drifts: it neither fills nor runs dry, and no power drops."""
    now, due = exact(rules, sheet), upkeep(rules, sheet)
    drift = _gain(rules, sheet) - due
    spare = now - due - 1 if due else Fraction(0)
    if sheet.drained or not drift or spare < 0:
        return sheet, count
    room = (maximum(rules, sheet) - now) // drift if drift > 0 else spare // -drift
    skipped = min(count, room)
    return filled_to(rules, sheet, now + drift * skipped), count - skipped
