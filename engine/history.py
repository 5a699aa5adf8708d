"""How running totals follow from a character's history, and the entries that explain a number that has none."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, Literal
from zlib import crc32

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.totals import Amount, RunningTotal
from engine.records import Character, HistoryEntry

TotalsOf = Callable[[str], Sequence[RunningTotal]]
"""By system id; none for a system that is not known."""
Bundle = Literal["single", "fight", "clock", "setting"]
"""Entries are merged in bundles: each alone, a fight's together, and so on."""

OPENING, EDIT, PROMOTION = "opening", "edit", "promotion"
MOMENT = 1e-5
"""Enough to put one entry after another."""


def derived_id(*parts: object) -> str:
    """The same on every machine."""
    return sha256("/".join(map(str, parts)).encode()).hexdigest()[:32]


def in_time_order(entries: Iterable[HistoryEntry]) -> list[HistoryEntry]:
    return sorted(entries, key=lambda entry: (entry.at, entry.id))


def added_by(entry: HistoryEntry, total: RunningTotal) -> Amount:
    before, after = total.on(entry.before or {}), total.on(entry.after or {})
    return 0 if before is None or after is None else after - before


def total_after(entries: Iterable[HistoryEntry], system_id: str, total: RunningTotal) -> Amount:
    """The entries are in time order. Healing more than is there leaves no credit for later."""
    amount: Amount = total.start
    for entry in entries:
        if entry.system == system_id:
            amount = total.bounded(amount + added_by(entry, total))
    return amount


def recounted(character: Character, entries: Sequence[HistoryEntry], totals_of: TotalsOf) -> Character:
    """With the numbers that these entries add up to."""
    sheets = dict(character.sheets)
    for system_id, total in _totals(character, entries, totals_of):
        sheet, amount = sheets.get(system_id, {}), total_after(entries, system_id, total)
        if total.on(sheet) not in (amount, None):
            sheets[system_id] = total.put(sheet, amount)
    return replace(character, sheets=sheets)


def setting(
    character: Character, system_id: str, total: RunningTotal, was: Amount, now: Amount, **more: Any
) -> HistoryEntry:
    """The entry for a number that was set outright. `more` has its id, time and kind."""
    return HistoryEntry(
        campaign=character.campaign,
        character=character.id,
        text=f"{total.label} {now}" if more["kind"] == OPENING else f"{total.label} {was} → {now}",
        amounts={} if total.exact else {total.id: int(now - was)},
        system=system_id,
        before=total.put({}, was),
        after=total.put({}, now),
        **more,
    )


def explanations(
    character: Character, entries: Sequence[HistoryEntry], totals_of: TotalsOf, *, first_release: bool = False
) -> list[HistoryEntry]:
    """What the history lacks for the sheets to agree with it. Two copies of a character get the same entries.

    The first release set numbers without a word, so there each gap between two entries was such a setting.
    """
    found: list[HistoryEntry] = []
    for system_id, total in _totals(character, entries, totals_of):
        amount: Amount = total.start
        last: HistoryEntry | None = None
        for entry in (*(each for each in entries if each.system == system_id and added_by(each, total)), None):
            stated = total.on((entry.before or {}) if entry else character.sheets.get(system_id, {}))
            if stated is not None and stated != amount and (first_release or entry is None):
                id_ = derived_id(last.id if last else character.id, system_id, total.id, amount, stated)
                when = (
                    {"at": last.at + MOMENT, "clock": last.clock, "kind": EDIT} if last else {"at": 0, "kind": OPENING}
                )
                found.append(setting(character, system_id, total, amount, stated, id=id_, **when))
                amount = stated
            if entry:
                amount, last = total.bounded(amount + added_by(entry, total)), entry
    return found


def bundle_of(entry: HistoryEntry, totals_of: TotalsOf) -> tuple[Bundle, str]:
    if entry.reverses:
        return "single", entry.id
    if entry.fight:
        return "fight", entry.fight
    # The first release marked the clock's entries only by their reason.
    if entry.clock_of or (entry.kind in ("recharge", "treatment") and entry.reason.endswith(" passed")):
        return "clock", entry.system
    if total := total_set_by(entry, totals_of):
        return "setting", f"{entry.system}.{total.id}"
    return "single", entry.id


def total_set_by(entry: HistoryEntry, totals_of: TotalsOf) -> RunningTotal | None:
    """What a promotion brings counts as set, since two DMs who both make it mean the same one."""
    if entry.kind not in (OPENING, EDIT, PROMOTION):
        return None
    return next((total for total in totals_of(entry.system) if added_by(entry, total)), None)


def outline(entries: Iterable[HistoryEntry], totals_of: TotalsOf) -> dict[str, dict[str, list[list[Any]]]]:
    """Each bundle's entries, as ids with a checksum, so that a history can be compared like any other field."""
    bundles: dict[str, dict[str, list[list[Any]]]] = {}
    for entry in entries:
        bundle, key = bundle_of(entry, totals_of)
        checksum = crc32(f"{float(entry.at)} {entry.text}".encode())
        bundles.setdefault(bundle, {}).setdefault(key, []).append([entry.id, checksum])
    return bundles


def aligned(sheet: Raw, expected: Raw, wanted: Raw, totals: Sequence[RunningTotal]) -> Raw:
    """`sheet` as a change from `expected` to `wanted` needs to find it, as far as running totals go."""
    for total in totals:
        now, then, afterwards = (total.on(each) for each in (sheet, expected, wanted))
        if then is not None and then not in (now, afterwards):
            sheet = total.put(sheet, then)
    return sheet


def by_character(entries: Iterable[HistoryEntry]) -> Mapping[str, list[HistoryEntry]]:
    """Each in time order."""
    histories: dict[str, list[HistoryEntry]] = {}
    for entry in in_time_order(entries):
        histories.setdefault(entry.character, []).append(entry)
    return histories


def _totals(
    character: Character, entries: Sequence[HistoryEntry], totals_of: TotalsOf
) -> Iterator[tuple[str, RunningTotal]]:
    for system_id in dict.fromkeys([*character.sheets, *(entry.system for entry in entries if entry.system)]):
        for total in totals_of(system_id):
            yield system_id, total
