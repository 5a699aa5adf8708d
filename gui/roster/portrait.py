"""A character's portrait, or their initials."""

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolButton

from engine.core.errors import Invalid
from gui.theme import colour
from gui.widgets.gauges import paint_text, scaled_font

_STORED_SIZE = 512


def portrait_bytes(path: str) -> bytes:
    """The picture as a small square PNG."""
    reader = QImageReader(path)
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        raise Invalid(f"That picture cannot be read: {reader.errorString()}.")
    side = min(image.width(), image.height())
    # Faces tend to be in the upper part of a tall picture.
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    small: QImage = square.scaledToWidth(min(side, _STORED_SIZE), Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    QPixmap.fromImage(small).save(buffer, "PNG")
    return bytes(buffer.data().data())


class Portrait(QToolButton):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Portrait")
        self.setToolTip("Choose a portrait")
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setFixedSize(QSize(76, 76))
        self.picture = QPixmap()
        self._initials = ""

    def show_portrait(self, name: str, image: bytes | None) -> None:
        self._initials = "".join(word[0] for word in name.split()[:2]).upper()
        self.picture = QPixmap()
        self.picture.loadFromData(image or b"")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            rect, shape = QRectF(self.rect()).adjusted(1, 1, -1, -1), QPainterPath()
            shape.addRoundedRect(rect, 14, 14)
            painter.fillPath(shape, colour("accent_soft"))
            if self.picture.isNull():
                painter.setFont(scaled_font(self.font(), 2, bold=True))
                paint_text(painter, rect, self._initials, "accent", Qt.AlignmentFlag.AlignCenter)
            else:
                painter.setClipPath(shape)
                painter.drawPixmap(self.rect(), self.picture)
                painter.setClipping(False)
            painter.setPen(colour("accent" if self.hasFocus() else "border"))
            painter.drawPath(shape)
