"""The party grid, with the line in which the DM types each row."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu

from app.fights.feed import parse_entries
from app.systems.intensity import orders
from app.systems.intensity.board import Board
from app.systems.intensity.rows import PartyRow
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.intensity.rules import SET_INTENSITY
from engine.intensity.state import IntensityState
from gui.chat.desk import ChatDesk
from gui.clipboard import Clipboard
from gui.context import as_sentence
from gui.fight.driver import FightDriver
from gui.fight.panel import RowPanel
from gui.fight.roll_box import RollBox
from gui.models.roster import Index
from gui.systems.intensity.choosers import Choosers, DetailsDialog
from gui.systems.intensity.grid import PartyView
from gui.systems.intensity.party_model import Column, PartyModel
from gui.systems.intensity.status import placeholder, progress
from gui.systems.intensity.timer import TurnTimer
from gui.widgets.basics import ElidedLabel, button, chip, column, holder, icon_button, label, row, set_role, tip

_FOLLOW_MS = 250


class PartyGrid(RowPanel):
    keys = (
        ("17", "The highlighted row's die"),
        ("kir heal aria 9", "A name, an action, a target and a die; typing a row again corrects it"),
        ("drake aria bren 20", "An enemy's attack"),
        ("kir cover aria 19", "A Cover or an intercept"),
        ("→, Del", "The row's actions; take its action back"),
        ("F9, end", "End the turn"),
        ("intensity 2", "Change the intensity"),
        ("F4", "Back to the roll box"),
    )
    box: RollBox

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self.board = Board(driver.session)
        self.model = PartyModel(self._retype)
        self.view = PartyView(self.model)
        self.choosers = Choosers(self, self.board, self._run)
        self.status = ElidedLabel(role="muted")
        self.levels = {number: chip(str(number)) for number in range(1, len(self.board.system.rules.levels) + 1)}
        self.end = button("End turn", partial(self._run, self.board.end_turn), role="primary")
        self.end.setToolTip("F9")
        self.refill = button("Refill", partial(self._run, partial(self.board.answer_offer, taken=True)), role="chip")
        no_refill = button("No", partial(self._run, partial(self.board.answer_offer, taken=False)), role="chip")
        self._offer = holder(row(self.refill, no_refill, spacing=4))
        self.copy = icon_button("copy", "Copy the turn's summary and tags", self._copy_summary)
        self.rest = icon_button("die", "Let the app roll the rest", partial(self._run, self.board.roll_the_rest))
        self._anchor = 0
        """The row that an entry with no name is for."""
        self._fight_shown: object = None
        self._follow = QTimer(self, singleShot=True, interval=_FOLLOW_MS)

    def lay_out(self, box: RollBox, *, narrow: bool) -> None:
        self.box = box
        box.setProperty("role", "")
        box.setToolTip(tip("\n".join(f"{typed} — {does}" for typed, does in self.keys)))
        self._variable = icon_button(
            "settings", "Variable Intensity: a level for each side, or 0", self._vary_intensity
        )
        tools = (
            *self.levels.values(),
            self._variable,
            TurnTimer(self.driver),
            self.rest,
            self.copy,
        )
        status = row(2, self.status, self._offer)
        status.setStretchFactor(self.status, 1)
        if narrow:
            column(row(box, self.end, spacing=4), status, self.view, row(*tools, None, spacing=2), spacing=3, on=self)
        else:
            column(
                row(box, 4, label("Intensity", "muted"), *tools, self.end, spacing=4),
                status,
                self.view,
                spacing=4,
                on=self,
            )
        self.setFocusProxy(box)
        self._connect()

    def _connect(self) -> None:
        self.box.installEventFilter(self)
        self.view.installEventFilter(self)
        self.view.clicked.connect(self._clicked)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._context_menu)
        self.view.selectionModel().currentRowChanged.connect(self._row_changed)
        self.view.itemDelegate().closeEditor.connect(lambda: QTimer.singleShot(0, self, self.box.setFocus))
        self._follow.timeout.connect(self._choose_actor)
        for number, each in self.levels.items():
            each.setAccessibleName(f"Intensity {number}")
            each.setToolTip(each.accessibleName())
            action = Action(SET_INTENSITY, params={"level": number})
            each.clicked.connect(partial(self._run, partial(self.driver.session.act, action)))
        QShortcut(QKeySequence("F9"), self).activated.connect(self.end.click)
        QShortcut(QKeySequence("F4"), self).activated.connect(self.box.setFocus)

    @property
    def line(self) -> PartyRow:
        return self.model.lines[self._anchor]

    def refresh(self) -> None:
        session, state = self.driver.session, cast(IntensityState, self.driver.state)
        name = self.line.name if self.model.lines else ""
        moved, self._fight_shown = session.fight != self._fight_shown, session.fight
        self.model.load(self.board, self.driver.viewing)
        rows = [index for index, line in enumerate(self.model.lines) if line.name == name]
        self._anchor = self._anchor if self._anchor in rows or not rows else rows[0]
        self._go_to(self._next_waiting() if moved else self._anchor)
        for number, each in self.levels.items():
            each.setChecked(state.party_level == state.enemy_level == number)
        self.end.setText("End DM turn" if state.dm_turn else "End player turn")
        for control in (self.end, self.rest, self._variable, *self.levels.values()):
            control.setEnabled(session.state.started and session.fight.result is None)
        self._offer.setVisible(self.board.dm_offer() is not None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() == Qt.Key.Key_Delete and not self.box.text():
            self._run(partial(self.board.clear, self.line))
        elif watched is self.box or self.view.state() == PartyView.State.EditingState:
            return False
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(self.view.currentIndex())
        elif event.text().isprintable() and event.text():
            self.box.setFocus()
            QApplication.sendEvent(self.box, event)
        else:
            return False
        return True

    def _run(self, command: Callable[[], object], *_: object) -> bool:
        """A refusal is shown over the grid, where the DM is looking."""
        try:
            if self.driver.viewing:
                self.driver.view(None)
                self.driver.ctx.say("Back in the present. Fight → Correct a step changes an earlier turn.")
                return False
            command()
        except DuelbookError as error:
            self.refresh()
            self._say(f"⚠  {as_sentence(str(error))}", "error")
            return False
        finally:
            self.box.setFocus()
        self.refresh()
        return True

    def takes(self, text: str) -> bool:
        session = self.driver.session
        if self._fight_shown != session.fight:
            self.refresh()
        in_rows = any(line.move and line.move.draft == session.open_draft for line in self.model.lines if session.open)
        if not session.state.started or (session.open and not in_rows and not self.board.dm_offer()):
            return False
        return self._read(text) is not None

    def show_entry(self, text: str | None) -> None:
        entry = self._read(text) if text and text.strip() else None
        self._highlight(entry.line if isinstance(entry, orders.Order) else self.line)
        if text is not None:
            self.box.setPlaceholderText(placeholder(self.line, cast(IntensityState, self.driver.state)))
        if isinstance(entry, orders.Order):
            self._say(orders.describe(self.board, entry), "heading")
        elif entry:
            self._say(entry.description, "heading")
        elif self.driver.viewing:
            self._say(f"As it stood after step {self.driver.viewing.number}", "muted")
        else:
            self._say(progress(self.board, self.model.lines), "heading" if self.board.dm_offer() else "muted")

    def enter(self, text: str, *, forced: bool) -> bool:
        def carry_out() -> None:
            entry = orders.read_entry(self.board, self.model.lines, self.line, text)
            if isinstance(entry, orders.Order):
                # The next row is looked for from the one that was entered.
                self._anchor = next(index for index, each in enumerate(self.model.lines) if each is entry.line)
                orders.carry_out(self.board, entry, forced=forced)
            else:
                entry.carry_out()

        if entered := self._run(carry_out):
            self._go_to(self._next_waiting())
        return entered

    def move_row(self, offset: int) -> None:
        self._go_to(self._anchor + offset)

    def move_aim(self, offset: int) -> None:
        if offset > 0 and not self.box.text():
            self._open(self.model.index(self._anchor, Column.ACTION))

    def _retype(self, line: PartyRow, text: str) -> bool:
        return self._run(lambda: self.board.enter_dice(line, parse_entries(text), retype=True))

    def _read(self, text: str) -> orders.Order | orders.DmWord | None:
        try:
            return orders.read_entry(self.board, self.model.lines, self.line, text)
        except DuelbookError:
            return None

    def _next_waiting(self) -> int:
        lines = self.model.lines
        onward = [(self._anchor + offset) % len(lines) for offset in range(len(lines))]
        # In the DM turn the open attack comes before an enemy that has yet to act.
        dm_turn = cast(IntensityState, self.driver.state).dm_turn
        asked = [index for index in onward if lines[index].asked and dm_turn]
        return [*asked, *(index for index in onward if lines[index].waiting), onward[0]][0]

    def _go_to(self, index: int) -> None:
        self._anchor = index % len(self.model.lines)
        self.show_entry(self.box.text())
        self._follow.start()

    def _highlight(self, line: PartyRow) -> None:
        index = next(index for index, each in enumerate(self.model.lines) if each is line)
        anchor, current = self._anchor, self.view.currentIndex()
        self.view.setCurrentIndex(self.model.index(index, current.column() if current.isValid() else Column.DIE))
        self._anchor = anchor

    def _row_changed(self, index: Index) -> None:
        if index.isValid() and self.view.hasFocus():
            self._anchor = index.row()
            self._follow.start()

    def _choose_actor(self) -> None:
        """The roll box and the Fight menu work on the grid's row."""
        if self.line.name != self.driver.actor and self.isAncestorOf(QApplication.focusWidget() or self.window()):
            told = self.status.text(), self.status.property("role")
            self.driver.choose_actor(self.line.name)
            self._say(*told)

    def _say(self, text: str, role: str) -> None:
        self.status.setText(text)
        set_role(self.status, role)
        set_role(self.box, role == "error", "failed")

    def _clicked(self, index: Index) -> None:
        self._go_to(index.row())
        if index.column() in (Column.ACTION, Column.TARGET, Column.DIE, Column.TAG):
            self._open(index)

    def _context_menu(self, point: QPoint) -> None:
        if (index := self.view.indexAt(point)).isValid():
            self._open(self.model.index(index.row(), Column.ACTION))

    def _open(self, index: Index) -> None:
        line, menu = self.model.lines[index.row()], cast(QMenu | None, None)
        if self.driver.viewing:
            self.driver.view(None)
        elif index.column() == Column.DIE:
            self.view.edit(index)
        elif index.column() == Column.TAG:
            if tag := self.model.cell(index).text:
                Clipboard.of(self.driver.ctx).copy(tag, tag)
        else:
            menu = self.choosers.targets(line) if index.column() == Column.TARGET else self.choosers.actions(line)
        if menu:
            menu.popup(self.view.viewport().mapToGlobal(self.view.visualRect(index).bottomLeft()))
            if not (first := menu.actions()[0]).menu():
                menu.setActiveAction(first)

    def _vary_intensity(self) -> None:
        DetailsDialog(self, self.board.option("", SET_INTENSITY), Action(SET_INTENSITY), self.driver.session.act).open()

    def _copy_summary(self) -> None:
        ChatDesk.of(self.driver).poster.copy("turn")
