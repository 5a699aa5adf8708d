"""Intensity: a party's chance against a boss, and the turns that it takes."""

from typing import cast

from PySide6.QtWidgets import QCheckBox, QWidget

from app.book import Changed
from app.lab.matchup import Matchup
from app.systems.intensity.line_ups import party_and_boss
from engine.core.entrants import ENEMIES, PARTY
from engine.core.setup import MOST_HP
from engine.intensity.rules import IntensityRules
from engine.records import Campaign
from gui.context import Context
from gui.lab.study import Study
from gui.widgets.basics import column, holder, label, row
from gui.widgets.fields import Spin
from gui.widgets.flow import FlowLayout

INTENSITY = "intensity"
_USUAL_PLAYERS = 6
_PLAIN_PLAY = "With plain attacks nobody heals or shields, the mobs are cleared first, and the boss attacks everyone."


class BossTab(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.players, self.level = Spin("Players", 1, 49), Spin("Intensity", 1, len(self._rules.levels))
        self.turns, self.boss_hp = Spin("Expected turns", 1, 99), Spin("Boss's HP", 1, MOST_HP)
        self.mobs = Spin("Trash mobs", 0, 50)
        self.savage = QCheckBox("Savage or Ultimate")
        self.players.setValue(_USUAL_PLAYERS)
        self.turns.setValue(self._rules.expected_turns)
        self.savage.setChecked(self._rules.savage)
        self.study = Study(self._question, unit="turn")
        self.study.offer_sides((PARTY, ENEMIES))
        self._spins = (self.players, self.level, self.turns, self.boss_hp, self.mobs)
        fields = (holder(row(label(spin.accessibleName(), "muted"), spin, spacing=6)) for spin in self._spins)
        top = holder(FlowLayout(*fields, holder(row(self.savage, margin=6)), gap=14))
        column(2, top, label(_PLAIN_PLAY, "muted", wrap=True), self.study, spacing=10, on=self).setStretch(3, 1)
        for spin in (self.players, self.level, self.turns):
            spin.valueChanged.connect(self._size_boss)
        for signal in (self.savage.clicked, *(spin.valueChanged for spin in self._spins)):
            signal.connect(self.study.forget)
        ctx.changed.connect(self._follow)
        self.setFocusProxy(self.players)
        self._size_boss()

    def start(self) -> None:
        self.study.run.start()

    @property
    def _rules(self) -> IntensityRules:
        return cast(IntensityRules, self.ctx.system(INTENSITY).rules)

    def _size_boss(self) -> None:
        self.boss_hp.setValue(self._rules.boss_hp(self.level.value(), self.players.value(), self.turns.value()))

    def _question(self) -> Matchup:
        for spin in self._spins:
            spin.interpretText()
        entrants = party_and_boss(self.players.value(), self.boss_hp.value(), self.mobs.value())
        settings = {"intensity": self.level.value(), "savage": self.savage.isChecked()}
        return Matchup(INTENSITY, entrants, settings, self.ctx.campaign.house_rules)

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            self.level.setMaximum(len(self._rules.levels))
            if self.study.asked and self.study.asked.house_rules != self.ctx.campaign.house_rules:
                self.study.forget()
