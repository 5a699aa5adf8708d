"""The rows under the roll box: actions, picks or rolls that are due."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt

from engine.core.names import folded
from engine.core.options import Option, Pick
from engine.core.replay import Draft
from engine.core.runner import Slot
from gui.models.roster import ROOT, Index
from gui.widgets.basics import tip


@dataclass(frozen=True)
class MenuRow:
    """Exactly one of: an option with its actor, a pick with its slot, or a slot that wants dice."""

    id: str
    label: str
    group: str
    cost: str = ""
    text: str = ""
    barred: str = ""
    actor: str = ""
    option: Option | None = None
    pick: Pick | None = None
    slot: Slot | None = None
    parked: Draft | None = None
    """The declared or set-aside action that it goes on with."""

    def rank(self, words: list[str]) -> int | None:
        """How well it matches a search's `search_words`, 0 best; None if it does not."""
        label = folded(self.label)
        if label == " ".join(words):
            return 0
        starts = label.replace("-", " ").split() + label.split()
        if all(any(start.startswith(word) for start in starts) for word in words):
            return 1 if label.startswith(words[0]) else 2
        haystack = folded(f"{label} {self.id} {self.group} {self.text}")
        return 3 if all(word in haystack for word in words) else None


def _look(row: MenuRow) -> tuple[str, ...]:
    return row.group, row.label, row.cost, row.barred


class MenuModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[MenuRow] = []
        self.hints: dict[str, str] = {}
        """A remark for the row with that id, such as its chance to hit."""

    def load(self, rows: list[MenuRow]) -> None:
        """Rows that look the same, as one fighter's and the next's often do, are not laid out or painted again."""
        if list(map(_look, rows)) == list(map(_look, self.rows)):
            self.rows = rows
            return
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def set_hints(self, hints: dict[str, str]) -> None:
        self.hints = hints
        if self.rows:
            self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return ", ".join(filter(None, [row.label, row.cost, row.barred or self.hints.get(row.id)]))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("\n".join(filter(None, [row.text, row.barred and f"Barred: {row.barred}"])))
        return None
