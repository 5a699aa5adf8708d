"""A strip over the cards: who is in melee range of whoever is acting, and who is not."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from engine.core.options import Action
from engine.force_lock.moves import SET_RANGE
from engine.force_lock.state import ForceLockState
from gui.fight.driver import FightDriver
from gui.fight.panel import FightPanel
from gui.widgets.basics import ElidedLabel, chip, clear_layout, column, holder, label, row, tip
from gui.widgets.flow import FlowLayout

_LONGEST_CHIP = 24


class Zone(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title = ElidedLabel(role="caption")
        self.chips: dict[str, QPushButton] = {}
        self._flow = FlowLayout(gap=4)
        column(self.title, holder(self._flow), None, margin=7, spacing=3, on=self)

    def show_chips(self, title: str, chips: dict[str, QPushButton]) -> None:
        self.title.setText(title.upper())
        self.setAccessibleName(f"{title}: {', '.join(chips) or 'nobody'}")
        self.chips = chips
        clear_layout(self._flow)
        nobody = label("nobody", "muted")
        # As tall as a chip, so that the cards below stay put when the range changes.
        nobody.setContentsMargins(0, 4, 0, 4)
        for widget in list[QWidget](chips.values()) or [nobody]:
            self._flow.addWidget(widget)


class RangePanel(FightPanel):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self.near, self.far = Zone(), Zone()
        self._zones = row(self.near, self.far, on=self)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def refresh(self) -> None:
        state, driver = self.driver.state, self.driver
        assert isinstance(state, ForceLockState)
        candidates = ("" if driver.viewing else driver.actor, state.turns.current, *state.names)
        name = next(each for each in candidates if each in state.names)
        live = state.started and not driver.viewing and not driver.session.system.result(state)
        # Allies stand together unless they have been parted, so only then are they shown.
        far = [*state.far(name), *(ally for ally in state.allies(name) if not state.in_range(name, ally))]
        for zone, title, others in (
            (self.near, f"In melee range of {name}", state.near(name)),
            (self.far, f"Out of {name}'s range", far),
        ):
            zone.show_chips(title, {other: self._chip(name, other, zone is self.near, live) for other in others})
            self._zones.setStretchFactor(zone, min(max(len(others), 3), 9))

    def _chip(self, name: str, other: str, near: bool, live: bool) -> QPushButton:
        widget = chip(other if len(other) <= _LONGEST_CHIP else f"{other[: _LONGEST_CHIP - 8]}…{other[-7:]}", near)
        widget.setAccessibleName(f"Put {other} {'out of' if near else 'in'} range of {name}")
        widget.setToolTip(tip(f"{widget.accessibleName()}. It is the DM's ruling, and takes no turn."))
        widget.setEnabled(live)
        widget.clicked.connect(partial(self._flip, name, other, near))
        return widget

    def _flip(self, name: str, other: str, near: bool) -> None:
        if not self.driver.act(Action(SET_RANGE, targets=(name, other), params={"range": "out" if near else "in"})):
            self.refresh()
        if isinstance(screen := self.driver.parent(), QWidget):
            screen.setFocus()
