"""Who rolls each fighter's dice, and whom the app plays."""

from PySide6.QtWidgets import QCheckBox, QGridLayout

from app.fights.seats import DICE_MODES
from gui.fight.driver import FightDriver
from gui.widgets.basics import ElidedLabel, column, holder, label, scrolled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo


class SeatsDialog(Dialog):
    def __init__(self, driver: FightDriver) -> None:
        grid = QGridLayout()
        super().__init__(driver.ctx.window, "Dice and players", scrolled(holder(column(grid, None))))
        self.driver = driver
        self.everyone = Combo("Everyone's dice", {None: "Set all…", **DICE_MODES}).fit()
        self.everyone.activated.connect(self._set_all)
        grid.addWidget(label("Everyone", "heading"), 0, 0)
        grid.addWidget(self.everyone, 0, 1)
        grid.setColumnStretch(0, 1)
        self.rows: dict[str, tuple[Combo, QCheckBox, QCheckBox]] = {}
        for place, name in enumerate(driver.session.state.names, 1):
            seat = driver.session.seats[name]
            dice = Combo(f"{name}'s dice", {**DICE_MODES}, seat.dice)
            bot = QCheckBox("App plays")
            bot.setChecked(seat.bot)
            bot.setAccessibleName(f"The app plays {name}")
            standing = QCheckBox("Standing choices")
            standing.setChecked(bool(seat.always))
            standing.setEnabled(bool(seat.always))
            self.rows[name] = (dice, bot, standing)
            for index, widget in enumerate((ElidedLabel(name), dice, bot, standing)):
                grid.addWidget(widget, place, index)
        self.resize(620, min(150 + 38 * len(self.rows), 620))

    def _set_all(self) -> None:
        for dice, _, _ in self.rows.values() if self.everyone.value else ():
            dice.value = self.everyone.value

    def commit(self) -> None:
        seats = self.driver.session.seats
        for name, (dice, bot, standing) in self.rows.items():
            seats.change(
                name, dice=dice.value, bot=bot.isChecked(), always=seats[name].always if standing.isChecked() else {}
            )
        self.driver.change_seats()
