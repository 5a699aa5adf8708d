"""What both sides have changed, side by side, to choose."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QRadioButton, QSizePolicy, QWidget

from app.sharing.meeting import Dispute
from app.sharing.stamps import Place
from app.texts import near_difference
from engine.core.words import counted
from gui.transfer.differences import MARGIN
from gui.widgets.basics import button, caption, column, holder, label, row, scrolled

_MOST_ROWS, _LONGEST_TEXT, _SLACK = 200, 4000, 12


class DisputeView(QWidget):
    def __init__(self, disputes: Sequence[Dispute]) -> None:
        super().__init__()
        self._disputes = disputes
        self._rest: dict[Place, bool] = {}
        self.rows: dict[Place, tuple[QRadioButton, QRadioButton]] = {}
        """The buttons for ours and for the file's."""
        self.both: dict[Place, QRadioButton] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 4, 0)
        for place, (heading, stretch) in enumerate((("", 2), ("Here", 3), ("In the file", 3))):
            grid.addWidget(caption(heading), 0, place)
            grid.setColumnStretch(place, stretch)
        for place, dispute in enumerate(disputes[:_MOST_ROWS], 1):
            self._add(grid, place, dispute)
        if len(disputes) > _MOST_ROWS:
            more = f"And {len(disputes) - _MOST_ROWS:,} more, which follow the two buttons above."
            grid.addWidget(label(more, "muted"), _MOST_ROWS + 1, 0, 1, 3)
        grid.setRowStretch(grid.rowCount(), 1)
        self.all_ours = button("Keep all of mine", lambda: self._choose_all(file_wins=False), role="chip")
        self.all_theirs = button("Take all of the file's", lambda: self._choose_all(file_wins=True), role="chip")
        title = label(f"{counted(len(disputes), 'conflict')} to choose", "heading")
        self._grid, self._area = grid, scrolled(holder(grid))
        column(row(title, None, self.all_ours, self.all_theirs), self._area, on=self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A few conflicts take only the room that they need."""
        needed = max(self._grid.heightForWidth(self._area.width()), self._grid.minimumSize().height())
        self.setMaximumHeight(self._area.y() + needed + _SLACK)

    @property
    def choices(self) -> dict[Place, bool]:
        sides = {key: theirs.isChecked() for key, (_, theirs) in self.rows.items()}
        return self._rest | sides | {key: True for key, both in self.both.items() if both.isChecked()}

    def _add(self, grid: QGridLayout, place: int, dispute: Dispute) -> None:
        what, here, there = dispute.difference
        name = column(label(dispute.subject, wrap=True), label(what, "muted", wrap=True), None, spacing=2, margin=4)
        grid.addLayout(name, place, 0)
        here, there = near_difference(here, there, MARGIN)
        sides = _Side(f"{dispute.subject}, {what}, here", here), _Side(f"{dispute.subject}, {what}, in the file", there)
        group = QButtonGroup(self)
        for across, side in enumerate(sides, 1):
            group.addButton(side.radio)
            grid.addWidget(side, place, across)
        sides[dispute.file_wins].radio.setChecked(True)
        if dispute.both:
            both = self.both[dispute.both] = QRadioButton("Keep both")
            both.setAccessibleName(f"{dispute.subject}, {what}, keep both")
            group.addButton(both)
            name.insertWidget(name.count() - 1, both)
            # So that a hurried Enter loses nobody's writing.
            both.setChecked(True)
        self.rows[dispute.key] = sides[0].radio, sides[1].radio

    def _choose_all(self, *, file_wins: bool) -> None:
        self._rest = {dispute.key: file_wins for dispute in self._disputes}
        for buttons in self.rows.values():
            buttons[file_wins].setChecked(True)


class _Side(QFrame):
    """A click anywhere on it chooses it."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.radio = QRadioButton()
        self.radio.setAccessibleName(name)
        self.radio.setAccessibleDescription(text[:_LONGEST_TEXT])
        if len(text) > _LONGEST_TEXT:
            text = f"{text[:_LONGEST_TEXT]}…"
        words = label(text, wrap=True) if text else label("Nothing", "muted")
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        words.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = row(self.radio, words, margin=8, on=self)
        layout.setAlignment(self.radio, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(1, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.radio.setChecked(True)
