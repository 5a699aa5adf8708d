"""Any sides, in any fighting system."""

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from app.book import Changed
from app.lab.matchup import Matchup
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.records import Campaign, Character
from gui.context import Context
from gui.lab.study import Study
from gui.play.lineup import Lineup
from gui.play.lineup_row import LineupRow
from gui.widgets.basics import clear_layout, column, holder, row, scrolled
from gui.widgets.fields import Combo
from gui.widgets.params import ParamForm

_LINEUP_HEIGHT = 230


class MatchupTab(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.systems = Combo("System", self._offered(), ctx.book.setting("system"))
        self.in_order = QCheckBox("Act in the order listed")
        self.settings, self._settings_place = ParamForm(()), column()
        self._lineup_place, self._outdated = column(), False
        self.study = Study(self._question)
        self._watched: set[LineupRow] = set()
        options = scrolled(holder(column(self.systems, self.in_order, self._settings_place, None)))
        options.setFixedWidth(240)
        top = holder(row(options, self._lineup_place, spacing=14))
        top.setMaximumHeight(_LINEUP_HEIGHT)
        top.setMinimumHeight(_LINEUP_HEIGHT // 2)
        column(10, top, 10, self.study, spacing=0, on=self).setStretchFactor(top, 1)
        self.lineup = self._new_lineup(self.systems.value)
        self.systems.activated.connect(self._system_chosen)
        self.in_order.clicked.connect(self.study.forget)
        ctx.changed.connect(self._follow)
        self._show_settings()

    def start(self) -> None:
        self.study.run.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _offered(self) -> dict[str, str]:
        fighting = {key: listing.label for key, listing in self.ctx.catalogue.items() if listing.fights}
        return {key: label for key, label in fighting.items() if key in self.ctx.campaign.systems} or fighting

    def _entrants(self) -> tuple[Entrant, ...]:
        return self.ctx.system(self.systems.value).take_sides(self.lineup.entrants())

    def _question(self) -> Matchup:
        if text := self.lineup.box.text().strip():
            self.lineup.box.clear()
            self.lineup.box.names_given.emit(text)
        if not self.lineup.rows:
            raise Invalid("Add the fighters first.")
        rules = self.ctx.campaign.house_rules
        return Matchup(self.systems.value, self._entrants(), self.settings.values(), rules, self.in_order.isChecked())

    def _system_chosen(self) -> None:
        sides = [entrant.side for entrant in self.lineup.entrants()]
        self.lineup.set_system(self.systems.value)
        for line, side in zip(self.lineup.rows, sides if len(set(sides)) > 1 else (), strict=False):
            line.side.setText(side)
        self._show_settings()

    def _show_settings(self) -> None:
        system = self.ctx.system(self.systems.value)
        clear_layout(self._settings_place)
        self.settings = ParamForm(system.fight_params())
        self.settings.changed.connect(self.study.forget)
        self._settings_place.addWidget(self.settings)
        self.in_order.setVisible(system.takes_turns)
        self.study.forget()

    def _lineup_changed(self) -> None:
        for line in set(self.lineup.rows) - self._watched:
            line.dice.hide()
            for signal in (line.side.textChanged, line.start.activated, line.raised):
                signal.connect(self._lineup_changed)
        self._watched = set(self.lineup.rows)
        self.study.offer_sides(list(dict.fromkeys(each.side or each.name for each in self._entrants())))
        self.study.forget()

    def _follow(self, changed: Changed) -> None:
        self._outdated |= changed.touches(Character) or changed.touches(Campaign)
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        """A line-up reads the roster once, so it is made anew with the same fighters."""
        if not self._outdated:
            return
        self._outdated, old = False, self.lineup
        entrants = [replace(self._current(line.entrant), side=line.side.text()) for line in old.rows]
        self.systems.fill(self._offered(), self.systems.value)
        clear_layout(self._lineup_place)
        self.lineup = self._new_lineup(old.system_id)
        for entrant in entrants:
            self.lineup.add(entrant)
        if self.systems.value != old.system_id:
            self._system_chosen()

    def _current(self, entrant: Entrant) -> Entrant:
        """How they start is kept unless their sheet has changed."""
        current = self.lineup.current(entrant)
        return entrant if current.sheets == entrant.sheets else current

    def _new_lineup(self, system_id: str) -> Lineup:
        lineup = Lineup(self.ctx, system_id)
        lineup.changed.connect(self._lineup_changed)
        lineup.failed.connect(self.study.run.complain)
        self._lineup_place.addWidget(lineup)
        self.setFocusProxy(lineup)
        return lineup
