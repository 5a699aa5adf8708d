"""The searchable reference, generated from the campaign's own tables."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from app.house_rules.rulebook import LEGEND, grouped
from engine.core.data import MARK_SIGNS
from engine.core.names import folded, search_words
from engine.core.views import Section
from gui.widgets.basics import card, column, holder, label, row
from gui.widgets.fields import SearchField
from gui.widgets.gauges import scaled_font
from gui.widgets.sections import SectionView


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
        right = column(card(self.view), label(LEGEND, "muted", wrap=True))
        column(10, row(left, right, spacing=12), spacing=0, on=self)
        self.search.textChanged.connect(self._narrow)
        self.contents.currentItemChanged.connect(self._go_to)

    def show_rules(self, sections: list[Section]) -> None:
        self._sections = [section for group in grouped(sections).values() for section in group]
        self._narrow()

    def focus_search(self) -> None:
        self.search.setFocus()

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
