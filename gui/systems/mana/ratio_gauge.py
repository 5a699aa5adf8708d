"""The ratio's rows as a bar, with a mark where the character stands."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.mana import ratio
from engine.mana.rules import ManaRules, Row
from engine.mana.sheet import ManaSheet
from gui.theme import colour
from gui.widgets.basics import tip
from gui.widgets.gauges import paint_text, scaled_font

_MARK, _BAR = 8, 10


def row_tone(row: Row | None) -> str:
    if row is None:
        return "good"
    if row.falls:
        return "bad"
    return "warn" if row.standing else "accent"


class RatioGauge(QWidget):
    """One segment a row, all equally wide: to scale, the first five rows would be slivers."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Dark Side ratio")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.rows: list[Row | None] = [None]
        self.reached, self.progress, self.applies = 0, 0.0, True

    def show_sheet(self, rules: ManaRules, sheet: ManaSheet) -> None:
        ahead = ratio.outlook(rules, sheet)
        self.rows = [None, *rules.rows]
        self.reached, self.progress = self.rows.index(ahead.row), ahead.progress
        self.applies = not ratio.exemption(rules, sheet)
        self.setAccessibleDescription(f"{ratio.row_text(rules, sheet)}. {ratio.distance_text(rules, sheet)}")
        self.setToolTip(tip("\n".join(f"From {row.label}: {ratio.effect_text(row)}" for row in rules.rows)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, _MARK + _BAR + 4 + self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        step = (self.width() + 2) / len(self.rows)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, row in enumerate(self.rows):
                fill = colour(row_tone(row) if self.applies else "faint")
                fill.setAlphaF(1 if index <= self.reached else 0.25)
                painter.setBrush(fill)
                painter.drawRoundedRect(QRectF(index * step, _MARK, step - 2, _BAR), 2, 2)
            x = min(max(self.reached * step + self.progress * (step - 2), 5), self.width() - 5)
            painter.setBrush(colour("text"))
            painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, _MARK - 1)])
            self._paint_thresholds(painter, step)

    def _paint_thresholds(self, painter: QPainter, step: float) -> None:
        """As many as fit: first the current row, then where the standing changes, then the rest."""
        tones = [row_tone(row) for row in self.rows]
        taken: list[QRectF] = []
        for index in sorted(range(1, len(tones)), key=lambda i: (i != self.reached, tones[i] == tones[i - 1], i)):
            row, current = self.rows[index], index == self.reached
            assert row
            painter.setFont(scaled_font(self.font(), 0.85, bold=current))
            width = painter.fontMetrics().horizontalAdvance(row.label) + 2
            place = QRectF(
                min(index * step, self.width() - width), _MARK + _BAR + 2, width, self.fontMetrics().height()
            )
            if not any(place.adjusted(-3, 0, 3, 0).intersects(other) for other in taken):
                taken.append(place)
                paint_text(painter, place, row.label, "text" if current else "muted")
