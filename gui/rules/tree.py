"""A system's tables as a tree that can be searched."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from app.house_rules.shapes import Place
from app.house_rules.wording import RuleWording
from engine.core.names import has_words, search_words


class RuleTree(QTreeWidget):
    chosen = Signal(object)

    def __init__(self, wording: RuleWording) -> None:
        super().__init__()
        self._wording, self._draft = wording, wording.draft
        self._items: dict[Place, QTreeWidgetItem] = {}
        self._search = ""
        self.setAccessibleName("Rule tables")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.ensurePolished()  # The rows' height is measured once, and must include the style's padding.
        self.currentItemChanged.connect(self._announce)

    def go_to(self, place: Place) -> None:
        """Or as near to it as still exists."""
        while place not in self._items:
            place = place[:-1]
        self.setCurrentItem(self._items[place])

    def rebuild(self, place: Place) -> None:
        self.blockSignals(True)
        opened = [each for each, item in self._items.items() if item.isExpanded()]
        self.clear()
        self._items = {(): QTreeWidgetItem(self)}
        self._grow((), self.invisibleRootItem())
        for each in self._items.keys() & opened:
            self._items[each].setExpanded(True)
        self.blockSignals(False)
        self._mark(list(self._items))
        self.narrow(self._search)
        self.go_to(place)

    def mark_around(self, place: Place) -> None:
        """An edit there shows on all that holds it, and all that it holds."""
        self._mark(
            [each for each in self._items if each == place[: len(each)] or (place and place == each[: len(place)])]
        )

    def narrow(self, search: str) -> None:
        self._search, words = search, search_words(search)
        hits = [place for place, item in self._items.items() if place and words and has_words(words, item.text(0))]
        ancestors = {hit[:depth] for hit in hits for depth in range(1, len(hit))}
        for place, item in self._items.items():
            found = place in ancestors or any(place[: len(hit)] == hit for hit in hits)
            item.setHidden(bool(words) and not found)
            if place in ancestors:
                item.setExpanded(True)

    def _grow(self, place: Place, parent: QTreeWidgetItem) -> None:
        for key in self._draft.keys(place):
            child = (*place, key)
            if self._draft.shape(child).is_branch and not self._wording.holds_readings(child):
                self._items[child] = QTreeWidgetItem(parent)
                self._grow(child, self._items[child])

    def _mark(self, places: list[Place]) -> None:
        for place in places:
            changed = "● " if place and self._draft.is_changed(place) else ""
            absent = " (none)" if self._draft.value(place) in (None, [], {}) else ""
            self._items[place].setText(0, f"{changed}{self._wording.label(place)}{absent}")

    def _announce(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(next(place for place, each in self._items.items() if each is item))
