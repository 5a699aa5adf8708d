"""An unexpected error goes to a log file and a dialog, and the app carries on."""

import logging
import sys
from functools import cached_property
from types import TracebackType

from engine.core.errors import DuelbookError
from gui.context import Context
from gui.widgets.basics import label
from gui.widgets.dialog import Dialog

LOG_NAME = "duelbook.log"


class ErrorReporter:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.path = ctx.book.home / LOG_NAME
        self._showing = False

    @cached_property
    def _log(self) -> logging.Logger:
        from logging.handlers import RotatingFileHandler  # Slow to import, and seldom needed.

        handler = RotatingFileHandler(self.path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log = logging.Logger("duelbook")
        log.addHandler(handler)
        return log

    def install(self) -> None:
        sys.excepthook = self.report

    def report(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, DuelbookError):
            self._ctx.complain(str(error))
            return
        self._log.error("Unexpected error", exc_info=(kind, error, traceback))
        if self._showing:  # An error in painting would otherwise open dialogs without end.
            return
        self._showing = True
        text = (
            "That did not work, because of a fault in Duelbook. What was saved before is safe, and you can carry on."
            f"\n\n{kind.__name__}: {str(error)[:300]}\n\nThe details are in {self.path}"
        )
        dialog = Dialog(self._ctx.window, "Something went wrong", label(text, wrap=True), accept=None)
        dialog.setMinimumWidth(480)
        dialog.finished.connect(self._closed)
        dialog.open()

    def _closed(self) -> None:
        self._showing = False
