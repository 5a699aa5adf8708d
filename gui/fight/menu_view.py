"""The list under the roll box."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.models.menu import MenuModel, MenuRow
from gui.models.roster import Index
from gui.theme import colour, is_dark
from gui.widgets.gauges import RIGHT, paint_text, scaled_font


class _Look(NamedTuple):
    heading: str
    label: str
    cost: str
    remark: str
    barred: bool
    selected: bool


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
        """From a picture of the row, since the same rows come round turn after turn."""
        place, rect, view = index.row(), option.rect, self._view
        row, selected = self._model.rows[place], bool(option.state & QStyle.StateFlag.State_Selected)
        remark = f"⊘ {row.barred}" if row.barred else self._model.hints.get(row.id, "")
        look = _Look(
            row.group if self._heads_group(place) else "", row.label, row.cost, remark, bool(row.barred), selected
        )
        ratio = view.devicePixelRatioF()
        key, picture = repr((look, rect.width(), ratio, is_dark(), view.font().key())), QPixmap()
        if not QPixmapCache.find(key, picture):
            picture = QPixmap(rect.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(colour("surface"))
            with QPainter(picture) as own:
                _paint_row(own, QRectF(0, 0, rect.width(), rect.height()), look, view)
            QPixmapCache.insert(key, picture)
        painter.drawPixmap(rect.topLeft(), picture)


def _paint_row(painter: QPainter, rect: QRectF, look: _Look, view: QListView) -> None:
    font, line = view.font(), view.fontMetrics().height()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if look.heading:
        painter.setFont(scaled_font(font, 0.82, bold=True))
        paint_text(painter, QRectF(8, 2, rect.width() - 8, line), look.heading.upper(), "muted")
        rect.setTop(line + 3)
    if look.selected:
        painter.setPen(colour("accent"))
        painter.setBrush(colour("accent_soft"))
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -2.5, -0.5), 6, 6)
    rect.adjust(8, 0, -10, 0)
    painter.setFont(scaled_font(font, bold=look.selected))
    rect.setLeft(rect.left() + paint_text(painter, rect, look.label, "muted" if look.barred else "text") + 8)
    painter.setFont(scaled_font(font, 0.88))
    rect.setLeft(rect.left() + paint_text(painter, rect, look.cost, "muted" if look.barred else "accent") + 8)
    paint_text(painter, rect, look.remark, "muted", RIGHT)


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
        place = next((place for place, row in enumerate(rows) if row is highlighted), -1)
        if place == self.currentIndex().row():
            self.highlight_moved.emit()
        elif highlighted:
            self.setCurrentIndex(self.menu.index(place))
        else:
            self.selectionModel().clear()

    def move_by(self, offset: int) -> None:
        if count := len(self.menu.rows):
            self.setCurrentIndex(self.menu.index((self.currentIndex().row() + offset) % count))
