"""Every form against every form, under the campaign's rules. It redraws itself whenever the question changes."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.book import Changed
from app.jobs import Job
from app.systems.anaxes.heat import ANAXES, HeatMap, Pairing
from engine.records import Campaign
from gui.context import Context
from gui.lab.run_bar import RunBar
from gui.systems.anaxes.heat_choices import HOW_TO_READ, HeatChoices
from gui.systems.anaxes.heat_view import HeatView
from gui.widgets.basics import column, label, row


class FormsTab(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self._asked: HeatMap | None = None
        self.choices = HeatChoices(ctx.system(ANAXES).rules)
        self.run = RunBar(self._make_job, self_starting=True)
        self.view = HeatView("Form against form")
        top = row(self.choices, self.run, spacing=14)
        top.setStretch(1, 1)
        column(2, top, label(HOW_TO_READ, "muted", wrap=True), self.view, spacing=10, on=self)
        self.choices.changed.connect(self.start)
        self.run.advanced.connect(self._advanced)
        ctx.changed.connect(self._follow)
        self.setFocusProxy(self.choices)

    def start(self) -> None:
        self.run.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign) and self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._asked is None or self._asked.house_rules != self.ctx.campaign.house_rules:
            self.choices.show_ranks(self.ctx.system(ANAXES).rules)
            self.start()

    def _make_job(self) -> Job[Pairing]:
        asked = self._asked = self.choices.heat_map(self.ctx.campaign.house_rules)
        self.view.show_forms(asked.forms)
        return Job(asked.work, len(asked.pairs))

    def _advanced(self) -> None:
        assert self.run.job
        self.view.add(self.run.job.results.values())
