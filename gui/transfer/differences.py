"""What is here beside what a file has, field by field."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from app.texts import near_difference
from exchange.rosters.writing import Difference
from gui.theme import colour

_MOST_LINES = 600
_LONGEST_TEXT = 4000
MARGIN = 160
"""How much of two long texts is shown on either side of where they differ."""


class DifferenceView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("What would change")
        self.setTabChangesFocus(True)

    def show_groups(self, groups: Sequence[tuple[str, Sequence[Difference]]]) -> None:
        compares = any(each.before for _, differences in groups for each in differences)
        span, muted = 2 + compares, colour("muted").name()
        lines = []
        for title, differences in groups:
            if title:
                lines.append(f"<tr><td colspan={span} style='padding-top:9px'><b>{_text(title)}</b></td></tr>")
            for label, old, new in differences:
                before, after = near_difference(old, new, MARGIN)
                here = _cell(before, "bad_soft") if compares else ""
                name = f"<td width='30%' style='color:{muted}'>{_text(label)}</td>"
                lines.append(f"<tr>{name}{here}{_cell(after, 'good_soft')}</tr>")
        if (more := len(lines) - _MOST_LINES) > 0:
            lines[_MOST_LINES:] = [f"<tr><td colspan={span}>… and {more:,} more lines</td></tr>"]
        if compares:
            headings = "".join(
                f"<td width='35%' style='color:{muted}'>{each}</td>" for each in ("Here now", "Afterwards")
            )
            lines.insert(0, f"<tr><td></td>{headings}</tr>")
        self.setHtml(f"<table width='100%' cellspacing=2 cellpadding=4>{''.join(lines)}</table>")


def _text(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        text = f"{text[:_LONGEST_TEXT]}…"
    return escape(text).replace("\n", "<br>")


def _cell(text: str, tone: str) -> str:
    return f"<td bgcolor='{colour(tone).name()}'>{_text(text)}</td>" if text else "<td>–</td>"
