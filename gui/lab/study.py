"""The lower half of a match-up: how it is to be played, the button, and the answer with its plots."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.jobs import Job
from app.lab.matchup import Matchup
from engine.core.odds.forecast import Forecast
from gui.lab.histogram import Histogram
from gui.lab.run_bar import RunBar
from gui.odds.plots import CENTRE, MOST_NAMED_ON_BAR, WinBar
from gui.odds.words import BEST, PLAIN, percent
from gui.widgets.basics import card, column, holder, label, row
from gui.widgets.fields import Combo, Spin

_EVERYONE, _BEST = True, 2
"""Ways of playing that no side's name can be mistaken for."""
_ROUGH = f"Only a first guess, which may be far out: {BEST} has not been worked out yet."


class Study(QWidget):
    def __init__(self, question: Callable[[], Matchup], unit: str = "round") -> None:
        super().__init__()
        self._question, self._unit = question, unit
        self.asked: Matchup | None = None
        self.forecast: Forecast | None = None
        self._by_way: dict[str, Forecast] = {}
        """This line-up's finished answers."""
        self.play = Combo("Way of playing")
        self.play.setFixedWidth(200)
        self.fights, self.seed = Spin("Fights to simulate", 1, 10_000_000), Spin("Seed", 0, 999_999)
        self.fights.setValue(Matchup.fights)
        self.fights.setSingleStep(500)
        self.fights.setToolTip("Only used where there is no exact answer")
        self.seed.setValue(Matchup.seed)
        self.run = RunBar(self._make_job)
        self.bar, self.summary = WinBar(scale=1.3, places=1), label(role="muted", wrap=True)
        self.lengths, self.hp_left = Histogram(f"Length in {unit}s"), Histogram("The winners' HP left")
        self.others = label(wrap=True)
        answer = column(self.bar, self.summary, self.others, 4, row(self.lengths, self.hp_left, spacing=24), spacing=6)
        answer.setStretch(4, 1)
        self._answer = holder(answer)
        self._empty = label(f"The chance to win, the length in {unit}s and the HP left will show here.", "muted")
        self._empty.setAlignment(CENTRE)
        controls = row(self.play, label("Fights", "muted"), self.fights, label("Seed", "muted"), self.seed, self.run)
        controls.setStretch(5, 1)
        column(controls, card(self._answer, self._empty), on=self).setStretch(1, 1)
        self.run.advanced.connect(self._advanced)
        for signal in (self.play.activated, self.fights.valueChanged, self.seed.valueChanged):
            signal.connect(self._ask_differently)
        self.offer_sides(())
        self.forget()

    def offer_sides(self, sides: Sequence[str]) -> None:
        ways = {False: "Plain attacks", _BEST: "Best play, one on one", _EVERYONE: "The bot plays everyone"}
        self.play.fill(ways | {side: f"The bot plays {side}" for side in sides}, self.play.value)

    def forget(self) -> None:
        """The line-up has changed, so an old answer must not stay beside it."""
        self._by_way.clear()
        self._ask_differently()

    def _ask_differently(self) -> None:
        for spin in (self.fights, self.seed):
            spin.setEnabled(self.play.value != _BEST)
        self.run.stop()
        self._show(None)

    def _make_job(self) -> Job[Forecast | None]:
        for spin in (self.fights, self.seed):
            spin.interpretText()
        question, way = self._question(), self.play.value
        sides = question.opening()[1].sides
        bots = tuple(side for side in sides if way in (_EVERYONE, side))
        self.asked = replace(question, bots=bots, best=way == _BEST, fights=self.fights.value(), seed=self.seed.value())
        self.asked.opening()
        self._show(None)
        return Job(self.asked.work, self.asked.chunks)

    def _advanced(self) -> None:
        assert self.asked and self.run.job
        forecast = self.asked.answer(self.run.job.results)
        if forecast and not forecast.fights and not self.asked.best:
            self.run.stop()
        self._show(forecast)

    def _show(self, forecast: Forecast | None) -> None:
        self.forecast = forecast
        self._empty.setHidden(bool(forecast))
        self._answer.setVisible(bool(forecast))
        if forecast and self.asked:
            self.bar.show_forecast(forecast)
            rough = self.run.job and self.asked.is_rough(self.run.job.results)
            self.summary.setText(_ROUGH if rough else _summary(self.asked, forecast, self._unit))
            self._compare(self.asked, forecast)
            for plot in (self.lengths, self.hp_left):
                plot.setHidden(not forecast.mean_rounds)
            lengths = {f"Won by {side}": forecast.lengths(side) for side in forecast.sides}
            self.lengths.show_layers(lengths | ({"Draw": forecast.lengths(None)} if forecast.chance(None) else {}))
            self.hp_left.show_layers({side: forecast.hp_left(side) for side in forecast.sides})

    def _compare(self, asked: Matchup, forecast: Forecast) -> None:
        """What the other ways of playing gave for the same line-up stays in sight."""
        way, side = _way(asked, forecast), forecast.sides[0]
        if not self.run.running:
            self._by_way[way] = forecast
        others = [f"{_figure(each, side)} {other}" for other, each in self._by_way.items() if other != way]
        self.others.setText(f"To compare, the chance for {side} is {', and '.join(others)}." if others else "")
        self.others.setVisible(bool(others))


def _figure(forecast: Forecast, side: str) -> str:
    figure = percent(forecast.chance(side), 1)
    return f"about {figure}" if forecast.fights or forecast.estimated else figure


def _way(asked: Matchup, forecast: Forecast) -> str:
    if not asked.bots:
        return f"with {BEST if asked.best else PLAIN}"
    if len(asked.bots) == len(forecast.sides):
        return "with the bot playing everyone"
    return f"with the bot playing {asked.bots[0]} against {PLAIN}"


def _summary(asked: Matchup, forecast: Forecast, unit: str) -> str:
    way = _way(asked, forecast)
    parts = [f"{'An estimate' if forecast.estimated else 'Exact'}, {way}"]
    if forecast.fights:
        spans = ((side, *forecast.interval(side)) for side in forecast.sides[:MOST_NAMED_ON_BAR])
        intervals = ", ".join(f"{side} {low:.1%} to {high:.1%}" for side, low, high in spans)
        parts = [f"Simulated, {way}: {forecast.fights:,} fights from seed {asked.seed}", f"95% interval: {intervals}"]
    if len(forecast.sides) > MOST_NAMED_ON_BAR:
        parts.append(", ".join(f"{side} {percent(chance, 1)}" for side, chance in forecast.win.items()))
    if forecast.mean_rounds:
        parts.append(f"{forecast.mean_rounds:.1f} {unit}s on average")
    if draw := forecast.chance(None):
        parts.append(f"Draw: {percent(draw, 1)}")
    if forecast.unfinished:
        parts.append(f"Unfinished after {forecast.round_cap:,} {unit}s: {percent(forecast.unfinished, 1)}")
    return ". ".join(parts) + "."
