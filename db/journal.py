"""Change sets: what each command did, kept so that it can be undone, also after a restart."""

import time
import zlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from peewee import SqliteDatabase

from db.errors import Conflict
from db.models import ChangeSetRow
from db.records import TABLES, Records, kind_of
from engine.core.data import MovedOn, Raw, carry_change, read
from engine.core.progress import tracked
from engine.records import Character, Record

_TYPES = {kind_of(record_type): record_type for record_type in TABLES}
Align = Callable[[Raw, Raw, Raw], Raw]
"""Makes a stored character's running totals what a change expects: they are counted anew afterwards."""


class Change(NamedTuple):
    kind: str
    id: str
    before: str | None
    after: str | None

    @property
    def record_type(self) -> type[Record]:
        return _TYPES[self.kind]


class Journal:
    """Each scope (a campaign, a fight) has an undo stack of its own."""

    def __init__(self, database: SqliteDatabase, records: Records) -> None:
        self._db = database
        self._records = records

    def add(self, scope: str, label: str, changes: Iterable[Change]) -> None:
        ChangeSetRow.delete().where(ChangeSetRow.scope == scope, ChangeSetRow.undone == 1).execute(self._db)
        packed = zlib.compress(msgspec.json.encode(list(changes)))
        ChangeSetRow.insert(scope=scope, label=label, at=time.time(), undone=False, changes=packed).execute(self._db)

    def next_label(self, scope: str, *, redo: bool) -> str | None:
        found = self._next(scope, redo, ChangeSetRow.label)
        return found[0] if found else None

    def turn(self, scope: str, align: Align, *, redo: bool) -> tuple[str, list[Change]] | None:
        """Undo or redo one change set. Later changes to other fields of its records stay as they are."""
        found = self._next(scope, redo, ChangeSetRow.id, ChangeSetRow.label, ChangeSetRow.changes)
        if not found:
            return None
        set_id, label, packed = found
        changes = msgspec.json.decode(zlib.decompress(packed), type=list[Change])
        if not redo:
            changes = [change._replace(before=change.after, after=change.before) for change in reversed(changes)]
        verb = "redo" if redo else "undo"
        applied = [self._apply(change, verb, label, align) for change in tracked(changes, f"{verb.capitalize()}ing")]
        ChangeSetRow.update(undone=not redo).where(ChangeSetRow.id == set_id).execute(self._db)
        return label, applied

    def _next(self, scope: str, redo: bool, *columns: object) -> tuple[Any, ...] | None:
        query = ChangeSetRow.select(*columns).where(ChangeSetRow.scope == scope, ChangeSetRow.undone == int(redo))
        query = query.order_by(ChangeSetRow.id if redo else ChangeSetRow.id.desc()).limit(1)
        return next(iter(query.tuples().execute(self._db)), None)

    def _apply(self, change: Change, verb: str, label: str, align: Align) -> Change:
        revision, stored, later = self._records.stored(change.record_type, change.id)
        now, before, after = (text and msgspec.json.decode(text) for text in (stored, change.before, change.after))
        if change.record_type is Character and now and before and after:
            now = align(now, before, after)
        try:
            body = carry_change(now, before, after)
        except MovedOn:
            raise Conflict(f"Cannot {verb} “{label}”: it depends on a later change, “{later}”.") from None
        if body is None and now is None:
            return change
        record = replace(read(body or now, change.record_type), revision=revision)
        _, old, new = self._records.write(record, f"{verb.capitalize()} {label}", deleted=body is None)
        return change._replace(before=old, after=new)
