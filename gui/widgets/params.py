"""A form made from `Param`s, so that a new ability or setting needs no new widget."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from engine.core.data import Raw
from engine.core.options import Param, Pick
from gui.widgets.basics import chip, holder, label, literal, tip
from gui.widgets.fields import Combo, Spin, text_box
from gui.widgets.flow import FlowLayout

Editor = tuple[QWidget, Callable[[], Any]]


def pick_label(pick: Pick) -> str:
    remarks = ", ".join(filter(None, [pick.cost, pick.barred]))
    return f"{pick.label} ({remarks})" if remarks else pick.label


def make_editor(param: Param, value: Any, changed: Callable[[], None]) -> Editor:
    """The widget, and the function that reads it; that gives None for an optional value left empty."""
    if param.kind == "flag":
        box = QCheckBox(literal(param.label))
        box.setChecked(bool(value))
        box.clicked.connect(lambda: changed())
        return box, box.isChecked
    if param.kind == "choice":
        return _choice(param, value, changed)
    if param.kind == "many":
        chips = {pick.id: chip(pick_label(pick), pick.id in (value or ())) for pick in param.picks}
        for each in chips.values():
            each.clicked.connect(lambda: changed())
        return holder(FlowLayout(*chips.values())), lambda: [id_ for id_, each in chips.items() if each.isChecked()]
    if param.kind == "number":
        return _number(param, value, changed)
    line = text_box(param.label)
    line.setText(value or "")
    line.textEdited.connect(lambda: changed())
    return line, lambda: line.text().strip() or None


def _choice(param: Param, value: Any, changed: Callable[[], None]) -> Editor:
    unpicked = "Not picked" if any(pick.label.casefold() == "none" for pick in param.picks) else "None"
    blank: dict[str | None, str] = {None: unpicked} if param.default is None and not param.required else {}
    combo = Combo(param.label, {**blank, **{pick.id: pick_label(pick) for pick in param.picks}}, value)
    for index, pick in enumerate(param.picks, len(blank)):
        combo.setItemData(index, tip(pick.text), Qt.ItemDataRole.ToolTipRole)
    combo.activated.connect(lambda: changed())
    return combo, lambda: combo.value


def _number(param: Param, value: Any, changed: Callable[[], None]) -> Editor:
    empty = param.least - 1 if param.default is None else None
    spin = Spin(param.label, param.least if empty is None else empty, param.most)
    spin.setKeyboardTracking(True)
    spin.setSpecialValueText("" if empty is None else "–")
    spin.setValue(spin.minimum() if value is None else value)
    spin.setMaximumWidth(110)
    spin.valueChanged.connect(lambda: changed())
    return spin, lambda: None if spin.value() == empty else spin.value()


class ParamForm(QWidget):
    changed = Signal()

    def __init__(self, params: Sequence[Param], values: Raw | None = None) -> None:
        super().__init__()
        self.editors: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        form = QFormLayout(self, verticalSpacing=5, horizontalSpacing=10)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for param in params:
            value = (values or {}).get(param.id, param.default)
            if param.kind == "json":
                self._readers[param.id] = partial(_unchanged, value)
                continue
            editor, self._readers[param.id] = make_editor(param, value, self.changed.emit)
            editor.setToolTip(tip(param.text))
            self.editors[param.id] = editor
            if param.kind == "flag":
                form.addRow(editor)
            else:
                form.addRow(label(param.label, "muted"), editor)

    def values(self) -> dict[str, Any]:
        return {id_: value for id_, read in self._readers.items() if (value := read()) is not None}


def _unchanged(value: Any) -> Any:
    return value
