"""Handouts broken into pages, which the preview, the printer and the PDF all paint alike."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QFontDatabase, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from engine.core.errors import DuelbookError
from exchange.atomic import write_file
from exchange.handout import Handout
from gui.printing.blocks import NOTE_LINE, handout_strips, part_heading
from gui.printing.marks import MUTED, UNITS_AN_INCH, Strip, Style, Text, lay_out, rule

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN = 360
_FOOTER = Style(70, MUTED)
_FOOTER_ROOM = 120
_FEWEST_NOTE_LINES = 2
_MOST_NAMED = 8
_TAB = re.compile(rb"<0009>(?=[^\[\n]*\]|\s*\n)")

Page = list[tuple[float, Strip]]
"""Strips with their distance from the top margin."""


class Pages:
    def __init__(self, handouts: Sequence[Handout], paper: QPageSize) -> None:
        if not QFontDatabase.families():
            raise DuelbookError(
                "No font is installed, so nothing can be printed. On Debian or Ubuntu:\n"
                "  sudo apt install fonts-noto-core"
            )
        self.paper = paper
        self.title = handouts[0].title
        self.size = paper.size(QPageSize.Unit.Inch) * UNITS_AN_INCH
        self.width = self.size.width() - 2 * MARGIN
        self.height = self.size.height() - 2 * MARGIN - _FOOTER_ROOM
        self.pages = [page for handout in handouts for page in self._pages_of(handout)]

    def warning(self) -> str:
        """Names the characters that no installed font can draw; empty if there are none."""
        texts = (
            mark.text for page in self.pages for _, strip in page for mark in strip.marks if isinstance(mark, Text)
        )
        used = sorted({each for text in texts if not text.isascii() for each in text})
        missing = [each for each in used if unicodedata.category(each) not in ("Cf", "Mn") and _has_no_glyph(each)]
        if not missing:
            return ""
        named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:_MOST_NAMED])
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        return f"No installed font has {named}{more}. Install a font that does, or they print as empty boxes."

    def paint(self, painter: QPainter, number: int) -> None:
        """In page units, from the paper's corner."""
        for y, strip in self.pages[number]:
            painter.save()
            painter.translate(MARGIN, MARGIN + y)
            for mark in strip.marks:
                mark.paint(painter)
            painter.restore()

    def print_on(self, device: QPagedPaintDevice, numbers: Sequence[int] | None = None) -> None:
        """The device's origin must be the corner of its paper."""
        painter = QPainter()
        if not painter.begin(device):
            raise DuelbookError("The printer could not be started.")
        try:
            painter.scale(device.logicalDpiX() / UNITS_AN_INCH, device.logicalDpiY() / UNITS_AN_INCH)
            for place, number in enumerate(range(len(self.pages)) if numbers is None else numbers):
                if place:
                    device.newPage()
                self.paint(painter, number)
        finally:
            painter.end()

    def save_pdf(self, path: Path) -> None:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.title)
        writer.setCreator("Duelbook")
        writer.setResolution(UNITS_AN_INCH)
        writer.setPageSize(self.paper)
        writer.setPageMargins(QMarginsF())
        self.print_on(writer)
        write_file(path, _with_real_spaces(bytes(buffer.data().data())))

    def _pages_of(self, handout: Handout) -> list[Page]:
        pages: list[Page] = [[]]
        y = 0.0

        def put(strip: Strip) -> None:
            nonlocal y
            y += strip.gap if pages[-1] else 0
            pages[-1].append((y, strip))
            y += strip.height

        def fits(strips: list[Strip]) -> bool:
            return y + _height(strips) <= self.height

        for run in _unbroken(handout_strips(handout, self.width), self.height):
            if pages[-1] and not fits(run):
                pages.append([])
                y = 0
                for strip in run[0].header:
                    put(strip)
            for strip in run:
                put(strip)
        if handout.is_sheet:
            self._rule_the_rest(handout, put, fits)
        for number, page in enumerate(pages, 1):
            page.append((self.height + _FOOTER_ROOM / 2, self._footer(handout, f"Page {number} of {len(pages)}")))
        return pages

    def _rule_the_rest(
        self, handout: Handout, put: Callable[[Strip], None], fits: Callable[[list[Strip]], bool]
    ) -> None:
        line = Strip(NOTE_LINE, [rule(NOTE_LINE, self.width)])
        heading = [] if handout.notes.strip() else part_heading("Notes", self.width)
        if fits([*heading, *[line] * _FEWEST_NOTE_LINES]):
            for strip in heading:
                put(strip)
            while fits([line]):
                put(line)

    def _footer(self, handout: Handout, place: str) -> Strip:
        right = f"{place}  ·  Duelbook"
        title = _FOOTER.elided(" ".join(handout.title.split()), 0.7 * self.width)
        return Strip(0, [Text(0, 0, title, _FOOTER), Text(self.width - _FOOTER.width(right), 0, right, _FOOTER)])


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips)


def _unbroken(strips: list[Strip], room: float) -> Iterator[list[Strip]]:
    """The runs that share a page. One that no page could hold is cut between its lines, rather than lose any."""
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if strip.keep and strip is not strips[-1]:
            continue
        if _height([*run[0].header, *run]) <= room:
            yield run
        else:
            yield run[:4]
            yield from ([each] for each in run[4:])
        run = []


def _with_real_spaces(pdf: bytes) -> bytes:
    """Qt's map from glyphs to text calls the space a tab, so that copied text would be full of them."""
    return re.sub(rb"beginbfrange\n[<>\[\]0-9A-F\s]*", lambda ranges: _TAB.sub(b"<0020>", ranges[0]), pdf)


def _has_no_glyph(character: str) -> bool:
    layout = lay_out(character, _FOOTER, 1000)
    return any(0 in run.glyphIndexes() for run in layout.glyphRuns())
