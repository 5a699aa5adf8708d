"""What is to be rolled, in the order in which the numbers are typed, with the DM's ruling on each."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.fights.seats import Seats
from engine.core.answers import with_ruling
from engine.core.modifiers import ADVANTAGE, DISADVANTAGE, EDGE_WORDS, signed
from engine.core.requests import Check
from engine.core.runner import Slot
from gui.widgets.basics import ElidedLabel, button, caption, clear_layout, column, label, row, tip

_MOST_SHOWN = 6


def how_rolled(seats: Seats, slot: Slot) -> str:
    seat = seats[slot.who]
    return "app rolls" if seat.app_rolls else "type the total" if seat.dice == "totals" else "type the dice"


def sums_of(check: Check) -> str:
    """`+3 Makashi Master, advantage from Makashi Master`"""
    return ", ".join(
        f"{signed(each.amount)} {each.source}" if each.amount else f"{EDGE_WORDS[each.edge]} from {each.source}"
        for each in check.modifiers
        if not each.suppressed and (each.amount or each.edge)
    )


class RollsDue(QWidget):
    def __init__(self, seats: Seats) -> None:
        super().__init__()
        self.rulings: dict[str, tuple[int, int]] = {}
        self._seats = seats
        self._slots: list[Slot] = []
        self._layout = column(spacing=1, on=self)

    def show_slots(self, slots: list[Slot]) -> None:
        self._slots = [slot for slot in slots if isinstance(slot.ask, Check)]
        clear_layout(self._layout)
        if self._slots:
            self._layout.addWidget(caption("To roll"))
        for slot in self._slots[:_MOST_SHOWN]:
            assert isinstance(slot.ask, Check)
            check = with_ruling(slot.ask, *self.rulings.get(slot.key, (0, 0)))
            ruling = button("±", role="quiet")
            ruling.setAccessibleName(f"The DM's modifier on {slot.who}'s {check.purpose}")
            ruling.setToolTip(tip(ruling.accessibleName()))
            ruling.setFixedSize(36, 26)
            ruling.setMenu(self._menu(ruling, slot.key))
            self._layout.addLayout(
                row(ElidedLabel(f"{slot.who}: {check.instruction()}", "heading"), None, ruling, spacing=2)
            )
            remarks = " · ".join(filter(None, [check.purpose, how_rolled(self._seats, slot), sums_of(check)]))
            self._layout.addWidget(label(remarks, "muted", wrap=True))
        if len(self._slots) > _MOST_SHOWN:
            self._layout.addWidget(label(f"and {len(self._slots) - _MOST_SHOWN} more", "muted"))

    def rule(self, key: str, bonus: int, edge: int | None) -> None:
        old_bonus, old_edge = self.rulings.get(key, (0, 0))
        self.rulings[key] = (old_bonus + bonus, old_edge if edge is None else edge)
        self.show_slots(self._slots)

    def _menu(self, parent: QWidget, key: str) -> QMenu:
        menu = QMenu(parent)
        for bonus in (1, 2, 4, -1, -2, -4):
            menu.addAction(signed(bonus), partial(self.rule, key, bonus, None))
        for edge in (ADVANTAGE, DISADVANTAGE):
            menu.addAction(EDGE_WORDS[edge].capitalize(), partial(self.rule, key, 0, edge))
        menu.addAction("No ruling", lambda: self.rule(key, -self.rulings.get(key, (0, 0))[0], 0))
        return menu
