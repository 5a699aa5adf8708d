"""The Lab page."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabWidget

from app.book import Changed
from app.systems.anaxes.heat import ANAXES
from engine.records import Campaign
from gui.context import Context
from gui.lab.matchup_tab import MatchupTab
from gui.page import Page
from gui.systems.anaxes.forms_tab import FormsTab
from gui.systems.intensity.boss_tab import INTENSITY, BossTab
from gui.widgets.basics import column, label


class LabPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.matchup, self.forms, self.boss = self._parts = MatchupTab(ctx), FormsTab(ctx), BossTab(ctx)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        for part, title in zip(self._parts, ("Match-up", "Form against form", "Party against boss"), strict=True):
            self.tabs.addTab(part, title)
        column(label("Lab", "title"), self.tabs, margin=14, spacing=4, on=self)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._start)
        ctx.changed.connect(self._follow)
        self._show_tabs()

    def focus_search(self) -> None:
        (self.matchup.lineup.box, self.forms.choices, self.boss.players)[self.tabs.currentIndex()].setFocus()

    def _start(self) -> None:
        self._parts[self.tabs.currentIndex()].start()

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            self._show_tabs()

    def _show_tabs(self) -> None:
        for part, system_id in ((self.forms, ANAXES), (self.boss, INTENSITY)):
            self.tabs.setTabVisible(self.tabs.indexOf(part), system_id in self.ctx.campaign.systems)
