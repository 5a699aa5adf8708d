"""The bar of chances, and the graph of how a duel swung. Sides differ in pattern as well as in colour."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.core.odds.forecast import Forecast
from gui.odds.words import percent
from gui.theme import colour, side_colour
from gui.widgets.gauges import LEFT, RIGHT, paint_text, scaled_font

CENTRE = Qt.AlignmentFlag.AlignCenter
_PATTERNS = (
    Qt.BrushStyle.NoBrush,
    Qt.BrushStyle.BDiagPattern,
    Qt.BrushStyle.HorPattern,
    Qt.BrushStyle.DiagCrossPattern,
    Qt.BrushStyle.VerPattern,
)
_BAR_HEIGHT = 10
MOST_NAMED_ON_BAR = 4


def fill_for_side(painter: QPainter, rect: QRectF, side: int) -> None:
    painter.fillRect(rect, side_colour(side))
    painter.fillRect(rect, QBrush(colour("surface"), _PATTERNS[side % len(_PATTERNS)]))


class WinBar(QWidget):
    """The first side fills it from the left and the last from the right; draws leave a gap."""

    def __init__(self, scale: float = 1, places: int = 0) -> None:
        super().__init__()
        self._scale, self._places = scale, places
        self.chances: dict[str, float] = {}
        self.setAccessibleName("Chance to win")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, round(self.fontMetrics().height() * self._scale) + _BAR_HEIGHT + 4)

    def show_forecast(self, forecast: Forecast | None) -> None:
        self.chances = forecast.win if forecast else {}
        self.setAccessibleDescription(", ".join(f"{side} {self._figure(side)}" for side in self.chances))
        self.update()

    def _figure(self, side: str) -> str:
        return percent(self.chances[side], self._places)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRectF(0, self.height() - _BAR_HEIGHT, self.width(), _BAR_HEIGHT)
        outline = QPainterPath()
        outline.addRoundedRect(bar, 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled_font(self.font(), self._scale, bold=True))
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            self._paint_names(painter, bar.top() - 3)
            painter.setClipPath(outline)
            painter.fillRect(bar, colour("border"))
            left = 0.0
            for place, chance in enumerate(self.chances.values()):
                left = 1 - chance if place == len(self.chances) - 1 else left
                fill_for_side(painter, QRectF(left * bar.width(), bar.top(), chance * bar.width(), bar.height()), place)
                left += chance

    def _paint_names(self, painter: QPainter, height: float) -> None:
        likeliest = sorted(self.chances, key=self.chances.__getitem__, reverse=True)[:MOST_NAMED_ON_BAR]
        sides, metrics = [side for side in self.chances if side in likeliest], painter.fontMetrics()
        for place, side in enumerate(sides):
            width, figure = self.width() / len(sides), f" {self._figure(side)}"
            room = int(width) - metrics.horizontalAdvance(figure) - 8
            align = {len(sides) - 1: RIGHT, 0: LEFT}.get(place, CENTRE)
            text = metrics.elidedText(side, Qt.TextElideMode.ElideRight, room) + figure
            paint_text(painter, QRectF(place * width, 0, width, height), text, align=align)


class SwingGraph(QWidget):
    """The first side's chance after each step: at the top they have won, at the bottom the other has."""

    def __init__(self) -> None:
        super().__init__()
        self.sides: tuple[str, ...] = ()
        self.points: dict[int, float] = {}
        self.flags: dict[int, str] = {}
        """By step, a figure to write on the line."""
        self._last_step, self._marked = 1, -1
        self.setAccessibleName("How the duel swung")
        self.setFixedHeight(110)

    def show_points(self, sides: tuple[str, ...], points: Mapping[int, float], last_step: int, marked: int) -> None:
        self.sides, self.points = sides, dict(sorted(points.items()))
        self._last_step, self._marked = max(1, last_step), marked
        self.setAccessibleDescription(f"{sides[0]}'s chance: {', '.join(map(percent, self.points.values()))}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.sides:
            return
        line = self.fontMetrics().height()
        area = QRectF(self.rect()).adjusted(4, line, -5, -line)
        spots = {
            step: QPointF(area.left() + area.width() * step / self._last_step, area.bottom() - area.height() * chance)
            for step, chance in self.points.items()
        }
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled_font(self.font(), 0.88))
            for side, top in zip(self.sides, (0, area.bottom()), strict=False):
                paint_text(painter, QRectF(area.left(), top, area.width() * 0.7, line), f"Won by {side}", "muted")
            paint_text(painter, QRectF(0, area.bottom(), area.right(), line), f"step {self._last_step}", "muted", RIGHT)
            painter.fillRect(area, colour("raised"))
            if spots:
                self._paint_line(painter, area, spots)

    def _paint_line(self, painter: QPainter, area: QRectF, spots: Mapping[int, QPointF]) -> None:
        even, points = area.center().y(), list(spots.values())
        shape = QPolygonF([QPointF(points[0].x(), even), *points, QPointF(points[-1].x(), even)])
        painter.setPen(Qt.PenStyle.NoPen)
        for side, top in enumerate((area.top(), even)):
            tint = side_colour(side)
            tint.setAlpha(110)
            painter.setBrush(tint)
            painter.setClipRect(QRectF(area.left(), top, area.width(), area.height() / 2))
            painter.drawPolygon(shape)
        painter.setClipping(False)
        painter.setPen(QPen(colour("faint"), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(area.left(), even), QPointF(area.right(), even))
        painter.setPen(QPen(colour("text"), 1.6))
        painter.drawPolyline(points)
        radius = painter.fontMetrics().height() / 2 + 1
        for step in self.flags.keys() & spots.keys():
            x = min(spots[step].x(), self.width() - radius - 1)
            y = min(max(spots[step].y(), area.top() + radius), area.bottom() - radius)
            ring = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
            painter.setBrush(colour("text" if step == self._marked else "surface"))
            painter.setPen(QPen(colour("text"), 1.2))
            painter.drawEllipse(ring)
            paint_text(painter, ring, self.flags[step], "surface" if step == self._marked else "text", CENTRE)
        if self._marked in spots and self._marked not in self.flags:
            painter.setBrush(colour("surface"))
            painter.drawEllipse(spots[self._marked], 3.5, 3.5)
