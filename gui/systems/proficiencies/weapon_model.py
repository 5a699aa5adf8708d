"""The weapon table of a Combat Proficiencies sheet."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from engine.proficiencies.summary import RANGE_COLUMNS, WeaponLine
from gui.widgets.basics import tip

Index = QModelIndex | QPersistentModelIndex
SUBTITLE = Qt.ItemDataRole.UserRole
_HEADINGS = ("Weapon", "Damage", *(name.rstrip("†") for name in RANGE_COLUMNS))
_ROOT = QModelIndex()


class WeaponLinesModel(QAbstractTableModel):
    lines: tuple[WeaponLine, ...] = ()

    def show_lines(self, lines: tuple[WeaponLine, ...]) -> None:
        if lines != self.lines:
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return _HEADINGS[section] if across and role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line = self.lines[index.row()]
        text, under, detail = [
            (line.name, "; ".join(filter(None, [line.wielded, line.notes])), f"{line.name}\n{line.notes}".strip()),
            (line.damage, "", line.damage),
            *((cell.bonus, cell.squares, "\n".join(cell.reasons)) for cell in line.cells),
        ][index.column()]
        answers: dict[int, str] = {
            Qt.ItemDataRole.DisplayRole: text,
            SUBTITLE: under,
            Qt.ItemDataRole.ToolTipRole: tip(detail),
            Qt.ItemDataRole.AccessibleDescriptionRole: f"{under} {detail}",
        }
        return answers.get(role)
