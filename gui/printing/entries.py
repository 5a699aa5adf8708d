"""Stances, moves and abilities as framed entries, side by side."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from engine.core.views import SheetEntry
from gui.printing.marks import ACCENT, GAP, RULE, TINT, Box, Mark, Strip, Style, Text, rule, wrap
from gui.printing.tables import LABEL

_NAME = Style(86, bold=True)
_TAG = Style(76, ACCENT, bold=True)
_TEXT = Style(76)
_TOTAL = Style(80, bold=True)
_NARROWEST, _NARROWEST_WITH_TOTALS = 1550, 2250
_PAD, _GUTTER = 45, 20
_TALLEST = 3000
_FEW = 3
_LIST_NAME = Style(76, bold=True)


class _Drawn(NamedTuple):
    height: float
    head: float
    marks: list[Mark]


def entry_rows(
    entries: Sequence[SheetEntry], headings: Sequence[str], width: float, most_lines: int | None
) -> Iterator[Strip]:
    """`headings` go above the totals. A play card cuts each text to `most_lines`; at 0, a list takes less room."""
    if not entries:
        return
    has_totals = any(entry.totals for entry in entries)
    if len(entries) <= _FEW and not has_totals:
        across, most_lines = len(entries), None
    elif most_lines == 0 and not has_totals:
        yield from _listed(entries, width)
        return
    else:
        across = max(1, int((width + GAP) // max(map(_least_width, entries))))
        across = min(across, len(entries))
    cell = (width + GAP) / across
    for first in range(0, len(entries), across):
        row = entries[first : first + across]
        drawn = [_drawn(entry, headings, place * cell, cell - GAP, most_lines) for place, entry in enumerate(row)]
        height = max(each.height for each in drawn)
        if height > _TALLEST:
            yield from (strip for entry in row for strip in _unframed(entry, width))
            continue
        strip = Strip(height, gap=GAP)
        for place, each in enumerate(drawn):
            frame = Box(place * cell, 0, cell - GAP, height, outline=RULE, radius=24)
            strip.marks += [frame._replace(height=each.head, fill=TINT, outline=""), frame, *each.marks]
        yield strip


def _least_width(entry: SheetEntry) -> float:
    """With room between its rolls, so that two never read as one."""
    if not entry.totals:
        return _NARROWEST
    needed = sum(max(map(_TOTAL.width, column)) + 2 * GAP for column in zip_longest(*entry.totals, fillvalue=""))
    return max(_NARROWEST_WITH_TOTALS, needed)


def _drawn(entry: SheetEntry, headings: Sequence[str], left: float, width: float, most_lines: int | None) -> _Drawn:
    x, room = left + _PAD, width - 2 * _PAD
    tag = _TAG.elided(entry.tag, room / 2)
    marks: list[Mark] = [Text(x + room - _TAG.width(tag), 22, tag, _TAG)] if tag else []
    y = 12.0
    for line in wrap(entry.name, _NAME, room - _TAG.width(tag) - 30):
        marks.append(Text(x, y, line, _NAME))
        y += _NAME.leading
    head = y = y + 12
    if entry.totals:
        y = _add_totals(marks, entry.totals, headings, x, y + 12, room)
    lines = wrap(entry.text, _TEXT, room) if entry.text else []
    if most_lines is not None and len(lines) > most_lines:
        rest = _TEXT.elided(" ".join(lines[most_lines - 1 :]), room)
        lines = [*lines[: most_lines - 1], rest] if most_lines else []
    if entry.totals and lines:
        marks.append(rule(y, room, x=x))
    for line in lines:
        marks.append(Text(x, y + 16, line, _TEXT))
        y += _TEXT.leading
    return _Drawn(y + 36 if lines else y, head, marks)


def _add_totals(
    marks: list[Mark], totals: Sequence[Sequence[str]], headings: Sequence[str], x: float, y: float, room: float
) -> float:
    """Each row is a situation and its rolls. Returns where they end."""
    lead = min(max(LABEL.width(f"{row[0]}:") for row in totals) + 50, room / 3)
    widths = _column_widths([rolls for _, *rolls in totals], room - lead)
    lefts = list(accumulate(widths, initial=x + lead))
    if headings:
        for heading, left, width in zip(headings, lefts, widths, strict=False):
            marks.append(Text(left, y, LABEL.elided(heading, width), LABEL))
        y += LABEL.leading
    for situation, *rolls in totals:
        cells = [wrap(roll, _TOTAL, width - _GUTTER) for roll, width in zip(rolls, widths, strict=False)]
        marks.append(Text(x, y + 8, LABEL.elided(f"{situation}:", lead - 40), LABEL))
        for left, lines in zip(lefts, cells, strict=False):
            marks += [Text(left, y + n * _TOTAL.leading, line, _TOTAL) for n, line in enumerate(lines)]
        y += max(map(len, cells), default=1) * _TOTAL.leading
    return y + 18


def _column_widths(rows: Sequence[Sequence[str]], room: float) -> list[float]:
    """Equal, unless a long roll would then wrap while its neighbour has room to spare."""
    needs = [max(map(_TOTAL.width, column)) + 2 * _GUTTER for column in zip_longest(*rows, fillvalue="")]
    if max(needs, default=0) * len(needs) <= room:
        return [room / len(needs) for _ in needs]
    return [room * need / sum(needs) for need in needs]


def _listed(entries: Sequence[SheetEntry], width: float) -> Iterator[Strip]:
    """One line each, in two columns."""
    half, cell = (len(entries) + 1) // 2, (width + 2 * GAP) / 2
    room = cell - 2 * GAP
    for number in range(half):
        strip = Strip(_TEXT.leading + 14, gap=0 if number else 20)
        for place, entry in enumerate(entries[number::half]):
            x, name, tag = place * cell, _LIST_NAME.elided(entry.name, room * 0.6), _TAG.elided(entry.tag, room / 5)
            start = _LIST_NAME.width(name) + GAP
            text = _TEXT.elided(" ".join(entry.text.split()), room - start - _TAG.width(tag) - GAP)
            strip.marks += [
                Text(x, 4, name, _LIST_NAME),
                Text(x + start, 4, text, _TEXT),
                Text(x + room - _TAG.width(tag), 4, tag, _TAG),
                rule(strip.height, room, x=x),
            ]
        yield strip


def _unframed(entry: SheetEntry, width: float) -> Iterator[Strip]:
    """For a text so long that a page may have to break in it."""
    for line in wrap(f"{entry.name}  {entry.tag}", _NAME, width):
        yield Strip(_NAME.leading, [Text(0, 0, line, _NAME)], keep=True, gap=GAP)
    totals = (f"{situation}: {'; '.join(rolls)}" for situation, *rolls in entry.totals)
    for line in wrap("\n".join([*totals, entry.text]), _TEXT, width):
        yield Strip(_TEXT.leading, [Text(0, 0, line, _TEXT)])
