"""Numbers get the entries that explain them, and every record a lineage, from which two copies can later merge."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec

from engine.core.data import raw
from engine.core.totals import RunningTotal
from engine.history import by_character, derived_id, explanations, in_time_order, outline
from engine.records import Campaign, Character, Document, Fight, HistoryEntry, Lineage, Owned, Record
from engine.registry import catalogue_of
from resources.loader import load_system

R = TypeVar("R", bound=Record)

STATEMENTS = (
    """CREATE TABLE lineage (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, body TEXT NOT NULL,
        deleted INTEGER NOT NULL, last_change TEXT NOT NULL, campaign TEXT NOT NULL REFERENCES campaign (id))""",
    "CREATE INDEX lineage_campaign ON lineage (campaign)",
)
LABEL = "Update Duelbook"


def up(migrator: Any, db: Any) -> None:
    for statement in STATEMENTS:
        db.execute_sql(statement)
    campaigns = {campaign.id: campaign for campaign in _read(db, "campaign", Campaign)}
    for campaign in campaigns.values():
        _add_lineage(db, campaign.id, campaign, {})
    owned: list[Owned] = [*_read(db, "fight", Fight), *_read(db, "document", Document)]
    for record in owned:
        if record.campaign in campaigns:
            _add_lineage(db, record.campaign, record, {})
    histories = by_character(_read(db, "history", HistoryEntry))
    for character in _read(db, "character", Character):
        if character.campaign in campaigns:
            entries = histories.get(character.id, [])
            added = explanations(character, entries, _totals_of, first_release=True)
            for entry in added:
                row = (entry.id, _json(entry), LABEL, entry.campaign, entry.character)
                db.execute_sql("INSERT INTO history VALUES (?, 1, ?, 0, ?, ?, ?, '', 0, 0)", row)
            _add_lineage(db, character.campaign, character, outline(in_time_order([*entries, *added]), _totals_of))


@cache
def _totals_of(system_id: str) -> Sequence[RunningTotal]:
    return load_system(system_id).running_totals() if system_id in catalogue_of({}) else ()


def _read(db: Any, table: str, record_type: type[R]) -> list[R]:
    """A damaged row stays as it is."""
    records = []
    for id_, body in db.execute_sql(f"SELECT CAST(id AS BLOB), CAST(body AS BLOB) FROM {table} WHERE NOT deleted"):
        try:
            record = msgspec.json.decode(body or b"", type=record_type)
        except (msgspec.DecodeError, UnicodeError):
            continue
        if record.id.encode() == id_:
            records.append(record)
    return records


def _add_lineage(db: Any, campaign: str, record: Record, entries: dict[str, Any]) -> None:
    id_ = derived_id("lineage", campaign, record.id)
    lineage = Lineage(id=id_, campaign=campaign, record=record.id, body=raw(record), entries=entries)
    db.execute_sql("INSERT INTO lineage VALUES (?, 1, ?, 0, ?, ?)", (id_, _json(lineage), LABEL, campaign))


def _json(record: Record) -> str:
    return msgspec.json.encode(record).decode()
