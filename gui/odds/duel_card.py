"""Each duellist's chance of winning; once it is over, how that swung."""

from functools import cached_property

from PySide6.QtWidgets import QFrame

from app.lab.questions import Chances, Rules, can_advise, rules_of
from engine.core.odds.forecast import Forecast
from engine.records import FightStep
from gui.fight.driver import FightDriver
from gui.odds.advisers import Inquiry
from gui.odds.plots import SwingGraph, WinBar
from gui.odds.words import BEST, PLAIN, method_text
from gui.widgets.basics import ElidedLabel, chip, column, row, tip

_MOST_POINTS = 60
_MOST_STEPS_READ = 600
_SETTING = "odds-with-best-play"


class DuelCard(QFrame):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._driver, self._session = driver, driver.session
        self.inquiry = Inquiry(driver.ctx, self)
        self._by_step: dict[str, Forecast] = {}
        self._rough: str | None = None
        """The step whose forecast may yet be bettered."""
        self._drawn: list[FightStep] = []
        self.bar, self.graph, self.note = WinBar(), SwingGraph(), ElidedLabel(role="muted")
        self.best = chip("Best play", driver.ctx.book.setting(_SETTING, False))
        self.best.setToolTip(tip("Reckon with both duellists playing their best, and not with plain attacks"))
        foot = row(self.note, self.best, spacing=4)
        foot.setStretch(0, 1)
        column(self.bar, self.graph, foot, margin=9, spacing=4, on=self)
        self.best.clicked.connect(self._way_changed)
        self.inquiry.answered.connect(self._answered)
        self.inquiry.failed.connect(lambda why: self.note.setText(f"No odds: {why}"))
        self.inquiry.finished.connect(self._finished)
        self.hide()

    @cached_property
    def _rules(self) -> Rules:
        return rules_of(self._session)

    def refresh(self) -> None:
        session = self._session
        if not can_advise(session):
            self.clear()
            return
        over = session.fight.result is not None
        self.bar.setHidden(over and not self._driver.viewing)
        self.graph.setVisible(over)
        self.show()
        steps = session.steps(limit=_MOST_STEPS_READ)[::-1] if over else []
        self._drawn = steps[:: -(-len(steps) // _MOST_POINTS) or 1][::-1]
        wanted = dict.fromkeys(step.id for step in [self._driver.viewing or session.tip, *self._drawn])
        states = {id_: session.state_after(id_) for id_ in wanted if id_ not in self._by_step or id_ == self._rough}
        states = {id_: state for id_, state in states.items() if state.names == session.state.names}
        if states:
            best = self.best.isChecked()
            self.inquiry.ask(Chances(self._rules, states, best), slow=best)
        self._show()

    def clear(self) -> None:
        self.inquiry.stop()
        self.hide()

    def _way_changed(self) -> None:
        ctx = self._driver.ctx
        ctx.attempt(lambda: ctx.book.set_setting(_SETTING, self.best.isChecked()))
        self._by_step.clear()
        self.refresh()

    def _answered(self, answer: tuple[str, Forecast]) -> None:
        step_id, self._by_step[step_id] = answer
        self._rough = step_id if answer[1].estimated else None
        self._show()

    def _finished(self) -> None:
        self._rough = None
        if self._by_step:
            self._show()

    def _show(self) -> None:
        """Until there is a new forecast, the last stays up, greyed, so that the bar does not blink at every step."""
        session, viewing = self._session, self._driver.viewing
        forecast, way = self._by_step.get((viewing or session.tip).id), BEST if self.best.isChecked() else PLAIN
        if forecast:
            self.bar.show_forecast(forecast)
        self.bar.setEnabled(forecast is not None)
        if not self._drawn:
            kinds = [method_text(forecast)] if forecast else []
            working = ["working it out…"] if not forecast or self._rough else []
            self.note.setText(f"With {way} · {', '.join(kinds + working)}")
            return
        known = {step.number: self._by_step[step.id] for step in self._drawn if step.id in self._by_step}
        points = {number: each.score(each.sides[0]) for number, each in known.items()}
        self.graph.show_points(session.state.sides, points, session.tip.number, viewing.number if viewing else -1)
        kind = next((f"partly {each.method}" for each in known.values() if each.fights), "exact")
        if any(each.estimated for each in known.values()):
            kind = "an estimate"
        self.note.setText(f"With {way} · {f'{len(known) / len(self._drawn):.0%} done' if self.inquiry.busy else kind}")
