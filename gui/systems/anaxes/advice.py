"""The sheet's advice: which form level to learn next."""

from typing import Any

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.jobs import Job
from app.systems.anaxes.training import Training, training_for
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, rank_of
from engine.core.errors import Illegal
from engine.core.words import counted
from gui.lab.run_bar import RunBar
from gui.odds.words import PLAIN, percent
from gui.roster.tabs import CharacterTab
from gui.widgets.basics import column, label

_COLUMNS = ("Next level", "Chance in that form", "Best chance then", "Gain")
_LEAST_GAIN = 0.0005


class AdvicePage(QWidget):
    def __init__(self, tab: CharacterTab) -> None:
        super().__init__()
        self._tab, self._rank = tab, ""
        self._asked: Training | None = None
        self.summary = label(wrap=True)
        self.run = RunBar(self._make_job)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName("What each next level would do")
        self.table.setHeaderLabels(_COLUMNS)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        column(self.summary, self.table, self.run, on=self).setStretch(1, 1)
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
        self.summary.setText(f"What each next form level would do to their chances with {PLAIN}.")
        if not (asked and asked.rivals):
            raise Illegal(f"The campaign has no other {self._rank} to measure them against.")
        return Job(asked.work, len(asked.lessons))

    def _advanced(self) -> None:
        assert self._asked and self.run.job
        if not (found := self._asked.outlooks(self.run.job.results)):
            return
        now, outlooks = found
        self.summary.setText(
            f"Against {counted(len(self._asked.rivals), 'other character')} of the rank of {self._rank}, "
            f"{self._tab.character.name} now wins {percent(now, 1)} with {PLAIN}, taking their best form for each."
        )
        self.table.clear()
        for each in outlooks:
            gain = f"+{each.gain:.1%}" if each.gain >= _LEAST_GAIN else "none yet"
            QTreeWidgetItem(self.table, [each.label, percent(each.in_that_form, 1), percent(now + each.gain, 1), gain])
