"""A strip over the cards: where the enemies of whoever is acting stand, band by band."""

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.core.options import Action
from engine.proficiencies.menu import SET_DISTANCE
from engine.proficiencies.rules import MOST
from engine.proficiencies.state import ProficiencyState
from engine.proficiencies.system import Proficiencies
from engine.proficiencies.zones import Zone, zones_around
from gui.fight.driver import FightDriver
from gui.fight.panel import FightPanel
from gui.theme import colour
from gui.widgets.basics import ElidedLabel, column, holder, row, tip
from gui.widgets.fields import Spin
from gui.widgets.gauges import paint_text, scaled_font

_CENTRE = Qt.AlignmentFlag.AlignCenter


def _enemies_text(zone: Zone) -> str:
    return ", ".join(f"{name} at {squares}" for name, squares in zone.enemies)


class Ruler(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Distances")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.zones: list[Zone] = []

    def show_zones(self, zones: list[Zone]) -> None:
        self.zones = zones
        words = "\n".join(f"{zone.label} ({zone.squares}): {_enemies_text(zone)}" for zone in zones if zone.enemies)
        self.setAccessibleDescription(words)
        self.setToolTip(tip(words))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, 2 * self.fontMetrics().height() + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        small, bold = scaled_font(self.font(), 0.85), scaled_font(self.font(), bold=True)
        metrics = self.fontMetrics()
        needs = [max(map(metrics.horizontalAdvance, self._lines(zone))) + 16 for zone in self.zones]
        needs = [min(need, self.width() // 2) for need in needs]
        left = 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for zone, need in zip(self.zones, needs, strict=True):
                box = QRectF(left, 0, self.width() * need / sum(needs) - 3, self.height())
                left = box.right() + 3
                tone = "accent" if zone.in_range else "warn"
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(f"{tone}_soft" if zone.enemies else "raised"))
                painter.drawRoundedRect(box, 6, 6)
                above, below = self._lines(zone)
                top = box.adjusted(2, 3, -2, -box.height() / 2)
                painter.setFont(small)
                paint_text(painter, top, above, "muted", _CENTRE)
                painter.setFont(bold if zone.enemies else small)
                paint_text(painter, top.translated(0, top.height()), below, tone if zone.enemies else "muted", _CENTRE)

    def _lines(self, zone: Zone) -> tuple[str, str]:
        return (f"{zone.label} · {zone.squares}", _enemies_text(zone)) if zone.enemies else (zone.label, zone.squares)


class DistancePanel(FightPanel):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self._pair: tuple[str, ...] = ()
        self.whose, self.ruler = ElidedLabel(role="muted"), Ruler()
        self.squares = Spin("Squares to the nearest enemy", 0, MOST)
        self.squares.setSuffix(" sq")
        self.squares.valueChanged.connect(self._set_distance)
        self.squares.editingFinished.connect(self._back_to_the_roll_box)
        setter = holder(column(self.whose, self.squares, spacing=1))
        setter.setFixedWidth(120)
        row(setter, self.ruler, on=self)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        state, system = self.driver.state, self.driver.session.system
        assert isinstance(state, ProficiencyState) and isinstance(system, Proficiencies)
        candidates = (self.driver.actor, state.turns.current, *state.names)
        name = next(each for each in candidates if each in state.names)
        self._pair = (name, *state.nearest_enemies(name)[:1])
        self.setVisible(len(self._pair) == 2)
        if len(self._pair) == 2:
            self.whose.setText(" to ".join(self._pair))
            self.ruler.show_zones(zones_around(system.referee, state, name))
            with QSignalBlocker(self.squares):
                self.squares.setValue(state.gap(*self._pair))
                self.squares.setEnabled(state.started and not self.driver.viewing and not system.result(state))

    def _set_distance(self, squares: int) -> None:
        if not self.driver.act(Action(SET_DISTANCE, targets=self._pair, params={"squares": squares})):
            self.refresh()

    def _back_to_the_roll_box(self) -> None:
        if self.squares.hasFocus() and isinstance(screen := self.driver.parent(), QWidget):
            screen.setFocus()
