"""A new database from all that is sound in a damaged one, with the rest from the backups."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from db import checksums
from db.audit import UNREADABLE, applied_migrations, broken_fights, can_be_read, looking_at
from db.backups import Backup, list_backups
from db.connection import empty_database, known_migrations
from db.damage import Damage, in_words
from db.errors import Damaged, StorageError
from db.files import FILE_NAME
from db.records import TYPES, Digest, Records
from engine.records import Campaign, Record

# An old copy of an entry to undo may be one that has been dropped since.
_NEVER_FROM_BACKUPS = ("change_set",)


class Mended(NamedTuple):
    """In a user's words."""

    exactly: list[str]
    """A backup had the very same."""
    older: list[str]
    """A backup had an earlier version."""
    doubtful: list[str]
    """No backup had it, but it can still be read, perhaps with a wrong letter or number."""
    lost: list[str]


class _Row(NamedTuple):
    order: int
    values: tuple[Any, ...]
    sum: int
    sound: bool


class _Table(NamedTuple):
    rows: dict[str, _Row]
    sums: dict[str, int]
    whole: bool
    """It could be read from end to end."""


def readable_version(home: Path) -> str:
    """The last migration of the damaged file; empty if not even that can be read."""
    with suppress(Damaged, sqlite3.Error), looking_at(home / FILE_NAME) as connection:
        return max(applied_migrations(connection) & known_migrations(), default="")
    return ""


def mend_into(draft: Path, home: Path) -> Mended:
    """The roster's cells of the doubtful are left to be worked out again."""
    source, mended = home / FILE_NAME, Mended([], [], [], [])
    if not (version := readable_version(home)):
        raise StorageError("Nothing in the damaged file can be read.")
    with closing(empty_database(draft, version)) as database, database.atomic():
        target, records = database.connection(), Records(database, lambda _: Digest({}, 0), Damage())
        for table, columns in checksums.tables(target).items():
            rows, unsound = _best_rows(source, list_backups(home), table, columns, mended)
            insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
            target.executemany(insert, (row.values for row in sorted(rows, key=lambda row: row.order)))
            for row in unsound:
                _salvage(records, target, insert, table, row, mended)
        _close_gaps(target, records, mended)
        if checksums.are_kept(target):
            checksums.renew(target)
    return mended


def _best_rows(
    source: Path, backups: list[Backup], table: str, columns: list[str], mended: Mended
) -> tuple[list[_Row], list[_Row]]:
    """The sound rows, and the unsound that no backup could replace."""
    now = _read(source, table, columns)
    rows = {key: row for key, row in now.rows.items() if row.sound}
    wanted, complete = (now.rows.keys() | now.sums.keys()) - rows.keys(), now.whole
    taken = []
    for backup in () if table in _NEVER_FROM_BACKUPS else backups:
        if complete and not wanted:
            break
        then = _read(backup.path, table, columns)
        for key, row in then.rows.items():
            if row.sound and key not in rows and (key in wanted or not complete):
                rows[key] = row
                taken.append(row)
                wanted.discard(key)
                what = _words(table, row)
                if row.sum == now.sums.get(key) or table in ("blob", "fight_step"):
                    mended.exactly.append(what)
                else:
                    mended.older.append(f"{what}, as on {backup.made:%d %b %Y, %H:%M}")
        complete = complete or then.whole
    mended.lost.extend(in_words(table) for _ in wanted - now.rows.keys())
    if not now.whole:
        mended.lost.append(f"perhaps {in_words(table)} newer than the last backup")
    unsound = [row for key, row in now.rows.items() if key in wanted]
    # One whose key alone was damaged has come back under the right one.
    return list(rows.values()), [row for row in unsound if all(row.values[1:] != each.values[1:] for each in taken)]


def _read(path: Path, table: str, columns: list[str]) -> _Table:
    """From both ends, so that a broken page costs only its own rows."""
    rows: dict[str, _Row] = {}
    sums: dict[str, int] = {}
    with suppress(Damaged, sqlite3.Error), looking_at(path) as connection:
        sums = checksums.stored(connection, table)
    for direction in ("ASC", "DESC"):
        with suppress(Damaged, sqlite3.Error):
            for order, key, value, *values in _scan(path, table, columns, direction):
                sound = sums.get(key) == value if sums else can_be_read(table, values)
                rows[str(key)] = _Row(order, tuple(values), value, sound)
            return _Table(rows, sums, whole=True)
    return _Table(rows, sums, whole=bool(sums))


def _scan(path: Path, table: str, columns: list[str], direction: str) -> Iterator[Any]:
    values = ", ".join(f'{table}."{column}"' for column in columns)
    with looking_at(path) as connection:
        yield from connection.execute(
            f"SELECT rowid, {checksums.key_and_sum(columns)}, {values} FROM {table} ORDER BY rowid {direction}"
        )


def _salvage(records: Records, target: sqlite3.Connection, insert: str, table: str, row: _Row, mended: Mended) -> None:
    if table in TYPES:
        with suppress(*UNREADABLE):
            # Its body says all that the other columns do, its id too.
            record: Record = msgspec.json.decode(row.values[2], type=TYPES[table])
            if not records.stored(type(record), record.id)[0]:
                records.write(record, "Mend", deleted=row.values[3] == 1)
                mended.doubtful.append(_words(table, row))
            return
    elif table in ("blob", "fight_step") and can_be_read(table, row.values):
        target.execute(insert, row.values)
        mended.doubtful.append(_words(table, row))
        return
    mended.lost.append(_words(table, row))


def _close_gaps(target: sqlite3.Connection, records: Records, mended: Mended) -> None:
    """A fight that has lost a part goes, and what has lost its campaign gets a new one."""
    for (_, fight_id), what in list(broken_fights(target, {})):
        target.execute("UPDATE fight SET deleted = 1 WHERE id = ?", (fight_id,))
        mended.lost.append(what)
    homeless = "SELECT campaign FROM character UNION SELECT campaign FROM fight EXCEPT SELECT id FROM campaign"
    for (campaign_id,) in target.execute(homeless).fetchall():
        records.write(Campaign(id=campaign_id, name="Mended campaign"), "Mend")
    target.execute("DELETE FROM setting WHERE key = 'digests'")


def _words(table: str, row: _Row) -> str:
    return in_words(table, row.values[2] if table in TYPES else None)
