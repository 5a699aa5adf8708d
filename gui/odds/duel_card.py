"""Each duellist's chance of winning; once it is over, how that swung."""

from PySide6.QtWidgets import QFrame

from app.lab.forecaster import quick_forecast
from engine.core.errors import DuelbookError
from engine.core.odds.forecast import Forecast
from engine.core.odds.work import Work
from gui.fight.driver import FightDriver
from gui.odds.idle import IdleWork
from gui.odds.plots import SwingGraph, WinBar
from gui.odds.words import PLAIN, method_text
from gui.widgets.basics import ElidedLabel, column

_MOST_POINTS = 60
_MOST_STEPS_READ = 600


class DuelCard(QFrame):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._driver, self._session = driver, driver.session
        self.idle = IdleWork(self)
        self._by_step: dict[str, Forecast] = {}
        self.bar, self.graph, self.note = WinBar(), SwingGraph(), ElidedLabel(role="muted")
        column(self.bar, self.graph, self.note, margin=9, spacing=4, on=self)
        self.hide()

    def refresh(self) -> None:
        session = self._session
        known = all(not fighter.unseen and not fighter.away for fighter in session.state.fighters)
        if session.fight.is_mission or not known or not len(session.state.fighters) == len(session.state.sides) == 2:
            self.clear()
            return
        over = session.fight.result is not None
        self.bar.setHidden(over and not self._driver.viewing)
        self.graph.setVisible(over)
        self.show()
        step_id = (self._driver.viewing or session.tip).id
        self._show(self._by_step.get(step_id))
        self.idle.start(self._work_out(step_id, over))

    def clear(self) -> None:
        self.idle.stop()
        self.hide()

    def _show(self, forecast: Forecast | None) -> None:
        """Until there is a new one, the last stays up, greyed, so that the bar does not blink at every step."""
        if forecast:
            self.bar.show_forecast(forecast)
        self.bar.setEnabled(forecast is not None)
        self.note.setText(f"Chance to win with {PLAIN} · {method_text(forecast) if forecast else 'working it out…'}")

    def _work_out(self, step_id: str, over: bool) -> Work[None]:
        try:
            self._show((yield from self._after(step_id)))
            if over:
                yield from self._draw_swing()
        except DuelbookError as error:
            self.note.setText(f"No odds: {error}")

    def _after(self, step_id: str, *, try_exact: bool = True) -> Work[Forecast]:
        if step_id not in self._by_step:
            self._by_step[step_id] = yield from quick_forecast(self._session.system, self._session.state_after(step_id))
        return self._by_step[step_id]

    def _draw_swing(self) -> Work[None]:
        """From the end backwards: once a position is too open to work out, so are those before it."""
        session, points, exact = self._session, dict[int, float](), True
        steps, sides = session.steps(limit=_MOST_STEPS_READ)[::-1], session.state.sides
        marked = self._driver.viewing.number if self._driver.viewing else -1
        for step in steps[:: -(-len(steps) // _MOST_POINTS)]:
            if session.state_after(step.id).names != session.state.names:
                continue
            forecast = yield from self._after(step.id, try_exact=exact)
            exact = exact and not forecast.fights
            points[step.number] = (1 + forecast.chance(sides[0]) - forecast.chance(sides[1])) / 2
            self.graph.show_points(sides, points, session.tip.number, marked)
            self.note.setText(f"How it swung, reckoned with {PLAIN} · {'exact' if exact else 'partly simulated'}")
            yield
