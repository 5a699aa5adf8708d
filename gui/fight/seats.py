"""Who rolls each fighter's dice, and whom the app plays."""

from PySide6.QtWidgets import QCheckBox, QGridLayout

from gui.fight.driver import FightDriver
from gui.play.side_dice import DiceCombo, SideDice
from gui.widgets.basics import ElidedLabel, column, holder, row, scrolled
from gui.widgets.dialog import Dialog

_EVERYONE = "everyone"


class SeatsDialog(Dialog):
    def __init__(self, driver: FightDriver) -> None:
        grid, self.sides = QGridLayout(), SideDice()
        fighters = scrolled(holder(column(grid, None)))
        super().__init__(driver.ctx.window, "Dice and players", row(self.sides, None), fighters)
        self.driver = driver
        grid.setColumnStretch(0, 1)
        self.rows: dict[str, tuple[DiceCombo, QCheckBox]] = {}
        for place, name in enumerate(driver.session.state.names):
            seat = driver.session.seats[name]
            dice = DiceCombo(f"{name}'s dice", seat)
            dice.currentIndexChanged.connect(self._show_sides)
            standing = QCheckBox("Standing choices")
            standing.setChecked(bool(seat.always))
            standing.setEnabled(bool(seat.always))
            self.rows[name] = (dice, standing)
            for index, widget in enumerate((ElidedLabel(name), dice, standing)):
                grid.addWidget(widget, place, index)
        self._show_sides()
        self.resize(760, min(150 + 38 * len(self.rows), 620))

    def _show_sides(self) -> None:
        sides: dict[str, list[DiceCombo]] = {}
        for fighter in self.driver.session.state.fighters:
            sides.setdefault(fighter.side, []).append(self.rows[fighter.name][0])
        if len(sides) > 1:
            sides = {_EVERYONE: [dice for dice, _ in self.rows.values()], **sides}
        self.sides.show_sides(sides)

    def commit(self) -> None:
        seats = self.driver.session.seats
        for name, (dice, standing) in self.rows.items():
            chosen = dice.seat()
            seats.change(
                name, dice=chosen.dice, bot=chosen.bot, always=seats[name].always if standing.isChecked() else {}
            )
        self.driver.change_seats()
