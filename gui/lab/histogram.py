"""Chances as stacked bars, one layer for each side."""

from collections.abc import Mapping
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.odds.plots import CENTRE, fill_for_side
from gui.odds.words import percent
from gui.theme import colour
from gui.widgets.gauges import RIGHT, paint_text, scaled_font

_MOST_BARS = 30
_TAIL = 0.002
"""The far end, which would only squeeze the rest, goes into the last bar."""
_GRID_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25)
_MOST_GRID_LINES = 4
_MOST_IN_LEGEND = 4


def binned(layers: Mapping[str, Mapping[int, float]]) -> dict[str, list[float]]:
    """By each bar's label, the height of each layer."""
    values = sorted({value for layer in layers.values() for value in layer})
    if not values:
        return {}
    running = list(accumulate(sum(layer.get(value, 0) for layer in layers.values()) for value in values))
    first = next(value for value, so_far in zip(values, running, strict=True) if so_far > running[-1] * _TAIL / 100)
    last = next(value for value, so_far in zip(values, running, strict=True) if so_far >= running[-1] * (1 - _TAIL))
    last = values[-1] if values[-1] - first < _MOST_BARS // 2 else last
    width = (last - first) // _MOST_BARS + 1
    starts = range(first, last + 1, width)
    heights = [[0.0] * len(layers) for _ in starts]
    for place, layer in enumerate(layers.values()):
        for value, chance in layer.items():
            heights[min(max(0, value - first) // width, len(starts) - 1)][place] += chance
    labels = [str(start) if width == 1 else f"{start}–{start + width - 1}" for start in starts]
    if values[-1] >= starts[-1] + width:
        labels[-1] = f"{starts[-1]}+"
    return dict(zip(labels, heights, strict=True))


class Histogram(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.names: list[str] = []
        self.bars: dict[str, list[float]] = {}

    def minimumSizeHint(self) -> QSize:
        return QSize(220, 130)

    def show_layers(self, layers: Mapping[str, Mapping[int, float]]) -> None:
        self.names, self.bars = list(layers), binned(layers)
        self.setAccessibleDescription(", ".join(f"{label}: {percent(sum(bar))}" for label, bar in self.bars.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        area = QRectF(self.rect()).adjusted(line * 2.4, line * 1.9, -4, -line - 2)
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), bold=True))
            taken = paint_text(painter, QRectF(0, 0, self.width(), line), self.accessibleName())
            painter.setFont(scaled_font(self.font(), 0.88))
            if not self.bars:
                paint_text(painter, area, "No fight ends with a winner", "muted", CENTRE)
                return
            self._paint_legend(painter, QRectF(taken + 16, 0, self.width() - taken - 16, line))
            self._paint_bars(painter, area, self._paint_grid(painter, area))

    def _paint_legend(self, painter: QPainter, rect: QRectF) -> None:
        names, left = self.names[:_MOST_IN_LEGEND], rect.left()
        for place, name in enumerate(names):
            fill_for_side(painter, QRectF(left, rect.center().y() - 5, 11, 11), place)
            room = QRectF(left + 15, rect.top(), rect.width() / len(names) - 25, rect.height())
            left += 25 + paint_text(painter, room, name, "muted")

    def _paint_grid(self, painter: QPainter, area: QRectF) -> float:
        """Returns the chance that the top stands for."""
        tallest = min(1.0, max(map(sum, self.bars.values())))
        step = next(step for step in _GRID_STEPS if step * _MOST_GRID_LINES >= tallest)
        lines = max(1, int(-(-tallest // step)))
        for number in range(lines + 1):
            y = round(area.bottom() - area.height() * number / lines)
            painter.setPen(colour("border"))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            paint_text(painter, QRectF(0, y - 10, area.left() - 5, 20), f"{number * step:.0%}", "muted", RIGHT)
        return lines * step

    def _paint_bars(self, painter: QPainter, area: QRectF, top: float) -> None:
        slot = area.width() / len(self.bars)
        width = min(slot * 0.8, 60)
        widest = max(map(painter.fontMetrics().horizontalAdvance, self.bars)) + 8
        every = int(widest // slot) + 1
        for number, (label, bar) in enumerate(self.bars.items()):
            middle, floor = area.left() + slot * (number + 0.5), area.bottom()
            for place, chance in enumerate(bar):
                height = area.height() * chance / top
                floor -= height
                fill_for_side(painter, QRectF(middle - width / 2, floor, width, height), place)
            if not number % every:
                left = min(middle - widest / 2, self.width() - widest + 4)
                room = QRectF(left, area.bottom() + 2, widest, self.height() - area.bottom() - 2)
                paint_text(painter, room, label, "muted", CENTRE)
