"""The party grid's view: rows that shrink until the whole party fits."""

from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.intensity.state import SHIELD
from gui.models.roster import Index
from gui.systems.intensity.party_model import HEADINGS, Column, PartyModel, status_of
from gui.theme import colour
from gui.widgets.gauges import LEFT, RIGHT, health_tone, paint_badge, paint_bar, paint_text, scaled_font

# In digit widths: the least that a column needs, and its share of what is left.
_WIDTHS = {
    Column.NAME: (15, 4),
    Column.HP: (9, 2),
    Column.SHIELD: (6, 0),
    Column.REGENERATION: (6, 0),
    Column.STANCE: (10, 2),
    Column.COOLDOWN: (5, 0),
    Column.DYNAMIS: (3.5, 0),
    Column.ACTION: (11, 1),
    Column.TARGET: (10, 3),
    Column.DIE: (8, 1),
    Column.TAG: (16, 0),
}
_GIVE_WAY = (Column.TAG, Column.COOLDOWN, Column.DYNAMIS, Column.REGENERATION, Column.STANCE, Column.SHIELD)
"""In this order, as the grid gets narrower."""


class PartyView(QTableView):
    def __init__(self, model: PartyModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName("Party grid")
        self.setTabKeyNavigation(False)
        self.party = model
        self.setModel(model)
        self.setItemDelegate(_Cells(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(1)
        header.setHighlightSections(False)
        header.setDefaultAlignment(LEFT)
        header.setStyleSheet("QHeaderView::section { padding: 2px 0 2px 4px; }")
        model.modelReset.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        metrics, room = self.fontMetrics(), self.viewport().size()
        height = room.height() // max(1, self.party.rowCount())
        self.verticalHeader().setDefaultSectionSize(max(metrics.height() - 2, min(height, metrics.height() + 14)))
        digit, bold = metrics.horizontalAdvance("0"), self.horizontalHeader().fontMetrics()
        least = {
            column: max(int(digits * digit), int(bold.horizontalAdvance(HEADINGS[column]) * 1.12) + 8)
            for column, (digits, _) in _WIDTHS.items()
        }
        for column in _GIVE_WAY:
            if sum(least.values()) > room.width():
                del least[column]
            self.setColumnHidden(column, column not in least)
        spare, shares = room.width() - sum(least.values()), sum(_WIDTHS[column][1] for column in least)
        for column, width in least.items():
            self.setColumnWidth(column, width + spare * _WIDTHS[column][1] // shares)


class _Cells(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = cast(PartyView, self.parent())
        line, cell, column = view.party.lines[index.row()], view.party.cell(index), Column(index.column())
        rect, current = QRectF(option.rect), view.currentIndex()
        painter.save()
        stripe = "stripe" if index.row() % 2 else "surface"
        shade = "raised" if line.fighter.enemy else stripe
        painter.fillRect(rect, colour("accent_soft" if current.row() == index.row() else shade))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if view.hasFocus() and current == index:
            painter.setPen(colour("accent"))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        inner = rect.adjusted(4, 0, -3, 0)
        bold = column == Column.DIE or (column == Column.NAME and (line.waiting or line.fighter.enemy))
        painter.setFont(scaled_font(view.font(), 0.9 if cell.badge or column == Column.TAG else 1, bold=bold))
        if column == Column.NAME:
            _paint_status(painter, QPointF(inner.left() + 6, inner.center().y()), status_of(line))
            paint_text(painter, inner.adjusted(28 if line.extra else 18, 0, 0, 0), cell.text, cell.tone)
        elif column == Column.HP and cell.text:
            fighter = line.fighter
            width: float = painter.fontMetrics().horizontalAdvance("0" * max(3, len(cell.text))) + 2
            paint_text(painter, QRectF(inner.left(), inner.top(), width, inner.height()), cell.text, align=RIGHT)
            bar = QRectF(inner.left() + width + 5, inner.center().y() - 3, inner.width() - width - 7, 6)
            if view.isColumnHidden(Column.SHIELD) and (shield := fighter.pool(SHIELD)):
                painter.setFont(scaled_font(view.font(), 0.8))
                paint_text(painter, rect.adjusted(width + 4, 0, 0, 0), f"+{shield}", "accent")
            else:
                paint_bar(painter, bar, fighter.hp, fighter.max_hp, colour(health_tone(fighter.hp, fighter.max_hp)))
        elif cell.badge and cell.text:
            width = min(rect.width() - 2, painter.fontMetrics().horizontalAdvance(cell.text) + 14)
            height = min(rect.height() - 2, painter.fontMetrics().height() + 3)
            left = max(rect.left() + 1, min(inner.left(), rect.right() - width - 1))
            paint_badge(painter, QRectF(left, rect.center().y() - height / 2, width, height), cell.text, cell.tone)
        else:
            paint_text(painter, inner.adjusted(7 if column == Column.DIE else 0, 0, 0, 0), cell.text, cell.tone)
        painter.restore()


def _paint_status(painter: QPainter, centre: QPointF, status: str) -> None:
    """A ring for waiting, a tick for done, a cross for down and a dash for away."""
    strokes = {
        "done": ("good", [(-4, 0, -1, 3), (-1, 3, 4, -3)]),
        "down": ("bad", [(-3, -3, 3, 3), (-3, 3, 3, -3)]),
        "away": ("muted", [(-4, 0, 4, 0)]),
    }
    tone, lines = strokes.get(status, ("warn", []))
    painter.setPen(QPen(colour(tone), 1.8, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if status == "waiting":
        painter.drawEllipse(centre, 4, 4)
    for x1, y1, x2, y2 in lines:
        painter.drawLine(centre + QPointF(x1, y1), centre + QPointF(x2, y2))
