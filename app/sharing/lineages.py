"""Records as versions that can be merged, and the lineages that remember what was last shared."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from app.book import Book
from app.command import running_totals
from app.sharing.stamps import ABSENT, Version, value_at
from engine.core.data import Raw, raw, read
from engine.core.errors import DuelbookError
from engine.core.system import AnySystem
from engine.core.totals import RunningTotal
from engine.history import derived_id, outline
from engine.records import Campaign, Character, Document, Fight, HistoryEntry, Lineage, Record
from engine.registry import catalogue_of
from exchange.share_files import SharedLineage
from resources.loader import load_system

HISTORY, PLAY = "history", "play"
ABOUT_A_FIGHT = ("title", "archived", "stakes", "mission", "encounter", "tournament", "practice", "created")
_BLANKS: Mapping[type[Record], Raw] = {
    Campaign: raw(Campaign(id="", name="", systems=())),
    Character: raw(Character(id="", campaign="", name="")),
    Fight: raw(Fight(id="", campaign="", title="", system="", setup="", tip="")),
    Document: {},
}


class Views:
    """Records as the fields that are merged, under one set of house rules."""

    def __init__(self, house_rules: Mapping[str, Raw]) -> None:
        self.house_rules = house_rules
        self.system = cache(self._load)
        self._blank_sheet = cache(lambda system_id: self.sheet(system_id, {}))

    def totals_of(self, system_id: str) -> Sequence[RunningTotal]:
        return running_totals(self.system(system_id))

    def fields(self, record: Record | None, entries: Raw) -> Any:
        """A fight's play is one field, since its parts only make sense together."""
        if record is None:
            return ABSENT
        fields = {key: value for key, value in raw(record).items() if key not in ("id", "revision", "campaign")}
        if isinstance(record, Fight):
            about = {key: fields.pop(key) for key in ABOUT_A_FIGHT}
            return {**about, PLAY: [fields]}
        if isinstance(record, Character):
            fields["sheets"] = {system_id: self.sheet(system_id, sheet) for system_id, sheet in record.sheets.items()}
            fields[HISTORY] = entries
        return fields

    def sheet(self, system_id: str, stored: Raw) -> Raw:
        """With its defaults written out, and without its running totals, which follow from the history."""
        if (system := self.system(system_id)) is None:
            return stored
        sheet = stored
        for total in running_totals(system):
            if total.on(sheet) not in (total.start, None):
                sheet = total.put(sheet, total.start)
        try:
            return dict(raw(system.sheet(sheet)))
        except DuelbookError:
            return sheet

    def version(self, record: Record | None, entries: Raw, stamps: Mapping[str, tuple[str, ...]]) -> Version:
        blank = _BLANKS[type(record)] if record else {}
        if isinstance(record, Character):
            blank = {**blank, "sheets": {system_id: self._blank_sheet(system_id) for system_id in record.sheets}}
        return Version(self.fields(record, entries), stamps, blank)

    def _load(self, system_id: str) -> AnySystem | None:
        try:
            return load_system(system_id, self.house_rules) if system_id in catalogue_of(self.house_rules) else None
        except DuelbookError:
            return None


class Lineages:
    """Those of one campaign."""

    def __init__(self, book: Book, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.stored = {lineage.record: lineage for lineage in book.all(Lineage, campaign=campaign_id)}
        self.homes = book.store.records.homes()
        # Damage may have changed a record's id, or marked it as removed.
        self._present = self.homes.keys() | {key for _, key in book.store.damage}

    def aliases(self, record_id: str) -> tuple[str, ...]:
        return self.stored[record_id].aliases if record_id in self.stored else ()

    def removed_documents(self) -> list[str]:
        gone = [each for each in self.stored.values() if each.record not in self._present]
        return [each.record for each in gone if each.body is None or "kind" in each.body]

    def now(self, views: Views, record_id: str, record: Record | None, history: Iterable[HistoryEntry] = ()) -> Version:
        """With stamps for what has changed since it was last shared. A `record` of None is a removed document."""
        entries = outline(history, views.totals_of)
        if (lineage := self.stored.get(record_id)) is None:
            return views.version(record, entries, {})
        self._keep_unreadable(lineage, entries)
        if record and lineage.entries == entries and lineage.body == _body(record):
            return views.version(record, entries, lineage.stamps)
        then = read(lineage.body, type(record) if record else Document) if lineage.body else None
        old = views.version(then, lineage.entries, lineage.stamps)
        new = views.version(record, entries, {})
        if isinstance(record, Character):
            old.blank = {**new.blank, "sheets": {**value_at(old.blank, ("sheets",)), **new.blank["sheets"]}}
        return old.changed_to(new.fields)

    def after(
        self, record_id: str, record: Record | None, version: Version, aliases: Iterable[str] = ()
    ) -> list[Lineage]:
        """The lineage to store, if it is not the one that is stored."""
        id_ = derived_id("lineage", self.campaign_id, record_id)
        old = self.stored.get(record_id)
        new = replace(
            old or Lineage(id=id_, campaign=self.campaign_id, record=record_id),
            body=_body(record) if record else None,
            entries=version.fields.get(HISTORY, {}) if isinstance(record, Character) else {},
            stamps=version.stamps,
            aliases=tuple(sorted({*self.aliases(record_id), *aliases} - {record_id})),
        )
        return [] if new == old else [new]

    def to_share(self, record_id: str, version: Version) -> SharedLineage:
        return SharedLineage(version.stamps, self.aliases(record_id), removed=version.fields is ABSENT)

    def _keep_unreadable(self, lineage: Lineage, entries: dict[str, dict[str, Any]]) -> None:
        """An entry that damage has made unreadable was not taken back, and must not be on another machine."""
        readable = {id_ for bundles in entries.values() for bundle in bundles.values() for id_, _ in bundle}
        known = {id_ for bundles in lineage.entries.values() for bundle in bundles.values() for id_, _ in bundle}
        damaged = {id_ for id_ in known - readable if id_ in self._present}
        for kind, bundles in lineage.entries.items() if damaged else ():
            for key, bundle in bundles.items():
                if any(id_ in damaged for id_, _ in bundle):
                    entries.setdefault(kind, {})[key] = bundle


def _body(record: Record) -> Raw:
    return dict(raw(replace(record, revision=0)))
