"""The open database, and the small things in it: blobs and settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from db.audit import can_be_read
from db.connection import connect, storage_errors
from db.damage import Damage
from db.errors import Missing, StorageError
from db.files import FILE_NAME, seal
from db.journal import Journal
from db.models import BlobRow, SettingRow
from db.records import Digest, Records
from db.roster import RosterRow, roster_rows
from db.steps import Steps
from engine.records import Character


class Store:
    def __init__(self, home: Path, digest: Callable[[Character], Digest]) -> None:
        self.path = home / FILE_NAME
        self.damage = Damage()
        self.doubted = False
        """Something has failed to read the file, so the next start must check all of it."""
        self._closed = False
        self.database = connect(home, self.damage)
        self.records = Records(self.database, digest, self.damage)
        self.journal = Journal(self.database, self.records, self.damage)
        self.steps = Steps(self.database, self.damage)

    def close(self) -> None:
        self._closed = True
        if self.database.close() and not self.damage and not self.doubted:
            seal(self.path)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._closed:
            # peewee would connect again, but without the triggers that keep the checksums.
            raise StorageError("Duelbook could not save: its data has been closed.")
        # IMMEDIATE takes the write lock first, so that no other process writes between a check and its write.
        with storage_errors("save"), self.database.atomic("IMMEDIATE"):
            yield

    def outside_version(self) -> int:
        """Changes whenever another process has written."""
        return int(self.database.pragma("data_version"))

    def roster(self, campaign: str, ids: list[str] | None = None, *, with_records: bool = True) -> list[RosterRow]:
        rows = roster_rows(self.database, campaign, ids, with_records)
        return [row for row in rows if not self.damage.has("character", row.id)] if self.damage else rows

    def put_blob(self, data: bytes) -> str:
        """Blobs are named by their content, so equal ones are stored once and none ever changes."""
        key = sha256(data).hexdigest()
        row = BlobRow.insert(key=key, data=data)
        if self.damage.pop(("blob", key), None):
            row.on_conflict_replace().execute(self.database)
        else:
            row.on_conflict_ignore().execute(self.database)
        return key

    def blob(self, key: str) -> bytes:
        for (data,) in BlobRow.select(BlobRow.data).where(BlobRow.key == key).tuples().execute(self.database):
            if not can_be_read("blob", (key, data)):
                raise self.damage.note("blob", key)
            return bytes(data)
        raise Missing("Part of this record is missing from the database.")

    def has_blob(self, key: str) -> bool:
        """False for a damaged one too."""
        query = BlobRow.select(BlobRow.key).where(BlobRow.key == key)
        return ("blob", key) not in self.damage and bool(list(query.tuples().execute(self.database)))

    def setting(self, key: str, default: Any = None) -> Any:
        if ("setting", key) in self.damage:
            return default
        query = SettingRow.select(SettingRow.value).where(SettingRow.key == key)
        return next((msgspec.json.decode(value) for (value,) in query.tuples().execute(self.database)), default)

    def set_setting(self, key: str, value: object) -> None:
        with self.transaction():
            row = SettingRow.insert(key=key, value=msgspec.json.encode(value).decode())
            row.on_conflict_replace().execute(self.database)
        self.damage.pop(("setting", key), None)
