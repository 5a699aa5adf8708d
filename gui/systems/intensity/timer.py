"""An optional time limit on the player turn. It only tells: the DM still ends the turn."""

import time
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QPushButton

from engine.core.words import counted
from engine.intensity.state import IntensityState
from gui.fight.driver import FightDriver
from gui.widgets.basics import set_role

_MINUTES = (1, 2, 3, 5, 10, 15, 20, 30)
_TICK_MS = 500


class TurnTimer(QPushButton):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.now: Callable[[], float] = time.monotonic
        self._driver, self._key = driver, f"turn-limit:{driver.session.fight.id}"
        self._minutes: int = driver.session.book.setting(self._key, 0)
        self._turn: int | None = None
        """The round whose player turn is being timed."""
        self._deadline = 0.0
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self.tick)
        self.setAccessibleName("Turn timer")
        self.setToolTip("A time limit on each player turn. You still end the turn yourself.")
        set_role(self, "chip")
        menu = QMenu(self)
        menu.addAction("No time limit", partial(self.set_limit, 0))
        for minutes in _MINUTES:
            menu.addAction(f"{counted(minutes, 'minute')} a turn", partial(self.set_limit, minutes))
        self.setMenu(menu)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("Time up") + 24)
        driver.changed.connect(self._follow)
        self._follow()

    def set_limit(self, minutes: int) -> None:
        """Starts the count again."""
        self._minutes, self._turn = minutes, None
        self._driver.session.book.set_setting(self._key, minutes)
        self._follow()

    def tick(self) -> None:
        left = ceil(self._deadline - self.now())
        if left > 0:
            self.setText(f"{left // 60}:{left % 60:02}")
        elif self._ticker.isActive():
            self._ticker.stop()
            self.setText("Time up")
            self._driver.ctx.say("The player turn's time is up")

    def _follow(self) -> None:
        session = self._driver.session
        is_over = cast(IntensityState, session.state).dm_turn or session.fight.result
        if is_over or not self._minutes:
            self._turn = None
            self._ticker.stop()
            self.setText(f"{self._minutes}:00" if self._minutes else "Timer")
        elif self._turn != session.tip.round:
            self._turn, self._deadline = session.tip.round, self.now() + self._minutes * 60
            self._ticker.start()
            self.tick()
