"""The form of one part of a system."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from app.systems.custom.forms import Asked, form_of
from engine.custom.places import Place
from gui.systems.custom.effects import OutcomeTable, effect_list
from gui.systems.custom.entries import EntryGrid, amounts
from gui.systems.custom.inputs import DraftInputs
from gui.widgets.basics import button, caption, column, holder, label, row
from gui.widgets.flow import FlowLayout

_WIDE = ("effects", "outcomes", "entries")


class PartForm(QWidget):
    def __init__(self, inputs: DraftInputs, place: Place) -> None:
        super().__init__()
        self._inputs = inputs
        self.table: OutcomeTable | None = None
        self.asked = form_of(inputs.draft, place)
        grid, wide, extras = QGridLayout(), column(spacing=4), []
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        for asked in self.asked:
            at = (*place, asked.key)
            if asked.extra and at not in inputs.revealed and inputs.draft.is_usual(at):
                want = (
                    partial(inputs.change, partial(inputs.draft.set, at, True))
                    if asked.input == "flag"
                    else partial(inputs.reveal, at)
                )
                extras.append(inputs.keep(at, button(f"+ {asked.label}", want, role="chip")))
                continue
            inputs.revealed.add(at)
            field, line = self._input(asked, at), grid.rowCount()
            if asked.input in _WIDE:
                wide.addSpacing(6)
                wide.addWidget(caption(asked.label))
                wide.addWidget(field)
                continue
            if asked.input != "flag":
                title = label(asked.label, "muted")
                title.setMinimumHeight(title.fontMetrics().height() + 10)
                grid.addWidget(title, line, 0, Qt.AlignmentFlag.AlignTop)
            grid.addLayout(column(field, inputs.note(at, 1), spacing=3), line, 1)
        layout = column(inputs.note(place), grid, wide, 4, holder(FlowLayout(*extras)), None, on=self)
        layout.setContentsMargins(0, 0, 8, 0)

    def _input(self, asked: Asked, at: Place) -> QWidget:
        inputs, kind = self._inputs, asked.input
        if kind in ("formula", "text"):
            return (inputs.formula if kind == "formula" else inputs.text)(at, asked.label, asked.hint)
        if kind == "choice":
            return inputs.choice(at, asked.label, asked.picks)
        if kind == "number":
            return holder(row(inputs.number(at, asked.label), None))
        if kind == "many":
            return inputs.many(at, asked.picks)
        if kind in ("amounts", "entries"):
            return amounts(inputs, at, asked.picks) if kind == "amounts" else EntryGrid(inputs, at, asked.picks)
        if kind == "effects":
            return effect_list(inputs, at)
        if kind == "outcomes":
            self.table = OutcomeTable(inputs, at)
            return self.table
        if kind == "flag":
            return inputs.flag(at, asked.label)
        return inputs.name(at, asked.label) if kind == "name" else inputs.notes(at, asked.label)
