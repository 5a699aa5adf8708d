"""The values at one place in the rules."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from app.house_rules.draft import Place, RuleDraft
from app.house_rules.shapes import as_text
from engine.core.errors import Invalid
from engine.core.options import Param
from gui.widgets.basics import column, label, set_role
from gui.widgets.params import make_editor


class RuleForm(QWidget):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, draft: RuleDraft, place: Place) -> None:
        super().__init__()
        self._draft = draft
        self.editors: dict[str, QWidget] = {}
        self._readers: dict[Place, Any] = {}
        self._remarks: dict[Place, QLabel] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 3)
        grid.setColumnStretch(2, 2)
        for key in draft.keys(place):
            if not draft.shape((*place, key)).is_branch:
                self._add(grid, (*place, key))
        if not self.editors:
            grid.addWidget(label("Choose one of its parts in the list, or add one.", "muted"))
        column(grid, None, margin=2, on=self)

    def _add(self, grid: QGridLayout, place: Place) -> None:
        param, value, line = self._draft.shape(place).param(str(place[-1])), self._draft.value(place), len(self.editors)
        shown = as_text(value) if param.kind == "text" else value
        editor, self._readers[place] = make_editor(param, shown, partial(self._edited, place, param))
        self.editors[param.id], self._remarks[place] = editor, label(role="muted", wrap=True)
        if param.kind != "flag":
            grid.addWidget(label(param.label), line, 0)
        grid.addWidget(editor, line, 1)
        grid.addWidget(self._remarks[place], line, 2)
        self._remark(place)

    def _edited(self, place: Place, param: Param) -> None:
        value = self._readers[place]()
        try:
            self._draft.set(place, self._draft.shape(place).from_text(value or "") if param.kind == "text" else value)
        except Invalid as error:
            self.failed.emit(f"{param.label}: {error}")
            return
        self._remark(place)
        self.changed.emit()

    def _remark(self, place: Place) -> None:
        changed = self._draft.is_changed(place) and self._draft.standard(place[:-1]) is not None
        was = f"● Standard: {as_text(self._draft.standard(place)) or 'nothing'}"
        self._remarks[place].setText(was if changed else self._draft.shape(place).text)
        set_role(self._remarks[place], "heading" if changed else "muted")
