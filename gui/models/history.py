"""Models of plain lines: a character's history, and the previews of an award and of time passing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, Qt

from gui.models.roster import ROOT, Index


class ListItem(NamedTuple):
    title: str
    text: str
    tag: str = ""
    tone: str = "muted"
    aside: str = ""
    struck: bool = False
    id: str = ""


class LinesModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[ListItem] = ()

    def load(self, lines: Sequence[ListItem]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        line = self.lines[index.row()]
        return ". ".join(filter(None, [line.tag, line.title, line.text, line.aside]))
