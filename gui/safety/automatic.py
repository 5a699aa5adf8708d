"""Automatic backups, made beside the window so that they never hold up a click."""

from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal

from app import backups
from engine.core.errors import DuelbookError
from gui.context import Context

_FIRST_MS = 20_000
_EVERY_MS = 30 * 60_000


class AutomaticBackups(QObject):
    failed = Signal(str)

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._ctx = ctx
        self._thread: Thread | None = None
        self.failed.connect(ctx.complain)
        self._timer = QTimer(self, interval=_FIRST_MS)
        self._timer.timeout.connect(self.start)
        self._timer.start()

    def start(self) -> None:
        self._timer.setInterval(_EVERY_MS)
        self.wait()
        if self._ctx.campaign_id and backups.changed_since_backup(self._ctx.book.home):
            self._thread = Thread(target=self._back_up)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _back_up(self) -> None:
        try:
            backups.back_up(self._ctx.book, backups.AUTOMATIC)
        except DuelbookError as error:
            self.failed.emit(str(error))
