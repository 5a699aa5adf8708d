"""Opening the database file and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from peewee import DatabaseError, SqliteDatabase

from db.backups import list_backups, make_backup
from db.errors import Damaged, StorageError
from db.files import FILE_NAME, applied_migrations

MIGRATIONS = Path(__file__).parent / "migrations"
_PRAGMAS = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": "on"}
_ADVICE = {
    "full": "Free some space, then try again.",
    "no space": "Free some space, then try again.",
    "readonly": "The data folder is read-only.",
    "unable to open": "Check that the data folder exists and may be written to.",
    "locked": "Another Duelbook is busy with it; try again in a moment.",
}


@contextmanager
def storage_errors(what: str) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError, OSError) as error:
        # On a full disk SQLite has already rolled back, and the rollback's own error would hide the cause.
        cause: BaseException = error
        while "rollback" in str(cause) and cause.__context__:
            cause = cause.__context__
        advice = next((text for sign, text in _ADVICE.items() if sign in str(cause).lower()), "")
        raise StorageError(f"Duelbook could not {what}: {cause}. {advice}".strip()) from error


def pending_migrations(path: Path) -> set[str]:
    """Looks without writing. Refuses a file that is damaged or from a newer version."""
    known = {each.stem for each in MIGRATIONS.glob("[0-9]*.py")}
    if not known:
        raise StorageError(f"This copy of Duelbook is incomplete: {MIGRATIONS} is empty.")
    applied = applied_migrations(path) if path.exists() else set()
    if applied - known:
        raise StorageError(f"{path} was saved by a newer Duelbook, and has been left as it is. Update Duelbook.")
    return known - applied


def migrate(database: SqliteDatabase) -> None:
    from playhouse.migrations import Runner

    Runner(database, str(MIGRATIONS)).up()


def connect(home: Path) -> SqliteDatabase:
    path = home / FILE_NAME
    with storage_errors(f"open its data in {home}"):
        home.mkdir(parents=True, exist_ok=True)
        pending = pending_migrations(path)
        if pending and path.exists():
            if applied_migrations(path):
                make_backup(home, "migration")
            elif list_backups(home):
                raise Damaged(f"{path} is damaged: it has been emptied")
        database = SqliteDatabase(str(path), pragmas=_PRAGMAS)
        database.connect()
        if pending:
            migrate(database)
    return database
