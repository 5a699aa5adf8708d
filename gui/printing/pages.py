"""Handouts broken into pages, which the preview, the printer and the PDF all paint alike."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QFontDatabase, QImage, QImageWriter, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from engine.core.errors import DuelbookError
from exchange.atomic import write_file
from exchange.handout import Handout
from gui.printing.fitting import Page, pages_of
from gui.printing.marks import MUTED, PAPER, UNITS_AN_INCH, Inks, Style, Text, inks_for, lay_out

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN = 360
_FOOTER = Style(70, MUTED)
_FOOTER_ROOM = 120
_MOST_NAMED = 8
_TAB = re.compile(rb"<0009>(?=[^\[\n]*\]|\s*\n)")
_IMAGE_WIDTH, _MOST_IN_AN_IMAGE = 1654, 10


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
        self.pages: list[Page] = []
        self._trimmings: list[tuple[list[Text], Inks]] = []
        for handout in handouts:
            pages, inks = pages_of(handout, self.width, self.height), inks_for(handout.colour)
            self.pages += pages
            self._trimmings += [(self._footer(handout, pages, number), inks) for number in range(len(pages))]

    def warning(self) -> str:
        """Names the characters that no installed font can draw; empty if there are none."""
        texts = (mark.text for page in self.pages for mark in page.marks() if isinstance(mark, Text))
        used = sorted({each for text in texts if not text.isascii() for each in text})
        missing = [each for each in used if unicodedata.category(each) not in ("Cf", "Mn") and _has_no_glyph(each)]
        if not missing:
            return ""
        named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:_MOST_NAMED])
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        return f"No installed font has {named}{more}. Install a font that does, or they print as empty boxes."

    def paint(self, painter: QPainter, number: int) -> None:
        """In page units, from the paper's corner."""
        page, (footer, inks) = self.pages[number], self._trimmings[number]
        painter.save()
        painter.translate(MARGIN, MARGIN)
        for text in footer:
            text.paint(painter, inks)
        painter.scale(page.scale, page.scale)
        for y, strip in page.strips:
            painter.translate(0, y)
            for mark in strip.marks:
                mark.paint(painter, inks)
            painter.translate(0, -y)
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

    def image(self, width: int = _IMAGE_WIDTH) -> QImage:
        """The pages one above another."""
        if len(self.pages) > _MOST_IN_AN_IMAGE:
            raise DuelbookError(f"A picture holds at most {_MOST_IN_AN_IMAGE} pages. Save a PDF instead.")
        scale = width / self.size.width()
        image = QImage(width, round(self.size.height() * scale * len(self.pages)), QImage.Format.Format_RGB32)
        image.fill(PAPER)
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            for number in range(len(self.pages)):
                self.paint(painter, number)
                painter.translate(0, self.size.height())
        return image

    def save_png(self, path: Path) -> None:
        buffer = QBuffer()
        QImageWriter(buffer, b"png").write(self.image())
        write_file(path, bytes(buffer.data().data()))

    def _footer(self, handout: Handout, pages: list[Page], number: int) -> list[Text]:
        place = f"Page {number + 1} of {len(pages)}"
        if pages[number].shortened:
            place = f"The full sheet has every rule in full  ·  {place}"
        right, y = f"{place}  ·  Duelbook", self.height + _FOOTER_ROOM / 2
        title = _FOOTER.elided(" ".join(handout.title.split()), self.width - _FOOTER.width(right) - 100)
        return [Text(0, y, title, _FOOTER), Text(self.width - _FOOTER.width(right), y, right, _FOOTER)]


def _with_real_spaces(pdf: bytes) -> bytes:
    """Qt's map from glyphs to text calls the space a tab, so that copied text would be full of them."""
    return re.sub(rb"beginbfrange\n[<>\[\]0-9A-F\s]*", lambda ranges: _TAB.sub(b"<0020>", ranges[0]), pdf)


def _has_no_glyph(character: str) -> bool:
    layout = lay_out(character, _FOOTER, 1000)
    return any(0 in run.glyphIndexes() for run in layout.glyphRuns())
