"""The list of a system's parts."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.systems.custom.new_parts import FAMILIES
from engine.custom.definition import ordered
from engine.custom.places import Place
from engine.custom.rulebook import Rulebook
from gui.theme import colour, icon

_PAGES: dict[Place, str] = {
    (): "About",
    ("health",): "Hit points",
    ("turns",): "Turns and ending",
    ("checks",): "Checks",
}


def page_of(place: Place) -> Place:
    """The part whose form has that place on it."""
    if place[:1] in _PAGES:
        return place[:1]
    return place[:2] if len(place) > 1 else ()


class PartOutline(QListWidget):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Parts of the system")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(14, 14))
        self._places: list[Place | None] = []
        self._shown: object = None
        self.currentRowChanged.connect(self.picked)

    @property
    def place(self) -> Place:
        return self._places[self.currentRow()] or ()

    def show_parts(self, book: Rulebook, current: Place, flagged: Iterable[Place]) -> None:
        lines: list[tuple[Place | None, str]] = list(_PAGES.items())
        for family, title in FAMILIES.items():
            if parts := ordered(getattr(book.definition, family)):
                lines += [(None, title.upper()), *(((family, key), part.label) for key, part in parts.items())]
        pages = {page_of(place) for place in flagged}
        self.blockSignals(True)
        if (lines, pages) != self._shown:
            self._shown, self._places = (lines, pages), [place for place, _ in lines]
            scrolled = self.verticalScrollBar().value()
            self.clear()
            for place, text in lines:
                self._add(text, heading=place is None, flagged=place in pages)
            self.verticalScrollBar().setValue(scrolled)
        self.setCurrentRow(self._places.index(current))
        self.blockSignals(False)

    def _add(self, text: str, *, heading: bool, flagged: bool) -> None:
        item = QListWidgetItem(text, self)
        item.setSizeHint(QSize(0, self.fontMetrics().height() + 7))
        if heading:
            font = self.font()
            font.setBold(True)
            font.setPointSizeF(font.pointSizeF() * 0.82)
            item.setFont(font)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        elif flagged:
            item.setIcon(icon("warning"))
            item.setForeground(colour("warn"))
