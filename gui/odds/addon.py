"""Odds on the fight screen, and their switch. None of it is worked out during a click."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from gui.odds.duel_card import DuelCard
from gui.odds.hints import Hints
from gui.widgets.basics import icon_button, set_role, tip

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen

_SETTING = "show-odds"
_HELP = (
    "Show the odds\n"
    "Beside each action: its chance to hit and the damage to expect, against a plain defence. ≈ marks an estimate."
)


class OddsAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._ctx = screen.ctx
        self.switch = icon_button("chart", "Show the odds", self._switched)
        self.switch.setToolTip(tip(_HELP))
        self.switch.setCheckable(True)
        self.switch.setChecked(self._ctx.book.setting(_SETTING, True))
        self.switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        screen.tools.addWidget(self.switch)
        self.hints = Hints(screen.console, self)
        self.card = DuelCard(screen.driver)
        screen.side.addWidget(self.card)
        screen.driver.changed.connect(self._refresh)
        screen.console.highlighted.connect(self._refresh_hints)

    @property
    def busy(self) -> bool:
        return self.hints.idle.busy or self.card.inquiry.busy

    def _switched(self) -> None:
        self._ctx.attempt(lambda: self._ctx.book.set_setting(_SETTING, self.switch.isChecked()))
        self._refresh()

    def _refresh(self) -> None:
        set_role(self.switch, "" if self.switch.isChecked() else "quiet")
        for part in (self.hints, self.card):
            if self.switch.isChecked():
                part.refresh()
            else:
                part.clear()

    def _refresh_hints(self) -> None:
        if self.switch.isChecked():
            self.hints.refresh()
