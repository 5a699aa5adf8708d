"""The roll box with the actions on offer and the details of the highlighted one."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSpinBox

from app.fights.declaring import declare_side, undeclared
from app.fights.feed import looks_like_dice, parse_entries
from app.fights.typed import Typed, crowds_in, read_dice, read_rest, read_who, targets_meant
from engine.core.checks import ROLL
from engine.core.errors import Invalid
from engine.core.options import DM_GROUP, Action
from gui.fight import offers, submit
from gui.fight.action_form import ActionForm
from gui.fight.details import RowDetails
from gui.fight.driver import FightDriver
from gui.fight.menu_view import MenuView
from gui.fight.panel import RowPanel
from gui.fight.roll_box import RollBox, held_keys
from gui.models.menu import MenuRow
from gui.widgets.basics import ElidedLabel, button, column, label, row, scrolled, set_role

_SEARCH_OR_ROLL = "Search the DM's actions, or roll dice: 2d6+1d4"
_DOWN, _ACROSS = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight


class Console(QFrame):
    highlighted = Signal()
    """Another row is highlighted, or its targets or details have changed."""

    def __init__(self, driver: FightDriver, panel: RowPanel | None = None, *, narrow: bool = False) -> None:
        """A `narrow` one has the details under the list. A `panel` has the box while no row is highlighted."""
        super().__init__()
        self.setProperty("role", "card")
        self.driver, self.session, self.panel = driver, driver.session, panel
        self.rows: list[MenuRow] = []
        """All that is on offer, whatever the search."""
        self._usual_rows: list[MenuRow] = []
        self._who, self._typed, self._for_panel = "", Typed([], [], ""), False
        self._step_shown, self._narrow = "", narrow
        self.prompt = ElidedLabel(role="heading")
        self.box = RollBox()
        self.go = button("Go", lambda: self.enter(bool(self.list.current and self.list.current.barred)), role="primary")
        self.back = button("Take back", self._take_back, role="quiet")
        for each in (self.go, self.back):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.error = label(role="error", wrap=True)
        self.list, self.details = MenuView(), RowDetails(self.session, brief=narrow)
        self.rolls, self._details_area = self.details.rolls, scrolled(self.details)
        body = (column if narrow or panel else row)(self.list, self._details_area, spacing=4 if narrow else 12)
        self._body = body
        body.setStretch(0, 1)
        body.setStretch(1, 2 if panel else 1)
        top = row(self.prompt if panel else self.box, self.back, self.go, spacing=6)
        top.setStretch(0, 1)
        layout = column(top, self.error, body, margin=8 if narrow or panel else 10, spacing=5, on=self)
        if panel:
            panel.lay_out(self.box, narrow=narrow)
        elif narrow:
            # Beside the prompt, it leaves the box room for what is typed.
            top.removeWidget(self.back)
            heading = row(self.prompt, self.back, spacing=6)
            heading.setStretch(0, 1)
            layout.insertLayout(0, heading)
        else:
            layout.insertWidget(0, self.prompt)
        self.setFocusProxy(self.box)
        self._connect()

    def _connect(self) -> None:
        self.box.entered.connect(self.enter)
        self.box.textChanged.connect(self._read_box)
        self.box.row_moved.connect(self._move_row)
        self.box.aim_moved.connect(self._move_aim)
        self.box.escaped.connect(self._take_back)
        self.list.highlight_moved.connect(self._show_details)
        self.list.clicked.connect(lambda: self.box.setFocus())
        self.list.doubleClicked.connect(lambda: self.enter(False))
        self.rolls.ruled.connect(lambda: self.box.setFocus())
        self.details.changed.connect(self._details_changed)
        self.driver.changed.connect(self.refresh)
        self.driver.failed.connect(self._show_error)
        self.driver.aimed_at.connect(self._aim_at)

    @property
    def form(self) -> ActionForm | None:
        return self.details.form

    @property
    def leading_panel(self) -> RowPanel | None:
        return None if self.list.current else self.panel

    @property
    def _is_stacked(self) -> bool:
        """A finished fight's summary takes most of the width."""
        return bool(self._narrow or self.panel or self.session.fight.result)

    def set_hints(self, hints: dict[str, str]) -> None:
        """Remarks on rows, by their id, until the fight moves on."""
        self.list.menu.set_hints(hints)

    def refresh(self) -> None:
        if self._step_shown != self.session.tip.id:
            self._step_shown, self.rolls.rulings = self.session.tip.id, {}
        self._usual_rows = offers.rows_now(self.session, self.driver.actor, named=self.driver.has_chosen)
        self.back.setVisible(bool(self.session.fight.drafts))
        self._body.setDirection(_DOWN if self._is_stacked else _ACROSS)
        self._read_box(anew=True)

    def enter(self, held: bool = False, declare: bool = False) -> None:
        """Play what is highlighted, with whatever numbers are in the box. `held` is Ctrl, and `declare` Shift."""
        text, current = self.box.text(), self.list.current
        if dice := read_dice(text):
            params = {"roll": dice.dice, "label": dice.label} if dice.label else {"roll": dice.dice}
            self.driver.run(partial(self.session.act, Action(ROLL, params=params)), self._clear_box)
        elif panel := self.leading_panel:
            if panel.enter(text, forced=held):
                self.box.clear()
        elif current and current.id == offers.ADD_FIGHTERS:
            from gui.play.setup import SetupDialog

            self.box.clear()
            SetupDialog(self.driver.ctx, joining=self.driver).open()
        else:
            actor = self.session.open_draft.action.actor if self.session.open else ""
            played = self.driver.run(partial(self._submit, held, declare), self._clear_box)
            if played and current and (declare or current.id == offers.DECLARE_MORE):
                self._go_to_next_declarer(current.actor or actor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Esc work from the details too."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enter(*held_keys(event))
        elif event.key() == Qt.Key.Key_Escape:
            self.box.setFocus()
        else:
            super().keyPressEvent(event)

    def _submit(self, held: bool, declare: bool) -> None:
        session, current, form = self.session, self.list.current, self.form
        if current is None:
            raise Invalid("Nothing matches that. Esc clears the box." if self.box.text() else "Pick an action first.")
        entries, rulings = parse_entries(self._typed.numbers), self.rolls.rulings
        if self._typed.aims:
            self._targets_typed()
        if form and current.id == offers.DECLARE_SIDE:
            declare_side(session, self._who or self.driver.actor, form.targets, entries)
        elif form:
            submit.submit_action(session, form.option, form.action(forced=held), entries, rulings, declare)
        elif current.pick and current.slot:
            always = held or self.details.always.isChecked()
            submit.submit_pick(session, current.slot, current.pick, entries, rulings, always)
        elif current.parked and current.slot:
            onward = self.rows[self.rows.index(current) :]
            rows = [each for each in onward if each.parked and each.slot and self._who in ("", each.actor)]
            submit.submit_declared(session, rows or [current], entries, rulings)
        elif current.slot:
            submit.submit_rolls(session, current.slot, entries, rulings)
        else:
            submit.submit_session_row(session, current, entries)

    def _clear_box(self) -> None:
        """Without listing anew, since the fight is about to be shown anew."""
        with QSignalBlocker(self.box):
            self.box.clear()
        self.box.setFocus()

    def _go_to_next_declarer(self, actor: str) -> None:
        if self.session.declared and actor in self.session.state.names and (others := undeclared(self.session, actor)):
            self.driver.choose_actor(others[0])

    def _take_back(self) -> None:
        current = self.list.current
        if current and self._for_panel:
            self.list.show_rows(self.rows, None)
        elif self.driver.has_chosen and not self.panel:
            self.driver.choose_actor("")
        elif self.session.fight.drafts:
            self.driver.run(self.session.cancel)
        elif current and current.parked:
            self.driver.run(partial(self.session.withdraw, current.parked))

    def _read_box(self, *_: object, anew: bool = False) -> None:
        session, text = self.session, self.box.text()
        self._show_error("")
        is_dice = read_dice(text) is not None
        for_panel = bool(self.panel and not is_dice and self.panel.takes(text))
        text, names = "" if is_dice or for_panel else text, session.state.names
        asked = {each.actor for each in self._usual_rows if each.slot}
        who, rest = read_who(text, names, asked, partial(offers.action_rank, self._usual_rows))
        declaring = self.driver.has_chosen and not self.panel
        if who and (declaring or who not in asked) and self._is_aimed_at(who, rest):
            who, rest = "", [f"@{who}", *rest]
        if anew or who != self._who:
            self.rows = offers.rows_now(session, who, named=True) if who else self._usual_rows
            if self.list.menu.hints:
                self.set_hints({})
        crowds = crowds_in(session.state) if rest else {}
        typed = read_rest(rest, names, partial(offers.action_rank, self.rows), crowds)
        same = (who, typed.words, for_panel) == (self._who, self._typed.words, self._for_panel)
        self._who, self._typed, self._for_panel = who, typed, for_panel
        actor, named = who or self.driver.actor, bool(who) or declaring
        self.prompt.setText("Enter rolls these dice" if is_dice else offers.prompt(session, actor, named=named))
        if anew or not same:
            self._list_rows(offers.usual_row(session, self.rows, actor, named=named))
        else:
            self._fill_form()
        if self.panel:
            self.panel.show_entry(self.box.text() if self.leading_panel and not is_dice else None)

    def _is_aimed_at(self, name: str, rest: list[str]) -> bool:
        """`guard 2 17` on a player's turn is an attack on that guard; `guard 2 attack` is the guard's own."""
        actor = self.driver.actor
        return bool(actor) and name in self.session.state.enemies(actor) and all(map(looks_like_dice, rest))

    def _list_rows(self, usual: str) -> None:
        if words := self._typed.words:
            rows = offers.search(self.rows, words)
            self.list.show_rows(rows, rows[0] if rows else None)
            return
        open_rows = [each for each in self.rows if not each.barred]
        best = next((each for each in open_rows if each.id == usual), open_rows[0] if open_rows else None)
        if self.session.restarted:
            best = self.rows[0]
        # A stray Enter must never deal the DM's damage.
        self.list.show_rows(self.rows, None if self._for_panel or not best or best.group == DM_GROUP else best)

    def _show_details(self) -> None:
        current = self.list.current
        self.go.setText("Allow it" if current and current.barred else "Go")
        self._details_area.setVisible(bool(current) or not self._is_stacked)
        self.details.show_row(current)
        self._fill_form()

    def _details_changed(self) -> None:
        if panel := self.leading_panel:
            panel.show_entry(self.box.text())
        elif self.list.current is None:
            self.box.setPlaceholderText("An action, or dice: 2d6" if self._is_stacked else _SEARCH_OR_ROLL)
        elif self.session.declared and self.list.current.parked:
            self.box.setPlaceholderText("Type a name and their roll, in any order")
        elif any(not self.session.seats[slot.who].app_rolls for slot in self.details.slots):
            self.box.setPlaceholderText("Type the rolls" if self._narrow else "Type the rolls, then Enter")
        else:
            self.box.setPlaceholderText("Enter plays it · type to search")
        self.highlighted.emit()

    def _fill_form(self) -> None:
        """The form shows what is typed. Until that can be read, only Enter says what is wrong with it."""
        if not (form := self.form):
            return
        with suppress(Invalid):
            if self._typed.aims and form.option.targets:
                form.aim(self._targets_typed())
            if self._typed.numbers and form.option.group == DM_GROUP:
                entries = parse_entries(self._typed.numbers)
                spin = form.params.editors.get(submit.param_typed(self.session, form.option, form.action(), entries))
                if isinstance(spin, QSpinBox):
                    spin.setValue(max(spin.minimum(), min(spin.maximum(), entries[0].number or 0)))

    def _targets_typed(self) -> list[str]:
        aim = self.form.option.targets if self.form else None
        return targets_meant(self._typed.aims, aim.candidates if aim else (), crowds_in(self.session.state))

    def _move_row(self, offset: int) -> None:
        if panel := self.leading_panel:
            panel.move_row(offset)
        else:
            self.list.move_by(offset)

    def _move_aim(self, offset: int) -> None:
        if panel := self.leading_panel:
            panel.move_aim(offset)
        elif self.form:
            self.form.cycle(offset)

    def _aim_at(self, name: str) -> None:
        if self.form:
            self.form.toggle(name)
        self.box.setFocus()

    def _show_error(self, text: str) -> None:
        self.error.setText(f"⚠  {text}" if text else "")
        self.error.setVisible(bool(text))
        set_role(self.box, bool(text), "failed")
