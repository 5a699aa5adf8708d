"""The sheet tab of a system that has no hand-written one: a form made from its fields."""

from functools import partial, reduce
from typing import Any

from PySide6.QtWidgets import QWidget

from app.roster import with_sheet
from app.sheet_rolls import roll_number
from engine.core.data import Raw, overlay, raw
from engine.core.options import Param
from gui import registry
from gui.context import Context
from gui.roster.tabs import AnySheetTab, bring_into_view
from gui.widgets.basics import button, caption, card, clear_layout, column, holder, row, scrolled, tip
from gui.widgets.params import ParamForm
from gui.widgets.sections import SectionView


def sheet_tab(ctx: Context, system_id: str) -> AnySheetTab:
    if system_id in registry.SHEET_TABS:
        tab: AnySheetTab = registry.load(registry.SHEET_TABS[system_id])(ctx)
        return tab
    return FieldTab(ctx, system_id)


class FieldTab(AnySheetTab):
    """The fields on the left, and what follows from them on the right."""

    def __init__(self, ctx: Context, system_id: str) -> None:
        super().__init__(ctx)
        self.system_id = system_id
        self.editors: dict[str, QWidget] = {}
        self.derived = SectionView("What follows from the sheet")
        self._fields = [field for field in self.system.sheet_fields() if field.kind != "json"]
        self._shown: dict[str, Any] = {}
        self._forms_place = column()
        self._dice = self.system.guide().rolled_fields()
        self._rolled = [field for field in self._fields if field.id in self._dice]
        self.roll_button = button("Roll the stats", self._roll, icon="die")
        self.roll_button.setToolTip(tip("\n".join(f"{each.label}: {self._dice[each.id]}" for each in self._rolled)))
        forms = scrolled(holder(column(self._forms_place, row(self.roll_button, None), None)))
        self.roll_button.setVisible(bool(self._rolled))
        column(10, row(forms, self.derived, spacing=12), spacing=0, on=self)

    def refresh(self, *, switched: bool) -> None:
        sheet = self.sheet
        stored = raw(sheet)
        values = {field.id: _value_of(stored, field) for field in self._fields}
        if switched or values != self._shown:
            self._shown = values
            self._make_forms()
        self.derived.show_sections(self.system.sheet_sections(sheet))

    def reveal(self, step_id: str) -> None:
        if editor := self.editors.get(step_id):
            bring_into_view(editor)

    def _make_forms(self) -> None:
        focused = next((id_ for id_, editor in self.editors.items() if editor.hasFocus()), None)
        clear_layout(self._forms_place)
        groups: dict[str, list[Param]] = {}
        for field in self._fields:
            groups.setdefault(field.group, []).append(field)
        for title, fields in groups.items():
            form = ParamForm(fields, self._shown)
            form.changed.connect(partial(self._edited, form, fields))
            self.editors |= form.editors
            self._forms_place.addWidget(card(caption(title), form) if title else card(form))
        if focused:
            self.editors[focused].setFocus()

    def _edited(self, form: ParamForm, fields: list[Param]) -> None:
        values, name = form.values(), self.character.name
        for field in fields:
            if (value := _blank_as_none(values.get(field.id))) != self._shown[field.id]:
                self._shown[field.id] = value
                if not self.ctx.attempt(
                    partial(self._save_fields, {field.id: value}, f"Change {name}'s {field.label}")
                ):
                    self.refresh(switched=False)

    def _roll(self) -> None:
        values = {field.id: roll_number(self._dice[field.id]) for field in self._rolled}
        if self.ctx.attempt(partial(self._save_fields, values, f"Roll {self.character.name}'s stats")):
            self.ctx.say(f"Rolled {', '.join(f'{field.label} {values[field.id]}' for field in self._rolled)}.")

    def _save_fields(self, values: Raw, what: str) -> None:
        keys = raw(self.sheet)
        for field_id, value in values.items():
            keys = overlay(keys, reduce(lambda inner, key: {key: inner}, reversed(field_id.split(".")), value))
        self.saver(with_sheet(self.character, self.system_id, self.system.sheet(_without_blanks(keys))), what)


def _value_of(sheet: Raw, field: Param) -> Any:
    value: Any = sheet
    for key in field.id.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return field.default if _blank_as_none(value) is None else _blank_as_none(value)


def _blank_as_none(value: Any) -> Any:
    if isinstance(value, tuple):
        value = list(value)
    return None if value in ("", []) else value


def _without_blanks(table: Raw) -> dict[str, Any]:
    kept = {key: value for key, value in table.items() if value is not None}
    return {key: _without_blanks(value) if isinstance(value, dict) else value for key, value in kept.items()}
