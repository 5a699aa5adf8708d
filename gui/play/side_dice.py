"""Setting the dice of a whole side at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from app.fights.seats import DICE_MODES, Seat
from gui.widgets.basics import ElidedLabel, clear_layout, label, row
from gui.widgets.fields import Combo

_BOT = "bot"
_MODES: Mapping[Any, str] = {**DICE_MODES, _BOT: "App plays"}


class DiceCombo(Combo):
    def __init__(self, name: str, seat: Seat) -> None:
        super().__init__(name, _MODES, _BOT if seat.bot else seat.dice)
        self.fit()

    def seat(self) -> Seat:
        return Seat(bot=True) if self.value == _BOT else Seat(dice=self.value)


class SideDice(QWidget):
    """A box for each side of more than one, which sets its fighters' boxes and shows what they have in common."""

    def __init__(self) -> None:
        super().__init__()
        self.combos: dict[str, Combo] = {}
        self._sides: Mapping[str, list[DiceCombo]] = {}
        self._row = row(spacing=6, on=self)

    def show_sides(self, sides: Mapping[str, list[DiceCombo]]) -> None:
        self._sides = {side: members for side, members in sides.items() if side and len(members) > 1}
        if list(self._sides) != list(self.combos):
            clear_layout(self._row)
            self.combos = {side: Combo(f"Dice of {side}", {None: "Mixed", **_MODES}).fit() for side in self._sides}
            self._row.addWidget(label("Dice of", "muted"))
            for side, combo in self.combos.items():
                combo.activated.connect(partial(self._chosen, side))
                self._row.addWidget(ElidedLabel(side))
                self._row.addWidget(combo)
        for side, members in self._sides.items():
            modes = {member.value for member in members}
            self.combos[side].value = modes.pop() if len(modes) == 1 else None
        self.setVisible(bool(self._sides))

    def _chosen(self, side: str, _index: int) -> None:
        if mode := self.combos[side].value:
            for member in self._sides[side]:
                member.value = mode
