"""The roster's table model. It sorts and filters in Python: a proxy model is a hundred times slower at it."""

from collections.abc import Callable
from datetime import datetime
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from app.roster import RosterRow
from engine.core.names import folded, search_words, sort_key
from engine.core.views import Fact
from engine.registry import Catalogue
from gui.theme import colour, icon
from gui.widgets.basics import tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole
# Qt asks for every role of every cell, and looking an enum's member up is slow.
_ROLES = frozenset({_Role.DisplayRole, _Role.ToolTipRole, _Role.DecorationRole, _Role.ForegroundRole})
_TEXT = attrgetter("text")
_BLANK = Fact("", float("-inf"))


def _fact(row: RosterRow, column: str) -> Fact:
    return row.facts.get(column, _BLANK)


def all_filters(catalogue: Catalogue, system_ids: tuple[str, ...]) -> dict[str, str]:
    own = {id_: text for key in catalogue if key in system_ids for id_, text in catalogue[key].filters.items()}
    return {"all": "Everyone", **own, "warnings": "Has warnings", "archived": "Archived"}


def _passing(rows: list[RosterRow], filter_id: str) -> list[RosterRow]:
    archived = filter_id == "archived"
    rows = [row for row in rows if row.archived == archived]
    if filter_id in ("all", "archived"):
        return rows
    if filter_id == "warnings":
        return [row for row in rows if row.warnings]
    return [row for row in rows if any(filter_id in fact.filters for fact in row.facts.values())]


def all_columns(catalogue: Catalogue, system_ids: tuple[str, ...]) -> dict[str, str]:
    derived = {id_: text for key in catalogue if key in system_ids for id_, text in catalogue[key].columns.items()}
    return {"name": "Name", "player": "Player", **derived, "record": "Record", "played": "Last played", "tags": "Tags"}


def cell_text(row: RosterRow, column: str) -> str:
    if column in ("name", "player", "tags"):
        return str(getattr(row, column))
    if column == "record":
        return f"{row.wins}–{row.losses}" if row.wins or row.losses else ""
    if column == "played":
        return datetime.fromtimestamp(row.played).strftime("%d %b %Y") if row.played else ""
    return _fact(row, column).text


def _sort_key(column: str) -> Callable[[RosterRow], Any]:
    if column in ("name", "player", "tags"):
        return lambda row: sort_key(getattr(row, column))
    if column == "record":
        return lambda row: (row.wins, -row.losses)
    if column == "played":
        return lambda row: row.played or 0
    return lambda row: ((fact := row.facts.get(column, _BLANK)).order, fact.text)


def _haystack(row: RosterRow) -> str:
    return folded("\n".join((row.name, row.player, row.tags, *map(_TEXT, row.facts.values()))))


class RosterModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[RosterRow] = []
        """Those shown, in order."""
        self.everyone: dict[str, RosterRow] = {}
        self.columns: dict[str, str] = {"name": "Name"}
        self.sorted_by, self.descending = "name", False
        self._words: list[str] = []
        self._filter = "all"
        self._haystacks: dict[str, str] = {}
        self._by_name: list[RosterRow] = []
        self._in_order: list[RosterRow] = []

    def load(self, rows: list[RosterRow], columns: dict[str, str]) -> None:
        self.beginResetModel()
        self.everyone, self.columns, self._haystacks = {row.id: row for row in rows}, columns, {}
        self._sort(renamed=True)
        self.rows = self._narrowed()
        self.endResetModel()

    def patch(self, ids: list[str], rows: list[RosterRow]) -> None:
        """Those of `ids` that are not among `rows` are gone."""
        for id_ in ids:
            self.everyone.pop(id_, None)
            self._haystacks.pop(id_, None)
        self.everyone |= {row.id: row for row in rows}
        self._sort(renamed=True)
        self._reset()

    def narrow(self, text: str, filter_id: str) -> None:
        self._words, self._filter = search_words(text), filter_id
        self._reset()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            wanted = list(self.columns)[column], order == Qt.SortOrder.DescendingOrder
            if wanted != (self.sorted_by, self.descending):  # A view asks twice for each click.
                self.sorted_by, self.descending = wanted
                self._sort(renamed=False)
                self._reset()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return list(self.columns.values())[section]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        row, column = self.rows[index.row()], list(self.columns)[index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return cell_text(row, column)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(
                cell_text(row, column) + ("\nThe sheet has warnings" if row.warnings and column == "name" else "")
            )
        if role == Qt.ItemDataRole.DecorationRole and column == "name" and row.warnings:
            return icon("warning")
        if role == Qt.ItemDataRole.ForegroundRole and column != "name":
            return colour("muted")
        return None

    def _reset(self) -> None:
        self.beginResetModel()
        self.rows = self._narrowed()
        self.endResetModel()

    def _sort(self, *, renamed: bool) -> None:
        """Equal cells are in the order of the names."""
        if renamed:
            self._by_name = sorted(self.everyone.values(), key=_sort_key("name"))
        self._in_order = sorted(self._by_name, key=_sort_key(self.sorted_by), reverse=self.descending)

    def _narrowed(self) -> list[RosterRow]:
        rows = _passing(self._in_order, self._filter)
        haystacks = self._haystacks
        if self._words and len(haystacks) < len(self.everyone):
            haystacks |= {id_: _haystack(row) for id_, row in self.everyone.items() if id_ not in haystacks}
        for word in self._words:
            rows = [row for row in rows if word in haystacks[row.id]]
        if self._words:
            typed = " ".join(self._words) + "\n"
            rows.sort(key=lambda row: not haystacks[row.id].startswith(typed))  # An exact name comes first.
        return rows
