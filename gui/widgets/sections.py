"""`Section`s on screen."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from engine.core.data import MARK_SIGNS
from engine.core.views import Section
from gui.theme import colour


class SectionView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self._sections: Sequence[Section] = ()

    def show_sections(self, sections: Sequence[Section]) -> None:
        self._sections = sections
        self.setHtml(
            "".join(_html(section, place) for place, section in enumerate(sections) if not section.on_paper_only)
        )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.show_sections(self._sections)


def _html(section: Section, place: int) -> str:
    muted, rule = colour("muted").name(), f"border-bottom: 1px solid {colour('border').name()}"
    parts = [f"<h3><a name='{place}'>{escape(section.title)}{MARK_SIGNS[section.mark]}</a></h3>"]
    parts += [f"<p>{escape(paragraph)}</p>" for paragraph in section.text.splitlines() if paragraph]
    facts = (*section.facts, *((name, str(count)) for name, count in section.boxes if name not in dict(section.facts)))
    facts += tuple(section.entry_facts())
    if facts:
        cells = (
            f"<tr><td style='color:{muted}'>{escape(name)}</td><td>{escape(value)}</td></tr>" for name, value in facts
        )
        parts.append(f"<table cellpadding=3>{''.join(cells)}</table>")
    if section.rows:
        head = "".join(f"<th align=left style='color:{muted}; {rule}'>{escape(name)}</th>" for name in section.columns)
        rows = ("".join(f"<td style='{rule}'>{escape(cell)}</td>" for cell in cells) for cells in section.rows)
        body = "".join(f"<tr>{cells}</tr>" for cells in rows)
        parts.append(f"<table width=99% cellpadding=4 style='border-collapse:collapse'><tr>{head}</tr>{body}</table>")
    return "".join(parts)
