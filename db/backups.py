"""Backups: checked before they count, and rotated only after that, so damage never pushes out a good one."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from db.audit import Findings, audit, looking_at
from db.errors import Damaged
from db.files import FILE_NAME, read_only, stamp

AUTOMATIC = "automatic"
DAMAGED = "damaged"
"""The reason of any backup that fails its check, whatever it was made for."""
_LONGEST_WAIT_SECONDS = 120
KEPT_OF_EACH_REASON = 8
KEPT_DAYS = 14
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-\d{6})-([a-z]+)\.sqlite3")


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path


class Holding(NamedTuple):
    campaign: str
    characters: int
    fights: int


def folder_of(home: Path) -> Path:
    return home / "backups"


def list_backups(home: Path) -> list[Backup]:
    """Newest first."""
    matches = ((path, _NAME.fullmatch(path.name)) for path in folder_of(home).glob("*.sqlite3"))
    found = [Backup(datetime.strptime(m[1], "%Y-%m-%d-%H%M%S-%f"), m[2], path) for path, m in matches if m]
    return sorted(found, reverse=True)


def newest_good_backup(home: Path) -> Backup | None:
    for backup in list_backups(home):
        with suppress(Damaged, sqlite3.Error):
            findings = audit(backup.path)
            if findings.sound and findings.migrations:
                return backup
    return None


def contents_of(backup: Path) -> tuple[list[Holding], str]:
    """Its campaigns, and the label of its last change. Only a glance: nothing is checked."""
    count = "SELECT count(*) FROM {} AS owned WHERE owned.campaign = campaign.id AND NOT owned.deleted"
    fights = f"{count.format('fight')} AND json_extract(owned.body, '$.\"is-mission\"') IS NOT 1"
    columns = f"json_extract(body, '$.name'), ({count.format('character')}), ({fights})"
    with looking_at(backup) as connection:
        rows = connection.execute(f"SELECT {columns} FROM campaign WHERE NOT deleted ORDER BY rowid").fetchall()
        last = connection.execute("SELECT label FROM change_set WHERE NOT undone ORDER BY id DESC LIMIT 1").fetchone()
    return [Holding(str(name), *counts) for name, *counts in rows], str(last[0]) if last else ""


def make_backup(home: Path, reason: str, keep: Path | None = None) -> tuple[Path, Findings]:
    """It uses connections of its own, so any thread may call it. The rotation spares `keep`."""
    with draft_in(home) as draft:
        with read_only(home / FILE_NAME) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = delete")
        findings = audit(draft)
        target = draft.replace(folder_of(home) / f"{stamp()}-{reason if findings.sound else DAMAGED}.sqlite3")
        _rotate(home, keep)
    return target, findings


@contextmanager
def draft_in(home: Path) -> Iterator[Path]:
    """The name for a database in the making. It is removed afterwards, as is any that a crash has left."""
    folder_of(home).mkdir(exist_ok=True)
    with _alone(home, _LONGEST_WAIT_SECONDS):
        try:
            yield folder_of(home) / f"{stamp()}.partial"
        finally:
            for path in _partials(home):
                _remove(path)


def remove_partials(home: Path) -> None:
    if _partials(home):
        with suppress(sqlite3.Error), _alone(home, 0):
            for path in _partials(home):
                _remove(path)


def copy_into(backup: Path, database: sqlite3.Connection) -> None:
    """SQLite does this in one transaction, so other windows see the old data or the new, never a mix."""
    with read_only(backup) as source:
        source.backup(database)


def _rotate(home: Path, keep: Path | None) -> None:
    backups = list_backups(home)
    good = [backup for backup in reversed(backups) if backup.reason != DAMAGED]
    last_of_day = list({backup.made.date(): backup for backup in good}.values())[-KEPT_DAYS:]
    for reason in {backup.reason for backup in backups}:
        for backup in [each for each in backups if each.reason == reason][KEPT_OF_EACH_REASON:]:
            if backup not in last_of_day and backup.path != keep:
                _remove(backup.path)


def _remove(path: Path) -> None:
    # Windows refuses to remove a file that is open or read-only. It can go another time.
    with suppress(OSError):
        path.unlink()


def _partials(home: Path) -> list[Path]:
    return list(folder_of(home).glob("*.partial*"))


@contextmanager
def _alone(home: Path, wait: float) -> Iterator[None]:
    """Keeps other threads and processes from the backups. SQLite's lock ends with its process, however that ends."""
    with closing(sqlite3.connect(home / "backups.lock", timeout=wait)) as lock:
        lock.execute("PRAGMA journal_mode = off")
        lock.execute("BEGIN EXCLUSIVE")
        yield
