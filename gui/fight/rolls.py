"""What is to be rolled, in the order in which the numbers are typed, with the DM's ruling on each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from app.fights.seats import Seats
from engine.core.answers import with_ruling
from engine.core.modifiers import ADVANTAGE, DISADVANTAGE, EDGE_WORDS, signed
from engine.core.requests import Check
from engine.core.runner import Slot
from gui.widgets.basics import ElidedLabel, button, column, label, row, tip

_MOST_SHOWN = 6
_ROOMY_UP_TO = 3


def how_rolled(seats: Seats, slot: Slot) -> str:
    seat = seats[slot.who]
    if seat.app_rolls:
        return "app rolls"
    return "type the total" if seat.dice == "totals" else "type the dice"


def sums_of(check: Check) -> str:
    """`+3 Makashi Master, advantage from Makashi Master`"""
    return ", ".join(
        f"{signed(each.amount)} {each.source}" if each.amount else f"{EDGE_WORDS[each.edge]} from {each.source}"
        for each in check.modifiers
        if not each.suppressed and (each.amount or each.edge)
    )


class _RollLine(QWidget):
    def __init__(self, rule: Callable[[str, int | None, int | None], None]) -> None:
        super().__init__()
        self._rule, self._key = rule, ""
        self.dice, self.remarks = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.ruling = button("±", role="quiet")
        self.ruling.setFixedSize(36, 24)
        self.menu = QMenu(self.ruling)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.ruling.setMenu(self.menu)
        column(row(self.dice, None, self.ruling, spacing=2), self.remarks, spacing=0, on=self)

    def show_roll(self, key: str, check: Check, remarks: str, *, roomy: bool) -> None:
        self._key = key
        self.dice.setText(f"{check.who}: {check.instruction()}")
        self.dice.setToolTip(tip(f"{self.dice.text()}\n{remarks}"))
        self.remarks.setText(remarks)
        self.remarks.setVisible(roomy)
        self.ruling.setAccessibleName(f"The DM's modifier on {check.who}'s {check.purpose}")
        self.ruling.setToolTip(tip(self.ruling.accessibleName()))

    def _fill_menu(self) -> None:
        self.menu.clear()
        for bonus in (1, 2, 4, -1, -2, -4):
            self.menu.addAction(signed(bonus), partial(self._rule, self._key, bonus, None))
        for edge in (ADVANTAGE, DISADVANTAGE):
            self.menu.addAction(EDGE_WORDS[edge].capitalize(), partial(self._rule, self._key, 0, edge))
        self.menu.addAction("No ruling", partial(self._rule, self._key, None, 0))


class RollsDue(QWidget):
    """Its lines are kept and filled anew, which is much quicker than making them for each action."""

    ruled = Signal()

    def __init__(self, seats: Seats, *, brief: bool) -> None:
        """A `brief` one gives each roll one line, and leaves its sums to the tooltip."""
        super().__init__()
        self._brief = brief
        self.rulings: dict[str, tuple[int, int]] = {}
        self.lines: list[_RollLine] = []
        self._seats = seats
        self._slots: list[Slot] = []
        self._caption = label(role="caption")
        self._layout = column(self._caption, spacing=0, on=self)

    def show_slots(self, slots: list[Slot]) -> None:
        self._slots = slots
        checks = [(slot, slot.ask) for slot in slots if isinstance(slot.ask, Check)]
        self.setVisible(bool(checks))
        self._caption.setText("TO ROLL" if len(checks) <= _MOST_SHOWN else f"TO ROLL: THE FIRST OF {len(checks)}")
        self._caption.setVisible(not self._brief or len(checks) > _MOST_SHOWN)
        while len(self.lines) < len(checks[:_MOST_SHOWN]):
            self.lines.append(_RollLine(self.rule))
            self._layout.addWidget(self.lines[-1])
        for place, line in enumerate(self.lines):
            line.setVisible(place < len(checks))
        for line, (slot, asked) in zip(self.lines, checks, strict=False):
            check = with_ruling(asked, *self.rulings.get(slot.key, (0, 0)))
            remarks = " · ".join(filter(None, [check.purpose, how_rolled(self._seats, slot), sums_of(check)]))
            line.show_roll(slot.key, check, remarks, roomy=not self._brief and len(checks) <= _ROOMY_UP_TO)

    def rule(self, key: str, bonus: int | None, edge: int | None) -> None:
        """A bonus adds to the last one, and None clears it. An edge of None stays as it is."""
        old_bonus, old_edge = self.rulings.get(key, (0, 0))
        self.rulings[key] = (0 if bonus is None else old_bonus + bonus, old_edge if edge is None else edge)
        self.show_slots(self._slots)
        self.ruled.emit()
