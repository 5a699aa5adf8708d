"""Editing one fighter for one fight: a quick NPC's sheet, and how anyone starts."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QTabWidget, QWidget

from app.templates import save_template
from engine.core.entrants import Entrant
from engine.core.names import clean_name
from engine.core.options import Param
from engine.core.setup import MOST_HP, new_fighter
from engine.records import Character
from gui.context import Context
from gui.roster.field_tab import sheet_tab
from gui.roster.tabs import SheetTab
from gui.widgets.basics import clear_layout, column, holder, label, row, scrolled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Spin, text_box
from gui.widgets.params import ParamForm

_HP = Param("hp", "HP, if not the rules' own", "number", least=1, most=MOST_HP)


class EntrantDialog(Dialog):
    """When it is accepted, `entrant` and `count` hold the result. A roster character's sheet is not edited here."""

    def __init__(
        self, ctx: Context, parent: QWidget, system_id: str, entrant: Entrant, *, adding: bool = False
    ) -> None:
        super().__init__(parent, "Quick NPC" if adding else "Edit the fighter", accept="Add" if adding else "OK")
        self.ctx, self.system, self.entrant, self.count = ctx, ctx.system(system_id), entrant, 1
        self.name = text_box("Name", "Name")
        self.name.setText(entrant.name)
        self.name.selectAll()
        self.name.setEnabled(not entrant.character)
        self.copies = Spin("How many", 1, 50)
        self.copies.setKeyboardTracking(True)
        self.hp = ParamForm([_HP], {"hp": entrant.hp})
        self.template = QCheckBox("Keep as a template")
        self._start_place = column()
        self.start = ParamForm(())
        self.sheet_tab: SheetTab | None = None
        self.body.addLayout(row(self.name, *([label("How many", "muted"), self.copies] if adding else [])))
        start = scrolled(holder(column(6, self.hp, self._start_place, None)))
        if entrant.character or not ctx.catalogue[system_id].has_sheet:
            self.body.addWidget(start)
            self.resize(480, 420)
        else:
            self.body.addWidget(self._with_sheet(start))
            self.resize(820, 660)
        if not entrant.character:
            self.buttons.insertWidget(1, self.template)
        self._show_start(dict(entrant.start))

    def _with_sheet(self, start: QWidget) -> QTabWidget:
        tab = self.sheet_tab = sheet_tab(self.ctx, self.system.id)
        tab.character = Character(
            id="", campaign=self.ctx.campaign_id, name=self.entrant.name, sheets=self.entrant.sheets
        )
        tab.saver = self._sheet_edited
        tab.refresh(switched=True)
        tabs = QTabWidget(documentMode=True)
        tabs.addTab(tab, "Sheet")
        tabs.addTab(start, "As the fight begins")
        return tabs

    def _sheet_edited(self, character: Character, label: str) -> None:
        assert self.sheet_tab
        chosen = self._chosen_start()
        self.entrant = replace(self.entrant, sheets=character.sheets)
        self.sheet_tab.character = character
        self.sheet_tab.refresh(switched=False)
        self._show_start(chosen)

    def _show_start(self, values: dict[str, object]) -> None:
        clear_layout(self._start_place)
        self._params = self.system.start_params(self.system.sheet(self.entrant.sheets.get(self.system.id, {})))
        self.start = ParamForm(self._params, values)
        self._start_place.addWidget(self.start)

    def _chosen_start(self) -> dict[str, object]:
        """Only what differs from the defaults, so that those go on following the sheet."""
        defaults = {param.id: param.default for param in self._params}
        return {key: value for key, value in self.start.values().items() if value != defaults[key] and value != []}

    def commit(self) -> None:
        self.ctx.flush_wanted.emit()
        name = clean_name(self.name.text(), "fighter")
        entrant = replace(self.entrant, name=name, start=self._chosen_start(), hp=self.hp.values().get("hp"))
        new_fighter(self.system, entrant)
        if self.template.isChecked():
            save_template(self.ctx.book, self.ctx.campaign_id, self.system.id, entrant)
        self.entrant, self.count = entrant, self.copies.value()
