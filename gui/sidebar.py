"""The campaign switcher and the way to each page."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLabel, QPushButton

from app.book import Changed
from engine.records import Campaign
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.theme import icon
from gui.widgets.basics import button, column, label, row
from gui.widgets.fields import Combo

_NEW = "new"
_WIDE, _NARROW = 168, 62


class Sidebar(QFrame):
    page_wanted = Signal(str)

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.ctx = ctx
        self.setFixedWidth(_WIDE)
        logo = QLabel(pixmap=icon("duelbook").pixmap(QSize(28, 28)))
        self.campaigns = Combo("Campaign")
        self.campaigns.activated.connect(self._switch)
        self.buttons: dict[str, QPushButton] = {}
        group = QButtonGroup(self)
        for name in registry.PAGES:
            nav = button(f" {name.capitalize()}", partial(self.page_wanted.emit, name), icon=name, role="nav")
            nav.setCheckable(True)
            nav.setIconSize(QSize(20, 20))
            nav.setToolTip(f"{name.capitalize()} ({registry.PAGE_KEYS[name]})")
            group.addButton(nav)
            self.buttons[name] = nav
        clock = button(" Pass time", partial(run_command, ctx, registry.CLOCK), icon="clock", role="nav")
        settings = button(
            " Campaign", partial(run_command, ctx, registry.CAMPAIGN_SETTINGS), icon="settings", role="nav"
        )
        self._texts = {each: each.text() for each in (*self.buttons.values(), clock, settings)}
        for each, text in self._texts.items():
            each.setAccessibleName(text.strip())
            each.setToolTip(each.toolTip() or text.strip())
        self._title = label("Duelbook", "title")
        heading = row(logo, self._title, None, spacing=6)
        column(
            heading, 8, self.campaigns, 8, *self.buttons.values(), None, clock, settings, spacing=3, margin=10, on=self
        )
        ctx.changed.connect(self._follow)
        ctx.campaign_switched.connect(self._fill)
        self._fill()

    def set_narrow(self, narrow: bool) -> None:
        """Icons alone, for a window that shares its screen with the game."""
        self.setFixedWidth(_NARROW if narrow else _WIDE)
        self._title.setVisible(not narrow)
        for each, text in self._texts.items():
            each.setText("" if narrow else text)

    def mark(self, name: str) -> None:
        self.buttons[name].setChecked(True)

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            self._fill()

    def _fill(self) -> None:
        campaigns = sorted(self.ctx.book.all(Campaign), key=lambda campaign: campaign.archived)
        names = {each.id: f"{each.name} (archived)" if each.archived else each.name for each in campaigns}
        self.campaigns.fill({**names, _NEW: "New campaign…"}, self.ctx.campaign_id)

    def _switch(self) -> None:
        chosen = self.campaigns.value
        if chosen == _NEW:
            self.campaigns.value = self.ctx.campaign_id
            run_command(self.ctx, registry.NEW_CAMPAIGN)
        elif chosen != self.ctx.campaign_id:
            self.ctx.switch_campaign(chosen)
