"""The roster's table model. It sorts and filters in Python: a proxy model is a hundred times slower at it."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import chain, compress, count
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from app.book import Book
from app.roster import RosterRow
from app.roster_cells import ORDER, SEARCHED, profile_column
from engine.core.names import folded, search_words, sort_key
from engine.core.views import Fact
from engine.profile import profile_fields
from engine.records import Campaign
from engine.registry import Catalogue
from gui.theme import colour
from gui.widgets.basics import tip
from gui.widgets.portraits import face_icon, face_in

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole
# Qt asks for every role of every cell, and looking an enum's member up is slow.
_ROLES = frozenset({_Role.DisplayRole, _Role.ToolTipRole, _Role.DecorationRole, _Role.ForegroundRole})
RECORD_COLUMNS = {"record": "Record", "played": "Last played"}
_BLANK = Fact("", float("-inf"))


def _fact(row: RosterRow, column: str) -> Fact:
    return row.facts.get(column, _BLANK)


def all_filters(catalogue: Catalogue, system_ids: tuple[str, ...]) -> dict[str, str]:
    own = {id_: text for key in catalogue if key in system_ids for id_, text in catalogue[key].filters.items()}
    return {"all": "Everyone", **own, "warnings": "Has warnings", "archived": "Archived"}


def _passing(rows: list[RosterRow], filter_id: str) -> list[RosterRow]:
    if filter_id in ("all", "archived"):
        return rows
    if filter_id == "warnings":
        return [row for row in rows if row.warnings]
    return [row for row in rows if any(filter_id in fact.filters for fact in row.facts.values())]


def all_columns(catalogue: Catalogue, campaign: Campaign) -> dict[str, str]:
    shown = (listing for key, listing in catalogue.items() if key in campaign.systems)
    derived = {id_: text for listing in shown for id_, text in listing.columns.items()}
    profile = {profile_column(key): text for key, text in profile_fields(campaign.profile_fields).items()}
    return {"name": "Name", "player": "Player", **derived, **RECORD_COLUMNS, "tags": "Tags", **profile}


def cell_text(row: RosterRow, column: str) -> str:
    if column in ("name", "player", "tags"):
        return str(getattr(row, column))
    if column == "record":
        return f"{row.wins}–{row.losses}" if row.wins or row.losses else ""
    if column == "played":
        return datetime.fromtimestamp(row.played).strftime("%d %b %Y") if row.played else ""
    return _fact(row, column).text


def _unstored(row: RosterRow) -> Fact:
    """What is searched in a row whose cells could not be renewed, as on a full disk."""
    return Fact(folded("\n".join((row.name, row.player, row.tags, *(fact.text for fact in row.facts.values())))))


def _name_order(row: RosterRow) -> str:
    stored = row.facts.get(ORDER)
    return stored.text if stored else sort_key(row.name)


def _sorted(rows: list[RosterRow], column: str, descending: bool) -> list[RosterRow]:
    """`rows` are in the order of their names, and so are equal cells afterwards."""
    if column == "name":
        return rows[::-1] if descending else rows
    if column == "record":
        return sorted(rows, key=lambda row: (row.wins, -row.losses), reverse=descending)
    if column == "played":
        return sorted(rows, key=lambda row: row.played or 0, reverse=descending)
    if column in ("player", "tags"):
        return _by_cells(rows, map(attrgetter(column), rows), sort_key, descending)
    facts = [row.facts.get(column, _BLANK) for row in rows]
    return _by_cells(rows, map(attrgetter("order", "text"), facts), lambda at: (at[0], sort_key(at[1])), descending)


def _by_cells(
    rows: list[RosterRow], cells: Iterable[Any], key: Callable[[Any], Any], descending: bool
) -> list[RosterRow]:
    """Most columns have few different cells, and a cell's key costs more than the sorting."""
    groups: dict[Any, list[RosterRow]] = defaultdict(list)
    for cell, row in zip(cells, rows, strict=True):
        groups[cell].append(row)
    return list(chain.from_iterable(groups[cell] for cell in sorted(groups, key=key, reverse=descending)))


class RosterModel(QAbstractTableModel):
    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self.rows: list[RosterRow] = []
        """Those shown, in order."""
        self.everyone: dict[str, RosterRow] = {}
        self.columns: dict[str, str] = {"name": "Name"}
        self.sorted_by, self.descending = "name", False
        self._words: list[str] = []
        self._filter = "all"
        self._by_name: dict[bool, list[RosterRow]] = {False: [], True: []}
        """By whether they are archived."""
        self._in_order: list[RosterRow] = []

    def load(self, rows: list[RosterRow], columns: dict[str, str]) -> None:
        self.beginResetModel()
        self.everyone, self.columns = {row.id: row for row in rows}, columns
        for archived in self._by_name:
            self._by_name[archived] = sorted((row for row in rows if row.archived == archived), key=_name_order)
        self._sort()
        self.rows = self._narrowed()
        self.endResetModel()

    def patch(self, ids: list[str], rows: list[RosterRow]) -> None:
        """Those of `ids` that are not among `rows` are gone."""
        for id_ in ids:
            self.everyone.pop(id_, None)
        for kept in self._by_name.values():
            kept[:] = [row for row in kept if row.id in self.everyone]
        for row in rows:
            self.everyone[row.id] = row
            insort(self._by_name[row.archived], row, key=_name_order)
        self._sort()
        self._reset()

    def narrow(self, text: str, filter_id: str) -> None:
        self._words = search_words(text)
        if filter_id != self._filter:
            self._filter = filter_id
            self._sort()
        self._reset()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            wanted = list(self.columns)[column], order == Qt.SortOrder.DescendingOrder
            if wanted != (self.sorted_by, self.descending):  # A view asks twice for each click.
                self.sorted_by, self.descending = wanted
                self._sort()
                self._reset()

    def places_of(self, ids: list[str]) -> list[int]:
        """In order, for those of them who are shown."""
        wanted = {id(self.everyone[each]) for each in ids if each in self.everyone}
        return list(compress(count(), map(wanted.__contains__, map(id, self.rows))))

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
            return f"{row.name}  ⚠" if column == "name" and row.warnings else cell_text(row, column)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(
                cell_text(row, column) + ("\nThe sheet has warnings" if row.warnings and column == "name" else "")
            )
        if role == Qt.ItemDataRole.DecorationRole and column == "name":
            return face_icon(self._book, face_in(row))
        if role == Qt.ItemDataRole.ForegroundRole and column != "name":
            return colour("muted")
        return None

    def _reset(self) -> None:
        self.beginResetModel()
        self.rows = self._narrowed()
        self.endResetModel()

    def _sort(self) -> None:
        self._in_order = _sorted(self._by_name[self._filter == "archived"], self.sorted_by, self.descending)

    def _narrowed(self) -> list[RosterRow]:
        rows = _passing(self._in_order, self._filter)
        if not self._words:
            return rows
        name, exact, others = " ".join(self._words) + "\n", [], []
        first, *rest = self._words
        for row in rows:
            text = (row.facts.get(SEARCHED) or _unstored(row)).text
            if text.startswith(name):
                exact.append(row)
            elif first in text and (not rest or all(word in text for word in rest)):
                others.append(row)
        return exact + others
