"""Everyone's HP in as little height as will do."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.core.cards import Card
from gui.theme import colour
from gui.widgets.basics import tip
from gui.widgets.gauges import RIGHT, health_tone, paint_bar, paint_text, scaled_font

_MARKS = {"due": "▶ ", "away": "(away) ", "down": "✕ ", "acted": "✓ ", "won": "★ "}


class HealthStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[Card] = []

    @property
    def _across(self) -> int:
        return 2 if len(self.cards) <= 8 else 3

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 8

    def show_cards(self, cards: list[Card]) -> None:
        self.cards = cards
        self.setFixedHeight(-(-len(cards) // self._across) * self._line)
        lines = [
            ", ".join([card.name, *(f"{g.value} {g.label}" for g in card.gauges), *(b.label for b in card.badges)])
            for card in cards
        ]
        self.setAccessibleName("\n".join(lines))
        self.setToolTip(tip("\n".join(lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = (self.width() + 10) / self._across
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, card in enumerate(self.cards):
                line, place = divmod(index, self._across)
                rect = QRectF(place * step, line * self._line, step - 10, self._line - 8)
                hp, *others = card.gauges
                numbers = [str(hp.value) if hp.maximum is None else f"{hp.value}/{hp.maximum}"]
                numbers += [f"{pool.value} {pool.label}" for pool in others[:1] if pool.maximum]
                due = card.status == "due"
                painter.setFont(scaled_font(self.font(), 0.9, bold=due))
                taken = paint_text(
                    painter, rect, " · ".join(numbers) if self._across == 2 else str(hp.value), "text", RIGHT
                )
                name = _MARKS.get(card.status, "") + card.name
                paint_text(painter, rect.adjusted(0, 0, -taken - 4, 0), name, "accent" if due else "muted")
                bar = QRectF(rect.left(), rect.bottom() + 1, rect.width(), 4)
                paint_bar(painter, bar, hp.value, hp.maximum or 0, colour(health_tone(hp.value, hp.maximum or 0)))
