"""Backups: checked before they count, and rotated only after that, so damage never pushes out a good one."""

import re
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from db.errors import Damaged
from db.files import FILE_NAME, applied_migrations, read_only, stamp

AUTOMATIC = "automatic"
KEPT_OF_EACH_REASON = 8
KEPT_DAYS = 14
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-\d{6})-([a-z]+)\.sqlite3")


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path


def folder_of(home: Path) -> Path:
    return home / "backups"


def list_backups(home: Path) -> list[Backup]:
    """Newest first."""
    matches = ((path, _NAME.fullmatch(path.name)) for path in folder_of(home).glob("*.sqlite3"))
    found = [Backup(datetime.strptime(m[1], "%Y-%m-%d-%H%M%S-%f"), m[2], path) for path, m in matches if m]
    return sorted(found, reverse=True)


def newest_good_backup(home: Path) -> Backup | None:
    for backup in list_backups(home):
        try:
            if applied_migrations(backup.path):
                return backup
        except Damaged:
            continue
    return None


def make_backup(home: Path, reason: str, keep: Path | None = None) -> Path:
    """It uses connections of its own, so any thread may call it. The rotation spares `keep`."""
    folder_of(home).mkdir(exist_ok=True)
    target = folder_of(home) / f"{stamp()}-{reason}.sqlite3"
    draft = target.with_suffix(".partial")
    try:
        with read_only(home / FILE_NAME) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = delete")
        applied_migrations(draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    _rotate(home, keep)
    return target


def copy_into(backup: Path, database: sqlite3.Connection) -> None:
    """SQLite does this in one transaction, so other windows see the old data or the new, never a mix."""
    with read_only(backup) as source:
        source.backup(database)


def _rotate(home: Path, keep: Path | None) -> None:
    backups = list_backups(home)
    last_of_day = list({backup.made.date(): backup for backup in reversed(backups)}.values())[-KEPT_DAYS:]
    for reason in {backup.reason for backup in backups}:
        for backup in [each for each in backups if each.reason == reason][KEPT_OF_EACH_REASON:]:
            if backup not in last_of_day and backup.path != keep:
                backup.path.unlink(missing_ok=True)
