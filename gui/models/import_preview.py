"""An import's rows as the file has them, each with what would become of it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from app.importing.importer import Importer
from app.importing.rows import Row, Status
from exchange.rosters.layout import column_letters
from gui.theme import colour
from gui.widgets.basics import tip

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
STATUSES: Mapping[Status, tuple[str, str]] = {
    "new": ("+ New", "good"),
    "changed": ("~ Changed", "accent"),
    "rejected": ("⚠ Rejected", "bad"),
    "unchanged": ("= Unchanged", "muted"),
    "skipped": ("– Skipped", "muted"),
}


class PreviewModel(QAbstractTableModel):
    """Its first column is the status, so the file's column `n` is its column `n + 1`."""

    fixed = Signal()

    def __init__(self, importer: Importer) -> None:
        super().__init__()
        self.importer = importer
        self.rows: list[Row] = []
        self._width = 0

    def show_rows(self, status: Status | None) -> None:
        self.beginResetModel()
        self.rows = [row for row in self.importer.rows if status in (None, row.status)]
        self._width = len(self.importer.layout.columns) + 1
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._width

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.column() > 0 else super().flags(index)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.rows[section].number) if section < len(self.rows) else None
        layout = self.importer.layout
        if not 0 < section <= len(layout.columns):
            return "In the file\nIn Duelbook"
        column = layout.columns[section - 1]
        heading = " ".join(layout.headings[section - 1].split())[:40] or column_letters(section - 1)
        return f"{heading}\n" + (f"→ {self.importer.column_title(column)}" if column else "⚠ left out")

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], index.column() - 1
        problems = "\n".join(self.importer.describe(each) for each in row.problems if column in (-1, each.column))
        asides = "\n".join(self.importer.describe(each) for each in row.asides if column in (-1, each.column))
        if role == Role.ToolTipRole:
            return tip(problems or asides)
        if column < 0:
            text, tone = STATUSES[row.status]
            if role == Role.ForegroundRole:
                return colour(tone)
            return text if role == Role.DisplayRole else None
        if role == Role.EditRole:
            return row.cells[column]
        if role == Role.DisplayRole:
            return ("⚠ " if problems else "") + " ".join(row.cells[column][:200].replace("\n", " · ").split())
        if role == Role.BackgroundRole and problems:
            return colour("bad_soft")
        if role == Role.BackgroundRole and asides:
            return colour("warn_soft")
        if role == Role.ForegroundRole and (row.status == "skipped" or not self.importer.layout.columns[column]):
            return colour("muted")
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or index.column() < 1 or value == self.data(index, role):
            return False
        self.importer.fix(self.rows[index.row()].number, index.column() - 1, value)
        self.fixed.emit()
        return True
