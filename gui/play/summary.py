"""On the screen of a finished fight: how it went, and what comes next."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from app.fights.endings import result_text
from app.fights.rematch import counts_again, rematch
from app.fights.session import Session
from app.fights.summary import damage_table, sheet_changes, showings
from app.lab.questions import can_advise
from engine.core.words import counted
from engine.records import Fight
from gui import registry
from gui.commands import run_command
from gui.widgets.basics import ElidedLabel, button, caption, card, column, holder, label, row, scrolled

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen


_LEAST_HEIGHT = 250


class SummaryAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._screen, self._ctx, self._session = screen, screen.ctx, screen.driver.session
        self.card: QWidget | None = None
        self._shown = ""
        if not self._session.fight.is_mission:
            screen.driver.changed.connect(self._refresh)

    def _refresh(self) -> None:
        fight = self._session.fight
        wanted = fight.tip if fight.result and not self._screen.driver.viewing else ""
        if wanted == self._shown:
            return
        self._shown = wanted
        if self.card:
            self.card.hide()
            self.card.deleteLater()
        self.card = self._build(fight) if wanted else None
        if self.card:
            self._screen.add_beside(self.card)

    def _build(self, fight: Fight) -> QWidget:
        assert fight.result
        self.headline = ElidedLabel(
            f"{result_text(fight.result)} in {counted(self._session.tip.round, 'round')}", "heading"
        )
        self.rematch = button("Rematch" if counts_again(fight) else "Practice rematch", self._rematch, icon="redo")
        buttons = row(None, self.rematch, spacing=6)
        if can_advise(self._session):
            review = partial(run_command, self._ctx, registry.REVIEW)
            self.review = button("Review", review, icon="chart", role="primary" if fight.practice else "")
            self.review.setToolTip("What each choice cost, the turning points, and how much was luck")
            buttons.insertWidget(0, self.review)
        if self._ctx.book.find(Fight, fight.mission):
            back = partial(self._ctx.fight_wanted.emit, fight.mission)
            self.onward = button("To the mission", back, icon="flag", role="primary")
            buttons.addWidget(self.onward)
        self.sheets = label(_sheets_text(self._session), wrap=True)
        details = holder(
            column(caption("Onto the sheets"), self.sheets, 6, _damage_grid(self._session), None, spacing=2)
        )
        summary = card(self.headline, scrolled(details), buttons, margin=10, spacing=4)
        summary.setMinimumHeight(_LEAST_HEIGHT)
        summary.setAccessibleName("Summary")
        return summary

    def _rematch(self) -> None:
        self._ctx.attempt(lambda: self._ctx.fight_wanted.emit(rematch(self._session).id))


def _damage_grid(session: Session) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(1)
    grid.setContentsMargins(0, 0, 6, 0)
    grid.setColumnStretch(4, 1)
    for line, (name, *cells) in enumerate(damage_table(session, showings(session))):
        grid.addWidget(ElidedLabel(name) if line else caption(name), line, 0)
        for place, text in enumerate(cells, 1):
            grid.addWidget(label(text) if line else caption(text), line, place, Qt.AlignmentFlag.AlignRight)
    return grid


def _sheets_text(session: Session) -> str:
    if session.fight.practice:
        return "Nothing: this was a practice fight."
    changes = sheet_changes(session.book, session.fight)
    names: dict[str, list[str]] = {}
    for name, texts in changes.items():
        for text in texts:
            names.setdefault(text, []).append(name)
    lines = [f"{', '.join(who)}: {text}" for text, who in names.items()]
    return "\n".join(lines) or "Nothing: nobody here is in the roster."
