"""The writes of one transaction. No running total changes here without an entry in its character's history."""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from db.journal import Change
from db.records import kind_of
from db.store import Store
from engine.core.data import Raw, raw
from engine.core.options import Param
from engine.core.system import AnySystem
from engine.core.totals import RunningTotal
from engine.history import (
    EDIT,
    OPENING,
    PROMOTION,
    TotalsOf,
    aligned,
    derived_id,
    explanations,
    in_time_order,
    recounted,
    setting,
    total_after,
)
from engine.records import Campaign, Character, HistoryEntry, Record

R = TypeVar("R", bound=Record)
SystemOf = Callable[[str, str], AnySystem | None]
"""By the ids of a campaign and a system; None for a system that it does not have."""

_GAP = 0.001


def new_id() -> str:
    return uuid.uuid4().hex


@lru_cache(maxsize=64)
def running_totals(system: AnySystem | None) -> Sequence[RunningTotal]:
    return system.running_totals() if system else ()


class Command:
    def __init__(self, store: Store, label: str, system_of: SystemOf, forget_rules: Callable[[], None]) -> None:
        self._store = store
        self._system_of = system_of
        self._forget_rules = forget_rules
        self._clocks: dict[str, int] = {}
        self.label = label
        self.changes: dict[tuple[str, str], Change] = {}

    def put(self, record: R) -> R:
        """Returns it with its new revision. Refused if it has changed since it was read.

        A character's changed points, injuries or rank go into their history, with the label as the reason.
        """
        if not isinstance(record, Character):
            return self.put_explained(record)
        old = self._store.records.find(Character, record.id)
        saved = self.put_explained(record)
        if entries := list(self._entries_for(old, record)):
            at = self.next_time(record.id) if old else time.time()
            for place, entry in enumerate(entries):
                clock = self.clock(record.campaign)
                self.put_explained(replace(entry, at=at + place * _GAP, clock=clock, reason=self.label))
        return saved

    def put_explained(self, record: R) -> R:
        """For those who write the history themselves."""
        return self._write(record, deleted=False)

    def remove(self, record: Record) -> None:
        self._write(record, deleted=True)

    def recount(self, character_ids: Iterable[str]) -> None:
        """Make the sheets follow the histories, after entries were removed or put into the past.

        A reversal goes with the entry that it reversed.
        """
        for character in filter(None, map(partial(self._store.records.find, Character), character_ids)):
            history = self._history(character)
            ids = {"", *(entry.id for entry in history)}
            for entry in [each for each in history if each.reverses not in ids]:
                self.remove(entry)
                history.remove(entry)
            counted = recounted(character, history, self.totals_of(character.campaign))
            if counted != character:
                self.put_explained(counted)

    def explain(self, character: Character) -> None:
        """Make the history follow the sheets, where a number has come to count without having been set."""
        for entry in explanations(character, self._history(character), self.totals_of(character.campaign)):
            self.put_explained(entry)

    def align(self, stored: Raw, expected: Raw, wanted: Raw) -> tuple[Raw, Raw, Raw]:
        """For undo: a later change to a running total is no obstacle, and neither is one to a sheet that was new."""
        now, then, afterwards = (dict(each.get("sheets", {})) for each in (stored, expected, wanted))
        for system_id in now.keys() & {*then, *afterwards}:
            if (system := self._system_of(stored["campaign"], system_id)) is None:
                continue
            if now[system_id] not in (then.get(system_id), afterwards.get(system_id)):
                for sheets in (then, afterwards):
                    sheets.setdefault(system_id, raw(system.sheet({})))
            if system_id in then and system_id in afterwards:
                now[system_id] = aligned(now[system_id], then[system_id], afterwards[system_id], running_totals(system))
        return {**stored, "sheets": now}, {**expected, "sheets": then}, {**wanted, "sheets": afterwards}

    def count_again(self, undone: Sequence[Change]) -> None:
        """After undo the sheets follow the histories, except where the first release had set a number silently."""
        counted = {entry.character for change in undone for entry in change.versions(HistoryEntry)}
        self.recount(counted)
        for change in undone:
            if change.record_type is Character and change.after and change.id not in counted:
                self.explain(change.versions(Character)[-1])

    def totals_of(self, campaign_id: str) -> TotalsOf:
        return lambda system_id: running_totals(self._system_of(campaign_id, system_id))

    def next_time(self, character_id: str) -> float:
        """Now, yet after all of their history, which may come from a machine whose clock is ahead."""
        return max(time.time(), self._store.records.latest_entry_time(character_id) + _GAP)

    def clock(self, campaign_id: str) -> int:
        if campaign_id not in self._clocks:
            self._clocks[campaign_id] = self._store.records.get(Campaign, campaign_id).clock
        return self._clocks[campaign_id]

    def _history(self, character: Character) -> list[HistoryEntry]:
        return in_time_order(self._store.records.all(HistoryEntry, character=character.id))

    def _entries_for(self, old: Character | None, new: Character) -> Iterator[HistoryEntry]:
        had = old.sheets if old else {}
        for system_id in {**had, **new.sheets}:
            before, after = had.get(system_id, {}), new.sheets.get(system_id, {})
            if before == after or not (system := self._system_of(new.campaign, system_id)):
                continue
            for total in running_totals(system):
                was, now = total.on(before), total.on(after)
                if was is None:
                    was = total_after(self._history(new), system_id, total)
                if now not in (was, None):
                    kind = EDIT if system_id in had else OPENING
                    yield setting(new, system_id, total, was, now, id=new_id(), at=0, kind=kind)
            if system_id in had and system_id in new.sheets:
                yield from self._promotions(new, system, before, after)

    def _promotions(self, character: Character, system: AnySystem, before: Raw, after: Raw) -> Iterator[HistoryEntry]:
        for field in _milestones(system):
            was, now = (sheet.get(field.id, field.default) for sheet in (before, after))
            if was != now:
                # Derived, so that a promotion that two DMs both make is written once.
                ids = (derived_id(character.id, system.id, field.id, was, now, number) for number in count())
                yield HistoryEntry(
                    id=next(id_ for id_ in ids if not self._store.records.find(HistoryEntry, id_)),
                    campaign=character.campaign,
                    character=character.id,
                    at=0,
                    kind=PROMOTION,
                    text=f"{field.label}: {_word(field, was)} → {_word(field, now)}",
                    system=system.id,
                    before={field.id: was},
                    after={field.id: now},
                )

    def _write(self, record: R, deleted: bool) -> R:
        saved, before, after = self._store.records.write(record, self.label, deleted=deleted)
        key = (kind_of(type(record)), record.id)
        self.changes[key] = Change(*key, self.changes[key].before if key in self.changes else before, after)
        if isinstance(record, Campaign):
            self._clocks.clear()
            self._forget_rules()
        return saved


@lru_cache(maxsize=64)
def _milestones(system: AnySystem) -> list[Param]:
    return [field for field in system.sheet_fields() if field.id in system.milestones]


def _word(field: Param, value: Any) -> str:
    return next((pick.label for pick in field.picks if pick.id == value), str(value))
