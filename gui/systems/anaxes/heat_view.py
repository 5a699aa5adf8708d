"""The heat map: each row's chance against each column, as a number on a colour."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from app.systems.anaxes.heat import Pairing
from gui.models.roster import Index
from gui.odds.plots import CENTRE
from gui.odds.words import percent
from gui.theme import colour, side_colour
from gui.widgets.basics import tip
from gui.widgets.gauges import paint_text, scaled_font

AVERAGE = ""
"""In place of a form's id, the last column."""
Chances = Mapping[tuple[str, str], float]
_CHANCE, _STRESSED = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_STRONGEST_TINT = 0.55
_LEAST_CHANGE = 0.005


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, chance = QRectF(option.rect).adjusted(1, 1, -1, -1), index.data(_CHANCE)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("raised"))
        painter.drawRoundedRect(rect, 4, 4)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(colour("text"), 1.5))
        if chance is not None:
            tint = side_colour(chance < 0.5)
            tint.setAlphaF(_STRONGEST_TINT * min(1, abs(chance - 0.5) * 2.5))
            painter.setBrush(tint)
        painter.drawRoundedRect(rect, 4, 4)
        painter.setFont(scaled_font(option.font, bold=bool(index.data(_STRESSED))))
        paint_text(painter, rect, index.data() or "", align=CENTRE)
        painter.restore()


class HeatView(QTableWidget):
    def __init__(self, name: str, narrowest_cell: int = 34) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.forms: dict[str, str] = {}
        self.chances: dict[tuple[str, str], float] = {}
        self.estimated: set[tuple[str, str]] = set()
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setStyleSheet("QHeaderView::section { border: none; padding: 4px 3px; }")
        for header, least in ((self.horizontalHeader(), narrowest_cell), (self.verticalHeader(), 22)):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setMinimumSectionSize(least)
            header.setSectionsClickable(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)

    def show_forms(self, forms: Mapping[str, str]) -> None:
        """An empty map of these labels by id."""
        self.forms, self.chances, self.estimated = dict(forms), {}, set()
        self.clear()
        self.setRowCount(len(forms))
        self.setColumnCount(len(forms) + 1)
        self.setVerticalHeaderLabels(list(forms.values()))
        for column, text in enumerate([*forms.values(), "Mean"]):
            heading = QTableWidgetItem(text)
            heading.setToolTip(tip(text))
            self.setHorizontalHeaderItem(column, heading)

    def add(self, pairings: Iterable[Pairing], before: Chances | None = None) -> None:
        """With `before`, a cell that has moved says by how many points."""
        for first, second, chances, exact in pairings:
            if (first, second) in self.chances:
                continue
            for cell, chance in zip(((first, second), (second, first)), chances, strict=True):
                if not exact:
                    self.estimated.add(cell)
                    if first != second:
                        self.estimated.add((cell[0], AVERAGE))
                self._put(*cell, chance, before)
                others = [self.chances.get((cell[0], other)) for other in self.forms if other != cell[0]]
                if others and None not in others:
                    self._put(cell[0], AVERAGE, fmean(each or 0 for each in others), before)

    def _put(self, form: str, foe: str, chance: float, before: Chances | None) -> None:
        self.chances[form, foe] = chance
        change = chance - (before or {}).get((form, foe), chance)
        moved, rough = abs(change) >= _LEAST_CHANGE, (form, foe) in self.estimated
        text, figure = percent(chance).removesuffix("%"), percent(chance, 1)
        if rough:
            text, figure = f"≈{text}", f"about {figure}"
        if moved:
            text += f" {'▲' if change > 0 else '▼'}{abs(change) * 100:.0f}"
            figure += f", from {percent(chance - change, 1)}"
        item = QTableWidgetItem(text)
        words = f"{self.forms[form]} against {self.forms.get(foe, 'the other forms, on average')}: {figure}"
        item.setToolTip(tip(words))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        item.setData(_CHANCE, chance)
        item.setData(_STRESSED, moved if before is not None else foe == AVERAGE)
        columns = [*self.forms, AVERAGE]
        self.setItem(columns.index(form), columns.index(foe), item)
