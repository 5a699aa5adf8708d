"""A checksum for every row. db/checksums.py fills it in after any migration, and keeps it."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql(
        """CREATE TABLE checksum (kind TEXT NOT NULL, key TEXT NOT NULL, value INTEGER NOT NULL,
        PRIMARY KEY (kind, key)) WITHOUT ROWID"""
    )
