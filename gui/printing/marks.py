"""What a page is made of. Lengths are tenths of a point, so that every font has a whole pixel size.

Text is drawn, never parsed as markup, so whatever a user typed appears as typed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QTextLayout, QTextOption

from exchange.chat.inert import one_line

UNITS_AN_INCH = 720
INK, MUTED, ACCENT, RULE, TINT = "#14171f", "#4d5568", "#1b3f77", "#b9c0cf", "#eef2f8"
PAPER = "#ffffff"
GAP = 45
_LIGHTEST_ACCENT = 0.42
_FAMILIES = ["Segoe UI", "Noto Sans", "Helvetica Neue", "DejaVu Sans"]


Inks: TypeAlias = Mapping[str, str]
"""The colours that stand in for others on one handout."""


def inks_for(colour: str) -> Inks:
    """A character's colour as the accent, darkened until white can be read on it, and as the tint."""
    if not colour:
        return {}
    accent = QColor(colour)
    while 0.3 * accent.redF() + 0.59 * accent.greenF() + 0.11 * accent.blueF() > _LIGHTEST_ACCENT:
        accent = accent.darker(105)
    tint = QColor.fromHslF(max(accent.hslHueF(), 0), accent.hslSaturationF() * 0.7, 0.945)
    return {ACCENT: accent.name(), TINT: tint.name()}


def _ink(colour: str, inks: Inks) -> QColor:
    return QColor(inks.get(colour, colour))


class Style(NamedTuple):
    size: int
    colour: str = INK
    bold: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.34

    def width(self, text: str) -> float:
        return _metrics(self).horizontalAdvance(text)

    def elided(self, text: str, width: float) -> str:
        return _metrics(self).elidedText(text, Qt.TextElideMode.ElideRight, width)


@cache
def font_of(style: Style) -> QFont:
    font = QFont(_FAMILIES)
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setPixelSize(style.size)
    font.setBold(style.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A PDF with ligatures cannot be searched for "Reflex", and kerning makes some readers see spaces in words.
    font.setFeature(QFont.Tag("liga"), 0)
    font.setKerning(False)
    return font


@cache
def _metrics(style: Style) -> QFontMetricsF:
    return QFontMetricsF(font_of(style))


def lay_out(text: str, style: Style, width: float) -> QTextLayout:
    layout = QTextLayout(text, font_of(style))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


def wrap(text: str, style: Style, width: float) -> list[str]:
    """At least one line."""
    lines = []
    for paragraph in map(one_line, text.splitlines() or [""]):
        if style.width(paragraph) <= width:
            lines.append(paragraph)
            continue
        layout, units = lay_out(paragraph, style, width), paragraph.encode("utf-16-le")
        for line in map(layout.lineAt, range(layout.lineCount())):
            start = line.textStart()
            lines.append(units[2 * start : 2 * (start + line.textLength())].decode("utf-16-le").rstrip())
    return lines


class Text(NamedTuple):
    x: float
    y: float
    """The top of its line."""
    text: str
    style: Style

    def paint(self, painter: QPainter, inks: Inks) -> None:
        painter.setFont(font_of(self.style))
        painter.setPen(_ink(self.style.colour, inks))
        painter.drawText(QPointF(self.x, self.y + self.style.size * 1.02), self.text)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    outline: str = ""
    radius: float = 0
    weight: float = 6

    def paint(self, painter: QPainter, inks: Inks) -> None:
        painter.setPen(QPen(_ink(self.outline, inks), self.weight) if self.outline else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(_ink(self.fill, inks) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(self.x, self.y, self.width, self.height), self.radius, self.radius)


class Picture(NamedTuple):
    frame: Box
    image: QImage

    def paint(self, painter: QPainter, inks: Inks) -> None:
        rect, shape = QRectF(self.frame.x, self.frame.y, self.frame.width, self.frame.height), QPainterPath()
        shape.addRoundedRect(rect, self.frame.radius, self.frame.radius)
        side = min(self.image.width(), self.image.height())
        painter.save()
        painter.setClipPath(shape)
        painter.drawImage(rect, self.image, QRectF((self.image.width() - side) / 2, 0, side, side))
        painter.restore()


Mark: TypeAlias = Text | Box | Picture


def rule(y: float, width: float, colour: str = RULE, weight: float = 4, x: float = 0) -> Box:
    return Box(x, y - weight, width, weight, colour)


@dataclass
class Strip:
    """A slice of the page's width. Pages break only between strips."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    keep: bool = False
    """It stays with the next strip, unless together they outgrow a page."""
    gap: float = 0
    """Space above it, except at the top of a page."""
    header: "list[Strip]" = field(default_factory=list)
    """Repeated above it if it opens a page."""
