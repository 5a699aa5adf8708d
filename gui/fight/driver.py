"""A fight's session with signals, shared by every widget that shows or drives it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.book import Changed
from app.fights.feed import Feed
from app.fights.session import NO_FEED, Session
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.state import State
from engine.records import Fight, FightStep
from gui.context import Context, as_sentence


class FightDriver(QObject):
    changed = Signal()
    """The fight, the seats, the chosen actor or the step being looked at has changed."""
    failed = Signal(str)
    aimed_at = Signal(str)
    """The user has pointed at this fighter."""

    def __init__(self, ctx: Context, fight_id: str, parent: QObject) -> None:
        session = Session(ctx.book, fight_id)
        super().__init__(parent)
        self.ctx = ctx
        self.session = session
        self.viewing: FightStep | None = None
        """The past step being looked at, if any."""
        self._chosen = ""
        self._busy = False
        ctx.changed.connect(self._follow)

    @property
    def actor(self) -> str:
        """Whose menu is shown: whoever was chosen, or else the first who is due."""
        state = self.session.state
        if self._chosen in state.names:
            return self._chosen
        due = self.session.system.due(state) if state.started and not self.session.fight.result else ()
        return due[0] if due else ""

    @property
    def has_chosen(self) -> bool:
        return self._chosen in self.session.state.names

    @property
    def state(self) -> State[Any]:
        """What to show: the step being looked at, or the present, part-way through any open step."""
        return self.session.state_after(self.viewing.id) if self.viewing else self.session.shown_state

    def choose_actor(self, name: str) -> None:
        self._chosen = name
        self.changed.emit()

    def run(self, command: Callable[[], object], then: Callable[[], object] | None = None) -> bool:
        """Any command on the session. A refusal goes to `failed`, and leaves what the user typed where it is.

        `then` follows a success, before the fight is shown anew."""
        before, self._busy = self.session.fight, True
        try:
            command()
        except DuelbookError as error:
            self.session.refresh()
            if self.session.fight != before:
                self._moved()
            self.failed.emit(as_sentence(str(error)))
            return False
        finally:
            self._busy = False
        if then:
            then()
        self._moved()
        return True

    def act(self, action: Action, feed: Feed = NO_FEED) -> bool:
        return self.run(lambda: self.session.act(action, feed))

    def answer(self, feed: Feed) -> bool:
        return self.run(lambda: self.session.answer(feed))

    def change_seats(self, *names: str, **changes: Any) -> bool:
        """Whatever the app may now roll or play for them, it does."""

        def change() -> None:
            self.session.seats.change(*names, **changes)
            if not self.session.restarted:
                self.session.let_app_play()

        return self.run(change)

    def view(self, step: FightStep | None) -> None:
        self.viewing = None if step is None or step.id == self.session.tip.id else step
        self.changed.emit()

    def view_by(self, offset: int) -> None:
        tip = self.session.tip.number
        number = min(max((self.viewing.number if self.viewing else tip) + offset, 0), tip)
        self.view(self.session.steps(limit=tip - number + 1)[0])

    def _moved(self) -> None:
        self.viewing, self._chosen = None, ""
        self.changed.emit()

    def _follow(self, changed: Changed) -> None:
        fight_id = self.session.fight.id
        # A fight that is gone is closed by its page.
        if not self._busy and changed.touches(Fight, fight_id) and self.ctx.book.find(Fight, fight_id):
            before = self.session.fight
            self.ctx.attempt(self.session.refresh)
            if self.session.fight != before or not changed.everything:
                self._moved()


def driver_of(ctx: Context) -> FightDriver:
    """For commands that need an open fight."""
    assert isinstance(ctx.fight, FightDriver)
    return ctx.fight
