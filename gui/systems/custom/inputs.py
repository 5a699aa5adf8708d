"""Widgets that are tied to a place in the draft: each saves as it is changed, and shows what is wrong with it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from app.systems.custom.draft import SystemDraft
from engine.custom.places import Flaw, Place
from engine.custom.reading import LARGEST_SETTING
from gui.context import Context, as_sentence
from gui.systems.custom.formula_field import FormulaField, offers_at
from gui.widgets.autosave import AutoSave
from gui.widgets.basics import button, chip, holder, label, literal, row, set_role
from gui.widgets.fields import Combo, Spin, TextField
from gui.widgets.flow import FlowLayout

W = TypeVar("W", bound=QWidget)


class DraftInputs(QObject):
    edited = Signal(bool)
    """True if the form must be made anew, since other fields may now matter."""

    def __init__(self, parent: QObject, ctx: Context, draft: SystemDraft) -> None:
        super().__init__(parent)
        self.ctx, self.draft = ctx, draft
        self.widgets: dict[Place, QWidget] = {}
        self.revealed: set[Place] = set()
        """The extra fields that the user has asked for."""
        self.focus_next: Place | None = None
        self.saving = False
        self._notes: list[FlawNote] = []
        self._generation = 0

    def reset(self) -> None:
        """The old widgets may still report as they go, though their places may now be others'."""
        self._generation += 1
        self.widgets, self._notes = {}, []

    def change(self, command: Callable[[], object], *, reshapes: bool = True) -> bool:
        if reshapes:
            self.ctx.flush_wanted.emit()
        self.saving = True
        try:
            done = self.ctx.attempt(command)
        finally:
            self.saving = False
        self.edited.emit(reshapes)
        return done

    def reveal(self, place: Place) -> None:
        self.revealed.add(place)
        self.focus_next = place
        self.change(lambda: None)

    def keep(self, place: Place, widget: W) -> W:
        self.widgets[place] = widget
        return widget

    def show_flaws(self, flaws: list[Flaw]) -> None:
        for note in self._notes:
            note.show_flaw(next((flaw for flaw in flaws if note.covers(flaw.place)), None))
        faulty = {flaw.place for flaw in self.draft.flaws}
        for place, widget in self.widgets.items():
            if isinstance(widget, FormulaField):
                set_role(widget, place in faulty, "failed")

    def note(self, place: Place, depth: int = 0) -> "FlawNote":
        """For a flaw at that place, or up to `depth` keys within it."""
        self._notes.append(FlawNote(self, place, depth))
        return self._notes[-1]

    def saves(self, field: QLineEdit | QPlainTextEdit, text: str, save: Callable[[str], object]) -> None:
        generation = self._generation

        def attempt(typed: str) -> bool:
            return generation != self._generation or self.change(partial(save, typed), reshapes=False)

        AutoSave(self.ctx, field, attempt).show(text)

    def formula(
        self,
        place: Place,
        name: str,
        hint: str = "",
        *,
        text: str | None = None,
        save: Callable[[str], object] | None = None,
    ) -> FormulaField:
        field = FormulaField(name, hint, lambda: offers_at(self.draft.rules, self.draft.spots.get(place)))
        value = self.draft.value(place) if text is None else text
        self.saves(field, "" if value is None else str(value), save or partial(self.draft.set, place))
        return self.keep(place, field)

    def text(self, place: Place, name: str, hint: str = "") -> TextField:
        field = TextField(name, hint)
        self.saves(field, str(self.draft.value(place)), partial(self.draft.set, place))
        return self.keep(place, field)

    def notes(self, place: Place, name: str) -> QPlainTextEdit:
        field = QPlainTextEdit(tabChangesFocus=True)
        field.setAccessibleName(name)
        field.setFixedHeight(7 * field.fontMetrics().height())
        self.saves(field, self.draft.value(place), partial(self.draft.set, place))
        return self.keep(place, field)

    def name(self, place: Place, name: str) -> TextField:
        """Saved only once it is finished, so that no formula is rewritten to half a name."""
        field, generation = TextField(name), self._generation
        field.setText(self.draft.value(place))

        def finish() -> None:
            if generation == self._generation and field.isModified():
                field.setModified(False)
                if not self.change(partial(self.draft.rename, place[:-1], field.text())):
                    field.setText(self.draft.value(place))

        field.editingFinished.connect(finish)
        _Finisher(field, self.ctx, finish)
        return self.keep(place, field)

    def number(self, place: Place, name: str) -> Spin:
        field = Spin(name, -LARGEST_SETTING, LARGEST_SETTING)
        value = self.draft.value(place)
        field.setValue(value if isinstance(value, int) else 0)
        field.valueChanged.connect(lambda number: self.change(partial(self.draft.set, place, number), reshapes=False))
        return self.keep(place, field)

    def flag(self, place: Place, name: str) -> QCheckBox:
        field, kind = QCheckBox(literal(name)), type(self.draft.value(place))
        field.setChecked(bool(self.draft.value(place)))
        field.toggled.connect(lambda on: self.change(partial(self.draft.set, place, kind(on))))
        return self.keep(place, field)

    def choice(self, place: Place, name: str, picks: Mapping[Any, str]) -> Combo:
        field = Combo(name, picks, self.draft.value(place))
        field.activated.connect(lambda _: self.change(partial(self.draft.set, place, field.value)))
        return self.keep(place, field)

    def many(self, place: Place, picks: Mapping[str, str]) -> QWidget:
        """In the order in which they are picked."""

        def toggle(key: str, on: bool) -> None:
            others = [each for each in self.draft.value(place) if each != key]
            self.change(partial(self.draft.set, place, [*others, key] if on else others), reshapes=False)

        picked, chips = self.draft.value(place), []
        for key in [*(each for each in picked if each in picks), *(each for each in picks if each not in picked)]:
            chips.append(self.keep((*place, key), chip(picks[key], key in picked)))
            chips[-1].toggled.connect(partial(toggle, key))
        return holder(FlowLayout(*chips))


class _Finisher(QObject):
    """Ends its connection with the field."""

    def __init__(self, field: QWidget, ctx: Context, finish: Callable[[], None]) -> None:
        super().__init__(field)
        self._finish = finish
        ctx.flush_wanted.connect(self._flush)

    def _flush(self) -> None:
        self._finish()


class FlawNote(QWidget):
    """What is wrong, under the field that has it. For a name that nothing has yet, it offers to add it."""

    def __init__(self, inputs: DraftInputs, place: Place, depth: int) -> None:
        super().__init__()
        self._inputs, self._place, self._depth, self._name = inputs, place, depth, ""
        self.text = label(role="error", wrap=True)
        self.fix = button("", self._add)
        row(self.text, self.fix, on=self).setStretch(0, 1)
        self.hide()

    def covers(self, place: Place) -> bool:
        return place[: len(self._place)] == self._place and len(place) - len(self._place) <= self._depth

    def show_flaw(self, flaw: Flaw | None) -> None:
        self.setVisible(flaw is not None)
        if flaw:
            draft = self._inputs.draft
            self.text.setText(f"⚠  {as_sentence(flaw.cause)}")
            set_role(self.text, "error" if flaw in draft.flaws else "warning")
            self._name = draft.unknown_name(flaw.place)
            self.fix.setText(literal(f"Add “{self._name[:24]}” to the sheet"))
            self.fix.setVisible(bool(self._name))

    def _add(self) -> None:
        self._inputs.change(partial(self._inputs.draft.add, ("sheet",), [self._name], {}))
