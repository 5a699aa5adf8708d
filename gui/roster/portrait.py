"""The portrait at the head of a sheet, and its menu."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFileDialog, QMenu, QToolButton

from app import roster
from engine.records import Character
from gui.context import Context
from gui.theme import colour
from gui.widgets.gauges import paint_badge, scaled_font
from gui.widgets.portraits import face_of, paint_face

_SIDE = 72
_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"


class Portrait(QToolButton):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self._character: Character | None = None
        self.setAccessibleName("Portrait")
        self.setToolTip("Choose a portrait")
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setFixedSize(QSize(_SIDE, _SIDE))
        menu = QMenu(self)
        menu.addAction("Choose a picture…", self._choose)
        self._for_pictures = (menu.addAction("Crop it again…", self.crop), menu.addAction("Remove it", self._remove))
        self.setMenu(menu)

    def show_character(self, character: Character) -> None:
        self._character = character
        for action in self._for_pictures:
            action.setEnabled(bool(character.portrait))
        self.update()

    def crop(self, path: str = "") -> None:
        """Without a path, the picture that they have."""
        from gui.roster.crop import CropDialog, read_picture

        def open_dialog(character: Character) -> None:
            image = read_picture(path) if path else QImage.fromData(roster.uncropped_of(self.ctx.book, character))
            if not image.isNull():
                CropDialog(self.ctx, character, image).open()

        if character := self._character:
            self.ctx.attempt(lambda: open_dialog(character))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._character:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rect = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            paint_face(painter, rect, self.ctx.book, face_of(self._character))
            painter.setPen(colour("accent" if self.hasFocus() else "border"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect, _SIDE / 5, _SIDE / 5)
            if not self._character.portrait:
                painter.setFont(scaled_font(self.font(), 0.8))
                hint = QRectF(0, 0, _SIDE - 10, painter.fontMetrics().height() + 1)
                hint.moveCenter(rect.center())
                hint.moveBottom(rect.bottom() - 3)
                paint_badge(painter, hint, "+ Picture", "muted")

    def _choose(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Portrait", "", _PICTURES)
        if path:
            self.crop(path)

    def _remove(self) -> None:
        if character := self._character:
            self.ctx.attempt(lambda: roster.set_portrait(self.ctx.book, character, None))
