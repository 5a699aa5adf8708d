"""The rounds, drawn: a tree for single elimination, and blocks side by side for a round robin."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from app.book import Book
from app.tournaments import wording
from app.tournaments.progress import Progress
from engine.core.brackets import Pairing
from gui.theme import colour, icon
from gui.tournaments.card import PairingCard
from gui.widgets.portraits import Face, faces_by_id

_NARROWEST, _WIDEST = 180, 280
_ACROSS, _DOWN = 22, 6
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class _Canvas(QWidget):
    """What lies between the cards."""

    def __init__(self) -> None:
        super().__init__()
        self.headings: list[tuple[QRect, str]] = []
        self.lines: list[list[QPoint]] = []
        self.podium = QRect()
        self.champion = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(colour("faint"), 1))
            for points in self.lines:
                painter.drawPolyline(points)
            font = QFont(self.font())
            font.setBold(True)
            if self.podium.isValid():
                painter.setFont(font)
                self._paint_podium(painter)
            font.setPointSizeF(font.pointSizeF() * 0.88)
            painter.setFont(font)
            painter.setPen(colour("muted"))
            for rect, text in self.headings:
                painter.drawText(rect.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text.upper())

    def _paint_podium(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour("warn" if self.champion else "border"))
        painter.setBrush(colour("warn_soft" if self.champion else "window"))
        painter.drawRoundedRect(self.podium.adjusted(1, 1, -1, -1), 7, 7)
        icon("trophy").paint(painter, QRect(self.podium.left() + 8, self.podium.center().y() - 12, 24, 24))
        room = self.podium.adjusted(38, 0, -6, 0)
        painter.setPen(colour("text"))
        name = painter.fontMetrics().elidedText(self.champion, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)


class BracketView(QScrollArea):
    selected = Signal()
    opened = Signal()
    menu_wanted = Signal(QPoint)

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("The rounds")
        self.canvas = _Canvas()
        self.setWidget(self.canvas)
        self.cards: list[PairingCard] = []
        self.current: PairingCard | None = None
        self._progress: Progress | None = None

    def show_progress(self, progress: Progress) -> None:
        """The cards are kept where they can be, and with them the selection and the focus."""
        self._progress = progress
        while len(self.cards) > len(progress.pairings):
            card = self.cards.pop()
            self.current = None if card is self.current else self.current
            card.hide()
            card.deleteLater()
        while len(self.cards) < len(progress.pairings):
            self.cards.append(self._new_card())
        entries = progress.tournament.entries
        by_id = faces_by_id(self._book, progress.document.campaign, [entry.character for entry in entries])
        faces = {entry.name: by_id.get(entry.character, Face(entry.name)) for entry in entries} if by_id else {}
        for card, pairing in zip(self.cards, progress.pairings, strict=True):
            card.show_pairing(progress, pairing, faces)
            card.show()
        self._lay_out()
        if self.current is None:
            self.select_next()

    def select(self, pairing: Pairing) -> None:
        self._choose(next(card for card in self.cards if card.pairing == pairing))

    def select_next(self) -> None:
        """The first duel that can be played, or else the last of all."""
        if self._progress:
            self.select((self._progress.due or self._progress.pairings[::-1])[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()
        self._reveal()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A button would take the arrows for Tab, and Space for a click."""
        if isinstance(watched, PairingCard) and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key = Qt.Key(event.key())
            if key in _ARROWS:
                self._step(watched, *_ARROWS[key])
                return True
            if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
                if not event.isAutoRepeat():
                    self.opened.emit()
                return True
        return super().eventFilter(watched, event)

    def _new_card(self) -> PairingCard:
        card = PairingCard(self._book, self.canvas)
        card.focused.connect(partial(self._choose, card, reveal=False))
        card.opened.connect(self.opened)
        card.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        card.customContextMenuRequested.connect(partial(self._ask_menu, card))
        card.installEventFilter(self)
        return card

    def _ask_menu(self, card: PairingCard, point: QPoint) -> None:
        self._choose(card, reveal=False)
        self.menu_wanted.emit(card.mapToGlobal(point))

    def _choose(self, card: PairingCard, *, reveal: bool = True) -> None:
        before, self.current = self.current, card
        if before is not card:
            card.select(True)
            if before:
                if before.hasFocus():
                    card.setFocus()
                before.select(False)
            self.selected.emit()
        if reveal:
            self._reveal()

    def _reveal(self) -> None:
        if self.current:
            self.ensureWidgetVisible(self.current, 30, 40)

    def _step(self, start: PairingCard, across: int, down: int) -> None:
        """To the nearest card that way: in the next column, or in this one."""
        offsets = {card: card.pos() - start.pos() for card in self.cards}
        ahead = [c for c, o in offsets.items() if o.x() * across > 0 or (o.x() == 0 and o.y() * down > 0)]
        if ahead:
            self._choose(min(ahead, key=lambda card: (abs(offsets[card].x()), abs(offsets[card].y()))))

    def _lay_out(self) -> None:
        if not (progress := self._progress):
            return
        canvas, line = self.canvas, self.fontMetrics().height()
        height, top = 2 * line + 14, line + 12
        # Room is always left for the scroll bar, or its coming would change the layout that brought it.
        room = self.width() - self.verticalScrollBar().sizeHint().width() + _ACROSS
        count = len(progress.rounds) + progress.is_knockout
        columns = count if progress.is_knockout else max(min(room // (_NARROWEST + 2 * _ACROSS), count), 1)
        pitch = min(max(room // columns, _NARROWEST + _ACROSS), _WIDEST + _ACROSS)
        block = top + len(progress.rounds[0]) * (height + _DOWN) + _DOWN
        corners = [QPoint(number % columns * pitch, number // columns * block) for number in range(count)]
        names = [*(wording.round_name(progress, number) for number in range(len(progress.rounds))), "Champion"]
        canvas.headings = [(QRect(at.x(), at.y(), pitch, top), name) for at, name in zip(corners, names, strict=False)]

        def rect_of(number: int, place: int) -> QRect:
            span = 2 ** min(number, len(progress.rounds) - 1) if progress.is_knockout else 1
            y = top + round((place * span + (span - 1) / 2) * (height + _DOWN))
            return QRect(0, y, pitch - _ACROSS, height).translated(corners[number])

        canvas.lines = []
        for card in self.cards:
            card.setGeometry(rect := rect_of(card.pairing.round, card.pairing.place))
            if progress.is_knockout:
                onward = rect_of(card.pairing.round + 1, card.pairing.place // 2)
                bend, y, to = rect.right() + _ACROSS // 2, rect.center().y(), onward.center().y()
                points = ((rect.right(), y), (bend, y), (bend, to), (onward.left(), to))
                canvas.lines.append([QPoint(*point) for point in points])
        canvas.podium = rect_of(count - 1, 0) if progress.is_knockout else QRect()
        canvas.champion = ", ".join(progress.champions)
        canvas.resize(columns * pitch - _ACROSS, corners[-1].y() + block - 2 * _DOWN)
        canvas.update()
