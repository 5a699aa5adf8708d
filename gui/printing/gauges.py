"""Tiles of numbers, tracks to tick off, and checklists. All sit on one grid of columns."""

from collections.abc import Iterator, Sequence
from math import ceil

from gui.printing.marks import ACCENT, GAP, INK, MUTED, PAPER, RULE, TINT, Box, Mark, Strip, Style, Text, rule
from gui.printing.tables import BODY, LABEL

Facts = Sequence[tuple[str, str]]
_VALUE = Style(112, bold=True)
_TRACK_NAME = Style(96, PAPER, bold=True)
_COUNT = Style(52, MUTED)
_COLUMN = 870
_PAD = 50
_TICK, _TICK_STEP, _BETWEEN_FIVES = 125, 145, 40
_MOST_BOXES = 150


def grid_columns(width: float) -> int:
    """Six on a page at full size; always even, so that halves line up too."""
    return max(2, 2 * round(width / _COLUMN / 2))


def fits_a_tile(label: str, value: str, width: float) -> bool:
    return "\n" not in value and _span(label, value, width) <= 2


def _span(label: str, value: str, width: float) -> int:
    cell = (width + GAP) / grid_columns(width)
    return ceil((max(LABEL.width(label), _VALUE.width(value)) + 2 * _PAD + GAP) / cell)


def tiles(facts: Facts, width: float) -> list[Strip]:
    columns = grid_columns(width)
    rows: list[list[tuple[str, str, int]]] = []
    for label, value in facts:
        span = _span(label, value, width)
        if not rows or sum(each[2] for each in rows[-1]) + span > columns:
            rows.append([])
        rows[-1].append((label, value, span))
    strips = [_tile_row(row, width, stretch=row is not rows[-1] or len(rows) == 1) for row in rows]
    for strip in strips[:-1]:
        strip.keep = True
    return strips


def _tile_row(row: list[tuple[str, str, int]], width: float, *, stretch: bool) -> Strip:
    """Spare columns go to the narrowest tiles, so that the row ends at the margin."""
    columns = grid_columns(width)
    spans, cell = [span for _, _, span in row], (width + GAP) / columns
    for _ in range(columns - sum(spans) if stretch else 0):
        spans[spans.index(min(spans))] += 1
    strip, x = Strip(LABEL.leading + _VALUE.leading + 45, gap=GAP), 0.0
    for (label, value, _), span in zip(row, spans, strict=True):
        strip.marks += [
            Box(x, 0, span * cell - GAP, strip.height, TINT if value else "", "" if value else RULE, radius=30),
            Text(x + _PAD, 26, label, LABEL),
            Text(x + _PAD, 20 + LABEL.leading, value, _VALUE),
        ]
        x += span * cell
    return strip


def tracks(boxes: Sequence[tuple[str, int]], width: float, *, blank: bool) -> Iterator[Strip]:
    """A box for each point. Short tracks share a row."""
    cell = (width + GAP) / grid_columns(width)
    names = [_TRACK_NAME.elided(label if blank else f"{label} {count}", 2 * cell - 3 * _PAD) for label, count in boxes]
    shared: Strip | None = None
    x = 0.0
    for name, (_, count) in zip(names, boxes, strict=True):
        lead = ceil((_TRACK_NAME.width(name) + 2 * _PAD + GAP) / cell) * cell
        needed = ceil((lead + _tick_x(count)) / cell) * cell if 0 < count <= _MOST_BOXES else 2 * width
        if shared and x + needed > width + GAP + 1:
            yield shared
            shared, x = None, 0
        if needed > width + GAP + 1:
            yield from _long_track(name, count, lead, width)
            continue
        shared = shared or Strip(_TICK + 40, gap=GAP)
        shared.marks += [*_track_name(name, x, lead), *_ticks(x + lead, 0, count)]
        x += needed
    if shared:
        yield shared


def _long_track(name: str, count: int, lead: float, width: float) -> Iterator[Strip]:
    if not 0 < count <= _MOST_BOXES:
        yield Strip(_TICK + 40, [*_track_name(name, 0, lead), rule(_TICK + 40, width - lead, MUTED, x=lead)], gap=GAP)
        return
    a_row = 5 * int((width - lead + _BETWEEN_FIVES) // _tick_x(5))
    for first in range(0, count, a_row):
        marks = [*(() if first else _track_name(name, 0, lead)), *_ticks(lead, first, min(a_row, count - first))]
        yield Strip(_TICK + 40, marks, keep=first + a_row < count, gap=0 if first else GAP)


def _track_name(name: str, x: float, lead: float) -> list[Mark]:
    return [Box(x, 0, lead - GAP, _TICK + 40, ACCENT, radius=30), Text(x + _PAD, 18, name, _TRACK_NAME)]


def _tick_x(place: int) -> float:
    return place * _TICK_STEP + place // 5 * _BETWEEN_FIVES


def _ticks(left: float, before: int, count: int) -> Iterator[Mark]:
    for place in range(count):
        x = left + _tick_x(place)
        yield Box(x, 20, _TICK, _TICK, outline=ACCENT, radius=24, weight=8)
        if place % 5 == 4:
            number = str(before + place + 1)
            yield Text(x + (_TICK - _COUNT.width(number)) / 2, 20 + (_TICK - _COUNT.leading) / 2, number, _COUNT)


def checklist(labels: Sequence[str], width: float) -> Iterator[Strip]:
    marks: list[Mark] = []
    x, side = 0.0, 105
    for label in (BODY.elided(each, width - 2 * side) for each in labels):
        needed = side + 40 + BODY.width(label)
        if marks and x + needed > width:
            yield Strip(side + 10, marks, gap=GAP)
            marks, x = [], 0
        marks += [Box(x, 5, side, side, outline=INK, radius=18), Text(x + side + 40, 0, label, BODY)]
        x += needed + 140
    yield Strip(side + 10, marks, gap=GAP)
