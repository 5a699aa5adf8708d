"""Real characters on paper and in one Discord message."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QPageSize

from app.character_sheets import character_sheet
from app.roster import create_character
from engine.core.views import Section
from exchange.handout import Handout, Part
from exchange.short_sheet import short_sheet
from gui.printing.marks import ACCENT, Text, inks_for
from gui.printing.pages import PAPERS, Pages


def pages_of(handout, paper="a4"):
    return Pages([handout], QPageSize(PAPERS[paper])).pages


def texts_of(page):
    return [mark.text for mark in page.marks() if isinstance(mark, Text)]


@pytest.fixture
def master(qapp, book, campaign):
    rules = book.system(campaign, "anaxes").rules
    sheet = {"rank": "master", "forms": dict.fromkeys(rules.forms, "master"), "mastered": list(rules.abilities)}
    return create_character(book, campaign, "Oren", {"anaxes": sheet})


def forms_of(book, campaign, forms):
    system = book.system(campaign, "anaxes")
    sections = system.sheet_sections(system.sheet({"rank": "knight", "forms": forms}))
    return {entry.name: entry for section in sections for entry in section.entries}


def test_ready_totals_follow_the_number_of_enemies(book, campaign):
    entries = forms_of(book, campaign, {"makashi": "master", "shii-cho": "expert"})
    # Makashi Master: +3 and +3, advantage on attacks, +2 against one. Shii-Cho Expert: +3 and +1, +2 against several.
    assert entries["Makashi Master"].totals == (
        ("Duel", "2d20 keep high, +5", "d20, +5"),
        ("Several", "2d20 keep high, +3", "d20, +3"),
    )
    assert entries["Shii-Cho Expert"].totals == (("Duel", "d20, +3", "d20, +1"), ("Several", "d20, +5", "d20, +3"))
    assert entries["Contentious Opportunity"].tag == "3 FP"


@pytest.mark.parametrize("paper", PAPERS)
def test_a_master_of_everything_has_a_card_of_one_page(book, master, paper):
    (page,) = pages_of(character_sheet(book, master, layout="card"), paper)
    abilities = book.system(master.campaign, "anaxes").rules.abilities.values()
    assert all(any(text.startswith(each.label) for text in texts_of(page)) for each in abilities)
    assert "3. Defend" in texts_of(page)


def test_and_a_short_sheet_of_one_discord_message(book, master):
    named = replace(master, name="@everyone *Oren*", profile={"species": "🐉" * 3000})
    text = short_sheet(character_sheet(book, named, layout="card"))
    assert len(text.encode("utf-16-le")) <= 2 * 2000
    assert "@everyone" not in text and "**Rank:** Master" in text


@pytest.mark.parametrize("lines", range(40, 76, 4))
def test_no_last_page_is_nearly_empty(qapp, lines):
    pages = pages_of(Handout("Log", notes="\n".join(f"Line {number}" for number in range(lines))))
    assert len(pages) == 1 or pages[-1].used > pages[-1].height / 4


def test_a_light_colour_is_darkened_for_white_text():
    assert QColor(inks_for("#ffffaa")[ACCENT]).lightnessF() < 0.45
    assert inks_for("#a61c3c")[ACCENT] == "#a61c3c"


@pytest.mark.parametrize("lines", range(40, 76, 2))
def test_a_track_stays_on_the_page_of_its_systems_heading(qapp, lines):
    filler = Part("First", (Section("", "\n".join(f"Line {number}" for number in range(lines))),))
    facts = tuple((f"Fact {number}", "1") for number in range(14))
    handout = Handout("Aria", parts=(filler, Part("Second", (Section("", facts=facts, boxes=(("HP", 9),)),))))
    (texts,) = [texts_of(page) for page in pages_of(handout) if "Second" in texts_of(page)]
    assert "HP 9" in texts
