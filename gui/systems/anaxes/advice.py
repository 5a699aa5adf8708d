"""The sheet's advice: which form level to learn next."""

from typing import Any

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.jobs import Job
from app.systems.anaxes.training import Outlook, Training, training_for
from engine.anaxes.rules import LEVELS, AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, rank_of
from engine.core.errors import Illegal
from engine.core.words import counted
from gui.lab.run_bar import RunBar
from gui.odds.words import PLAIN, percent
from gui.roster.tabs import CharacterTab
from gui.widgets.basics import column, label

_HIGHEST = LEVELS[-1].capitalize()
_COLUMNS = {
    "Next level": "",
    "Wins in it": "Their chance if they fought every rival in this form, at this level",
    "Wins overall": "Their chance with this level, taking their best form for each rival",
    "Gain": "What this level adds overall",
    f"Gain at {_HIGHEST}": f"What the form would add overall, once trained to {_HIGHEST}",
}
_CAVEAT = "Plain attacks spend no FP, so a form's special moves do not count here. The Lab can reckon with best play."
_LEAST_GAIN = 0.0005


class AdvicePage(QWidget):
    def __init__(self, tab: CharacterTab) -> None:
        super().__init__()
        self._tab, self._rank = tab, ""
        self._asked: Training | None = None
        self.summary, self.verdict = label(wrap=True), label(role="heading", wrap=True)
        self.run = RunBar(self._make_job, self_starting=True)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName("What each next level would do")
        self.table.setHeaderLabels(list(_COLUMNS))
        for place, meaning in enumerate(_COLUMNS.values()):
            self.table.headerItem().setToolTip(place, meaning)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        caveat = label(_CAVEAT, "muted", wrap=True)
        column(self.summary, self.verdict, self.table, caveat, self.run, on=self).setStretch(2, 1)
        self.run.advanced.connect(self._advanced)

    def show_sheet(self, rules: AnaxesRules, sheet: AnaxesSheet) -> None:
        self._rank = rank_of(rules, sheet).label
        if self._training() != self._asked:
            self.run.start()

    def _training(self) -> Training | None:
        character = self._tab.character
        return training_for(self._tab.ctx.book, character) if character.campaign else None

    def _make_job(self) -> Job[Any]:
        asked = self._asked = self._training()
        self.table.clear()
        self.verdict.hide()
        self.summary.setText(f"What each next form level would do to their chances with {PLAIN}.")
        if not (asked and asked.rivals):
            raise Illegal(f"The campaign has no other {self._rank} to measure them against.")
        return Job(asked.work, len(asked.lessons))

    def _advanced(self) -> None:
        assert self._asked and self.run.job
        if not (found := self._asked.outlooks(self.run.job.results)):
            return
        now, outlooks = found
        count = len(self._asked.rivals)
        against = f"Against {counted(count, 'other character')} of the rank of {self._rank}"
        if self._asked.ready_made:
            against = f"The campaign has no other {self._rank}. Against {counted(count, 'sparring partner')}"
        self.summary.setText(
            f"{against}, {self._tab.character.name} now wins {percent(now, 1)} with {PLAIN}, in their best form."
        )
        self.table.clear()
        for each in outlooks:
            chances = percent(each.in_that_form, 1), percent(now + each.gain, 1)
            final = "…" if each.final_gain is None else _gain_text(each.final_gain)
            QTreeWidgetItem(self.table, [each.label, *chances, _gain_text(each.gain), final])
        if outlooks and not self.run.job.running:
            self.verdict.setText(_verdict(outlooks[0]))
            self.verdict.show()


def _gain_text(gain: float) -> str:
    return f"+{gain:.1%}" if gain >= _LEAST_GAIN else "none"


def _verdict(best: Outlook) -> str:
    if best.gain >= _LEAST_GAIN:
        return f"Train {best.label} next: it adds {best.gain:.1%}."
    if (best.final_gain or 0) >= _LEAST_GAIN:
        return f"Train {best.label} next. It adds nothing at first, but {best.final_gain:.1%} once at {_HIGHEST}."
    return f"No other form would do better against them, even at {_HIGHEST}."
