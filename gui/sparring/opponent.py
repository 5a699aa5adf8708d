"""Plays the fighters whose seats are at the greatest strength. Their thinking is done by an adviser."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QProgressBar

from app.lab.questions import Advice, Decision, decision_in
from engine.core.odds.moves import is_duel
from gui.odds.advisers import Inquiry
from gui.odds.suggest import play
from gui.widgets.basics import ElidedLabel, button, row

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen


class BestOpponent(QFrame):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._driver, self._console = screen.driver, screen.console
        self._decision: Decision | None = None
        self._advice: Advice | None = None
        self.inquiry = Inquiry(screen.ctx, self)
        self.status = ElidedLabel(role="muted")
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setFixedSize(50, 6)
        self.progress.setAccessibleName("Thinking")
        self.go_on = button("Let them play", self._think, role="chip")
        row(self.status, self.progress, self.go_on, on=self)
        self.status.setMinimumWidth(170)
        screen.tools.insertWidget(0, self)
        self.inquiry.answered.connect(self._heard)
        self.inquiry.failed.connect(self._driver.failed)
        self.inquiry.finished.connect(self._play)
        self._driver.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        session = self._driver.session
        theirs = [name for name in session.due if session.seats[name].needs_thought]
        decision = decision_in(session) if theirs and is_duel(session.state) else None
        decision = decision if decision and decision.who in theirs else None
        if decision == self._decision:
            return
        self._decision = decision
        self.inquiry.stop()
        self._show(thinking=False)
        # After an undo they wait, or nobody could ever get back past their move.
        if decision and not session.book.undo_label(session.fight.id, redo=True):
            self._think()

    def _think(self) -> None:
        assert self._decision
        self._advice = None
        self._show(thinking=True)
        self.inquiry.ask(self._decision.question, slow=True)

    def _show(self, *, thinking: bool) -> None:
        """Meanwhile the roll box takes no keys, or a second Enter would make their move for them."""
        self.setVisible(self._decision is not None)
        self.status.setText(
            f"{self._decision.who} is {'thinking…' if thinking else 'waiting'}" if self._decision else ""
        )
        self.progress.setVisible(thinking)
        self.go_on.setHidden(thinking)
        if self._console.isEnabled() == thinking:
            self._console.setEnabled(not thinking)
            if not thinking:
                self._console.setFocus()

    def _heard(self, advice: Advice) -> None:
        self._advice = advice

    def _play(self) -> None:
        decision, self._decision = self._decision, None
        if not (decision and self._advice and self._advice.suggestions) or not play(
            self._driver, decision, self._advice.suggestions[0]
        ):
            self._decision = decision
        if not self.inquiry.busy:
            self._show(thinking=False)
