"""A list whose rows have a heading and a wrapped text."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.models.history import LinesModel, ListItem
from gui.models.roster import Index
from gui.theme import colour
from gui.widgets.gauges import RIGHT, paint_badge, paint_text, scaled_font

_PAD, _GAP = 8, 3
_WRAP = Qt.TextFlag.TextWordWrap


class LinesView(QListView):
    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.empty_text = empty_text
        self.lines = LinesModel()
        self.setModel(self.lines)
        self.setItemDelegate(_Delegate(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def current(self) -> ListItem | None:
        index = self.currentIndex()
        return self.lines.lines[index.row()] if index.isValid() else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                place = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter | _WRAP, self.empty_text)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: LinesView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics, width = self._view.fontMetrics(), self._view.viewport().width()
        text = self._view.lines.lines[index.row()].text
        height = metrics.boundingRect(QRect(0, 0, width - 2 * _PAD, 0), _WRAP, text).height() + _GAP if text else 0
        return QSize(width, metrics.height() + 2 + height + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, font, metrics = self._view.lines.lines[index.row()], self._view.font(), self._view.fontMetrics()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colour("raised"))
            painter.fillRect(QRect(option.rect.left(), option.rect.top(), 3, option.rect.height()), colour("accent"))
        painter.fillRect(QRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1), colour("border"))
        inner = QRectF(option.rect).adjusted(_PAD, _PAD, -_PAD, -_PAD)
        head = QRectF(inner.left(), inner.top(), inner.width(), metrics.height() + 2)
        painter.setFont(font)
        if line.tag:
            width = metrics.horizontalAdvance(line.tag) + 18
            paint_badge(painter, QRectF(head.left(), head.top(), width, head.height()), line.tag, line.tone)
            head.setLeft(head.left() + width + _PAD)
        head.setRight(head.right() - paint_text(painter, head, line.aside, "muted", RIGHT) - _PAD)
        painter.setFont(scaled_font(font, bold=True))
        paint_text(painter, head, line.title, "muted" if line.struck else "text")
        font.setStrikeOut(line.struck)
        painter.setFont(font)
        painter.drawText(inner.adjusted(0, head.height() + _GAP, 0, _PAD), _WRAP, line.text)
        painter.restore()
