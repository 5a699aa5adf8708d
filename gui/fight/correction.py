"""Editing a past step, with a preview of what follows from it."""

from collections import deque

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from app.fights import corrections
from app.fights.feed import entry_text, parse_entries, read_entry
from engine.core.answers import Answer, Picked, Thrown
from engine.core.errors import DuelbookError, Invalid
from engine.core.replay import Draft
from engine.core.requests import Check
from engine.core.runner import Slot
from engine.core.steps import menu
from engine.records import FightStep
from gui.fight.action_form import ActionForm
from gui.fight.driver import FightDriver
from gui.widgets.basics import caption, clear_layout, column, label, scrolled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, text_box
from gui.widgets.params import pick_label


class CorrectionDialog(Dialog):
    def __init__(self, driver: FightDriver, step: FightStep, parent: QWidget) -> None:
        content = QWidget()
        super().__init__(parent, f"Correct step {step.number}", scrolled(content), accept="Correct")
        self.driver, self.session, self.step = driver, driver.session, step
        action = step.done.draft.action
        self._answers: dict[str, Answer] = dict(step.done.draft.answers)
        self._faults: dict[str, str] = {}
        self._shape: list[tuple[str, str]] = []
        before = self.session.state_after(step.parent)
        offered = menu(self.session.system, before, action.actor) if action.actor in ("", *before.names) else []
        self._options = {option.id: option for option in offered}
        labels = {action.do: action.do} | {option.id: option.label for option in offered}
        self.action = Combo("Action", labels, action.do)
        self.action.activated.connect(self._show_form)
        self.form: ActionForm | None = None
        self.editors: dict[str, QWidget] = {}
        self._form_place, self._slots = column(), QFormLayout()
        self.preview = label(wrap=True)
        heading = caption(f"{action.actor}'s action" if action.actor else "Action")
        parts = (heading, self.action, self._form_place, 4, caption("Rolls and choices"), self._slots)
        column(*parts, 4, caption("What changes"), self.preview, None, on=content)
        self.resize(520, 520)
        self._show_form()
        if first := next((each for each in self.editors.values() if isinstance(each, QLineEdit)), None):
            first.setFocus()
            first.selectAll()

    def commit(self) -> None:
        for fault in self._faults.values():
            raise Invalid(fault)
        corrections.rehearse(self.session, self.step, self._draft())
        corrections.correct(self.session, self.step, self._draft())

    def _draft(self) -> Draft:
        old = self.step.done.draft.action
        if not self.form:
            return Draft(old, self._answers)
        new = self.form.action(forced=old.forced or bool(self.form.option.barred))
        return Draft(replace(new, late=old.late), self._answers)

    def _show_form(self) -> None:
        clear_layout(self._form_place)
        old, self.form = self.step.done.draft.action, None
        if option := self._options.get(self.action.value):
            self.form = ActionForm(option, old.actor, old, exactly=option.id == old.do and bool(old.targets))
            self.form.changed.connect(self._rehearse)
            self._form_place.addWidget(self.form)
        self._rehearse()

    def _rehearse(self) -> None:
        try:
            self._show_slots(corrections.rehearse(self.session, self.step, self._draft()).slots)
            lines = corrections.differences(self.session, corrections.plan(self.session, self.step, self._draft()))
        except DuelbookError as error:
            self.show_error(str(error))
            return
        self.show_error(next(iter(self._faults.values()), ""))
        self.preview.setText("\n".join(lines) or "Nobody's numbers change. Later dice are always kept.")

    def _show_slots(self, slots: list[Slot]) -> None:
        """Rows that stay as they are keep their editors, and so the cursor."""
        asked = [slot for slot in slots if isinstance(slot.ask, Check) or slot.is_real_choice]
        shape = [(slot.key, slot.ask.instruction() if isinstance(slot.ask, Check) else "") for slot in asked]
        pairs = zip(shape, self._shape, strict=False)
        same = next((place for place, (new, old) in enumerate(pairs) if new != old), min(len(shape), len(self._shape)))
        for key, _ in reversed(self._shape[same:]):
            self._slots.removeRow(self.editors.pop(key))
            self._faults.pop(key, None)
        for slot, (_, instruction) in zip(asked[same:], shape[same:], strict=True):
            self.editors[slot.key] = self._editor(slot)
            title = f"{slot.who}'s {slot.ask.purpose}" + (f" ({instruction})" if instruction else "")
            self._slots.addRow(label(title, wrap=True), self.editors[slot.key])
        self._shape = shape

    def _editor(self, slot: Slot) -> QWidget:
        stored, name = self._answers.get(slot.key), f"{slot.who}'s {slot.ask.purpose}"
        if isinstance(slot.ask, Check):
            line = text_box(name, "Needs a roll; * lets the app roll")
            line.setText(entry_text(stored) if isinstance(stored, Thrown) else "")
            line.textEdited.connect(lambda text: self._set_roll(slot, text))
            return line
        current = stored.id if isinstance(stored, Picked) and not slot.misfit(stored) else slot.ask.default
        combo = Combo(name, {pick.id: pick_label(pick) for pick in slot.picks}, current)
        combo.activated.connect(lambda: self._set_pick(slot, combo.value))
        return combo

    def _set_pick(self, slot: Slot, pick_id: str) -> None:
        self._answers[slot.key] = Picked(pick_id, forced=bool(slot.misfit(Picked(pick_id))))
        self._rehearse()

    def _set_roll(self, slot: Slot, text: str) -> None:
        assert isinstance(slot.ask, Check)
        self._faults.pop(slot.key, None)
        try:
            entries = deque(parse_entries(text))
            if not entries:
                raise Invalid(f"{slot.who}'s {slot.ask.purpose} needs a roll")
            totals = self.session.seats[slot.who].dice == "totals" and len(entries) == 1
            answer = read_entry(slot.ask, entries.popleft(), entries, totals, self.session.roller)
            if fault := slot.misfit(answer) or ("too many numbers" if entries else ""):
                raise Invalid(fault)
            self._answers[slot.key] = answer
        except Invalid as error:
            self._faults[slot.key] = str(error)
        self._rehearse()
