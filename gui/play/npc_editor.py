"""One fighter's sheet, start and powers, for the bestiary and for a single fight."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from engine.core.entrants import Entrant
from engine.core.options import Param
from engine.core.setup import MOST_HP
from engine.records import Character
from gui.context import Context
from gui.play.powers import PowerList
from gui.roster.field_tab import sheet_tab
from gui.roster.tabs import AnySheetTab
from gui.widgets.basics import clear_layout, column, holder, scrolled
from gui.widgets.params import ParamForm

_HP = Param("hp", "HP, if not the rules' own", "number", least=1, most=MOST_HP)


class NpcEditor(QTabWidget):
    """A roster character's sheet is not edited here."""

    changed = Signal()

    def __init__(self, ctx: Context, system_id: str, entrant: Entrant) -> None:
        super().__init__(documentMode=True, tabBarAutoHide=True)
        self.tabBar().setDrawBase(False)
        self.system, self._entrant = ctx.system(system_id), entrant
        self.sheet_tab: AnySheetTab | None = None
        if not entrant.character and ctx.catalogue[system_id].has_sheet:
            tab = self.sheet_tab = sheet_tab(ctx, system_id)
            tab.character = Character(id="", campaign=ctx.campaign_id, name=entrant.name, sheets=entrant.sheets)
            tab.saver = self._sheet_edited
            tab.refresh(switched=True)
            self.addTab(tab, "Sheet")
        self.hp = ParamForm([_HP], {"hp": entrant.hp})
        self.hp.changed.connect(self.changed)
        self._start_place = column()
        self._show_start(dict(entrant.start))
        self.addTab(scrolled(holder(column(6, self.hp, self._start_place, None))), "HP and how they start")
        self.powers = PowerList(self.system.power_params(), entrant.powers)
        self.powers.changed.connect(self.changed)
        if self.powers.params:
            self.addTab(scrolled(self.powers), "Own powers")

    def value(self) -> Entrant:
        hp, powers = self.hp.values().get("hp"), tuple(self.powers.powers)
        return replace(self._entrant, start=self._chosen_start(), hp=hp, powers=powers)

    def _sheet_edited(self, character: Character, label: str) -> None:
        assert self.sheet_tab
        chosen = self._chosen_start()
        self._entrant = replace(self._entrant, sheets=character.sheets)
        self.sheet_tab.character = character
        self.sheet_tab.refresh(switched=False)
        self._show_start(chosen)
        self.changed.emit()

    def _show_start(self, values: dict[str, object]) -> None:
        clear_layout(self._start_place)
        self._params = self.system.start_params(self.system.sheet(self._entrant.sheets.get(self.system.id, {})))
        self.start = ParamForm(self._params, values)
        self.start.changed.connect(self.changed)
        self._start_place.addWidget(self.start)

    def _chosen_start(self) -> dict[str, object]:
        """Only what differs from the defaults, so that those go on following the sheet."""
        defaults = {param.id: param.default for param in self._params}
        return {key: value for key, value in self.start.values().items() if value != defaults[key] and value != []}
