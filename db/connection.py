"""Opening the database file and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from peewee import DatabaseError, SqliteDatabase
from playhouse.migrations import Runner

from db.errors import StorageError

FILE_NAME = "duelbook.sqlite3"
_MIGRATIONS = Path(__file__).parent / "migrations"
_PRAGMAS = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": "on"}


@contextmanager
def storage_errors(what: str) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError, OSError) as error:
        raise StorageError(f"Duelbook could not {what}: {error}") from error


def connect(home: Path) -> SqliteDatabase:
    with storage_errors(f"open its data in {home}"):
        home.mkdir(parents=True, exist_ok=True)
        database = SqliteDatabase(str(home / FILE_NAME), pragmas=_PRAGMAS)
        runner = Runner(database, str(_MIGRATIONS))
        if any(migration.path is None for migration in runner.status()):
            database.close()
            raise StorageError(f"The data in {home} was saved by a newer Duelbook. Update Duelbook to open it.")
        runner.up()
    return database
