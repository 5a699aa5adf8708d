"""The rank, the level and the forms that a heat map is drawn for."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from app.systems.anaxes.heat import HeatMap
from engine.anaxes.rules import LEVELS, AnaxesRules
from engine.core.data import Raw
from gui.odds.words import BEST, PLAIN
from gui.widgets.basics import label, row
from gui.widgets.fields import Combo

HOW_TO_READ = "The row's chance in % to beat the column, one on one, with rolled initiative. Exact unless ≈."


class HeatChoices(QWidget):
    changed = Signal()

    def __init__(self, rules: AnaxesRules) -> None:
        super().__init__()
        self.rank = Combo("Rank", _ranks(rules), HeatMap.rank).fit()
        self.level = Combo("Level", {level: level.capitalize() for level in LEVELS}, HeatMap.level).fit()
        self.every_form = QCheckBox("Every form")
        self.every_form.setToolTip("Hand, Force and trooper forms too")
        self.best = Combo("Way of playing", {False: PLAIN.capitalize(), True: BEST.capitalize()}).fit()
        row(label("Rank", "muted"), self.rank, label("Level", "muted"), self.level, self.best, self.every_form, on=self)
        self.setFocusProxy(self.rank)
        for signal in (self.rank.activated, self.level.activated, self.best.activated, self.every_form.clicked):
            signal.connect(self.changed)

    def show_ranks(self, rules: AnaxesRules) -> None:
        self.rank.fill(_ranks(rules), self.rank.value)

    def heat_map(self, house_rules: Raw) -> HeatMap:
        return HeatMap(house_rules, self.rank.value, self.level.value, self.every_form.isChecked(), self.best.value)


def _ranks(rules: AnaxesRules) -> dict[str, str]:
    return {id_: rank.label for id_, rank in rules.ranks.items()}
