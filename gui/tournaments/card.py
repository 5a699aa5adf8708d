"""One pairing on the board."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from app.book import Book
from app.tournaments import wording
from app.tournaments.progress import Progress
from engine.core.brackets import Pairing
from gui.theme import colour, icon
from gui.widgets.basics import tip
from gui.widgets.portraits import Face, paint_face

_GO_WIDTH = 34
_SEED_WIDTH = 26
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_GO_ICONS = {"ready": "play", "playing": "next", "drawn": "redo"}


class PairingCard(QAbstractButton):
    """A click selects it. A click on its arrow, or a double click, opens the duel."""

    progress: Progress
    pairing: Pairing
    focused = Signal()
    opened = Signal()

    def __init__(self, book: Book, parent: QWidget) -> None:
        super().__init__(parent)
        self._book = book
        self.faces: Mapping[str, Face] = {}
        self.selected = False
        self.setMouseTracking(True)
        self.select(False)

    def show_pairing(self, progress: Progress, pairing: Pairing, faces: Mapping[str, Face]) -> None:
        self.faces = faces
        self.progress, self.pairing, self.status = progress, pairing, progress.status(pairing)
        parts = [wording.pairing_text(progress, pairing), wording.remark(progress, pairing)]
        self.setAccessibleName(". ".join(filter(None, [wording.round_name(progress, pairing.round), *parts])))
        self.setToolTip(tip("\n".join(filter(None, parts))))
        self.update()

    def select(self, selected: bool) -> None:
        """Tab stops at the selected card alone."""
        self.selected = selected
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if selected else Qt.FocusPolicy.ClickFocus)
        self.update()

    def go_rect(self) -> QRect:
        width = _GO_WIDTH if self.status in _GO_ICONS else 0
        return QRect(self.width() - width, 0, width, self.height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_arrow = self.go_rect().contains(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_arrow else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.focused.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.go_rect().contains(event.position().toPoint()):
            self.opened.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.opened.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, go = QRectF(self.rect()).adjusted(1, 1, -1, -1), self.go_rect()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("accent"), 2) if self.selected else QPen(colour("border"), 1))
            fill = "surface" if self.pairing.pair else "window"
            painter.setBrush(colour("accent_soft" if self.hasFocus() else fill))
            painter.drawRoundedRect(frame, 7, 7)
            if go.width():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("fill"))
                face = QRect(go.left(), (self.height() - 28) // 2, 28, 28)
                painter.drawRoundedRect(face, 6, 6)
                icon(_GO_ICONS[self.status], white=True).paint(painter, face.adjusted(5, 5, -5, -5))
            half = (self.height() - 6) // 2
            for index in (0, 1):
                self._paint_side(painter, index, QRect(4, 3 + index * half, go.left() - 12, half))

    def _paint_side(self, painter: QPainter, index: int, line: QRect) -> None:
        name, outcome = self.pairing.sides[index], self.pairing.outcome
        won = bool(name and outcome and outcome.winner == name and outcome.kind != "bye")
        lost = bool(outcome and outcome.kind != "draw" and outcome.winner != name)
        font, small = QFont(self.font()), QFont(self.font())
        font.setBold(won)
        font.setItalic(not name)
        small.setPointSizeF(small.pointSizeF() * 0.88)
        painter.setFont(small)
        painter.setPen(colour("muted"))
        indent = _SEED_WIDTH if self.progress.is_knockout else 6
        if name and self.progress.is_knockout:
            seed = QRect(line.left(), line.top(), _SEED_WIDTH - 6, line.height())
            painter.drawText(seed, _MIDDLE | Qt.AlignmentFlag.AlignRight, str(self.progress.seeds[name]))
        if face := self.faces.get(name or ""):
            side = line.height() - 3
            paint_face(painter, QRectF(line.left() + indent, line.top() + 1.5, side, side), self._book, face)
            indent += side + 5
        mark = wording.side_mark(self.progress, self.pairing, index)
        tone = "warn" if self.status in _GO_ICONS else "muted"
        painter.setPen(colour("good" if won else tone))
        painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, mark)
        room = line.adjusted(indent, 0, -painter.fontMetrics().horizontalAdvance(mark) - 4, 0)
        painter.setFont(font)
        painter.setPen(colour("muted" if lost or not name else "text"))
        text = wording.side_text(self.progress, self.pairing, index)
        painter.drawText(
            room, _MIDDLE, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        )
