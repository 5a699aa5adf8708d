"""Bars, pips and badges: as painting functions for delegates and cards, and as widgets."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.core.words import left_to_right
from gui.theme import colour
from gui.widgets.basics import tip

_MOST_SEGMENTS = 20
_FONTS: dict[tuple[str, float, bool], QFont] = {}
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def scaled_font(base: QFont, scale: float = 1, *, bold: bool = False) -> QFont:
    """Kept, since a new font is matched against the installed ones each time that it is used."""
    key = base.key(), scale, bold
    if key not in _FONTS:
        font = _FONTS[key] = QFont(base)
        font.setPointSizeF(base.pointSizeF() * scale)
        font.setBold(bold)
    return QFont(_FONTS[key])


def health_tone(value: int, maximum: int) -> str:
    if value * 2 > maximum:
        return "good"
    return "warn" if value * 4 > maximum else "bad"


def paint_text(painter: QPainter, rect: QRectF, text: str, tone: str = "text", align: Qt.AlignmentFlag = LEFT) -> float:
    """One line, elided to fit. Returns the width that it took."""
    if not text:
        return 0
    metrics, shown = painter.fontMetrics(), left_to_right(text)
    if (width := metrics.horizontalAdvance(shown)) >= rect.width():
        shown = metrics.elidedText(shown, Qt.TextElideMode.ElideRight, int(rect.width()))
        width = metrics.horizontalAdvance(shown)
    painter.setPen(colour(tone))
    painter.drawText(rect, align, shown)
    return width


def paint_bar(painter: QPainter, rect: QRectF, value: float, maximum: float, fill: QColor) -> None:
    """A small maximum is drawn as that many segments."""
    painter.setPen(Qt.PenStyle.NoPen)
    radius = min(rect.height() / 2, 3)
    if 1 < maximum <= _MOST_SEGMENTS and maximum == int(maximum):
        step = (rect.width() + 2) / maximum
        for index in range(int(maximum)):
            painter.setBrush(fill if index + 1 <= value else colour("border"))
            painter.drawRoundedRect(QRectF(rect.left() + index * step, rect.top(), step - 2, rect.height()), 2, 2)
        return
    painter.setBrush(colour("border"))
    painter.drawRoundedRect(rect, radius, radius)
    if value > 0 and maximum > 0:
        painter.setBrush(fill)
        width = max(rect.width() * min(value / maximum, 1), 2 * radius)
        painter.drawRoundedRect(QRectF(rect.left(), rect.top(), width, rect.height()), radius, radius)


def paint_badge(painter: QPainter, rect: QRectF, text: str, tone: str) -> None:
    """Tones: accent, good, warn, bad, muted."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("raised" if tone == "muted" else f"{tone}_soft"))
    painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
    paint_text(painter, rect.adjusted(5, 0, -5, 0), text, tone, Qt.AlignmentFlag.AlignCenter)


class BadgeLabel(QWidget):
    def __init__(self, text: str, tone: str = "muted", explanation: str = "") -> None:
        super().__init__()
        self.setToolTip(tip(explanation))
        self.setAccessibleName(text)
        self.text, self.tone = text, tone
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.text) + 18, self.fontMetrics().height() + 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_badge(painter, QRectF(self.rect()), self.text, self.tone)


class Gauge(QWidget):
    """A name and its numbers over a bar."""

    def __init__(self, name: str, tone: str = "accent") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.name, self.tone = name, tone
        self.value, self.maximum, self.text = 0.0, 0.0, ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_value(self, value: float, maximum: float, text: str = "") -> None:
        self.value, self.maximum, self.text = value, maximum, text or f"{value:g} / {maximum:g}"
        self.setAccessibleDescription(self.text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(140, self.fontMetrics().height() + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRectF(0, 0, self.width(), self.fontMetrics().height())
            taken = paint_text(painter, line, self.name, "muted")
            painter.setFont(scaled_font(self.font(), bold=True))
            paint_text(painter, line.adjusted(taken + 6, 0, 0, 0), self.text, align=RIGHT)
            paint_bar(
                painter, QRectF(0, line.bottom() + 3, self.width(), 8), self.value, self.maximum, colour(self.tone)
            )


class Pips(QWidget):
    """A level from 0 to `most`: click a pip, or press a digit or an arrow key."""

    chosen = Signal(int)
    _STEP = 19

    def __init__(self, name: str, most: int = 4) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.most, self.level = most, 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(most * self._STEP + 4, 24)

    def show_level(self, level: int) -> None:
        self.level = level
        self.setAccessibleDescription(f"{level} of {self.most}")
        self.update()

    def centre_of(self, level: int) -> QPointF:
        return QPointF(2 + (level - 0.5) * self._STEP, self.height() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        clicked = min(int(event.position().x() - 2) // self._STEP + 1, self.most)
        self._choose(clicked - 1 if clicked == self.level else clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}
        if event.text().isdecimal():
            self._choose(int(event.text()))
        elif event.key() in steps:
            self._choose(self.level + steps[event.key()])
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(colour("accent"))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 11, 11)
            for level in range(1, self.most + 1):
                filled = level <= self.level
                painter.setPen(QPen(colour("accent" if filled else "faint"), 1.5))
                painter.setBrush(colour("accent") if filled else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.centre_of(level), 5.5, 5.5)

    def _choose(self, level: int) -> None:
        if 0 <= level <= self.most and level != self.level:
            self.show_level(level)
            self.chosen.emit(level)
