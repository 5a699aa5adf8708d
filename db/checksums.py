"""A checksum for every row, since SQLite's own checks pass a file in which a name or a number has changed.

Triggers keep them, so no write can forget to. The triggers belong to the connection, and are not in the file.
"""

import sqlite3
import zlib
from collections.abc import Iterable
from operator import methodcaller

import msgspec

Place = tuple[str, str]
"""A table, and the key of a row."""

_NOT_DATA = ("checksum", "schema_migration", "sqlite_sequence", "sqlite_stat1")
_SCHEMA: Place = ("sqlite_master", "")
_NEVER_RIGHT = -1
_PUT = "INSERT INTO checksum {} ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value"


def prepare(connection: sqlite3.Connection) -> None:
    connection.create_function("sum_of", -1, _sum_of, deterministic=True)
    # One bad byte must not end a query of ten thousand rows.
    connection.text_factory = methodcaller("decode", "utf-8", "replace")


def tables(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """The columns of each table of data. The first is its key."""
    names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    columns = "SELECT name FROM pragma_table_info(?)"
    return {name: [each for (each,) in connection.execute(columns, (name,))] for name in names if name not in _NOT_DATA}


def are_kept(connection: sqlite3.Connection) -> bool:
    """The first release kept none."""
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'checksum'").fetchone())


def key_and_sum(columns: list[str]) -> str:
    """As SQL. Text goes in as bytes, since damaged text cannot be decoded."""
    quoted = [f'"{column}"' for column in columns]
    types = " || ".join(f"typeof({column})" for column in quoted)
    values = ", ".join(f"iif(typeof({column}) = 'text', CAST({column} AS BLOB), {column})" for column in quoted)
    return f"CAST({quoted[0]} AS TEXT), sum_of({types}, {values})"


def stored(connection: sqlite3.Connection, table: str) -> dict[str, int]:
    return dict(connection.execute("SELECT CAST(key AS TEXT), value FROM checksum WHERE kind = ?", (table,)))


def schema_is_sound(connection: sqlite3.Connection) -> bool:
    return stored(connection, _SCHEMA[0]) == {_SCHEMA[1]: _schema_sum(connection)}


def renew(connection: sqlite3.Connection, damaged: Iterable[Place] = ()) -> None:
    """Take every row as it is now, except that the damaged stay so."""
    connection.execute("DELETE FROM checksum")
    for table, columns in tables(connection).items():
        connection.execute(f"INSERT INTO checksum SELECT '{table}', {key_and_sum(columns)} FROM {table}")
    rows = [(*_SCHEMA, _schema_sum(connection)), *((*place, _NEVER_RIGHT) for place in damaged)]
    connection.executemany(_PUT.format("VALUES (?, ?, ?)"), rows)


def start_keeping(connection: sqlite3.Connection) -> None:
    for table, columns in tables(connection).items():
        put = _PUT.format(f"SELECT '{table}', {key_and_sum(columns)} FROM {table} WHERE rowid = NEW.rowid")
        drop = f"DELETE FROM checksum WHERE kind = '{table}' AND key = CAST(OLD.\"{columns[0]}\" AS TEXT)"
        for event, action in (("INSERT", put), ("UPDATE", put), ("DELETE", drop)):
            connection.execute(f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN {action}; END")


def stop_keeping(connection: sqlite3.Connection) -> None:
    for (name,) in connection.execute("SELECT name FROM sqlite_temp_master WHERE type = 'trigger'").fetchall():
        connection.execute(f"DROP TRIGGER temp.{name}")


def _sum_of(*values: object) -> int:
    return zlib.crc32(msgspec.msgpack.encode(values))


def _schema_sum(connection: sqlite3.Connection) -> int:
    query = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY name"
    return _sum_of(connection.execute(query).fetchall())
