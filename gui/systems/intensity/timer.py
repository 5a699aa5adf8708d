"""An optional time limit on the player turn. It only tells: the DM still ends the turn."""

import time
from functools import partial
from math import ceil
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QPushButton

from engine.core.words import counted
from engine.intensity.state import IntensityState
from gui.fight.driver import FightDriver
from gui.widgets.basics import set_role

_MINUTES = (1, 2, 3, 5, 10, 15, 20, 30)
_TICK_MS = 500


class TurnTimer(QPushButton):
    """The count is a setting, so that the compact view and a reopened fight show the same one."""

    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self._driver, self._book = driver, driver.session.book
        self._limit_key, self._count_key = (f"turn-{each}:{driver.session.fight.id}" for each in ("limit", "count"))
        self._deadline = 0.0
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self.tick)
        self.setAccessibleName("Turn timer")
        self.setToolTip("A time limit on each player turn. You still end the turn yourself.")
        set_role(self, "chip")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click must leave the keys with the roll box.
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
        self._book.set_setting(self._limit_key, minutes)
        self._book.set_setting(self._count_key, None)
        self._driver.changed.emit()

    def tick(self) -> None:
        left = ceil(self._deadline - time.time())
        if left > 0:
            self.setText(f"{left // 60}:{left % 60:02}")
        elif self._ticker.isActive():
            self._ticker.stop()
            self.setText("Time up")
            self._driver.ctx.say("The player turn's time is up")

    def _follow(self) -> None:
        session = self._driver.session
        minutes, count = self._book.setting(self._limit_key, 0), self._book.setting(self._count_key)
        if cast(IntensityState, session.state).dm_turn or session.fight.result or not minutes:
            if count:
                self._book.set_setting(self._count_key, None)
            self._ticker.stop()
            self.setText(f"{minutes}:00" if minutes else "Timer")
            return
        if not count or count["round"] != session.tip.round:
            count = {"round": session.tip.round, "deadline": time.time() + minutes * 60}
            self._book.set_setting(self._count_key, count)
        self._deadline = count["deadline"]
        if self._deadline > time.time():
            self._ticker.start()
        elif not self._ticker.isActive():
            self.setText("Time up")
        self.tick()
