"""The list of a campaign's fights and missions."""

from datetime import datetime
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from app.fights.listing import status_text
from engine.records import Fight
from engine.registry import Catalogue
from gui.models.roster import ROOT, Index
from gui.theme import colour, icon
from gui.widgets.basics import tip

_HEADINGS = ("Fight", "System", "Where it stands", "Last played")


class FightsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.fights: list[Fight] = []
        self._missions: dict[str, str] = {}
        self._catalogue = Catalogue()

    def load(self, fights: list[Fight], missions: dict[str, str], catalogue: Catalogue) -> None:
        self.beginResetModel()
        self.fights, self._missions, self._catalogue = fights, missions, catalogue
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fights)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _HEADINGS[section] if wanted else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        fight, column = self.fights[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return self._cells(fight)[column]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._cells(fight)[column])
        if role == Qt.ItemDataRole.DecorationRole and column == 0:
            if fight.is_mission:
                return icon("flag")
            return icon("check" if fight.result else "play")
        if role == Qt.ItemDataRole.ForegroundRole and column:
            return colour("accent" if column == 2 and not fight.result else "muted")
        return None

    def _cells(self, fight: Fight) -> tuple[str, ...]:
        title = f"{self._missions[fight.mission]}: {fight.title}" if fight.mission in self._missions else fight.title
        system = self._catalogue.label(fight.system)
        played = datetime.fromtimestamp(fight.updated).strftime("%d %b %Y, %H:%M")
        return title, f"{system} mission" if fight.is_mission else system, status_text(fight), played
