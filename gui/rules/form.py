"""The values at one place in the rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from app.house_rules.draft import RuleDraft
from app.house_rules.shapes import Place, as_text
from app.house_rules.wording import RuleWording
from engine.core.errors import Invalid
from engine.core.options import Param
from gui.widgets.basics import caption, column, holder, label, row, set_role, titled
from gui.widgets.params import Editor, make_editor


class RuleForm(QWidget):
    changed = Signal(str)
    """With the label of the field."""
    failed = Signal(str)

    def __init__(self, draft: RuleDraft, place: Place, *, every_field: bool = False) -> None:
        super().__init__()
        self._draft, self._wording, self._place = draft, RuleWording(draft), place
        self.editors: dict[str, QWidget] = {}
        """By their keys below the place, joined with dots."""
        self._readers: dict[Place, Callable[[], Any]] = {}
        self._remarks: dict[Place, QLabel] = {}
        grid, parent = QGridLayout(), place
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 3)
        grid.setColumnStretch(2, 2)
        for field in self._wording.fields(place, every=every_field):
            if field[:-1] != parent:
                parent = field[:-1]
                heading = caption(f"Effect: {self._wording.label(parent)}")
                grid.addLayout(column(8, heading, spacing=0), grid.rowCount(), 0, 1, 3)
            self._add(grid, field)
        if not self.editors:
            grid.addWidget(label("Choose one of its parts in the list, or add one.", "muted"))
        column(grid, None, margin=2, on=self)

    def _add(self, grid: QGridLayout, place: Place) -> None:
        param, value, line = self._wording.param(place), self._draft.value(place), grid.rowCount()
        edited = partial(self._edited, place, param)
        if titles := self._wording.places_in(place):
            editor, self._readers[place] = self._numbers(place, titles, edited)
        elif param.kind == "text" or (param.kind == "choice" and isinstance(value, bool)):
            editor, self._readers[place] = make_editor(param, as_text(value), edited)
        else:
            editor, self._readers[place] = make_editor(param, value, edited)
        self.editors[".".join(map(str, place[len(self._place) :]))] = editor
        self._remarks[place] = label(role="muted", wrap=True)
        if param.kind != "flag":
            grid.addWidget(label(param.label), line, 0, Qt.AlignmentFlag.AlignVCenter)
        grid.addWidget(editor, line, 1)
        grid.addWidget(self._remarks[place], line, 2)
        self._remark(place)

    def _numbers(self, place: Place, titles: tuple[str, ...], edited: Callable[[], None]) -> Editor:
        """A box for each. Where the list is optional, leaving all of them empty leaves it out."""
        shape = self._draft.shape(place)
        assert shape.item
        number = replace(shape.item.param(""), default=None if shape.optional else 0)
        values = self._draft.value(place) or [None] * len(titles)
        boxes = [make_editor(replace(number, label=a), b, edited) for a, b in zip(titles, values, strict=True)]

        def read() -> list[int] | None:
            typed = [read_box() for _, read_box in boxes]
            return None if set(typed) == {None} else [each or 0 for each in typed]

        return holder(row(*(titled(title, box) for title, (box, _) in zip(titles, boxes, strict=True)), None)), read

    def _edited(self, place: Place, param: Param) -> None:
        value, shape = self._readers[place](), self._draft.shape(place)
        is_typed = (param.kind == "text" and not shape.length) or (param.kind == "choice" and shape.optional)
        try:
            self._draft.set(place, shape.from_text(value or "") if is_typed else value)
        except Invalid as error:
            self.failed.emit(f"{param.label}: {error}")
            return
        self._remark(place)
        self.changed.emit(param.label)

    def _remark(self, place: Place) -> None:
        remark = self._remarks[place]
        if self._draft.is_changed(place) and self._draft.standard(place[:-1]) is not None:
            remark.setText(f"● Standard: {self._wording.value_text(place, self._draft.standard(place))}")
            set_role(remark, "heading")
        else:
            remark.setText(self._draft.shape(place).text.lstrip("†‡ "))
            set_role(remark, "muted")
