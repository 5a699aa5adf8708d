"""Choosing the square of a picture that becomes a portrait."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageReader,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider, QWidget

from app import roster
from engine.core.errors import Invalid
from engine.records import Character
from gui.context import Context
from gui.theme import colour
from gui.transfer.waiting import waiting
from gui.widgets.basics import label, row
from gui.widgets.dialog import Dialog

_STORED_SIDE = 512
_WHOLE_SIDE = 2048
_MOST_MEGAPIXELS = 250
_LEAST_ZOOM, _MOST_ZOOM = 100, 600
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


def read_picture(path: str) -> QImage:
    """Upright, and no larger than cropping needs. A JPEG is scaled as it is read, so a huge photo costs little."""
    reader = QImageReader(path)
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > _MOST_MEGAPIXELS * 1_000_000:
        raise Invalid(f"That picture is larger than the limit of {_MOST_MEGAPIXELS} megapixels.")
    if max(size.width(), size.height()) > _WHOLE_SIDE:
        small = size.scaled(_WHOLE_SIDE, _WHOLE_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(small.expandedTo(QSize(1, 1)))
    usual_limit = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(_MOST_MEGAPIXELS * 4)
    with waiting():
        image = reader.read()
    QImageReader.setAllocationLimit(usual_limit)
    if image.isNull():
        raise Invalid(f"That picture cannot be read: {reader.errorString()}.")
    return image


def _encoded(image: QImage, kind: str) -> bytes:
    buffer = QBuffer()
    QPixmap.fromImage(image).save(buffer, kind, 90 if kind == "JPEG" else -1)
    return bytes(buffer.data().data())


class CropView(QWidget):
    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.image = image
        side = min(image.width(), image.height())
        self.square = QRectF((image.width() - side) / 2, 0, side, side)
        """In the picture's pixels. It starts at the top, where a tall figure's head is."""
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(_LEAST_ZOOM, _MOST_ZOOM)
        self.zoom.setSingleStep(10)
        self.zoom.setAccessibleName("Zoom")
        self.zoom.valueChanged.connect(self._zoomed)
        self._grip = QPointF()
        self.setAccessibleName("The crop; the arrow keys move it")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(440, 400)

    def cropped(self) -> QImage:
        square = self.image.copy(self.square.toRect().intersected(self.image.rect()))
        side = min(square.width(), _STORED_SIDE)
        return square.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)

    def centre_on(self, point: QPointF) -> None:
        half = self.square.width() / 2
        x, y = (
            min(max(point.x(), half), self.image.width() - half),
            min(max(point.y(), half), self.image.height() - half),
        )
        self.square.moveCenter(QPointF(x, y))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._in_picture(event.position())
        self._grip = self.square.center() - point if self.square.contains(point) else QPointF()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.centre_on(self._in_picture(event.position()) + self._grip)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom.setValue(self.zoom.value() + event.angleDelta().y() // 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.centre_on(self.square.center() + QPointF(*step) * self.square.width() / 20)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, corner = self._placing()
        whole = QRectF(corner, self.image.size().toSizeF() * scale)
        square = QRectF(corner + self.square.topLeft() * scale, self.square.size() * scale)
        shade = QPainterPath()
        shade.addRect(whole)
        shade.addRoundedRect(square, square.width() / 5, square.width() / 5)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(whole, self.image)
            painter.fillPath(shade, QColor(0, 0, 0, 150))
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawRect(square.adjusted(1, 1, -1, -1))

    def _placing(self) -> tuple[float, QPointF]:
        width, height = self.image.width(), self.image.height()
        scale = min(self.width() / width, self.height() / height)
        return scale, QPointF(self.width() - width * scale, self.height() - height * scale) / 2

    def _in_picture(self, point: QPointF) -> QPointF:
        scale, corner = self._placing()
        return (point - corner) / scale

    def _zoomed(self, percent: int) -> None:
        """The top edge stays, so that zooming in keeps the head."""
        side, old = max(1, min(self.image.width(), self.image.height()) * _LEAST_ZOOM / percent), self.square
        self.square = QRectF(old.center().x() - side / 2, old.top(), side, side)
        self.centre_on(self.square.center())


class CropDialog(Dialog):
    def __init__(self, ctx: Context, character: Character, image: QImage) -> None:
        self._ctx, self._character_id = ctx, character.id
        self.view = CropView(image)
        hint = label("Drag the square onto the face.", "muted")
        zoom = row(label("Zoom", "muted"), self.view.zoom)
        super().__init__(ctx.window, f"Portrait of {character.name}", hint, self.view, zoom, accept="Use it")
        self.body.setStretch(1, 1)
        self.view.setFocus()

    def commit(self) -> None:
        book, whole = self._ctx.book, self.view.image
        uncropped = _encoded(whole, "PNG" if whole.hasAlphaChannel() else "JPEG")
        roster.set_portrait(
            book, book.get(Character, self._character_id), _encoded(self.view.cropped(), "PNG"), uncropped
        )
