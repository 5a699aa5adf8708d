"""The look of a handout: its masthead, headings, tiles and boxes to tick."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtGui import QImage

from engine.core.views import Section
from exchange.handout import Handout, heading_of
from gui.printing.marks import ACCENT, INK, MUTED, RULE, TINT, Box, Mark, Picture, Strip, Style, Text, rule, wrap
from gui.printing.tables import BODY, LABEL, STRONG, table

_PART = Style(125, ACCENT, bold=True)
_HEADING = Style(96, ACCENT, bold=True)
_REMARK = Style(80, MUTED)
_SUBTITLE = Style(96, MUTED)
_VALUE = Style(110, bold=True)
_PORTRAIT = 760
_GAP = 45
_TILES_A_ROW = 6
_TILE_PAD = 50
_TICK = 105
_MOST_BOXES = 150
NOTE_LINE = 200

Facts = Sequence[tuple[str, str]]


class DrawnHandout(Handout, frozen=True, kw_only=True):
    drawing: Callable[[float], list[Strip]]
    """For a width; it goes under the masthead."""


def handout_strips(handout: Handout, width: float) -> list[Strip]:
    strips = [_masthead(handout, width), *(handout.drawing(width) if isinstance(handout, DrawnHandout) else ())]
    for part in handout.parts:
        strips += part_heading(part.title, width) if part.title else []
        for section in part.sections:
            strips += _section(section, "" if section.title == part.title else heading_of(section), width)
    if handout.notes.strip():
        strips += [*part_heading("Notes", width), *_spaced(_paragraphs(handout.notes, BODY, width))]
    return strips


def _masthead(handout: Handout, width: float) -> Strip:
    left = _PORTRAIT + 160 if handout.is_sheet else 0
    room = width - left
    styles = [Style(size, bold=True) for size in (260, 200, 150)]
    style = next((each for each in styles if each.width(handout.title) <= room), styles[-1])
    lines = [(line, style) for line in wrap(handout.title, style, room)]
    lines += [(line, _SUBTITLE) for line in wrap(handout.subtitle, _SUBTITLE, room)[:12]]
    tall = sum(each.leading for _, each in lines)
    y = max((_PORTRAIT - tall) / 2, 0) if handout.is_sheet else 0
    marks: list[Mark] = []
    if not handout.title:
        for x, share, text in ((left, 0.6, "Name"), (left + 0.63 * room, 0.37, "Player")):
            marks += [rule(y + 190, share * room, MUTED, 6, x), Text(x, y + 200, text, LABEL)]
        y += 130
    for text, each in lines:
        marks.append(Text(left, y, text, each))
        y += each.leading
    if handout.is_sheet:
        marks += _portrait(handout)
    height = max(y, _PORTRAIT * handout.is_sheet) + 80
    return Strip(height, [*marks, rule(height, width, ACCENT, 18)])


def _portrait(handout: Handout) -> list[Mark]:
    frame = Box(0, 0, _PORTRAIT, _PORTRAIT, outline=ACCENT, radius=90)
    if not (image := QImage.fromData(handout.portrait or b"")).isNull():
        return [Picture(frame, image), frame]
    style = Style(320, ACCENT, bold=True)
    initials = "".join(word[0] for word in handout.title.split()[:2] if word[0].isalnum()).upper()
    text = Text((_PORTRAIT - style.width(initials)) / 2, (_PORTRAIT - style.leading) / 2, initials, style)
    return [frame._replace(fill=TINT if handout.title else ""), text]


def part_heading(title: str, width: float) -> list[Strip]:
    height = _PART.leading + 50
    marks: list[Mark] = [Box(0, 0, width, height, TINT), Box(0, 0, 35, height, ACCENT), Text(95, 25, title, _PART)]
    return [Strip(height, marks, keep=True, gap=110)]


def _section(section: Section, title: str, width: float) -> list[Strip]:
    only_text = not (section.facts or section.rows or section.boxes)
    text = _paragraphs(section.text, BODY if only_text else _REMARK, width) if section.text else []
    for strip in () if only_text else text:
        strip.keep = True
    continued = _paragraphs(f"{title}, continued", _HEADING, width) if title else []
    body = [
        *text,
        *(table(section.columns, section.rows, width, continued) if section.rows else ()),
        *_spaced(_facts(section.facts, width, continued, as_rows=bool(section.rows))),
        *_spaced(list(_boxes(section, width))),
    ]
    if not body:
        return []
    heading = _paragraphs(title, _HEADING, width) if title else []
    for strip in heading:
        strip.keep = True
    return _spaced([*heading, *body], 90 if title else 70)


def _spaced(strips: list[Strip], gap: float = _GAP) -> list[Strip]:
    if strips:
        strips[0].gap = gap
    return strips


def _paragraphs(text: str, style: Style, width: float) -> list[Strip]:
    """An empty line is only a gap, so that no run of them makes a blank page."""
    strips, gap = [], 0.0
    for line in wrap(text.strip(), style, width):
        if line:
            strips.append(Strip(style.leading, [Text(0, 0, line, style)], gap=gap))
        gap = 0 if line else style.leading / 2
    return strips


def _facts(facts: Facts, width: float, continued: list[Strip], *, as_rows: bool) -> list[Strip]:
    """Short facts are tiles and long ones are rows; where most are long, all are rows."""
    values: dict[str, list[str]] = {}
    for label, value in facts:
        values.setdefault(label, []).append(value)
    facts = [(label, ", ".join(each)) for label, each in values.items()]
    cell = (width + _GAP) / _TILES_A_ROW
    spans = [int((max(LABEL.width(a), _VALUE.width(b)) + 2 * _TILE_PAD + _GAP) // cell) + 1 for a, b in facts]
    short = [(*fact, span) for fact, span in zip(facts, spans, strict=True) if span <= 2 and "\n" not in fact[1]]
    if as_rows or 2 * len(short) < len(facts):
        short = []
    tiled = {(label, value) for label, value, _ in short}
    long = [fact for fact in facts if fact not in tiled]
    return [*_tiles(short, cell), *(_spaced(table((), long, width, continued), 20) if long else ())]


def _tiles(facts: list[tuple[str, str, int]], cell: float) -> list[Strip]:
    height = LABEL.leading + _VALUE.leading + (60 if any(value for _, value, _ in facts) else 15)
    strips: list[Strip] = []
    used = _TILES_A_ROW
    for (label, value, span), following in zip(facts, [*facts[1:], None], strict=False):
        if used + span > _TILES_A_ROW:
            strips.append(Strip(height, gap=_GAP))
            used = 0
        if following and used + span + following[2] > _TILES_A_ROW:
            span = _TILES_A_ROW - used
        x, used = used * cell, used + span
        strips[-1].marks += [
            Box(x, 0, span * cell - _GAP, height, outline=RULE, radius=40),
            Text(x + _TILE_PAD, 32, label, LABEL),
            Text(x + _TILE_PAD, 32 + LABEL.leading, value, _VALUE),
        ]
    for strip in strips[:-1]:
        strip.keep = True
    return strips


def _tick(x: float) -> Box:
    return Box(x, 5, _TICK, _TICK, outline=INK, radius=18)


def _boxes(section: Section, width: float) -> Iterator[Strip]:
    boxes, stated = section.boxes, dict(section.facts)
    if boxes and all(count == 1 for _, count in boxes):
        yield from _checklist([label for label, _ in boxes], width)
        return
    names = [STRONG.elided(label if label in stated else f"{label} ({count})", width / 2) for label, count in boxes]
    left = max(map(STRONG.width, names), default=0) + 90
    step, between = _TICK + 22, 45
    a_row = 5 * int((width - left + between) // (5 * step + between))
    for name, (_, count) in zip(names, boxes, strict=True):
        if not 0 < count <= _MOST_BOXES:
            yield Strip(_TICK + 10, [Text(0, 0, name, STRONG), rule(_TICK + 10, width - left, x=left)], gap=_GAP)
            continue
        for first in range(0, count, a_row):
            ticks = [_tick(left + n * step + n // 5 * between) for n in range(min(a_row, count - first))]
            name_once = [] if first else [Text(0, 0, name, STRONG)]
            yield Strip(_TICK + 10, [*name_once, *ticks], keep=first + a_row < count, gap=20 if first else _GAP)


def _checklist(labels: list[str], width: float) -> Iterator[Strip]:
    marks: list[Mark] = []
    x = 0.0
    for label in (BODY.elided(each, width - 2 * _TICK) for each in labels):
        needed = _TICK + 40 + BODY.width(label)
        if marks and x + needed > width:
            yield Strip(_TICK + 10, marks, gap=_GAP)
            marks, x = [], 0
        marks += [_tick(x), Text(x + _TICK + 40, 0, label, BODY)]
        x += needed + 140
    yield Strip(_TICK + 10, marks, gap=_GAP)
