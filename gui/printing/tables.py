"""Rows of cells. Each line of a row is a strip, kept with the next, so that a row stays whole."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from gui.printing.marks import ACCENT, MUTED, Strip, Style, Text, rule, wrap

BODY = Style(86)
STRONG = Style(86, bold=True)
LABEL = Style(72, MUTED, bold=True)
_GUTTER = 80
_PAD = 20
_LABEL_SHARE = 0.27
_MANY_COLUMNS = 7
_SMALL_PRINT = 76
_WRITING_ROOM = 70
_SHORT_CELL = 800
"""A column no wider than this wraps only when there is no other way."""


def table(columns: Sequence[str], rows: Sequence[Sequence[str]], width: float, lead: list[Strip]) -> list[Strip]:
    """`lead` is repeated, with the column headings, on each further page."""
    size = _SMALL_PRINT if len(columns) >= _MANY_COLUMNS and _too_wide([columns, *rows], width) else BODY.size
    styles = [STRONG._replace(size=size), *[BODY._replace(size=size)] * (max(map(len, (columns, *rows))) - 1)]
    # Lists of labels and values all share one edge, unless the labels are whole sentences.
    is_list = len(styles) == 2 and not (columns and any(STRONG.width(row[0]) > width / 2 for row in rows))
    widths = [_LABEL_SHARE * width, (1 - _LABEL_SHARE) * width] if is_list else _widths(columns, rows, styles, width)
    header = _row(columns, [LABEL] * len(widths), widths, rule_colour=ACCENT) if any(columns) else []
    for strip in header:
        strip.keep = True
    body = []
    for cells in rows:
        for strip in _row(cells, styles, widths):
            strip.header = [*lead, *header]
            body.append(strip)
    body[-1].keep = False
    return [*header, *body]


def _row(cells: Sequence[str], styles: list[Style], widths: list[float], rule_colour: str = "") -> list[Strip]:
    lefts = [0, *accumulate(widths)]
    wrapped = [wrap(cell, style, width - _GUTTER) for cell, style, width in zip(cells, styles, widths, strict=False)]
    strips = []
    for number, line in enumerate(zip_longest(*wrapped, fillvalue="")):
        top = 0 if number else _PAD
        texts = (Text(x, top, text, style) for x, text, style in zip(lefts, line, styles, strict=False) if text)
        strips.append(Strip(top + styles[0].leading, [*texts], keep=True))
    last = strips[-1]
    last.keep = not any(cells)
    last.height += _PAD + (0 if any(cells) else _WRITING_ROOM)
    last.marks.append(rule(last.height, lefts[-1], rule_colour, 7) if rule_colour else rule(last.height, lefts[-1]))
    return strips


def _too_wide(rows: Sequence[Sequence[str]], width: float) -> bool:
    return sum(max(map(BODY.width, set(cells))) + _GUTTER for cells in zip_longest(*rows, fillvalue="")) > width


def _widths(columns: Sequence[str], rows: Sequence[Sequence[str]], styles: list[Style], width: float) -> list[float]:
    """Every column gets its longest word; short columns are then made whole, and long ones share the rest."""
    least, wanted = [], []
    by_column = list(zip_longest(columns, *rows, fillvalue=""))
    for style, (heading, *cells) in zip(styles, by_column, strict=True):
        lines = {line for cell in cells for line in cell.splitlines()}
        words = {word for line in lines for word in line.split()}
        longest_word = max([0, *map(style.width, words), *map(LABEL.width, heading.split())])
        whole = max([LABEL.width(heading), *map(style.width, lines)])
        least.append(min(longest_word, 1.5 * width / len(by_column)) + _GUTTER + 2)
        wanted.append(min(whole, width) + _GUTTER + 2)
    if sum(wanted) <= width:
        return [each + (width - sum(wanted)) / len(wanted) for each in wanted]
    short_whole = [max(low, min(high, _SHORT_CELL)) for low, high in zip(least, wanted, strict=True)]
    base = short_whole if sum(short_whole) <= width else least
    if sum(base) >= width:
        return [each * width / sum(base) for each in base]
    share = (width - sum(base)) / (sum(wanted) - sum(base))
    return [low + (high - low) * share for low, high in zip(base, wanted, strict=True)]
