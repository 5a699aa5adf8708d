"""The searchable reference, generated from the campaign's own tables."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.core.data import MARK_SIGNS
from engine.core.names import folded, search_words
from engine.core.views import Section
from gui.widgets.basics import card, column, holder, label, row
from gui.widgets.fields import SearchField
from gui.widgets.gauges import scaled_font
from gui.widgets.sections import SectionView

_LEGEND = (
    "† is our ruling, where the community's text is silent or unclear. "
    "‡ is a house default, where it points to a text that we do not have. Neither is the community's own rule."
)


def _text_of(section: Section) -> str:
    cells = [cell for line in (*section.facts, *section.rows) for cell in line]
    return folded(" ".join([section.title + MARK_SIGNS[section.mark], section.group, section.text, *cells]))


class Reference(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sections: list[Section] = []
        self.shown: list[Section] = []
        self.search = SearchField("Search the rules")
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view = SectionView("The rules")
        left = holder(column(self.search, self.contents))
        left.setFixedWidth(270)
        right = column(card(self.view), label(_LEGEND, "muted", wrap=True))
        column(10, row(left, right, spacing=12), spacing=0, on=self)
        self.search.textChanged.connect(self._narrow)
        self.contents.currentItemChanged.connect(self._go_to)

    def show_rules(self, sections: list[Section]) -> None:
        groups = list(dict.fromkeys(section.group for section in sections))
        self._sections = sorted(sections, key=lambda section: groups.index(section.group))
        self._narrow()

    def _narrow(self) -> None:
        words = search_words(self.search.text())
        self.shown = [each for each in self._sections if all(word in _text_of(each) for word in words)]
        self.contents.clear()
        for place, section in enumerate(self.shown):
            if section.group and (not place or section.group != self.shown[place - 1].group):
                heading = QListWidgetItem(section.group.upper(), self.contents)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(scaled_font(self.font(), 0.85, bold=True))
            item = QListWidgetItem(section.title + MARK_SIGNS[section.mark], self.contents)
            item.setData(Qt.ItemDataRole.UserRole, place)
        self.view.show_sections(self.shown or [Section("Nothing found", "Try other words, or another system.")])

    def _go_to(self, item: QListWidgetItem | None) -> None:
        if item:
            self.view.scrollToAnchor(str(item.data(Qt.ItemDataRole.UserRole)))
