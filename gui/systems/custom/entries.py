"""Amounts by name: what an action costs, what a status adds, and the entries of a pick-list as a grid."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QWidget

from engine.core.events import HP
from engine.custom.definition import ordered
from engine.custom.places import Place
from gui.systems.custom.inputs import DraftInputs
from gui.systems.custom.naming import NamePartsDialog, names_in
from gui.widgets.basics import ElidedLabel, button, column, holder, icon_button, label, literal, row
from gui.widgets.fields import text_box


def _save_amount(inputs: DraftInputs, place: Place, text: str) -> None:
    inputs.draft.set(place, text.strip() or None)


def _amount(inputs: DraftInputs, place: Place, name: str, hint: str) -> QWidget:
    return inputs.formula(place, name, hint, save=partial(_save_amount, inputs, place))


def _picker(inputs: DraftInputs, title: str, picks: Mapping[str, str], place: Place) -> QPushButton:
    """Its menu reveals the amount at `place` for the name picked."""
    picker = inputs.keep(place, button(title, icon="add", role="quiet"))
    menu = QMenu(picker)
    for key, text in picks.items():
        menu.addAction(literal(text), partial(inputs.reveal, (*place, key)))
    picker.setMenu(menu)
    return picker


def amounts(inputs: DraftInputs, place: Place, picks: Mapping[str, str]) -> QWidget:
    """Until something is given, the likeliest name has its field at once."""
    given = inputs.draft.value(place)
    shown = [key for key in picks if key in given or (*place, key) in inputs.revealed]
    shown = shown or sorted(picks, key=lambda key: key == HP)[:1]
    inputs.revealed.update((*place, key) for key in shown)
    lines = [row(_amount(inputs, (*place, key), picks[key], "0"), label(picks[key])) for key in shown]
    if others := {key: text for key, text in picks.items() if key not in shown}:
        lines.append(row(_picker(inputs, "Another…", others, place), None))
    if shown:
        inputs.keep(place, inputs.widgets[*place, shown[-1]])
    return holder(column(*lines, spacing=3)) if lines else label("Add a pool to the sheet first.", "muted")


class EntryGrid(QWidget):
    """A row for each entry, and a column for each thing that any of them gives."""

    def __init__(self, inputs: DraftInputs, place: Place, receivers: Mapping[str, str]) -> None:
        super().__init__()
        self._inputs, self._place = inputs, place
        draft = inputs.draft
        entries = ordered(draft.value(place))
        given = {key for entry in entries.values() for key in entry.gives}
        columns = [key for key in receivers if key in given or (*place, "+", key) in inputs.revealed]
        inputs.revealed.update((*place, "+", key) for key in columns)
        grid = QGridLayout()
        grid.setSpacing(4)
        for number, key in enumerate(columns if entries else (), 1):
            grid.addWidget(ElidedLabel(f"+ {receivers[key]}", "muted"), 0, number)
            grid.setColumnStretch(number, 2)
        grid.setColumnStretch(0, 3)
        for line, (entry_id, entry) in enumerate(entries.items(), 1):
            at = (*place, entry_id)
            grid.addWidget(inputs.name((*at, "label"), "Entry"), 2 * line, 0)
            for number, key in enumerate(columns, 1):
                grid.addWidget(
                    _amount(inputs, (*at, "gives", key), f"{entry.label}: {receivers[key]}", ""), 2 * line, number
                )
            remover = icon_button("close", f"Remove {entry.label}", partial(inputs.change, partial(draft.remove, at)))
            grid.addWidget(remover, 2 * line, len(columns) + 1)
            grid.addWidget(inputs.note(at, 2), 2 * line + 1, 0, 1, -1)
        self.new = inputs.keep(place, text_box("New entries", "Add entries: Warrior, Mage, Rogue ↵"))
        self.new.returnPressed.connect(lambda: inputs.change(self._add))
        others = {key: text for key, text in receivers.items() if key not in columns}
        picker = _picker(inputs, "What they give…", others, (*place, "+"))
        picker.menu().addAction("Something new, such as Damage…", self._ask_column)
        column(grid, row(self.new, picker), spacing=6, on=self)

    def _add(self) -> None:
        self._inputs.draft.add(self._place, names_in(self.new.text()), {})
        self._inputs.focus_next = self._place

    def _ask_column(self) -> None:
        NamePartsDialog(self.window(), "What do they give?", "Damage, Armour", self._add_columns).open()

    def _add_columns(self, names: list[str]) -> None:
        inputs, before = self._inputs, set(self._inputs.draft.rules.sheet)
        inputs.draft.add(("sheet",), names, {"kind": "derived"})
        inputs.revealed.update((*self._place, "+", key) for key in inputs.draft.rules.sheet.keys() - before)
        inputs.edited.emit(True)
