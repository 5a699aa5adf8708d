"""Opening the database file and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from peewee import DatabaseError, SqliteDatabase

from db import checksums
from db.audit import Findings, applied_migrations, audit, looking_at
from db.backups import list_backups, make_backup, remove_partials
from db.damage import Damage
from db.errors import Damaged, StorageError
from db.files import FILE_NAME, is_sealed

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


def known_migrations() -> set[str]:
    known = {each.stem for each in MIGRATIONS.glob("[0-9]*.py")}
    if not known:
        raise StorageError(f"This copy of Duelbook is incomplete: {MIGRATIONS} is empty.")
    return known


def examine(path: Path) -> Findings:
    """Looks without writing. Refuses a file that is damaged as a whole, or from a newer version."""
    if not path.exists():
        return Findings(set())
    if is_sealed(path):
        with looking_at(path) as connection:
            findings = Findings(applied_migrations(connection))
    else:
        findings = audit(path)
    if findings.migrations - known_migrations():
        if not findings.indexes_sound:
            raise Damaged(f"{path} is damaged: its version cannot be read")
        raise StorageError(f"{path} was saved by a newer Duelbook, and has been left as it is. Update Duelbook.")
    return findings


def make_ready(database: SqliteDatabase, findings: Findings, damage: Damage) -> None:
    """Bring what has just been opened or restored up to date."""
    connection = database.connection()
    damage.clear()
    damage.update({**findings.rows, **findings.fights})
    if not findings.indexes_sound:
        try:
            connection.execute("REINDEX")
        except sqlite3.IntegrityError:
            raise Damaged(f"{database.database} is damaged: two records have the same id") from None
    if known_migrations() - findings.migrations:
        # The pragma, which migrations need, has no effect inside a transaction.
        connection.execute("PRAGMA foreign_keys = off")
        with database.atomic("IMMEDIATE"):
            _migrate(database)
            checksums.renew(connection, findings.rows)
        connection.execute("PRAGMA foreign_keys = on")
    checksums.start_keeping(connection)


def empty_database(path: Path, last_migration: str) -> SqliteDatabase:
    database = SqliteDatabase(str(path))
    checksums.prepare(database.connection())
    _migrate(database, last_migration)
    return database


def is_on_network(folder: PurePath) -> bool:
    """Windows' `\\\\server\\share`, also in its long form."""
    drive = folder.drive.upper().replace("\\\\?\\UNC", "\\").removeprefix("\\\\?\\")
    return drive.startswith("\\\\")


def connect(home: Path, damage: Damage) -> SqliteDatabase:
    path = home / FILE_NAME
    with storage_errors(f"open its data in {home}"):
        # A drive letter that stands for a network folder resolves to it.
        if is_on_network(home) or is_on_network(home.resolve()):
            raise StorageError(
                f"The data folder {home} is on a network drive, where the database cannot be kept safe. "
                "Move it to this computer, and set DUELBOOK_HOME to its new place. Backups may be copied anywhere."
            )
        home.mkdir(parents=True, exist_ok=True)
        remove_partials(home)
        findings = examine(path)
        if known_migrations() - findings.migrations and path.exists():
            if findings.migrations:
                make_backup(home, "migration")
            elif list_backups(home):
                raise Damaged(f"{path} is damaged: it has been emptied")
        database = SqliteDatabase(str(path), pragmas=_PRAGMAS)
        try:
            checksums.prepare(database.connection())
            make_ready(database, findings, damage)
        except BaseException:
            # Windows could not move a file aside that is still open.
            database.close()
            raise
    return database


def _migrate(database: SqliteDatabase, last: str | None = None) -> None:
    from playhouse.migrations import Runner

    Runner(database, str(MIGRATIONS)).up(last)
