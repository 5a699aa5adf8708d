"""Checking a database file, from its pages to what its rows hold. Nothing here writes."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from db import checksums
from db.checksums import Place
from db.damage import in_words
from db.errors import Damaged
from db.files import read_only
from db.records import TYPES
from engine.records import Fight, FightSetup

UNREADABLE = (msgspec.DecodeError, zlib.error, ValueError, TypeError)
_NOT_THE_FILES_FAULT = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_PROTOCOL),
)


class Findings(NamedTuple):
    migrations: set[str]
    rows: Mapping[Place, str] = {}
    """Those that are damaged, in a user's words."""
    fights: Mapping[Place, str] = {}
    """Those that are sound, but need a row that is not."""
    indexes_sound: bool = True

    @property
    def sound(self) -> bool:
        return self.indexes_sound and not self.rows


@contextmanager
def looking_at(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot. Raises `Damaged` for what SQLite cannot make sense of."""
    try:
        with read_only(path) as connection:
            checksums.prepare(connection)
            connection.execute("BEGIN")
            yield connection
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_THE_FILES_FAULT:
            raise
        raise Damaged(f"{path} is damaged: {error}") from None
    except (UnicodeError, MemoryError):
        raise Damaged(f"{path} is damaged: its layout cannot be read") from None


def applied_migrations(connection: sqlite3.Connection) -> set[str]:
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'schema_migration'").fetchone():
        return set()
    return {str(name) for (name,) in connection.execute("SELECT name FROM schema_migration NOT INDEXED")}


def audit(path: Path) -> Findings:
    """Raises `Damaged` if the file as a whole cannot be used."""
    with looking_at(path) as connection:
        indexes_sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not indexes_sound and (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(f"{path} is damaged: {' '.join(verdict.split())}")
        if checksums.are_kept(connection) and not checksums.schema_is_sound(connection):
            raise Damaged(f"{path} is damaged: its layout has changed")
        rows = {
            (table, key): _describe(connection, table, key)
            for table, columns in checksums.tables(connection).items()
            for key in _damaged_keys(connection, table, columns)
        }
        fights = dict(broken_fights(connection, rows)) if rows else {}
        return Findings(applied_migrations(connection), rows, fights, indexes_sound)


def can_be_read(table: str, row: Sequence[Any]) -> bool:
    """The most that can be said of a row with no checksum."""
    try:
        if table in TYPES:
            named_right = msgspec.json.decode(row[2], type=TYPES[table]).id == row[0]
            return named_right and not any(isinstance(value, bytes) for value in row)
        if table == "blob":
            return bool(sha256(row[1]).hexdigest() == row[0])
        if table == "setting":
            msgspec.json.decode(row[1])
        for packed in row[5:]:
            zlib.decompress(packed)
    except UNREADABLE:
        return False
    return True


def broken_fights(connection: sqlite3.Connection, damaged: Mapping[Place, str]) -> Iterator[tuple[Place, str]]:
    """Those whose set-up, rules or steps are damaged or gone."""
    blobs = {key for (key,) in connection.execute("SELECT key FROM blob NOT INDEXED") if ("blob", key) not in damaged}
    links = connection.execute("SELECT id, parent, number FROM fight_step NOT INDEXED")
    steps = {id_: (parent, number) for id_, parent, number in links if ("fight_step", id_) not in damaged}

    def is_whole(fight: Fight) -> bool:
        if not blobs.issuperset([fight.setup, *fight.stakes.values()]):
            return False
        (setup,) = connection.execute("SELECT data FROM blob NOT INDEXED WHERE key = ?", (fight.setup,)).fetchone()
        link = steps.get(fight.tip)
        for _ in range(link[1] if link else 0):
            link = link and steps.get(link[0])
        return link is not None and msgspec.json.decode(setup, type=FightSetup).rules in blobs

    for id_, body in connection.execute("SELECT CAST(id AS TEXT), body FROM fight WHERE NOT deleted").fetchall():
        try:
            whole = ("fight", id_) in damaged or is_whole(msgspec.json.decode(body, type=Fight))
        except UNREADABLE:
            whole = False
        if not whole:
            yield ("fight", id_), in_words("fight", body)


def _damaged_keys(connection: sqlite3.Connection, table: str, columns: list[str]) -> list[str]:
    if not checksums.are_kept(connection):
        return [str(row[0]) for row in connection.execute(f"SELECT * FROM {table}") if not can_be_read(table, row)]
    expected = checksums.stored(connection, table)
    rows = connection.execute(f"SELECT {checksums.key_and_sum(columns)} FROM {table} NOT INDEXED")
    changed = [str(key) for key, value in rows if expected.pop(key, None) != value]
    return [*changed, *map(str, expected)]


def _describe(connection: sqlite3.Connection, table: str, key: str) -> str:
    if table not in TYPES:
        return in_words(table)
    return in_words(table, *connection.execute(f"SELECT body FROM {table} WHERE id = ?", (key,)).fetchone() or ())
