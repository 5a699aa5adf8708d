"""What the user sees when the data cannot be opened."""

from pathlib import Path

from app import backups
from app.book import Book
from engine.core.errors import DuelbookError
from gui.widgets.basics import label
from gui.widgets.dialog import Dialog


class RecoveryDialog(Dialog):
    def __init__(self, home: Path, cause: str) -> None:
        backup = backups.newest_good_backup(home)
        offer = (
            f"The newest good backup is from {backup.made:%d %b %Y, %H:%M}." if backup else "There is no good backup."
        )
        text = f"{cause}\n\n{offer} The damaged file will be kept, in a folder of its own beside the new one."
        accept = "Restore that backup" if backup else "Start afresh"
        super().__init__(None, "Duelbook's data is damaged", label(text, wrap=True), accept=accept)
        self._home, self._backup = home, backup
        self.setMinimumWidth(520)

    def commit(self) -> None:
        backups.recover(self._home, self._backup.path if self._backup else None)


def open_after_failure(home: Path, error: DuelbookError) -> Book | None:
    """None if the user must give up for now."""
    if not isinstance(error, backups.Damaged):
        dialog = Dialog(None, "Duelbook cannot start", label(str(error), wrap=True), accept=None)
        dialog.setMinimumWidth(520)
        dialog.exec()
        return None
    if not RecoveryDialog(home, str(error)).exec():
        return None
    try:
        return Book(home)
    except DuelbookError as again:
        return open_after_failure(home, again)
