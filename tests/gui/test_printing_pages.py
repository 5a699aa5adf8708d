"""Pages as a reader gets them: written to a PDF and read back."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFontDatabase, QImage, QPageSize

from engine.core.errors import DuelbookError
from engine.core.views import Section
from exchange.handout import Handout, Part
from gui.printing.marks import Box, Text
from gui.printing.pages import PAPERS, Pages

LONG_NAME = ("Céline <b>&<img src=x> Łęcka-Ørsted " * 4)[:120]


def sheet(*sections, name="Aria", notes="", portrait=None):
    return Handout(name, "Played by moth", (Part("Anaxes", sections),), notes, True, portrait)


def abilities(count):
    rows = tuple((f"Start{n}.", f"{n} FP", "word " * (n * 7 % 60) + f"End{n}.") for n in range(count))
    return Section("Abilities", columns=("Ability", "Cost", "Effect"), rows=rows)


@pytest.fixture
def printed(tmp_path):
    def read_back(handout, paper="a4"):
        pages = Pages([handout], QPageSize(PAPERS[paper]))
        for page in pages.pages:
            assert all((y + strip.height) * page.scale <= pages.height + 1 for y, strip in page.strips)
            texts = [mark for mark in page.marks() if isinstance(mark, Text)]
            assert all((text.x + text.style.width(text.text)) * page.scale <= pages.width + 1 for text in texts)
        pages.save_pdf(tmp_path / "out.pdf")
        return PdfReader(tmp_path / "out.pdf").pages

    return read_back


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("count", [0, 1, 21, 22, 23, 47, 80])
def test_no_blank_page_split_row_or_lost_text(printed, paper, count):
    notes = "\n\n\n".join(f"Note{n}. " + "and so on " * 30 for n in range(count // 2))
    texts = [page.extract_text() for page in printed(sheet(abilities(count), name=LONG_NAME, notes=notes), paper)]
    assert "".join(LONG_NAME.split()) in "".join(texts[0].split())
    for text in texts:
        rows = re.findall(r"Start(\d+)\.", text)
        assert rows == re.findall(r"End(\d+)\.", text)
        assert ("Ability Cost Effect" in text) == bool(rows)
    assert all(re.search(r"Start\d|so on", text) for text in texts[1:])
    assert re.findall(r"Start(\d+)\.", "".join(texts)) == [str(n) for n in range(count)]
    assert re.findall(r"Note(\d+)\.", "".join(texts)) == [str(n) for n in range(count // 2)]


def test_a_row_taller_than_a_page_and_an_endless_word_lose_nothing(printed):
    tall = Section("Odd", columns=("A", "B"), rows=(("x" * 900, " ".join(f"w{n}" for n in range(3000))),))
    text = "".join(page.extract_text() for page in printed(sheet(tall)))
    assert re.findall(r"w(\d+)", text) == [str(n) for n in range(3000)]
    assert sum(map(len, re.findall(r"\bx+\b", text))) == 900


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes_and_searchable_text(printed, paper, size):
    (page,) = printed(sheet(Section("Reflex and fitness", facts=(("Rank", "Knight Exemplar"),))), paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert "Reflex and fitness\nRank\nKnight Exemplar" in page.extract_text()


def test_a_box_for_each_point():
    def outlines(*boxes):
        (page,) = Pages([sheet(Section("", boxes=boxes))], QPageSize(PAPERS["a4"])).pages
        return sum(isinstance(mark, Box) and bool(mark.outline) for mark in page.marks())

    assert outlines(("HP", 5), ("FP", 64)) - outlines() == 69


def test_the_portrait_is_printed(printed):
    image, buffer = QImage(40, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill("teal")
    image.save(buffer, "PNG")
    (page,) = printed(sheet(portrait=bytes(buffer.data().data())))
    assert len(page["/Resources"]["/XObject"]) == 1


def test_a_missing_glyph_is_warned_of():
    def warning(name):
        return Pages([sheet(name=name)], QPageSize(PAPERS["a4"])).warning()

    assert warning("Céline") == ""
    assert "U+10FFF0" in warning("A\U0010fff0")


def test_without_any_font_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(QFontDatabase, "families", lambda: [])
    with pytest.raises(DuelbookError, match="apt install fonts"):
        Pages([sheet()], QPageSize(PAPERS["a4"]))
