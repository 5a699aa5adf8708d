"""The roll box with the actions on offer and the details of the highlighted one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from app.fights.endings import result_text
from app.fights.feed import Entry, parse_entries
from engine.core.checks import ROLL
from engine.core.errors import DuelbookError, Invalid
from engine.core.options import DM_GROUP, Action
from engine.core.requests import Choice
from gui.fight import offers, submit
from gui.fight.action_form import ActionForm, match_target
from gui.fight.driver import FightDriver
from gui.fight.menu_view import MenuView
from gui.fight.roll_box import RollBox
from gui.fight.rolls import RollsDue
from gui.models.menu import MenuRow
from gui.widgets.basics import ElidedLabel, button, clear_layout, column, label, row, scrolled, set_role


class Console(QFrame):
    highlighted = Signal()
    """Another row is highlighted, or its targets or details have changed."""

    def __init__(self, driver: FightDriver, *, narrow: bool = False) -> None:
        """A `narrow` one has the details under the list instead of beside it."""
        super().__init__()
        self.setProperty("role", "card")
        self.driver, self.session = driver, driver.session
        self.rows: list[MenuRow] = []
        """All that is on offer, whatever the search."""
        self.form: ActionForm | None = None
        self._words: list[str] = []
        self._step_shown = ""
        self.prompt = ElidedLabel(role="heading")
        self.box = RollBox()
        self.go = button("Go", lambda: self.enter(bool(self.list.current and self.list.current.barred)), role="primary")
        self.back = button("Take back", self._take_back, role="quiet")
        for each in (self.go, self.back):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.error = label(role="error", wrap=True)
        self.list = MenuView()
        self.text = label(wrap=True)
        self.always = QCheckBox("Always this way (Ctrl+Enter)")
        self.rolls = RollsDue(self.session.seats)
        self._form_place = column()
        details = QWidget()
        column(self.text, self._form_place, self.always, self.rolls, None, spacing=6, margin=2, on=details)
        self.details = scrolled(details)
        body = (column if narrow else row)(self.list, self.details, spacing=4 if narrow else 12)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        top = row(self.box, self.back, self.go, spacing=6)
        column(self.prompt, top, self.error, body, margin=8 if narrow else 12, spacing=6, on=self)
        self.setFocusProxy(self.box)
        self._connect()

    def _connect(self) -> None:
        self.box.entered.connect(self.enter)
        self.box.textChanged.connect(self._typed)
        self.box.row_moved.connect(self.list.move_by)
        self.box.aim_moved.connect(lambda offset: self.form.cycle(offset) if self.form else None)
        self.box.escaped.connect(self._take_back)
        self.list.selectionModel().currentChanged.connect(self._show_details)
        self.list.clicked.connect(lambda: self.box.setFocus())
        self.list.doubleClicked.connect(lambda: self.enter(False))
        self.driver.changed.connect(self.refresh)
        self.driver.failed.connect(self._show_error)
        self.driver.aimed_at.connect(self._aim_at)

    def set_hints(self, hints: dict[str, str]) -> None:
        """Remarks on rows, by their id, until the fight moves on."""
        self.list.menu.set_hints(hints)

    def refresh(self) -> None:
        if self._step_shown != self.session.tip.id:
            self._step_shown, self.rolls.rulings = self.session.tip.id, {}
        self.rows = offers.rows_now(self.session, self.driver.actor)
        self.prompt.setText(self._prompt())
        self.back.setVisible(bool(self.session.fight.drafts))
        self.list.menu.hints = {}
        self._show_error("")
        self._list_rows()

    def enter(self, held: bool = False) -> None:
        """Play what is highlighted, with whatever numbers are in the box. `held` is Ctrl."""
        current = self.list.current
        if current and current.id == offers.ADD_FIGHTERS and not offers.read_box(self.box.text()).dice:
            from gui.play.setup import SetupDialog

            self.box.clear()
            SetupDialog(self.driver.ctx, joining=self.driver).open()
        elif self.driver.run(lambda: self._submit(held)):
            self.box.clear()
            self.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Esc work from the details too."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enter(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.box.setFocus()
        else:
            super().keyPressEvent(event)

    def _submit(self, held: bool) -> None:
        session, typed, current = self.session, offers.read_box(self.box.text()), self.list.current
        if typed.dice:
            session.act(Action(ROLL, params={"roll": typed.dice}))
            return
        if current is None:
            raise Invalid("Nothing matches that. Esc clears the box." if typed.words else "Pick an action first.")
        entries, rulings = parse_entries(typed.numbers), self.rolls.rulings
        if current.option and self.form:
            self._check_aims(typed.aims)
            submit.submit_action(session, current.option, self.form.action(forced=held), entries, rulings)
        elif current.pick and current.slot:
            submit.submit_pick(session, current.slot, current.pick, entries, rulings, held or self.always.isChecked())
        elif current.slot:
            submit.submit_rolls(session, current.slot, entries, rulings)
        else:
            self._submit_session_row(current.id, entries)

    def _submit_session_row(self, row_id: str, entries: tuple[Entry, ...]) -> None:
        if entries:
            raise Invalid("That takes no numbers.")
        commands = {
            offers.SET_ASIDE: self.session.set_aside,
            offers.APP_PLAYS: self.session.let_app_play,
            offers.KEEP_DICE: self.session.keep_recorded_dice,
        }
        if row_id in commands:
            commands[row_id]()
        else:
            self.session.take_up(int(row_id.removeprefix(offers.TAKE_UP)))

    def _check_aims(self, aims: list[str]) -> None:
        aim = self.form.option.targets if self.form else None
        for word in aims:
            if not match_target(word, aim.candidates if aim else ()):
                raise Invalid(f"No possible target matches @{word}.")

    def _take_back(self) -> None:
        if self.session.fight.drafts:
            self.driver.run(self.session.cancel)

    def _typed(self) -> None:
        self._show_error("")
        if offers.read_box(self.box.text()).words != self._words:
            self._list_rows()
        else:
            self._apply_aims()

    def _list_rows(self) -> None:
        self._words = offers.read_box(self.box.text()).words
        rows = offers.search(self.rows, self._words) if self._words else self.rows
        self.list.show_rows(rows, "" if self._words else self._usual_row())
        if self._words and rows:
            self.list.setCurrentIndex(self.list.menu.index(0))
        elif rows and self.list.current and self.list.current.group == DM_GROUP:
            # A stray Enter must never deal the DM's damage.
            self.list.selectionModel().clear()
        if not self.list.current:
            self._show_details()

    def _usual_row(self) -> str:
        """A fighter's last choice, unless it would spend something unasked."""
        if slot := offers.first_choice(self.session):
            assert isinstance(slot.ask, Choice)
            last, plain = self.session.seats[slot.who].last_picks.get(slot.ask.purpose), slot.ask.default
        else:
            action = self.session.seats[self.driver.actor].last_action
            last, plain = action.do if action and action.targets else None, ""
        found = next((each for each in self.rows if each.id == last), None)
        repeatable = found and not found.cost and not found.barred and not (found.option and found.option.free)
        return last if last and repeatable and not self.session.seats[self.driver.actor].bot else plain

    def _show_details(self) -> None:
        current, self.form = self.list.current, None
        clear_layout(self._form_place)
        lines = [current.text, current.barred and f"⊘ {current.barred}"] if current and not current.slot else []
        self.text.setText("\n".join(filter(None, [current.text] if current and current.pick else lines)))
        self.text.setVisible(bool(self.text.text()))
        self.always.setVisible(bool(current and current.pick and not current.barred))
        self.always.setChecked(False)
        self.go.setText("Allow it" if current and current.barred else "Go")
        if current and current.option:
            last = self.session.seats[current.actor].last_action
            like = Action("", targets=last.targets) if last else None
            self.form = ActionForm(current.option, current.actor, like)
            self._form_place.addWidget(self.form)
            self._apply_aims()
            self.form.changed.connect(self._show_rolls)
        self._show_rolls()

    def _show_rolls(self) -> None:
        current = self.list.current
        slots = [current.slot] if current and current.slot else []
        try:
            if self.form:
                slots = self.session.preview(self.form.action(forced=True)).waiting
            elif current and current.pick and current.slot:
                slots = self.session.preview_pick(current.slot, current.pick).waiting
        except DuelbookError:
            slots = []
        self.rolls.show_slots(slots)
        self.box.setPlaceholderText(self._placeholder(any(not self.session.seats[s.who].app_rolls for s in slots)))
        self.highlighted.emit()

    def _apply_aims(self) -> None:
        aims = offers.read_box(self.box.text()).aims
        if aims and self.form and (aim := self.form.option.targets):
            self.form.aim([name for word in aims if (name := match_target(word, aim.candidates))])

    def _aim_at(self, name: str) -> None:
        if self.form:
            self.form.toggle(name)
        self.box.setFocus()

    def _show_error(self, text: str) -> None:
        self.error.setText(f"⚠  {text}" if text else "")
        self.error.setVisible(bool(text))
        set_role(self.box, bool(text), "failed")

    def _prompt(self) -> str:
        session, actor = self.session, self.driver.actor
        if slot := offers.first_choice(session):
            assert isinstance(slot.ask, Choice)
            return slot.ask.prompt if slot.who in slot.ask.prompt else f"{slot.who}: {slot.ask.prompt}"
        if session.open:
            return f"Waiting for {', '.join(session.due)}"
        if session.fight.is_mission:
            return "The mission has ended" if session.fight.result else "Between fights"
        if session.fight.result:
            return result_text(session.fight.result)
        if not session.state.started:
            return "Ready to begin"
        if actor and actor not in session.due:
            return f"{actor}, out of turn"
        return f"{actor}'s turn" if actor else "Next"

    def _placeholder(self, typed_dice: bool) -> str:
        if self.list.current is None:
            return "Search the DM's actions, or roll dice: 2d20kh1+3"
        return "Type the rolls, then Enter" if typed_dice else "Enter plays it · type to search"
