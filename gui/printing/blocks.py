"""A handout as strips: its parts, sections and paragraphs."""

from collections.abc import Callable

from engine.core.views import Section
from exchange.handout import Handout, heading_of
from gui.printing.entries import entry_rows
from gui.printing.gauges import Facts, checklist, fits_a_tile, tiles, tracks
from gui.printing.marks import ACCENT, GAP, MUTED, RULE, Mark, Strip, Style, Text, rule, wrap
from gui.printing.masthead import masthead
from gui.printing.tables import BODY, table

_PART = Style(140, ACCENT, bold=True)
_HEADING = Style(96, ACCENT, bold=True)
_REMARK = Style(76, MUTED)
NOTE_LINE = 220


class DrawnHandout(Handout, frozen=True, kw_only=True):
    drawing: Callable[[float], list[Strip]]
    """For a width; it goes under the masthead."""


def handout_strips(handout: Handout, width: float, most_lines: int | None = None) -> list[Strip]:
    """`most_lines` cuts the text of each entry, for a crowded play card."""
    strips = [*masthead(handout, width), *(handout.drawing(width) if isinstance(handout, DrawnHandout) else ())]
    for part in handout.parts:
        if part.title:
            strips += part_heading(part.title, width)
        for section in part.sections:
            title = "" if section.title == part.title else heading_of(section)
            if section.on_paper_only:
                strips[-1].keep = True  # Alone on a new page, a turn summary would not say whose it is.
            strips += _section(section, title, width, most_lines, blank=not handout.title)
    for title, text in (("Biography", handout.biography), ("Notes", handout.notes)):
        if text.strip():
            strips += [*part_heading(title, width), *_spaced(_paragraphs(text, BODY, width))]
    return strips


def part_heading(title: str, width: float) -> list[Strip]:
    height = _PART.leading + 15
    marks: list[Mark] = [Text(0, 0, _PART.elided(title, width), _PART), rule(height, width, ACCENT, 14)]
    return [Strip(height, marks, keep=True, gap=90)]


def _section(section: Section, title: str, width: float, most_lines: int | None, *, blank: bool) -> list[Strip]:
    only_text = not (section.facts or section.rows or section.boxes or section.entries)
    text = _paragraphs(section.text, BODY if only_text else _REMARK, width) if section.text else []
    for strip in () if only_text else text:
        strip.keep = True
    continued = _heading(f"{title}, continued", width) if title else []
    entries = list(entry_rows(section.entries, () if section.rows else section.columns, width, most_lines))
    for strip in entries:
        strip.header = continued
    facts, boxes = _spaced(_facts(section, width, continued)), _boxes(section, width, blank=blank)
    if boxes and not blank:
        for strip in [*facts, *boxes[:-1]]:
            strip.keep = True  # Alone on a new page, a track would not say which system's it is.
    body = [
        *text,
        *(table(section.columns, section.rows, width, continued) if section.rows else ()),
        *facts,
        *boxes,
        *entries,
    ]
    if not body:
        return []
    return _spaced([*(_heading(title, width) if title else ()), *body], 80 if title else 60)


def _heading(title: str, width: float) -> list[Strip]:
    """With a hairline from its end to the margin."""
    strips = _paragraphs(title, _HEADING, width)
    for strip in strips:
        strip.keep = True
    if len(strips) == 1 and (end := _HEADING.width(title) + 50) < width:
        strips[0].marks.append(rule(_HEADING.leading * 0.62, width - end, RULE, x=end))
    return strips


def _spaced(strips: list[Strip], gap: float = GAP) -> list[Strip]:
    if strips:
        strips[0].gap = gap
    return strips


def _paragraphs(text: str, style: Style, width: float) -> list[Strip]:
    """No page begins or ends with one line of a paragraph. An empty line is only a gap, so none makes a blank page."""
    strips: list[Strip] = []
    gap = 0.0
    for paragraph in text.strip().splitlines():
        lines = [Strip(style.leading, [Text(0, 0, line, style)]) for line in wrap(paragraph, style, width) if line]
        if len(lines) > 1:
            lines[0].keep = lines[-2].keep = True
        strips += _spaced(lines, gap)
        gap = 0 if lines else style.leading / 2
    return strips


def _facts(section: Section, width: float, continued: list[Strip]) -> list[Strip]:
    """Short facts are tiles and long ones are rows; where most are long, all are rows. A track states its own size."""
    values: dict[str, list[str]] = {}
    tracked = {(label, str(count)) for label, count in section.boxes}
    for label, value in section.facts:
        if (label, value) not in tracked:
            values.setdefault(label, []).append(value)
    facts: Facts = [(label, ", ".join(each)) for label, each in values.items()]
    short = [fact for fact in facts if fits_a_tile(*fact, width)]
    if section.rows or 2 * len(short) < len(facts):
        short = []
    long = [fact for fact in facts if fact not in short]
    return [*tiles(short, width), *(_spaced(table((), long, width, continued), 20) if long else ())]


def _boxes(section: Section, width: float, *, blank: bool) -> list[Strip]:
    if section.boxes and all(count == 1 for _, count in section.boxes):
        return list(checklist([label for label, _ in section.boxes], width))
    return list(tracks(section.boxes, width, blank=blank))
