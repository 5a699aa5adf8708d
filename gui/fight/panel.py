"""The base of a system's own part of the fight screen."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from gui.fight.driver import FightDriver


class FightPanel(QWidget):
    replaces_cards: ClassVar[bool] = False
    """If so it fills the left, and the roll box moves above the log. If not it is a strip over the cards."""

    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.driver = driver

    def refresh(self) -> None:
        """Show `driver.state`."""
        raise NotImplementedError
