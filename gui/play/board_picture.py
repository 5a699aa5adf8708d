"""Painting the players' board."""

from math import ceil, sqrt

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication

from app.players_board import BoardLine, PlayersBoard
from gui.theme import colour, side_colour
from gui.widgets.gauges import RIGHT, health_tone, paint_badge, paint_bar, paint_text

_TILE = QSizeF(330, 78)
_GAP, _MARGIN, _HEADER = 8, 16, 50
_HEALTH_TONES = {"unhurt": "good", "hurt": "warn", "down": "bad"}
_IMAGE_SCALE = 1.5


def natural_size(board: PlayersBoard, across: int) -> QSizeF:
    down = max(1, ceil(len(board.lines) / across))
    return QSizeF(
        2 * _MARGIN + across * (_TILE.width() + _GAP) - _GAP,
        2 * _MARGIN + _HEADER + down * (_TILE.height() + _GAP) - _GAP,
    )


def board_image(board: PlayersBoard) -> QImage:
    across = max(2, round(sqrt(len(board.lines) / 3)))
    image = QImage((natural_size(board, across) * _IMAGE_SCALE).toSize(), QImage.Format.Format_RGB32)
    image.fill(colour("window"))
    with QPainter(image) as painter:
        painter.scale(_IMAGE_SCALE, _IMAGE_SCALE)
        paint_board(painter, board, across)
    return image


def paint_board(painter: QPainter, board: PlayersBoard, across: int) -> None:
    """At its natural size. The order runs down the first column, and then down the next."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    header = QRectF(_MARGIN, _MARGIN, natural_size(board, across).width() - 2 * _MARGIN, _HEADER - 14)
    _set_font(painter, 16)
    taken = paint_text(painter, header.adjusted(header.width() / 2, 0, 0, 0), board.status, "muted", RIGHT)
    header.adjust(0, 0, -taken - 12, 0)
    for size in (24, 20, 17, 14):
        _set_font(painter, size, bold=True)
        if QFontMetricsF(painter.font()).horizontalAdvance(board.title) < header.width():
            break
    paint_text(painter, header, board.title)
    down = max(1, ceil(len(board.lines) / across))
    for place, line in enumerate(board.lines):
        left = _MARGIN + place // down * (_TILE.width() + _GAP)
        top = _MARGIN + _HEADER + place % down * (_TILE.height() + _GAP)
        _paint_tile(painter, QRectF(left, top, _TILE.width(), _TILE.height()), line, place + 1 if board.ordered else 0)


def _paint_tile(painter: QPainter, tile: QRectF, line: BoardLine, number: int) -> None:
    due, out = line.status == "due", line.status in ("down", "away")
    painter.setPen(QPen(colour("accent" if due else "border"), 2.5 if due else 1))
    painter.setBrush(colour("window" if out else "surface"))
    painter.drawRoundedRect(tile, 10, 10)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(side_colour(line.side))
    painter.drawRoundedRect(QRectF(tile.left() + 6, tile.top() + 10, 4, tile.height() - 20), 2, 2)
    top = QRectF(tile.left() + 20, tile.top() + 8, tile.width() - 32, 26)
    _set_font(painter, 16, bold=True)
    if line.hp:
        maximum = line.hp.maximum or line.hp.value
        taken = paint_text(painter, top, f"{line.hp.value}/{maximum} {line.hp.label}", "bad" if out else "text", RIGHT)
        bar = QRectF(top.left(), top.bottom() + 2, top.width(), 8)
        paint_bar(painter, bar, line.hp.value, maximum, colour(health_tone(line.hp.value, maximum)))
    else:
        taken = paint_text(painter, top, line.health.capitalize(), _HEALTH_TONES[line.health], RIGHT)
    _set_font(painter, 18, bold=True)
    if number:
        top.setLeft(top.left() + paint_text(painter, top, str(number), "muted") + 8)
    paint_text(painter, top.adjusted(0, 0, -taken - 8, 0), line.name, "muted" if out else "text")
    _paint_badges(painter, QRectF(tile.left() + 20, tile.bottom() - 27, tile.width() - 32, 20), line)


def _paint_badges(painter: QPainter, room: QRectF, line: BoardLine) -> None:
    """They are set smaller, and then cut short, where they would not fit."""
    badges = [(badge.label, "bad" if badge.harmful else "accent") for badge in line.badges]
    if status := {"due": ("Up now", "good"), "away": ("Away", "warn")}.get(line.status):
        badges.insert(0, status)
    for size in (13, 11, 9):
        _set_font(painter, size)
        widths = [QFontMetricsF(painter.font()).horizontalAdvance(text) + 18 for text, _ in badges]
        if sum(widths) <= room.width():
            break
    squeeze, left = min(1.0, room.width() / max(sum(widths), 1)), room.left()
    for (text, tone), width in zip(badges, widths, strict=True):
        paint_badge(painter, QRectF(left, room.top(), width * squeeze - 4, room.height()), text, tone)
        left += width * squeeze


def _set_font(painter: QPainter, pixels: int, *, bold: bool = False) -> None:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    painter.setFont(font)
