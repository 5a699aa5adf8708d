"""The list under the roll box."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.models.menu import MenuModel, MenuRow
from gui.models.roster import Index
from gui.theme import colour
from gui.widgets.gauges import RIGHT, paint_text, scaled_font


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: MenuModel, view: QListView) -> None:
        super().__init__(view)
        self._model, self._view = model, view

    def _heads_group(self, place: int) -> bool:
        rows = self._model.rows
        return place == 0 or rows[place].group != rows[place - 1].group

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = self._view.fontMetrics().height()
        return QSize(100, line + 8 + (line + 3 if self._heads_group(index.row()) else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, font = self._model.rows[index.row()], self._view.font()
        rect, line = QRectF(option.rect), self._view.fontMetrics().height()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._heads_group(index.row()):
            painter.setFont(scaled_font(font, 0.82, bold=True))
            paint_text(
                painter, QRectF(rect.left() + 8, rect.top() + 2, rect.width() - 8, line), row.group.upper(), "muted"
            )
            rect.setTop(rect.top() + line + 3)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected:
            painter.setPen(colour("accent"))
            painter.setBrush(colour("accent_soft"))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -2.5, -0.5), 6, 6)
        rect.adjust(8, 0, -10, 0)
        painter.setFont(scaled_font(font, bold=selected))
        rect.setLeft(rect.left() + paint_text(painter, rect, row.label, "muted" if row.barred else "text") + 8)
        painter.setFont(scaled_font(font, 0.88))
        rect.setLeft(rect.left() + paint_text(painter, rect, row.cost, "muted" if row.barred else "accent") + 8)
        remark = f"⊘ {row.barred}" if row.barred else self._model.hints.get(row.id, "")
        paint_text(painter, rect, remark, "muted", RIGHT)
        painter.restore()


class MenuView(QListView):
    highlight_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Actions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setProperty("role", "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.menu = MenuModel()
        self.setModel(self.menu)
        self.setItemDelegate(_Delegate(self.menu, self))
        self.selectionModel().currentChanged.connect(self.highlight_moved)

    @property
    def current(self) -> MenuRow | None:
        index = self.currentIndex()
        return self.menu.rows[index.row()] if index.isValid() else None

    def show_rows(self, rows: list[MenuRow], highlighted: MenuRow | None) -> None:
        self.menu.load(rows)
        if highlighted:
            self.setCurrentIndex(self.menu.index(next(place for place, row in enumerate(rows) if row is highlighted)))
        else:
            self.highlight_moved.emit()

    def move_by(self, offset: int) -> None:
        if count := len(self.menu.rows):
            self.setCurrentIndex(self.menu.index((self.currentIndex().row() + offset) % count))
