import tomllib

import pytest
from msgspec.structs import replace

from app.campaigns import create_campaign, save_campaign
from app.importing.posting import postable_sheet
from app.roster import create_character, named, save_character
from exchange.rosters.picks import NOTE
from exchange.rosters.writing import put_at
from exchange.sheet_text import MARKUPS, sheet_text
from exchange.short_sheet import short_sheet
from support.transfer import ROSTER, imported, roster_of

ANAXES = {
    "rank": "knight-exemplar",
    "forms": {"makashi": "master", "soresu": "beginner"},
    "combat-points": {"makashi": 1},
    "progression-points": 7,
    "abilities": ["force-speed"],
    "mastered": ["telekinesis-ii"],
}
SHEETS = {
    "anaxes": ANAXES,
    "force-lock": {"powers": ["force-push"], "injury": 5},
    "proficiencies": {
        "dexterity": 2,
        "ranks": {"rifles": 2},
        "weapon": "blaster-rifle",
        "armour": {"suit": "blast-vest"},
    },
    "mana": {"rank": "knight", "mana": 20, "dsp": 1, "lsp": 30, "willpower": "4D", "powers": ["healing"]},
}
PROFILE = {
    "species": "Twi'lek",
    "colour": "Teal",
    "Rank": "Officer",
    "Status": "On *leave* [a while]",
    "biography": "Born late.\n\nMaster: never had one.\n- 1. a_b_c",
}


@pytest.fixture
def aria(book, campaign):
    made = create_character(book, campaign, "Aria: the <Bold>", SHEETS)
    return save_character(
        book, replace(made, player="@night", tags=("a", "b"), notes="Left-handed", profile=PROFILE), ""
    )


@pytest.mark.parametrize("markup", MARKUPS)
def test_our_own_sheets_come_back_whole(book, campaign, aria, markup):
    everyone = [aria, create_character(book, campaign, "Bren", {"anaxes": {}})]
    text = "\n".join(sheet_text(postable_sheet(book, each), MARKUPS[markup]) for each in everyone)
    imported(book, other := create_campaign(book, "Other").id, text, words=NOTE, columns=True)
    assert roster_of(book, other) == roster_of(book, campaign)
    assert named(book, other, aria.name).profile == PROFILE


def test_the_discord_version_brings_every_choice_but_no_prose(book, campaign, aria):
    text = short_sheet(postable_sheet(book, aria, layout="card"))
    imported(book, other := create_campaign(book, "Other").id, text, columns=True)
    assert roster_of(book, other) == {aria.name: roster_of(book, campaign)[aria.name] | {"notes": ""}}
    assert named(book, other, aria.name).profile | {"biography": PROFILE["biography"]} == PROFILE


def test_a_discord_version_with_no_room_for_its_build_says_so(book, campaign, aria):
    text = short_sheet(postable_sheet(book, replace(aria, profile={"species": "Long " * 400}), layout="card"))
    importer = imported(book, other := create_campaign(book, "Other").id, text)
    sheet = named(book, other, aria.name).sheets["anaxes"]
    assert all(sheet[key] == ANAXES[key] for key in ("rank", "forms", "abilities", "mastered"))
    assert "only ranks, lists and plain numbers" in importer.remarks()[0]


def test_a_text_sheet_of_the_first_release(book, campaign):
    imported(book, campaign, ROSTER.with_name("first-release-sheet.txt").read_bytes())
    aria = named(book, campaign, "Aria Venn")
    assert (aria.player, aria.notes) == ("nightjar", "Left-handed")
    assert all(aria.sheets["anaxes"][key] == ANAXES[key] for key in ("rank", "forms", "abilities", "mastered"))


@pytest.mark.parametrize("name", ["templars", "dungeon-world"])
def test_a_guilds_own_system_comes_back_too(book, name):
    rules = {name: tomllib.loads((ROSTER.parents[1] / "systems" / f"{name}.toml").read_text(encoding="utf-8"))}
    here, there = (
        save_campaign(book, replace(create_campaign(book, each, (name,)), house_rules=rules), "").id for each in "AB"
    )
    system, sheet = book.system(here, name), {}
    for field in system.sheet_fields():
        if field.kind in ("number", "choice"):
            put_at(sheet, field.id.split(".", 1), field.picks[-1].id if field.picks else field.most)
    aria = create_character(book, here, "Aria", {name: sheet})
    imported(book, there, sheet_text(postable_sheet(book, aria), MARKUPS["text"]))
    assert sheet and roster_of(book, there) == roster_of(book, here)


def test_the_discord_version_says_a_choice_once_and_names_no_table_without_its_figures(book, aria):
    text = short_sheet(postable_sheet(book, aria, ["mana"], "card"))
    assert (text.count("Knight"), text.count("Healing"), text.count("Light use")) == (1, 1, 0)
