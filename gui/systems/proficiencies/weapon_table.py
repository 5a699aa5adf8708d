"""Each carried weapon's attack bonus by range, its damage, and how it is wielded."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.proficiencies.summary import WeaponLine
from gui.systems.proficiencies.weapon_model import SUBTITLE, Index, WeaponLinesModel
from gui.theme import colour
from gui.widgets.gauges import LEFT, paint_text, scaled_font

_ROWS_SHOWN = 4


class _TwoLines(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(option.rect, colour("accent_soft"))
        text, under = index.data(), index.data(SUBTITLE)
        align = Qt.AlignmentFlag.AlignCenter if index.column() else LEFT
        whole = QRectF(option.rect).adjusted(2 if index.column() else 8, 2, -2, -2)
        top = whole.adjusted(0, 0, 0, -whole.height() * 0.45) if under else whole
        painter.setFont(scaled_font(option.font, bold=bool(text)))
        paint_text(painter, top, text.replace(", disadvantage", " dis.") or "–", "text" if text else "faint", align)
        painter.setFont(scaled_font(option.font, 0.85))
        paint_text(painter, whole.adjusted(0, top.height(), 0, 0), under, "muted", align)
        painter.restore()


class WeaponTable(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName("Attack bonuses by weapon and range")
        self.lines = WeaponLinesModel(self)
        self.setModel(self.lines)
        self.setItemDelegate(_TwoLines(self))
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 4px 0; }")
        self.horizontalHeader().setFont(scaled_font(self.font(), 0.85))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 4)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_lines(self, lines: list[WeaponLine]) -> None:
        self.lines.show_lines(tuple(lines))
        self.ensurePolished()
        header, metrics = self.horizontalHeader(), self.fontMetrics()
        for column in range(1, self.lines.columnCount()):
            header.resizeSection(column, max(header.sectionSizeHint(column), metrics.horizontalAdvance("000–000")))
        widest = max(metrics.horizontalAdvance(line.damage) for line in lines)
        header.resizeSection(1, max(header.sectionSize(1), int(widest * 1.2) + 6))
        rows = min(len(lines), _ROWS_SHOWN) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(header.sizeHint().height() + rows + 2 * self.frameWidth())
