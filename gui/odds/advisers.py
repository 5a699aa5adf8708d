"""The window's two advisers: one for what is quick, and one for best play, which may take a while."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from app.lab.adviser import Adviser, Question
from engine.core.errors import DuelbookError

_POLL_MS = 30


class Inquiry(QObject):
    """One screen's line to an adviser. A new question replaces its last, whose answers are then never heard."""

    answered = Signal(object)
    failed = Signal(str)
    finished = Signal()

    def __init__(self, ctx: QObject, parent: QObject) -> None:
        super().__init__(parent)
        self._ctx = ctx
        self._ticket = ticket = _Ticket(self)
        self.destroyed.connect(lambda: ticket.withdraw(for_good=True))

    @property
    def busy(self) -> bool:
        return self._ticket.lane is not None

    def ask(self, question: Question, *, slow: bool) -> None:
        self.stop()
        lanes = (lane for lane in self._ctx.findChildren(_Lane) if lane.slow == slow)
        (next(lanes, None) or _Lane(self._ctx, slow)).add(self._ticket, question)

    def stop(self) -> None:
        self._ticket.withdraw(for_good=False)


class _Ticket:
    """It outlives its `Inquiry`, which Qt may delete at any time."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.lane: _Lane | None = None

    def withdraw(self, *, for_good: bool) -> None:
        if self.lane:
            self.lane.remove(self, for_good=for_good)
        self.lane = None


class _Lane(QObject):
    def __init__(self, ctx: QObject, slow: bool) -> None:
        super().__init__(ctx)
        self.slow = slow
        self._adviser: Adviser | None = None
        self._waiting: dict[_Ticket, Question] = {}
        self._served: _Ticket | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.destroyed.connect(lambda: self._dismiss())

    def add(self, ticket: _Ticket, question: Question) -> None:
        ticket.lane, self._waiting[ticket] = self, question
        self._timer.start()

    def remove(self, ticket: _Ticket, *, for_good: bool) -> None:
        """Work for a screen that is still open goes on, since its next question will need it."""
        self._waiting.pop(ticket, None)
        if ticket is self._served:
            self._served = None
            if for_good and self.slow:
                self._dismiss()

    def _dismiss(self) -> None:
        if self._adviser:
            self._adviser.close()
        self._adviser = None

    def _poll(self) -> None:
        if not self._waiting and not self._served:
            self._timer.stop()
            return
        try:
            adviser = self._adviser = self._adviser or Adviser()
            for answer, done in adviser.collect():
                self._tell(answer, done)
        except DuelbookError as error:
            self._dismiss()
            self._served = self._served or self._next()[0]
            self._tell(error, False)
            self._tell(None, True)
            return
        if adviser is self._adviser and adviser.ready and self._waiting:
            self._served, question = self._next()
            adviser.ask(question)

    def _next(self) -> tuple[_Ticket, Question]:
        ticket = next(iter(self._waiting))
        return ticket, self._waiting.pop(ticket)

    def _tell(self, answer: Any, done: bool) -> None:
        if not (ticket := self._served):
            return
        if done:
            self._served = ticket.lane = None
            ticket.inquiry.finished.emit()
        elif isinstance(answer, DuelbookError):
            ticket.inquiry.failed.emit(str(answer))
        else:
            ticket.inquiry.answered.emit(answer)
