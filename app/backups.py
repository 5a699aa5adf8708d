"""Backing up, restoring, and getting going again after damage."""

import shutil
from pathlib import Path

from app.book import Book
from db import backups, files
from db.backups import AUTOMATIC as AUTOMATIC
from db.backups import Backup as Backup
from db.backups import folder_of as folder_of
from db.backups import list_backups as list_backups
from db.backups import newest_good_backup as newest_good_backup
from db.connection import migrate, pending_migrations, storage_errors
from db.errors import Damaged as Damaged

REASONS = {
    AUTOMATIC: "Automatic",
    "manual": "Made by hand",
    "import": "Before an import",
    "restore": "Before a restore",
    "migration": "Before an update",
}


def back_up(book: Book, reason: str, keep: Path | None = None) -> Path:
    """Call it outside any change. Any thread may."""
    with storage_errors("make a backup"):
        return backups.make_backup(book.home, reason, keep)


def changed_since_backup(home: Path) -> bool:
    newest = max((backup.path.stat().st_mtime for backup in list_backups(home)), default=0)
    data = (home / files.FILE_NAME, home / f"{files.FILE_NAME}-wal")
    return any(path.exists() and path.stat().st_size and path.stat().st_mtime > newest for path in data)


def restore(book: Book, backup: Path) -> None:
    """What is there now is backed up first, so a restore can itself be taken back."""
    with storage_errors("restore that backup"):
        pending_migrations(backup)
        back_up(book, "restore", keep=backup)
        backups.copy_into(backup, book.store.database.connection())
        migrate(book.store.database)
    book.reload()


def recover(home: Path, backup: Path | None) -> Path:
    """Set the damaged database aside, and start from `backup` or afresh. Returns where the damaged one now is."""
    with storage_errors("set the damaged data aside"):
        folder = files.set_aside(home)
        if backup:
            draft = shutil.copy(backup, home / "restoring.partial")
            Path(draft).replace(home / files.FILE_NAME)
    return folder
