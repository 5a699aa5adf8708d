"""The Play page: the lists, or the fight that is open."""

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from app.book import Changed
from engine.records import Fight
from gui import registry
from gui.context import Context
from gui.fight.screen import FightScreen
from gui.page import Page
from gui.play.fight_list import FightList
from gui.widgets.basics import column, holder, label


class PlayPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.fight: FightScreen | None = None
        self.fights = FightList(ctx)
        self.tournaments: Page | None = None
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.fights, "Fights and missions")
        self.tabs.addTab(QWidget(), "Tournaments")
        self.tabs.currentChanged.connect(self._make_tournaments)
        self.stack = QStackedWidget()
        self.stack.addWidget(holder(column(label("Play", "title"), self.tabs, margin=14, spacing=4)))
        column(self.stack, on=self)
        ctx.changed.connect(self._close_removed_fight)
        self._setting = f"open-fight:{ctx.campaign_id}"
        if (last := ctx.book.setting(self._setting)) and ctx.book.find(Fight, last):
            self.open_fight(last)

    def open_fight(self, fight_id: str) -> None:
        if not (self.fight and self.fight.driver.session.fight.id == fight_id):
            self.close_fight()
            self.ctx.attempt(lambda: self._open(fight_id))
        self.focus_search()

    def _open(self, fight_id: str) -> None:
        self.fight = FightScreen(self.ctx, fight_id, self)
        self.fight.closed.connect(self.close_fight)
        self.ctx.fight = self.fight.driver
        self.stack.setCurrentIndex(self.stack.addWidget(self.fight))
        self.ctx.book.set_setting(self._setting, fight_id)

    def close_fight(self) -> None:
        if self.fight:
            self.stack.removeWidget(self.fight)
            self.fight.deleteLater()
            self.fight = self.ctx.fight = None
            self.ctx.attempt(lambda: self.ctx.book.set_setting(self._setting, None))
            self.focus_search()

    def _close_removed_fight(self, changed: Changed) -> None:
        """Undo or a restore may have taken it away."""
        fight_id = self.fight.driver.session.fight.id if self.fight else ""
        if fight_id and changed.touches(Fight, fight_id) and not self.ctx.book.find(Fight, fight_id):
            self.close_fight()

    def shows_fight(self) -> bool:
        return self.fight is not None

    def undo_scope(self) -> str:
        return self.fight.driver.session.fight.id if self.fight else self.ctx.campaign_id

    def focus_search(self) -> None:
        if self.fight:
            self.fight.setFocus()
        elif self.tournaments and self.tabs.currentIndex():
            self.tournaments.focus_search()
        else:
            self.fights.search.setFocus()

    def _make_tournaments(self, index: int) -> None:
        if index and not self.tournaments:
            self.tournaments = registry.load(registry.TOURNAMENTS)(self.ctx)
            column(self.tournaments, on=self.tabs.widget(index))
