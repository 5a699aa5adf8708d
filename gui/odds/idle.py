"""A calculation that runs a few milliseconds at a time, between the window's events."""

import time

from PySide6.QtCore import QObject, QTimer

from engine.core.odds.work import Work

_SLICE_SECONDS = 0.004
_HEAD_START_MS = 25
"""What the user just did is painted first, and a run of quick keys starts nothing at all."""


class IdleWork(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Work[None]) -> None:
        """In place of whatever was under way."""
        self.stop()
        self._work = work
        self._timer.start(_HEAD_START_MS)

    def stop(self) -> None:
        self._timer.stop()
        if self._work:
            self._work.close()
        self._work = None

    def _go_on(self) -> None:
        work, self._work = self._work, None
        deadline = time.perf_counter() + _SLICE_SECONDS
        for _ in work or ():
            if time.perf_counter() > deadline:
                self._work = work
                self._timer.start(0)
                return
