"""A review's two pictures: how the chances swung, and what the result was made of."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.odds.words import percent
from gui.review.words import Share, points
from gui.theme import colour, side_colour
from gui.widgets.gauges import RIGHT, paint_text

_FIGURE_WIDTH = 56


class Waterfall(QWidget):
    """From the chance at the start to the result, each share going on from where the last left off."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[str, float, float, str, int | None]] = []
        self.setAccessibleName("Luck and play")

    def show_shares(self, hero: str, side: int, start: float, shares: Sequence[Share]) -> None:
        self._rows, reached = [(f"{hero} began at", 0, start, percent(start, 1), None)], start
        for label, change in shares:
            self._rows.append((label, reached, reached + change, points(change), side if change > 0 else 1 - side))
            reached += change
        self._rows.append(("The result", 0, reached, percent(round(reached, 2)), None))
        self.setAccessibleDescription(", ".join(f"{row[0]} {row[3]}" for row in self._rows))
        self.setFixedHeight(len(self._rows) * (self.fontMetrics().height() + 8))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._rows:
            return
        metrics, height = self.fontMetrics(), self.height() / len(self._rows)
        words = min(self.width() * 0.45, max(metrics.horizontalAdvance(row[0]) for row in self._rows) + 4)
        ends = [end for row in self._rows for end in row[1:3]]
        low, left = min(ends), words + _FIGURE_WIDTH + 10
        scale = (self.width() - left - 2) / (max(1.0, *ends) - low)
        with QPainter(self) as painter:
            for place, (label, begins, stops, figure, side) in enumerate(self._rows):
                top = place * height
                paint_text(
                    painter,
                    QRectF(0, top, words, height),
                    metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(words)),
                )
                paint_text(painter, QRectF(words, top, _FIGURE_WIDTH, height), figure, align=RIGHT)
                start = left + (min(begins, stops) - low) * scale
                bar = QRectF(start, top + 5, max(1.5, abs(stops - begins) * scale), height - 10)
                painter.fillRect(bar, colour("faint") if side is None or figure == points(0) else side_colour(side))
                if place < len(self._rows) - 1:
                    edge = round(left + (stops - low) * scale)
                    painter.setPen(QPen(colour("faint"), 1))
                    painter.drawLine(edge, round(bar.bottom()), edge, round(bar.bottom()) + 10)
