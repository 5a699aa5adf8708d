"""Beside the list: what the highlighted row rolls, its targets and details, and what it does."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from app.fights.session import Session
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.runner import Slot
from gui.fight.action_form import ActionForm
from gui.fight.offers import DECLARE_SIDE
from gui.fight.rolls import RollsDue
from gui.models.menu import MenuRow
from gui.widgets.basics import clear_layout, column, label


class RowDetails(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._row: MenuRow | None = None
        self.form: ActionForm | None = None
        self.slots: list[Slot] = []
        """What is asked next, were the row played."""
        self.text = label(role="muted", wrap=True)
        self.always = QCheckBox("Always this way (Ctrl+Enter)")
        self.rolls = RollsDue(session.seats)
        self._form_place = column()
        column(self.rolls, self._form_place, self.always, self.text, None, spacing=5, margin=2, on=self)

    def show_row(self, row: MenuRow | None) -> None:
        self._row, self.form = row, None
        clear_layout(self._form_place)
        lines = [row.text, row.barred and f"⊘ {row.barred}"] if row and (row.pick or not row.slot) else []
        self.text.setText("\n".join(filter(None, lines)))
        self.text.setVisible(bool(self.text.text()))
        self.always.setVisible(bool(row and row.pick and not row.barred))
        self.always.setChecked(False)
        if row and row.option:
            last = self._session.seats[row.actor].last_action
            self.form = ActionForm(row.option, row.actor, Action("", targets=last.targets) if last else None)
            self._form_place.addWidget(self.form)
            self.form.changed.connect(self._show_rolls)
        self._show_rolls()

    def _show_rolls(self) -> None:
        row = self._row
        self.slots = [row.slot] if row and row.slot else []
        try:
            if self.form and self.form.option.id != DECLARE_SIDE:
                self.slots = self._session.preview(self.form.action(forced=True)).waiting
            elif row and row.pick and row.slot:
                self.slots = self._session.preview_pick(row.slot, row.pick).waiting
        except DuelbookError:
            self.slots = []
        self.rolls.show_slots(self.slots)
        self.changed.emit()
