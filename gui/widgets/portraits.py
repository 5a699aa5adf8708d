"""A character's picture, or their initials on their colour, wherever they are listed."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QRectF, QStringListModel, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPixmap, QPixmapCache

from app.book import Book
from app.roster import RosterRow, roster_rows
from app.roster_cells import PORTRAIT, TINT
from engine.core.errors import DuelbookError
from engine.profile import colour_of
from engine.records import Character
from gui.theme import colour, is_dark

MOST_INITIALS = 500
"""A list that draws all its rows at once does without initials when it is longer."""
_THUMBNAIL = 96
_STRANGER = "#667080"


class Face(NamedTuple):
    name: str
    portrait: str = ""
    tint: str = ""


def face_of(character: Character) -> Face:
    return Face(character.name, character.portrait, colour_of(character))


def face_in(row: RosterRow) -> Face:
    portrait, tint = row.facts.get(PORTRAIT), row.facts.get(TINT)
    return Face(row.name, portrait.text if portrait else "", tint.text if tint else "")


def faces_by_id(book: Book, campaign_id: str, character_ids: list[str]) -> dict[str, Face]:
    return {row.id: face_in(row) for row in roster_rows(book, campaign_id, character_ids, with_records=False)}


def face_icon(book: Book, face: Face) -> QIcon:
    return QIcon(face_pixmap(book, face))


class FaceList(QStringListModel):
    """Names, each with its face if it is a character's. Only those in view are drawn."""

    def __init__(self, book: Book, rows: Iterable[RosterRow], parent: QObject) -> None:
        super().__init__(parent)
        self._book, self._rows = book, {row.name: row for row in rows}

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DecorationRole or not index.isValid():
            return super().data(index, role)
        name = super().data(index)
        return face_icon(self._book, face_in(self._rows[name]) if name in self._rows else Face(name, tint=_STRANGER))


def paint_face(painter: QPainter, rect: QRectF, book: Book, face: Face) -> None:
    side = round(rect.width() * painter.device().devicePixelRatio())
    pixmap = face_pixmap(book, face, side)
    painter.drawPixmap(rect, pixmap, QRectF(pixmap.rect()))


def face_pixmap(book: Book, face: Face, side: int = _THUMBNAIL) -> QPixmap:
    initials = "".join([word[0] for word in face.name.split() if word[0].isalnum()][:2]).upper()
    key, pixmap = f"face {face.portrait} {initials} {face.tint} {side} {is_dark()}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        pixmap = _drawn(_picture(book, face.portrait, side), initials, face.tint, side)
        QPixmapCache.insert(key, pixmap)
    return pixmap


def _picture(book: Book, key: str, side: int) -> QPixmap:
    picture = QPixmap()
    with suppress(DuelbookError):  # Initials stand in for a picture that is lost.
        picture.loadFromData(book.store.blob(key) if key else b"")
    if picture.isNull():
        return picture
    cover, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    return picture.scaled(side, side, cover, smooth)


def _drawn(picture: QPixmap, initials: str, tint: str, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    rect, ground = QRectF(pixmap.rect()), QColor(tint) if tint else colour("accent_soft")
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(ground) if picture.isNull() else QBrush(picture))
        painter.drawRoundedRect(rect, side / 5, side / 5)
        if picture.isNull():
            font = painter.font()
            font.setPixelSize(max(1, round(side * 0.42)))
            font.setBold(True)
            painter.setFont(font)
            ink = QColor("black" if ground.lightness() > 170 else "white")
            painter.setPen(ink if tint else colour("accent"))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, initials)
    return pixmap
