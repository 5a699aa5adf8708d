"""Beside the list: what the highlighted row rolls, its targets and details, and what it does."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from app.fights.declaring import pairings
from app.fights.session import Session
from engine.core.errors import DuelbookError
from engine.core.options import Action, Option
from engine.core.runner import Slot
from engine.core.words import left_to_right
from gui.fight.action_form import ActionForm
from gui.fight.offers import DECLARE_SIDE
from gui.fight.rolls import RollsDue
from gui.models.menu import MenuRow
from gui.widgets.basics import column, label

_KEPT_FORMS = 6


class RowDetails(QWidget):
    changed = Signal()

    def __init__(self, session: Session, *, brief: bool) -> None:
        super().__init__()
        self._session = session
        self._row: MenuRow | None = None
        self.form: ActionForm | None = None
        self.slots: list[Slot] = []
        """What is asked next, were the row played."""
        self.text = label(role="muted", wrap=True)
        self.always = QCheckBox("Always this way (Ctrl+Enter)")
        self.rolls = RollsDue(session.seats, brief=brief)
        self._forms: list[ActionForm] = []
        self._form_place = column()
        column(self.rolls, self._form_place, self.always, self.text, None, spacing=5, margin=2, on=self)

    def show_row(self, row: MenuRow | None) -> None:
        self._row, shown = row, self.form
        lines = [row.text, row.barred and f"⊘ {row.barred}"] if row and (row.pick or not row.slot) else []
        self.text.setText("\n".join(filter(None, lines)))
        self.text.setVisible(bool(self.text.text()))
        self.always.setVisible(bool(row and row.pick and not row.barred))
        self.always.setChecked(False)
        self.form = None
        form = self._form_for(row.option, row.actor) if row and row.option else None
        if shown and shown is not form:
            shown.hide()
        if form:
            form.show()
        self.form = form
        self._show_rolls()

    def _form_for(self, option: Option, actor: str) -> ActionForm:
        """Forms that have only targets are kept for the next turn, since styling new widgets is slow."""
        last = self._session.seats[actor].last_action
        like = Action("", targets=last.targets) if last else None
        form = next((each for each in self._forms if each.option == option and not option.params), None)
        if form:
            self._forms.remove(form)
            form.start_again(option, actor, like.targets if like else ())
        else:
            form = ActionForm(option, actor, like)
            form.changed.connect(self._form_changed)
            self._form_place.addWidget(form)
        self._forms.append(form)
        if len(self._forms) > _KEPT_FORMS:
            self._forms.pop(0).deleteLater()
        return form

    def _form_changed(self) -> None:
        if self.form:
            self._show_rolls()

    def _show_rolls(self) -> None:
        row = self._row
        self.slots = [row.slot] if row and row.slot else []
        try:
            if self.form and self.form.option.id == DECLARE_SIDE:
                pairs = pairings(self._session, self.form.actor, self.form.targets)
                lines = [f"{attacker} → {target or 'their usual target'}" for attacker, target in pairs]
                self.text.setText("\n".join([*map(left_to_right, lines), self.form.option.text]))
            elif self.form:
                self.slots = self._session.preview(self.form.action(forced=True)).waiting
            elif row and row.pick and row.slot:
                self.slots = self._session.preview_pick(row.slot, row.pick).waiting
        except DuelbookError:
            self.slots = []
        self.rolls.show_slots(self.slots)
        self.changed.emit()
