"""Change sets: what each command did, kept so that it can be undone, also after a restart."""

import time
import zlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace
from peewee import SqliteDatabase

from db.damage import Damage
from db.differences import Splice, Table, fill_in, shrink
from db.errors import Conflict
from db.models import ChangeSetRow
from db.records import TYPES, Records
from engine.core.data import MovedOn, Raw, carry_change, raw, read
from engine.core.progress import tracked
from engine.records import Character, Record

R = TypeVar("R", bound=Record)
_TABLE = "change_set"
# Plain SQL for what every command runs: building a query costs more than running it.
_FORGET_UNDONE = "DELETE FROM change_set WHERE scope = ? AND undone = 1"
_ADD = "INSERT INTO change_set (scope, label, at, undone, changes) VALUES (?, ?, ?, 0, ?)"
Align = Callable[[Raw, Raw, Raw], tuple[Raw, Raw, Raw]]
"""Makes a character and a change to them agree on running totals, which are counted anew afterwards."""


class Change(NamedTuple):
    kind: str
    id: str
    before: str | None
    after: str | None

    @property
    def record_type(self) -> type[Record]:
        return TYPES[self.kind]

    def versions(self, record_type: type[R]) -> list[R]:
        """The record before and after, as far as it was there; nothing for a change to another type."""
        texts = (self.before, self.after) if self.record_type is record_type else ()
        return [msgspec.json.decode(text, type=record_type) for text in texts if text]


class _Kept(msgspec.Struct, array_like=True):
    """A change as it is stored: what differs; or whole JSON texts, for a record that comes or goes.

    The first release stored whole texts for every change.
    """

    kind: str
    id: str
    before: Table | str | None
    after: Table | str | None
    splices: list[Splice] = []

    @classmethod
    def of(cls, change: Change) -> "_Kept":
        if change.before is None or change.after is None:
            return cls(*change)
        before, after = (_as_table(change.kind, text) for text in (change.before, change.after))
        return cls(change.kind, change.id, *shrink(before, after))

    def reversed(self) -> "_Kept":
        return _Kept(self.kind, self.id, self.after, self.before, [splice.reversed() for splice in self.splices])


def _as_table(kind: str, body: Table | str | None) -> Any:
    """A text goes through its type, so that an earlier release's gets the fields that have been added since."""
    return raw(msgspec.json.decode(body, type=TYPES[kind])) if isinstance(body, str) else body


class Journal:
    """Each scope (a campaign, a fight) has an undo stack of its own."""

    def __init__(self, database: SqliteDatabase, records: Records, damage: Damage) -> None:
        self._db = database
        self._records = records
        self._damage = damage

    def add(self, scope: str, label: str, changes: Iterable[Change]) -> None:
        self._db.execute_sql(_FORGET_UNDONE, (scope,))
        packed = zlib.compress(msgspec.json.encode([_Kept.of(change) for change in changes]))
        self._db.execute_sql(_ADD, (scope, label, time.time(), packed))

    def next_label(self, scope: str, *, redo: bool) -> str | None:
        found = self._next(scope, redo, ChangeSetRow.label)
        return str(found[0]) if found else None

    def turn(self, scope: str, align: Align, *, redo: bool) -> tuple[str, list[Change]] | None:
        """Undo or redo one change set. Later changes to other fields of its records stay as they are."""
        found = self._next(scope, redo, ChangeSetRow.id, ChangeSetRow.label, ChangeSetRow.changes)
        if not found:
            return None
        set_id, label, packed = found
        self._damage.refuse(_TABLE, str(set_id))
        try:
            changes = msgspec.json.decode(zlib.decompress(packed), type=list[_Kept])
        except (zlib.error, msgspec.DecodeError):
            raise self._damage.note(_TABLE, str(set_id)) from None
        if not redo:
            changes = [change.reversed() for change in reversed(changes)]
        verb = "redo" if redo else "undo"
        applied = [self._apply(change, verb, label, align) for change in tracked(changes, f"{verb.capitalize()}ing")]
        ChangeSetRow.update(undone=not redo).where(ChangeSetRow.id == set_id).execute(self._db)
        return label, applied

    def _next(self, scope: str, redo: bool, *columns: object) -> tuple[Any, ...] | None:
        query = ChangeSetRow.select(*columns).where(ChangeSetRow.scope == scope, ChangeSetRow.undone == int(redo))
        query = query.order_by(ChangeSetRow.id if redo else ChangeSetRow.id.desc()).limit(1)
        return next(iter(query.tuples().execute(self._db)), None)

    def _apply(self, change: _Kept, verb: str, label: str, align: Align) -> Change:
        record_type = TYPES[change.kind]
        revision, stored, later = self._records.stored(record_type, change.id)
        try:
            now, before, after = (_as_table(change.kind, each) for each in (stored, change.before, change.after))
        except msgspec.DecodeError:
            raise self._damage.note(change.kind, change.id, stored) from None
        try:
            fill_in(before, after, change.splices, now)
            if record_type is Character and now and before and after:
                now, before, after = align(now, before, after)
            body = carry_change(now, before, after)
        except MovedOn:
            raise Conflict(f"Cannot {verb} “{label}”: it depends on a later change, “{later}”.") from None
        if body is None and now is None:
            return Change(change.kind, change.id, None, None)
        record = replace(read(body or now, record_type), revision=revision)
        _, old, new = self._records.write(record, f"{verb.capitalize()} {label}", deleted=body is None)
        return Change(change.kind, change.id, old, new)
