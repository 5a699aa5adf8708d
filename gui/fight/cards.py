"""A card for each fighter."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QWidget

from app.book import Changed
from app.fights.seats import DICE_MODES
from engine.core.cards import Card, cards
from engine.core.events import HP
from engine.core.views import Badge
from engine.records import Character
from gui.fight.driver import FightDriver
from gui.fight.fighter_menu import fill_fighter_menu
from gui.theme import colour, side_colour
from gui.widgets.basics import tip
from gui.widgets.gauges import RIGHT, health_tone, paint_badge, paint_bar, paint_text, scaled_font
from gui.widgets.portraits import Face, faces_by_id, paint_face

_STATUS = {
    "due": ("DUE", "accent"),
    "acted": ("acted", "muted"),
    "declared": ("declared", "warn"),
    "away": ("AWAY", "warn"),
    "down": ("DOWN", "bad"),
    "won": ("WON", "good"),
}
_POOL_TONES = ("accent", "force", "warn")
_GAP = 8
_ROOMY_UP_TO = 6
_NARROWEST = {_ROOMY_UP_TO: 245, 12: 220}
"""The least width of a card, for up to so many fighters."""
_NARROWEST_OF_ALL = 170


class FighterCard(QWidget):
    card: Card

    def __init__(self, driver: FightDriver, parent: QWidget) -> None:
        super().__init__(parent)
        self.driver = driver
        self._side, self._remark, self._roomy = 0, "", True
        self._face: Face | None = None
        self._shown: object = None
        self._heights: dict[int, int] = {}

    def show_card(self, card: Card, side: int, remark: str, roomy: bool, face: Face | None) -> None:
        shown = card, side, remark, roomy, face
        if shown == self._shown:
            return
        self._shown = self.card, self._side, self._remark, self._roomy, self._face = shown
        self._heights.clear()
        gauges = ", ".join(f"{gauge.value} {gauge.label}" for gauge in card.gauges)
        badges = [f"{badge.label}: {badge.text}" if badge.text else badge.label for badge in card.badges]
        lines = [f"{card.name} ({card.side})" if card.side != card.name else card.name, card.subtitle, gauges, *badges]
        self.setAccessibleName("\n".join(filter(None, [*lines, card.status])))
        self.setToolTip(tip("\n".join(filter(None, [*lines, remark, "Click to aim; right-click for more"]))))
        self.update()

    @property
    def _small(self) -> QFontMetrics:
        return QFontMetrics(scaled_font(self.font(), 0.88))

    def _badge_places(self, width: int) -> tuple[list[tuple[Badge, str, QRectF]], float]:
        """Each badge with its text and place, and the card's whole height."""
        line, margin = self._small.height(), 10 if self._roomy else 5
        top = margin + self.fontMetrics().height() + line * 2 + (18 if self._roomy else 6)
        if self._roomy:
            top += ((len(self.card.gauges) - 1) // 3) * (line + 12)
        places, x, y = [], 14.0, float(top)
        for badge in self.card.badges:
            text = f"{badge.label} · {badge.text}" if self._roomy and badge.effect and badge.text else badge.label
            needed = min(self._small.horizontalAdvance(text) + 14, width - 24)
            if x > 14 and x + needed > width - 10:
                x, y = 14, y + line + 4
            places.append((badge, text, QRectF(x, y + 2, needed, line + 1)))
            x += needed + 4
        return places, (y + line + 4 if places else top) + margin

    def height_for(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = int(self._badge_places(width)[1])
        return self._heights[width]

    def paintEvent(self, event: QPaintEvent) -> None:
        card, roomy = self.card, self._roomy
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            due = card.status == "due"
            painter.setPen(QPen(colour("accent" if due else "border"), 2 if due else 1))
            painter.setBrush(colour("window" if card.status in ("down", "away") else "surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 9, 9)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(side_colour(self._side))
            painter.drawRoundedRect(QRectF(5, 9, 3, self.height() - 18), 1.5, 1.5)
            small = scaled_font(self.font(), 0.88)
            line = QRectF(14, 9 if roomy else 4, self.width() - 25, self.fontMetrics().height())
            if self._face:
                side = line.height() + self._small.height() - 2
                paint_face(painter, QRectF(line.left(), line.top() + 1, side, side), self.driver.ctx.book, self._face)
                line.setLeft(line.left() + side + 7)
            painter.setFont(small)
            taken = 0
            if card.status:
                word, tone = _STATUS[card.status]
                taken = painter.fontMetrics().horizontalAdvance(word) + 16
                paint_badge(painter, QRectF(line.right() - taken, line.top() + 1, taken, line.height() - 2), word, tone)
            painter.setFont(scaled_font(self.font(), 1.15 if roomy else 1, bold=True))
            paint_text(
                painter, line.adjusted(0, -2, -taken - 4, 2), card.name, "muted" if card.status == "down" else "text"
            )
            painter.setFont(small)
            line = QRectF(line.left(), line.bottom() + (2 if roomy else -1), line.width(), self._small.height())
            remark = paint_text(painter, line, self._remark, "muted", RIGHT) + 8 if roomy else 0
            subtitle = " · ".join(filter(None, [card.side if roomy and card.side != card.name else "", card.subtitle]))
            paint_text(painter, line.adjusted(0, 0, -remark, 0), subtitle, "muted")
            self._paint_gauges(painter, line.bottom() + (6 if roomy else 0))
            for badge, text, place in self._badge_places(self.width())[0]:
                paint_badge(painter, place, text, "bad" if badge.harmful else "accent")

    def _paint_gauges(self, painter: QPainter, top: float) -> None:
        gauges, height = self.card.gauges, self._small.height()
        across = min(len(gauges), 3) if self._roomy else len(gauges)
        step = (self.width() - 15) / across
        for index, gauge in enumerate(gauges):
            rect = QRectF(14 + index % across * step, top + index // across * (height + 12), step - 10, height)
            maximum = gauge.value if gauge.maximum is None else gauge.maximum
            short = gauge.maximum is None or (across > 2 and not self._roomy)
            painter.setFont(scaled_font(self.font(), 0.88, bold=True))
            taken = paint_text(painter, rect, str(gauge.value) if short else f"{gauge.value}/{maximum}")
            painter.setFont(scaled_font(self.font(), 0.88))
            paint_text(painter, rect.adjusted(taken + 4, 0, 6, 0), gauge.label, "muted")
            tone = health_tone(gauge.value, maximum) if gauge.id == HP else _POOL_TONES[(index - 1) % len(_POOL_TONES)]
            bar = QRectF(rect.left(), rect.bottom() + self._roomy, rect.width(), 8 if self._roomy else 4)
            paint_bar(painter, bar, gauge.value, maximum, colour(tone))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.driver.aimed_at.emit(self.card.name)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(event.globalPos())

    def open_menu(self, at: QPoint) -> None:
        if self.card.name in self.driver.session.state.names:
            menu = QMenu(self.window())
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill_fighter_menu(menu, self.driver, self.card.name)
            menu.popup(at)


class CardGrid(QScrollArea):
    """As many columns as fit. It asks for the height that shows every card, and scrolls if it gets less."""

    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Fighters")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.driver = driver
        self.cards: dict[str, FighterCard] = {}
        self._faces: dict[str, Face | None] = {"": None}
        """By character; those who are not on the roster have none."""
        self._canvas = QWidget()
        self.setWidget(self._canvas)
        driver.ctx.changed.connect(self._forget_faces)

    def _forget_faces(self, changed: Changed) -> None:
        if changed.touches(Character):
            self._faces = {"": None}

    def showEvent(self, event: QShowEvent) -> None:
        if self.cards and len(self._faces) == 1:
            self.refresh()

    def refresh(self) -> None:
        session, state = self.driver.session, self.driver.state
        declared = set() if self.driver.viewing else {each.draft.action.actor for each in session.declared}
        shown = [
            replace(each, status="declared") if each.name in declared else each for each in cards(session.system, state)
        ]
        sides = state.sides
        for name in self.cards.keys() - set(state.names):
            self.cards.pop(name).deleteLater()
        self.cards = {card.name: self.cards.get(card.name) or FighterCard(self.driver, self._canvas) for card in shown}
        if unseen := [each.character for each in state.fighters if each.character not in self._faces]:
            ctx = self.driver.ctx
            self._faces |= dict.fromkeys(unseen) | faces_by_id(ctx.book, ctx.campaign_id, unseen)
        for card in shown:
            face = self._faces[state[card.name].character]
            seat = session.seats[card.name]
            remark = "App plays" if seat.bot else DICE_MODES[seat.dice]
            self.cards[card.name].show_card(card, sides.index(card.side), remark, len(shown) <= _ROOMY_UP_TO, face)
            self.cards[card.name].show()
        self._arrange()
        if due := next((self.cards[card.name] for card in shown if card.status == "due"), None):
            self.ensureWidgetVisible(due, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        widgets, width = list(self.cards.values()), self.viewport().width()
        narrowest = next((least for most, least in _NARROWEST.items() if len(widgets) <= most), _NARROWEST_OF_ALL)
        across = max(1, min(len(widgets), (width + _GAP) // (narrowest + _GAP)))
        each, top = (width - _GAP * (across - 1)) // across, 0
        gap = _GAP if len(widgets) <= _ROOMY_UP_TO else 4
        for start in range(0, len(widgets), across):
            line = widgets[start : start + across]
            height = max(widget.height_for(each) for widget in line)
            for place, widget in enumerate(line):
                widget.setGeometry(place * (each + _GAP), top, each, height)
            top += height + gap
        self._canvas.resize(width, max(top - gap, 0))
        self.setMaximumHeight(max(top - gap, 40))
