"""Suggest: the best move for whoever must choose, and what the others cost."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar

from app.book import Changed
from app.fights.feed import Feed
from app.lab.questions import Advice, Decision, Suggestion, can_advise, decision_in
from engine.core.answers import Picked
from engine.core.errors import Illegal
from engine.records import Campaign
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.fight.driver import FightDriver, driver_of
from gui.odds.advisers import Inquiry
from gui.odds.words import cost_text, percent
from gui.widgets.basics import ElidedLabel, button, clear_layout, column, label, row, tip

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen

_MOST_SHOWN = 6


class SuggestCard(QFrame):
    """It is shown when asked for, and goes as soon as the fight moves on."""

    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self.setProperty("role", "card")
        self._driver, self._ctx = screen.driver, screen.ctx
        self._console = screen.console
        self._decision: Decision | None = None
        self.advice: Advice | None = None
        self.inquiry = Inquiry(screen.ctx, self)
        self.button = button("Suggest", partial(run_command, screen.ctx, registry.SUGGEST), role="quiet")
        self.button.setToolTip(tip(f"The best move, and what the others cost ({registry.SUGGEST.shortcut})"))
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.title, self._rows = ElidedLabel(role="muted"), column(spacing=2)
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setFixedSize(50, 6)
        self.progress.setAccessibleName("Working it out")
        self.play = button("Play the best", self._play, role="chip")
        head = row(self.title, self.progress, self.play, spacing=6)
        head.setStretch(0, 1)
        column(head, self._rows, margin=9, spacing=4, on=self)
        screen.tools.insertWidget(0, self.button)
        screen.side.addWidget(self)
        self.inquiry.answered.connect(self._show)
        self.inquiry.failed.connect(self.title.setText)
        self.inquiry.finished.connect(self.progress.hide)
        screen.driver.changed.connect(self._refresh)
        screen.ctx.changed.connect(self._follow)
        self.hide()

    def suggest(self) -> None:
        session = self._driver.session
        if not self._ctx.campaign.suggests:
            raise Illegal("Suggest is switched off in this campaign's settings.")
        if not can_advise(session):
            raise Illegal("Suggest is for one against one, with both sheets known.")
        if not (decision := decision_in(session)):
            raise Illegal("Nobody has anything to choose just now.")
        self._decision, self.advice = decision, None
        clear_layout(self._rows)
        self.title.setText(f"Weighing {decision.who}'s choices…")
        self.play.setEnabled(False)
        self.progress.show()
        self.show()
        self.inquiry.ask(decision.question, slow=True)

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            self._refresh()

    def _refresh(self) -> None:
        session = self._driver.session
        offered = self._ctx.campaign.suggests and can_advise(session) and not session.fight.result
        self.button.setVisible(offered)
        if self._decision and (not offered or self._decision != decision_in(session)):
            self._decision = None
            self.inquiry.stop()
            self.hide()

    def _show(self, advice: Advice) -> None:
        assert self._decision
        self.advice = advice
        self.title.setText(
            f"{self._decision.who}'s chance with best play · {'exact' if advice.exact else 'an estimate'}"
        )
        self.play.setEnabled(bool(advice.suggestions))
        clear_layout(self._rows)
        for place, each in enumerate(_worth_showing(advice.suggestions)):
            text, chance = ElidedLabel(each.text, "" if place else "heading"), label(percent(each.score, 1))
            cost = label(cost_text(advice.suggestions[0].score - each.score) if place else "best", "muted")
            cost.setMinimumWidth(self.fontMetrics().horizontalAdvance("costs 00.0%"))
            cost.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            line = row(text, chance, cost)
            line.setStretch(0, 1)
            self._rows.addLayout(line)
        best = advice.suggestions[0].score if advice.suggestions else 0
        self.setToolTip(
            tip("\n".join(f"{each.text}: {cost_text(best - each.score)}" for each in advice.suggestions[:30]))
        )

    def _play(self) -> None:
        if self._decision and self.advice:
            self._console.setFocus()  # Or it would leave the fight when this card goes.
            play(self._driver, self._decision, self.advice.suggestions[0])


def _worth_showing(suggestions: list[Suggestion]) -> list[Suggestion]:
    """The best way to make each move, so that one move in six stances does not crowd the others out."""
    best: dict[object, Suggestion] = {}
    for each in suggestions:
        best.setdefault(each.pick or repr(each.actions[-1]), each)
    return list(best.values())[:_MOST_SHOWN]


def play(driver: FightDriver, decision: Decision, suggestion: Suggestion) -> bool:
    def make() -> None:
        with driver.session.as_one(f"{decision.who}: {suggestion.text}"):
            for action in suggestion.actions:
                driver.session.act(action)

    if suggestion.pick:
        return driver.answer(Feed(answers={decision.question.key: Picked(suggestion.pick)}))
    return driver.run(make)


def suggest(ctx: Context) -> None:
    screen = driver_of(ctx).parent()
    for card in screen.findChildren(SuggestCard) if screen else ():
        card.suggest()
