"""Reading and writing records, with the check of their revision."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace
from peewee import SqliteDatabase

from db.damage import Damage
from db.errors import Conflict, Missing
from db.models import CampaignRow, CharacterRow, DocumentRow, FightRow, HistoryRow, LineageRow, RecordRow
from engine.core.names import name_key
from engine.core.views import Fact
from engine.records import Campaign, Character, Document, Fight, HistoryEntry, Lineage, Owned, Record

R = TypeVar("R", bound=Record)
TABLES: Mapping[type[Record], type[RecordRow]] = {
    Campaign: CampaignRow,
    Character: CharacterRow,
    Fight: FightRow,
    HistoryEntry: HistoryRow,
    Document: DocumentRow,
    Lineage: LineageRow,
}


class Digest(NamedTuple):
    """What the roster shows of a character's sheets."""

    facts: Mapping[str, Fact]
    warnings: int


def kind_of(record_type: type[Record]) -> str:
    return str(TABLES[record_type]._meta.table_name)


TYPES = {kind_of(record_type): record_type for record_type in TABLES}


@cache
def _saving(table: str, columns: tuple[str, ...], *, new: bool) -> str:
    """Plain SQL, since building a query for each row takes ten times as long as running it."""
    names = [f'"{column}"' for column in columns]
    if new:
        return f"INSERT INTO {table} ({', '.join(names)}, id) VALUES ({'?, ' * len(names)}?)"
    return f"UPDATE {table} SET {' = ?, '.join(names)} = ? WHERE id = ?"


class Records:
    def __init__(self, database: SqliteDatabase, digest: Callable[[Character], Digest], damage: Damage) -> None:
        self._db = database
        self._digest = digest
        self._damage = damage

    def find(self, record_type: type[R], record_id: str) -> R | None:
        """None for a damaged one too."""
        query = f"SELECT id, revision, body FROM {kind_of(record_type)} WHERE id = ? AND NOT deleted"
        return next(iter(self._decoded(record_type, self._db.execute_sql(query, (record_id,)))), None)

    def get(self, record_type: type[R], record_id: str) -> R:
        if (record := self.find(record_type, record_id)) is None:
            self._damage.refuse(kind_of(record_type), record_id)
            raise Missing(f"That {kind_of(record_type)} is no longer there.")
        return record

    def all(self, record_type: type[R], **columns: object) -> list[R]:
        """Oldest first. The keywords are columns of the table, with the values wanted."""
        conditions = "".join(f' AND "{column}" = ?' for column in columns)
        query = f"SELECT id, revision, body FROM {kind_of(record_type)} WHERE NOT deleted{conditions} ORDER BY rowid"
        return self._decoded(record_type, self._db.execute_sql(query, tuple(columns.values())))

    def stored(self, record_type: type[Record], record_id: str) -> tuple[int, str | None, str]:
        """The revision, the JSON (None if there is no such record) and the label of the last change."""
        self._damage.refuse(kind_of(record_type), record_id)
        query = f"SELECT revision, body, deleted, last_change FROM {kind_of(record_type)} WHERE id = ?"
        for revision, body, deleted, label in self._db.execute_sql(query, (record_id,)):
            return revision, None if deleted else body, label
        return 0, None, ""

    def write(self, record: R, label: str, *, deleted: bool = False) -> tuple[R, str | None, str | None]:
        """The record with its new revision, and its JSON before and after."""
        revision, before, last_label = self.stored(type(record), record.id)
        if before is not None and revision != record.revision:
            raise Conflict(f"Not saved: this {kind_of(type(record))} has just been changed elsewhere ({last_label}).")
        body = msgspec.json.encode(replace(record, revision=0)).decode()
        row = {
            "revision": revision + 1,
            "body": body,
            "deleted": deleted,
            "last_change": label,
            **self._columns(record),
        }
        self._db.execute_sql(_saving(kind_of(type(record)), tuple(row), new=not revision), (*row.values(), record.id))
        return replace(record, revision=revision + 1), before, None if deleted else body

    def latest_entry_time(self, character: str) -> float:
        query = "SELECT max(json_extract(body, '$.at')) FROM history WHERE character = ? AND json_valid(body)"
        (latest,) = self._db.execute_sql(query, (character,)).fetchone()
        return latest if isinstance(latest, float) else 0

    def homes(self) -> dict[str, str]:
        """The campaign of each character, fight, entry and document, by its id."""
        kinds = ("character", "fight", "history", "document")
        query = " UNION ALL ".join(f"SELECT id, campaign FROM {kind} WHERE NOT deleted" for kind in kinds)
        return dict(self._db.execute_sql(query))

    def redigest(self, campaign: str) -> None:
        """Work the roster's cells out again, after the rules have changed."""
        for character in self.all(Character, campaign=campaign):
            CharacterRow.update(**self._columns(character)).where(CharacterRow.id == character.id).execute(self._db)

    def _columns(self, record: Record) -> dict[str, Any]:
        columns: dict[str, Any] = {"campaign": record.campaign} if isinstance(record, Owned) else {}
        if isinstance(record, Character):
            facts, warnings = self._digest(record)
            columns |= {"name": record.name, "name_key": name_key(record.name), "player": record.player}
            columns |= {"tags": ", ".join(record.tags), "archived": record.archived}
            columns |= {"facts": msgspec.json.encode(facts).decode(), "warnings": warnings}
        elif isinstance(record, Fight):
            columns |= {"over": record.result is not None, "mission": record.mission, "tournament": record.tournament}
        elif isinstance(record, HistoryEntry):
            columns |= {"character": record.character, "fight": record.fight}
            columns |= {"wins": record.amounts.get("wins", 0), "losses": record.amounts.get("losses", 0)}
        elif isinstance(record, Document):
            columns["kind"] = record.kind
        return columns

    def _decoded(self, record_type: type[R], rows: Iterable[tuple[str, int, str]]) -> list[R]:
        kind, found = kind_of(record_type), []
        for record_id, revision, body in rows:
            if not self._damage.has(kind, record_id):
                try:
                    found.append(replace(msgspec.json.decode(body, type=record_type), revision=revision))
                except msgspec.DecodeError:
                    self._damage.note(kind, record_id, body)
        return found
