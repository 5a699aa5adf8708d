import re

from engine.core.views import Section
from exchange.handout import Handout, Part
from exchange.sheet_text import MARKUPS, sheet_text

SECTIONS = (
    Section("Anaxes", facts=(("Rank", "Knight"),), boxes=(("HP", 5),)),
    Section(
        "Forms", "With a saber.", columns=("Form", "Attack", "Defence"), rows=(("Makashi", "+3", ""),), mark="house"
    ),
)
SHEET = Handout("Aria", "Played by moth", (Part("Anaxes", SECTIONS),), "Tall.\nLeft-handed.")


def test_plain_text():
    assert sheet_text(SHEET, MARKUPS["text"]) == (
        "Aria\nPlayed by moth\n\n== Anaxes ==\n\nRank: Knight\nHP: 5\n\n"
        "Forms‡\nWith a saber.\n\n- Makashi – Attack: +3\n\n== Notes ==\nTall.\nLeft-handed.\n"
    )


def test_every_form_has_the_same_numbers():
    assert [re.findall(r"[+−]?\d+", sheet_text(SHEET, markup)) for markup in MARKUPS.values()] == [["5", "+3"]] * 3


def test_tables():
    assert "| Form | Attack | Defence |\n| --- | --- | --- |\n| Makashi |" in sheet_text(SHEET, MARKUPS["markdown"])
    assert "[tr][td]Makashi[/td][td]+3[/td][td][/td][/tr]\n[/table]" in sheet_text(SHEET, MARKUPS["bbcode"])


def test_users_text_is_inert():
    sheet = Handout("*A* | <b>", notes="# [img]x[/img]\n@everyone")
    assert sheet_text(sheet, MARKUPS["markdown"]) == (
        "# \\*A\\* \\| \\<b\\>\n\n## Notes\n\\# \\[img\\]x\\[/img\\]  \n@\u200beveryone\n"
    )
    assert "# ［img］x［/img］" in sheet_text(sheet, MARKUPS["bbcode"])
