"""The database as a file: looking at it without writing, and setting a damaged one aside."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from db.errors import Damaged

FILE_NAME = "duelbook.sqlite3"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def applied_migrations(path: Path) -> set[str]:
    """Raises `Damaged` unless the file is sound."""
    try:
        with read_only(path) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise Damaged(f"{path} is damaged: {' '.join(verdict.split())}")
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'schema_migration'").fetchone():
                return set()
            return {name for (name,) in connection.execute("SELECT name FROM schema_migration")}
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in _DAMAGE:
            raise Damaged(f"{path} is damaged: {error}") from None
        raise


def stamp() -> str:
    return datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")


def set_aside(home: Path) -> Path:
    """Move the database, with its side files, into a folder of its own. Returns that folder."""
    folder = home / f"damaged-{stamp()}"
    folder.mkdir()
    for path in sorted(home.glob(f"{FILE_NAME}*"), reverse=True):
        path.rename(folder / path.name)
    return folder
