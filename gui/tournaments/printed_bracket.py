"""The bracket on paper: names on lines, with the lines still empty left to write on."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from app.tournaments import reports, wording
from app.tournaments.progress import Progress
from engine.core.brackets import NOBODY
from gui.printing.blocks import DrawnHandout
from gui.printing.marks import INK, MUTED, Box, Mark, Strip, Style, Text, rule, wrap
from gui.printing.preview import Versions
from gui.printing.tables import LABEL

_ROUNDS_A_TREE = 5
"""32 names fill a page. A larger field is drawn in such parts, and then the rounds between their winners."""
_TALLEST_TREE, _TALLEST_ROW = 5700, 280
_PAD, _WEIGHT = 35, 6


class _Line(NamedTuple):
    text: str
    colour: str = INK
    bold: bool = False


def versions(progress: Progress) -> Versions:
    listed = reports.handout(progress)
    if not progress.is_knockout:
        return {"": lambda: [listed]}
    drawn = DrawnHandout(listed.title, listed.subtitle, drawing=partial(_strips, progress))
    return {"The bracket": lambda: [drawn], "The list of duels": lambda: [listed]}


def _strips(progress: Progress, width: float) -> list[Strip]:
    columns = _columns(progress)
    headings = [*(wording.round_name(progress, number) for number in range(len(progress.rounds))), "Champion"]
    depth = min(len(progress.rounds), _ROUNDS_A_TREE)
    parts, strips = len(columns[depth]), []
    for part in range(parts):
        own = [lines[part * len(lines) // parts : (part + 1) * len(lines) // parts] for lines in columns[: depth + 1]]
        strips.append(_tree(own, headings, width))
    return [*strips, _tree(columns[depth:], headings[depth:], width)] if parts > 1 else strips


def _columns(progress: Progress) -> list[list[_Line]]:
    """Who stands in each round, and last the champion. The winner of a duel is bold."""
    columns = []
    for number, pairings in enumerate(progress.rounds):
        lines = []
        for pairing in pairings:
            for index, side in enumerate(pairing.sides):
                mark = wording.side_mark(progress, pairing, index)
                if not side:
                    lines.append(_Line("bye" if side == NOBODY else "", MUTED))
                    continue
                seed = "" if number else f"{progress.seeds[side]} "
                note = f"({mark}) " if mark in ("forfeit", "drew", "withdrew") else ""
                lines.append(_Line(f"{seed}{note}{side}", bold=mark == "won"))
        columns.append(lines)
    return [*columns, [_Line(", ".join(progress.champions), bold=True)]]


def _tree(columns: Sequence[Sequence[_Line]], headings: Sequence[str], width: float) -> Strip:
    pitch, row = width / len(columns), min(_TALLEST_TREE / len(columns[0]), _TALLEST_ROW)
    size, top = min(int(row / 2.8), 84), LABEL.leading + 20
    marks: list[Mark] = []
    for number, lines in enumerate(columns):
        x, step = number * pitch, row * 2**number
        marks.append(Text(x + _PAD, 0, headings[number], LABEL))
        for place, line in enumerate(lines):
            y, style = top + (place + 0.5) * step + row / 2, Style(size, line.colour, line.bold)
            marks.append(rule(y, pitch, MUTED, _WEIGHT, x))
            if place % 2:
                marks.append(Box(x + pitch - _WEIGHT, y - step, _WEIGHT, step, MUTED))
            first, *rest = wrap(line.text, style, pitch - 2 * _PAD)
            texts = [first, style.elided(" ".join(rest), pitch - 2 * _PAD)] if rest else [first]
            for above, text in enumerate(reversed(texts), 1):
                marks.append(Text(x + _PAD, y - _WEIGHT - above * style.leading, text, style))
    return Strip(top + row * len(columns[0]) + 40, marks, gap=110)
