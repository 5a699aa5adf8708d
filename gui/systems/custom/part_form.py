"""The form of one part of a system."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from app.systems.custom.forms import Asked, form_of
from engine.custom.places import Place
from gui.systems.custom.effects import effect_list
from gui.systems.custom.entries import EntryGrid, amounts
from gui.systems.custom.inputs import DraftInputs
from gui.systems.custom.outcome_table import OutcomeTable
from gui.widgets.basics import button, caption, column, holder, label, literal, row
from gui.widgets.flow import FlowLayout

_MOST_CHIPS = 4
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
                extras.append((asked, at))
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
        layout = column(inputs.note(place), grid, self._offers(extras), wide, None, on=self)
        layout.setContentsMargins(0, 0, 8, 0)

    def _offers(self, extras: list[tuple[Asked, Place]]) -> QWidget:
        """The fields that are not yet wanted: the first few as buttons, the rest in a menu."""
        inputs, more = self._inputs, button("More…", role="chip")
        chips, menu = [], QMenu(more)
        more.setMenu(menu)
        for number, (asked, at) in enumerate(extras):
            want: Callable[[], object] = partial(inputs.reveal, at)
            if asked.input == "flag":
                want = partial(inputs.change, partial(inputs.draft.set, at, True))
            if number < _MOST_CHIPS or len(extras) == _MOST_CHIPS + 1:
                chips.append(button(f"+ {asked.label}", want, role="chip"))
            else:
                menu.addAction(literal(asked.label), want)
        return holder(FlowLayout(*chips, *([more] if menu.actions() else [])))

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
