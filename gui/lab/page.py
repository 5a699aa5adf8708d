"""The Lab page."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabWidget

from app.book import Changed
from engine.records import Campaign
from gui import registry
from gui.context import Context
from gui.lab.matchup_tab import MatchupTab
from gui.page import Page
from gui.widgets.basics import column, label


class LabPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.matchup = MatchupTab(ctx)
        self.system_tabs = {id_: registry.load(tab.location)(ctx) for id_, tab in registry.LAB_TABS.items()}
        self._parts = [self.matchup, *self.system_tabs.values()]
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.matchup, "Match-up")
        for system_id, part in self.system_tabs.items():
            self.tabs.addTab(part, registry.LAB_TABS[system_id].title)
        column(label("Lab", "title"), self.tabs, margin=14, spacing=4, on=self)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._start)
        ctx.changed.connect(self._follow)
        self._show_tabs()

    def focus_search(self) -> None:
        self._parts[self.tabs.currentIndex()].setFocus()

    def _start(self) -> None:
        self._parts[self.tabs.currentIndex()].start()

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            self._show_tabs()

    def _show_tabs(self) -> None:
        for system_id, part in self.system_tabs.items():
            self.tabs.setTabVisible(self.tabs.indexOf(part), system_id in self.ctx.campaign.systems)
