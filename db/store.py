"""The open database, and the small things in it: blobs and settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from db.connection import connect, storage_errors
from db.errors import Missing
from db.journal import Journal
from db.models import BlobRow, SettingRow
from db.records import Digest, Records
from db.roster import RosterRow, roster_rows
from db.steps import Steps
from engine.records import Character


class Store:
    def __init__(self, home: Path, digest: Callable[[Character], Digest]) -> None:
        self.database = connect(home)
        self.records = Records(self.database, digest)
        self.journal = Journal(self.database, self.records)
        self.steps = Steps(self.database)

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # IMMEDIATE takes the write lock first, so that no other process writes between a check and its write.
        with storage_errors("save"), self.database.atomic("IMMEDIATE"):
            yield

    def outside_version(self) -> int:
        """Changes whenever another process has written."""
        return int(self.database.pragma("data_version"))

    def roster(self, campaign: str, ids: list[str] | None = None) -> list[RosterRow]:
        return roster_rows(self.database, campaign, ids)

    def put_blob(self, data: bytes) -> str:
        """Blobs are named by their content, so equal ones are stored once and none ever changes."""
        key = sha256(data).hexdigest()
        BlobRow.insert(key=key, data=data).on_conflict_ignore().execute(self.database)
        return key

    def blob(self, key: str) -> bytes:
        for (data,) in BlobRow.select(BlobRow.data).where(BlobRow.key == key).tuples().execute(self.database):
            return bytes(data)
        raise Missing("Part of this record is missing from the database.")

    def setting(self, key: str, default: Any = None) -> Any:
        query = SettingRow.select(SettingRow.value).where(SettingRow.key == key)
        return next((msgspec.json.decode(value) for (value,) in query.tuples().execute(self.database)), default)

    def set_setting(self, key: str, value: object) -> None:
        with self.transaction():
            row = SettingRow.insert(key=key, value=msgspec.json.encode(value).decode())
            row.on_conflict_replace().execute(self.database)
