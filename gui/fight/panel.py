"""The bases of a system's own part of the fight screen."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from gui import registry
from gui.fight.driver import FightDriver
from gui.fight.roll_box import RollBox


class FightPanel(QWidget):
    """A strip over the cards."""

    keys: ClassVar[tuple[tuple[str, str], ...]] = ()
    """For the Help menu: what can be typed or pressed, and what it does."""

    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.driver = driver

    def refresh(self) -> None:
        """Show `driver.state`."""
        raise NotImplementedError


class RowPanel(FightPanel):
    """Rows in place of the cards. It shows the console's roll box, and is given the entries that are for its rows."""

    def lay_out(self, box: RollBox, *, narrow: bool) -> None:
        raise NotImplementedError

    def takes(self, text: str) -> bool:
        """Whether this entry is for a row, and not for the list of actions."""
        raise NotImplementedError

    def show_entry(self, text: str | None) -> None:
        """Say what Enter would do. None means that the list has the entry."""
        raise NotImplementedError

    def enter(self, text: str, *, forced: bool) -> bool:
        raise NotImplementedError

    def move_row(self, offset: int) -> None:
        raise NotImplementedError

    def move_aim(self, offset: int) -> None:
        raise NotImplementedError


def panel_for(driver: FightDriver) -> FightPanel | None:
    fight = driver.session.fight
    location = "" if fight.is_mission else registry.FIGHT_PANELS.get(fight.system, "")
    panel: FightPanel | None = registry.load(location)(driver) if location else None
    return panel
