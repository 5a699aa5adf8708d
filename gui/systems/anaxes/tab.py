"""The Anaxes sheet: rank and pools above, and forms, abilities or gear below."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from engine.anaxes.sheet import points_spent, rank_of, track_of
from gui import registry
from gui.context import Context
from gui.systems.anaxes.parts import AnaxesSheetTab, Part, offer_choices
from gui.widgets.basics import chip, column, label, row, scrolled
from gui.widgets.fields import Combo
from gui.widgets.gauges import Gauge

_PAGES = {
    "Forms": "forms:FormsPage",
    "Abilities": "abilities:AbilitiesPage",
    "Style and gear": "gear:GearPage",
    "Advice": "advice:AdvicePage",
}
_SCROLLED = ("Forms", "Style and gear")
_PARTS_BY_STEP = {"abilities": "Abilities", "mastered": "Abilities", "style": "Style and gear"}


class AnaxesTab(AnaxesSheetTab):
    system_id = "anaxes"

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.rank = Combo("Rank").fit()
        self.rank.activated.connect(lambda: self.save("rank", rank=self.rank.value))
        self.hp, self.pool, self.points = Gauge("HP", "good"), Gauge("FP", "accent"), Gauge("Combat Points")
        self.hp.setToolTip("Hit points: the damage that they can take")
        self.pool.setToolTip("The points that abilities and special moves spend")
        self.summary = label(role="muted")
        self.switches = {title: chip(title) for title in _PAGES}
        for title, switch in self.switches.items():
            switch.clicked.connect(partial(self.open_part, title))
        self._stack = QStackedWidget()
        self._parts: dict[str, Part] = {}
        self._title = next(iter(_PAGES))
        top = row(self.rank, self.hp, self.pool, self.points, spacing=16)
        column(10, top, row(*self.switches.values(), None, self.summary, spacing=5), self._stack, on=self)

    def open_part(self, title: str, _checked: bool = False) -> Part:
        """Each part is imported and made when it is first opened."""
        if title not in self._parts:
            part = self._parts[title] = registry.load(f"{__package__}.{_PAGES[title]}")(self)
            self._stack.addWidget(scrolled(part) if title in _SCROLLED else part)
        self._title = title
        for name, switch in self.switches.items():
            switch.setChecked(name == title)
        self._parts[title].show_sheet(self.system.rules, self.sheet)
        self._stack.setCurrentIndex(list(self._parts).index(title))
        return self._parts[title]

    def reveal(self, step_id: str) -> None:
        self.open_part(_PARTS_BY_STEP.get(step_id, "Forms")).setFocus()

    def refresh(self, *, switched: bool) -> None:
        rules, sheet = self.system.rules, self.sheet
        rank, spent = rank_of(rules, sheet), points_spent(sheet)
        offer_choices(self.rank, {id_: each.label for id_, each in rules.ranks.items()}, sheet.rank)
        self.hp.show_value(rank.hp, rank.hp, str(rank.hp))
        self.pool.name = track_of(rules, sheet).pool
        self.pool.setAccessibleName(self.pool.name)
        self.pool.show_value(rank.fp, rank.fp, str(rank.fp))
        self.points.show_value(spent, rank.points)
        self.points.setVisible(bool(spent or rank.points))
        self.summary.setText(f"Abilities: {len(sheet.known)} known, up to tier {rank.tier}")
        self.open_part(self._title)
