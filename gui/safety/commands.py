"""The Backups dialog."""

from PySide6.QtCore import QFileInfo, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QListWidget

from app import backups
from engine.core.errors import DuelbookError, Invalid
from gui.context import Context
from gui.widgets.basics import button, label, row
from gui.widgets.dialog import Dialog


class BackupsDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx.window, "Backups", accept="Restore")
        self.ctx = ctx
        self.list = QListWidget()
        self.list.setAccessibleName("Backups")
        self.holds = label(wrap=True)
        self.list.currentRowChanged.connect(self._describe)
        self.now = button("Back up now", self._back_up)
        folder = QUrl.fromLocalFile(str(ctx.book.home))
        text = "Restoring puts every campaign back as it was then. What is there now is backed up first."
        self.body.addWidget(label(text, "muted", wrap=True))
        self.body.addWidget(self.list, 1)
        self.body.addWidget(self.holds)
        self.body.addLayout(row(self.now, button("Show the folder", lambda: QDesktopServices.openUrl(folder)), None))
        self.resize(520, 440)
        self._fill()

    def _fill(self) -> None:
        self._backups = backups.list_backups(self.ctx.book.home)
        self.list.clear()
        for each in self._backups:
            size = QFileInfo(each.path).size() / 1e6
            reason = backups.REASONS.get(each.reason, each.reason)
            self.list.addItem(f"{each.made:%d %b %Y, %H:%M:%S}  ·  {reason}  ·  {size:.1f} MB")
        self._describe(-1)

    def _describe(self, place: int) -> None:
        if place < 0:
            self.holds.setText("Choose one to see what it holds.")
        else:
            self.holds.setText(backups.description(self._backups[place].path))

    def _back_up(self) -> None:
        try:
            backups.back_up(self.ctx.book, "manual")
        except DuelbookError as error:
            self.show_error(str(error))
            return
        self._fill()
        self.list.setCurrentRow(0)

    def commit(self) -> None:
        if not self.list.selectedItems():
            raise Invalid("Choose a backup first.")
        chosen, ctx = self._backups[self.list.currentRow()], self.ctx
        with ctx.without_pages():
            backups.restore(ctx.book, chosen.path)
        ctx.say(f"Restored the backup of {chosen.made:%d %b %Y, %H:%M}.")


def show_backups(ctx: Context) -> None:
    BackupsDialog(ctx).open()
