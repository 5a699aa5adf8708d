"""What the user sees when the data cannot be opened."""

from pathlib import Path

from app import backups
from app.book import Book
from engine.core.errors import DuelbookError
from gui.safety.mending import WHAT_MENDING_DOES, MendedDialog, fit_text
from gui.widgets.basics import button, label
from gui.widgets.dialog import Dialog


class RecoveryDialog(Dialog):
    def __init__(self, home: Path, cause: str) -> None:
        self._home, self._backup = home, backups.newest_good_backup(home)
        self.mended: backups.Mended | None = None
        self._mending = backups.can_mend(home)
        made = self._backup and f"{self._backup.made:%d %b %Y, %H:%M}"
        offer = f"The newest good backup is from {made}." if made else "There is no good backup."
        text = f"{cause}\n\n{offer} The damaged file will be kept, in a folder of its own beside the new one."
        if self._mending:
            text += f"\n\n{WHAT_MENDING_DOES}"
        instead = "Restore that backup" if made else "Start afresh"
        super().__init__(None, "Duelbook's data is damaged", label(text, wrap=True), accept=instead)
        if self._mending:
            self.buttons.insertWidget(1, button(instead, self._accept_without_mending))
            self.ok.setText("Mend")
        fit_text(self)

    def commit(self) -> None:
        if self._mending:
            self.mended = backups.recover_by_mending(self._home)
        else:
            backups.recover(self._home, self._backup.path if self._backup else None)

    def _accept_without_mending(self) -> None:
        self._mending = False
        self.accept()
        self._mending = True


def open_after_failure(home: Path, error: DuelbookError) -> Book | None:
    """None if the user must give up for now."""
    if not isinstance(error, backups.Damaged):
        dialog = Dialog(None, "Duelbook cannot start", label(str(error), wrap=True), accept=None)
        fit_text(dialog)
        dialog.exec()
        return None
    recovery = RecoveryDialog(home, str(error))
    if not recovery.exec():
        return None
    if recovery.mended:
        MendedDialog(None, recovery.mended).exec()
    try:
        return Book(home)
    except DuelbookError as again:
        return open_after_failure(home, again)
