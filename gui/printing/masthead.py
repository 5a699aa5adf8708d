"""The head of a handout's first page."""

from PySide6.QtGui import QImage

from exchange.handout import Handout
from gui.printing.marks import ACCENT, MUTED, PAPER, RULE, TINT, Box, Mark, Picture, Strip, Style, Text, rule, wrap
from gui.printing.tables import LABEL

_SUBTITLE = Style(96, MUTED)
_VALUE = Style(92)
_PORTRAIT, _SMALL_PORTRAIT = 1120, 700
_PAD = 110
_FACT_COLUMNS = 4
_MOST_LINES = 12


def masthead(handout: Handout, width: float) -> list[Strip]:
    return _sheet_head(handout, width) if handout.is_sheet else [_plain_head(handout, width)]


def _plain_head(handout: Handout, width: float) -> Strip:
    style = _title_style(handout.title, width)
    lines = [(line, style) for line in wrap(handout.title, style, width)]
    lines += [(line, _SUBTITLE) for line in wrap(handout.subtitle, _SUBTITLE, width)[:_MOST_LINES]]
    marks, height = _stacked(lines, 0, 0)
    return Strip(height + 80, [*marks, rule(height + 80, width, ACCENT, 18)])


def _sheet_head(handout: Handout, width: float) -> list[Strip]:
    """The name on a band of the character's colour, with the portrait beside it and the profile below."""
    side = _SMALL_PORTRAIT if handout.is_card else _PORTRAIT
    left = side + _PAD
    style, small = _title_style(handout.title, width - left - _PAD)._replace(colour=PAPER), Style(84, PAPER)
    lines = [(line, style) for line in wrap(handout.title, style, width - left - _PAD)]
    lines += [(line, small) for line in wrap(handout.subtitle, small, width - left - _PAD)[:2] if line]
    texts, band = _stacked(lines, left, 20 if handout.is_card else 70)
    band += 45 if handout.is_card else 90
    marks: list[Mark] = [Box(0, 0, width, band, ACCENT, radius=60), *texts]
    if not handout.title:
        marks.append(Box(left, 70, width - left - _PAD, style.leading - 30, PAPER, radius=30))
    strips = [Strip(band, [*marks, *_portrait(handout, side)], keep=True)]
    columns = round(_FACT_COLUMNS * width / 5200)
    for first in range(0, len(handout.facts), columns):
        strips.append(_fact_row(handout.facts[first : first + columns], left, (width - left) / columns))
    strips[-1].height += max(0, side - sum(strip.height for strip in strips))
    return strips


def _fact_row(facts: tuple[tuple[str, str], ...], left: float, cell: float) -> Strip:
    marks: list[Mark] = []
    height = 0.0
    for place, (label, value) in enumerate(facts):
        lines = [(LABEL.elided(label, cell - 70), LABEL)]
        lines += [(line, _VALUE) for line in wrap(value, _VALUE, cell - 70)[:_MOST_LINES]]
        texts, bottom = _stacked(lines, left + place * cell, 40)
        marks, height = [*marks, *texts], max(height, bottom + 20)
    marks += [rule(height, cell - 70, RULE, x=left + place * cell) for place in range(len(facts))]
    return Strip(height, marks)


def _title_style(title: str, room: float) -> Style:
    styles = [Style(size, bold=True) for size in (260, 200, 150)]
    return next((each for each in styles if each.width(title) <= room), styles[-1])


def _stacked(lines: list[tuple[str, Style]], x: float, y: float) -> tuple[list[Mark], float]:
    marks: list[Mark] = []
    for text, style in lines:
        marks.append(Text(x, y, text, style))
        y += style.leading
    return marks, y


def _portrait(handout: Handout, side: float) -> list[Mark]:
    frame = Box(0, 0, side, side, TINT, ACCENT, radius=60, weight=22)
    if not (image := QImage.fromData(handout.portrait or b"")).isNull():
        return [frame, Picture(frame, image), frame._replace(fill="")]
    style = Style(int(side * 0.38), ACCENT, bold=True)
    initials = "".join(word[0] for word in handout.title.split()[:2] if word[0].isalnum()).upper()
    return [frame, Text((side - style.width(initials)) / 2, (side - style.leading) / 2, initials, style)]
