"""Backing up, restoring, and getting going again after damage."""

import shutil
import sqlite3
from pathlib import Path

from app.book import Book
from db import backups, checksums, files
from db.audit import Findings
from db.backups import AUTOMATIC as AUTOMATIC
from db.backups import Backup as Backup
from db.backups import folder_of as folder_of
from db.backups import list_backups as list_backups
from db.backups import newest_good_backup as newest_good_backup
from db.connection import examine, make_ready, storage_errors
from db.errors import Damaged as Damaged
from db.errors import Missing
from db.mending import Mended as Mended
from db.mending import mend_into, readable_version
from engine.core.words import counted
from engine.records import Character

REASONS = {
    AUTOMATIC: "Automatic",
    "manual": "Made by hand",
    "import": "Before an import",
    "restore": "Before a restore",
    backups.DAMAGED: "Has damage",
    "migration": "Before an update",
}
_MOST_DESCRIBED = 3


def back_up(book: Book, reason: str, keep: Path | None = None) -> Path:
    """Call it outside any change. Any thread may."""
    with storage_errors("make a backup"):
        try:
            path, findings = backups.make_backup(book.home, reason, keep)
        except (Damaged, sqlite3.DatabaseError):
            book.store.doubted = True
            raise
    book.store.doubted |= not findings.sound
    book.store.damage.update({**findings.rows, **findings.fights})
    return path


def description(backup: Path) -> str:
    """Enough to tell it from the others before it is restored."""
    try:
        holdings, last_change = backups.contents_of(backup)
    except (Damaged, sqlite3.Error):
        return "What it holds cannot be read."
    lines = [
        f"{each.campaign}: {counted(each.characters, 'character')}, {counted(each.fights, 'fight')}"
        for each in holdings[:_MOST_DESCRIBED]
    ]
    if len(holdings) > _MOST_DESCRIBED:
        lines.append(f"And {counted(len(holdings) - _MOST_DESCRIBED, 'more campaign')}")
    if last_change:
        lines.append(f"Last change: {last_change}")
    return "\n".join(lines) or "It has no campaign."


def changed_since_backup(home: Path) -> bool:
    newest = max((backup.path.stat().st_mtime for backup in list_backups(home)), default=0)
    data = (home / files.FILE_NAME, home / f"{files.FILE_NAME}-wal")
    return any(path.exists() and path.stat().st_size and path.stat().st_mtime > newest for path in data)


def restore(book: Book, backup: Path) -> None:
    """What is there now is backed up first, so a restore can itself be taken back."""
    with storage_errors("restore that backup"):
        if not backup.exists():
            raise Missing("That backup is no longer there.")
        findings = examine(backup)
        back_up(book, "restore", keep=backup)
        _replace_with(book, backup, findings)


def mend(book: Book) -> Mended:
    """Rebuild the open data around what is damaged. It is backed up first, as it is."""
    back_up(book, "restore")
    with storage_errors("mend its data"), backups.draft_in(book.home) as draft:
        mended = mend_into(draft, book.home)
        _replace_with(book, draft, examine(draft))
    with book.change("Mend the data", None) as command:
        # Numbers must agree with histories again: a sheet outlasts a lost entry, and entries an older sheet.
        if mended.lost or mended.doubtful:
            for character in book.all(Character):
                command.explain(character)
        elif mended.older:
            command.recount([character.id for character in book.all(Character)])
    return mended


def recover(home: Path, backup: Path | None) -> Path:
    """Set the damaged database aside, and start from `backup` or afresh. Returns where the damaged one now is."""
    with storage_errors("set the damaged data aside"), backups.draft_in(home) as draft:
        if backup:
            # Not its permissions: a read-only backup must not become a read-only database.
            shutil.copyfile(backup, draft)
        return _swap(home, draft)


def can_mend(home: Path) -> bool:
    return bool(readable_version(home))


def recover_by_mending(home: Path) -> Mended:
    """For a database that is too damaged to open. It is set aside."""
    with storage_errors("mend its data"), backups.draft_in(home) as draft:
        mended = mend_into(draft, home)
        _swap(home, draft)
    return mended


def _swap(home: Path, draft: Path) -> Path:
    folder = files.set_aside(home)
    if draft.exists():
        draft.replace(home / files.FILE_NAME)
    return folder


def _replace_with(book: Book, source: Path, findings: Findings) -> None:
    connection = book.store.database.connection()
    # First, since a trigger cannot be dropped once its table has gone, and an old backup lacks some tables.
    checksums.stop_keeping(connection)
    try:
        backups.copy_into(source, connection)
    except BaseException:
        checksums.start_keeping(connection)
        raise
    make_ready(book.store.database, findings, book.store.damage)
    book.start_again()
