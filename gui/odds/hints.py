"""The chance and the expected damage beside each attack and defence on offer."""

from PySide6.QtCore import QObject

from engine.core.errors import DuelbookError
from engine.core.odds.branches import Moment, moment_of
from engine.core.odds.prospects import action_prospect, pick_prospect
from engine.core.odds.work import Work
from engine.core.options import Action
from engine.core.requests import DEFEND
from gui.fight.action_form import first_targets
from gui.fight.console import Console
from gui.models.menu import MenuRow
from gui.odds.idle import IdleWork
from gui.odds.words import action_hint, pick_hint


class Hints(QObject):
    def __init__(self, console: Console, parent: QObject) -> None:
        super().__init__(parent)
        self._console, self._session = console, console.session
        self.idle = IdleWork(self)
        self._rows: list[MenuRow] = []
        self._hints: dict[str, str] = {}
        self._made_for: dict[str, Action | None] = {}

    def refresh(self) -> None:
        if self._rows is not self._console.rows:
            self._rows, self._hints, self._made_for = self._console.rows, {}, {}
        if not any(fighter.unseen for fighter in self._session.state.fighters):
            self.idle.start(self._work_out())

    def clear(self) -> None:
        self.idle.stop()
        self._rows = []
        self._console.set_hints({})

    def _work_out(self) -> Work[None]:
        """The highlighted row first, and the slow ones, with many targets, last."""
        current, rows = self._console.list.current, [(row, self._action(row)) for row in self._rows]
        rows.sort(key=lambda each: (each[0] is not current, len(each[1].targets) if each[1] else 0))
        for row, action in rows:
            if row.barred or not (action or row.pick) or self._made_for.get(row.id, False) == action:
                continue
            try:
                self._hints[row.id] = yield from (self._of_action(action) if action else self._of_pick(row))
            except DuelbookError:
                self._hints[row.id] = ""
            self._made_for[row.id] = action
            self._console.set_hints(self._hints)
            yield

    def _action(self, row: MenuRow) -> Action | None:
        """As Enter would play it."""
        option, form = row.option, self._console.form
        if option is None or option.anytime or not row.actor:
            return None
        if form and form.option is option:
            return form.action()
        last = self._session.seats[row.actor].last_action
        targets = first_targets(option, last.targets if last else ())
        return Action(option.id, row.actor, tuple(targets))

    def _of_action(self, action: Action) -> Work[str]:
        return action_hint((yield from action_prospect(Moment(self._session.system, self._session.state, action))))

    def _of_pick(self, row: MenuRow) -> Work[str]:
        """Nothing for a choice that is made already, since dice may have been rolled after it."""
        session, slot = self._session, row.slot
        if not (slot and session.open and slot.key not in session.open.answers and slot.who in session.state.names):
            return ""
        action = session.fight.drafts[-1].action
        moment = moment_of(session.system, session.state, action, session.open.answers, slot.key)
        if moment is None:
            return ""
        return pick_hint((yield from pick_prospect(moment, slot.who, row.id)), defends=slot.ask.purpose == DEFEND)
