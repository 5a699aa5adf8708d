import pytest
from msgspec.structs import replace

from app import roster
from app.campaigns import save_campaign
from app.tournaments import commands
from engine.core.errors import Invalid
from gui import registry
from gui.play.lineup import Lineup
from support.window import settle

NAMES = ["Zara", "Élodie Marsh", "Elias", "K’vhen Tia", "Guard 10", "Guard 2", "Céline D'Arro", "Sgt. Rook Hale"]


@pytest.fixture
def people(book, campaign):
    return {name: roster.create_character(book, campaign, name).id for name in NAMES}


@pytest.fixture
def lineup(people, window):
    return Lineup(window.ctx, "anaxes")


def test_a_line_up_finds_characters_by_any_word_and_marks_strangers(lineup, people):
    lineup.box.names_given.emit("Celine, Rook, K'vhen vs Thug, 2 thug")
    assert [(each.name, each.character) for each in lineup.entrants()] == [
        *((name, people[name]) for name in ("Céline D'Arro", "Sgt. Rook Hale", "K’vhen Tia")),
        *((name, "") for name in ("Thug", "Thug 2", "Thug 3")),
    ]
    assert [line.property("stranger") for line in lineup.rows] == [False] * 3 + [True] * 3


def test_an_ambiguous_name_is_told_of_and_the_others_join(lineup):
    complaints = []
    lineup.failed.connect(complaints.append)
    lineup.box.names_given.emit("el, zara")
    assert [each.name for each in lineup.entrants()] == ["Zara"]
    assert "could be Elias or Élodie Marsh" in complaints[0]


def test_a_tournament_takes_whole_words(book, campaign, people):
    known = commands.known_entries(book, campaign)
    entries = commands.read_entries("elodie\nRook\nEli", known)
    assert [each.name for each in entries] == ["Élodie Marsh", "Sgt. Rook Hale", "Eli"]
    with pytest.raises(Invalid, match="could be Guard"):
        commands.read_entries("guard", known)


def test_the_roster_sorts_and_searches_without_accents(people, window):
    page = window.show_page("roster")
    assert [row.name for row in page.model.rows][:5] == [
        "Céline D'Arro",
        "Elias",
        "Élodie Marsh",
        "Guard 2",
        "Guard 10",
    ]
    page.search.setText("k'vhen")
    assert [row.name for row in page.model.rows] == ["K’vhen Tia"]


def test_the_fallen_filter_survives_renaming_that_standing(book, campaign, window):
    roster.create_character(book, campaign, "Vex", {"mana": {"alignment": "dark"}})
    roster.create_character(book, campaign, "Aria", {"mana": {}})
    rules = {"mana": {"ratio": {"1-to-1": {"standing": "Lost"}}}}
    save_campaign(book, replace(window.ctx.campaign, house_rules=rules), "Rename")
    page = window.show_page("roster")
    page.filter.value = "fallen"
    assert [row.name for row in page.model.rows] == ["Vex"]


def test_a_system_without_a_tab_of_its_own_gets_one_from_its_fields(monkeypatch, book, campaign, window):
    monkeypatch.delitem(registry.SHEET_TABS, "anaxes")
    aria = roster.create_character(book, campaign, "Aria", {"anaxes": {"rank": "knight"}})
    window.ctx.character_wanted.emit(aria.id)
    settle()
    tab = window.page.sheet.open_tab("Anaxes")
    form = tab.editors["forms.makashi"]
    form.value = "master"
    form.activated.emit(form.currentIndex())
    assert roster.named(book, campaign, "Aria").sheets["anaxes"]["forms"] == {"makashi": "master"}
    window.ctx.undo(campaign)
    assert tab.editors["forms.makashi"].value is None
