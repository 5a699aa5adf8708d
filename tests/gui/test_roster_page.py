import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app import roster
from app.book import Book
from engine.records import Character
from gui.models.roster import RosterModel, all_columns
from support.window import click, dialog_of, open_window, press, restart, settle, type_text

SHEETS = {
    "Aria": {"anaxes": {"rank": "knight"}, "mana": {"rank": "knight", "mana": 20, "dsp": 5, "lsp": 10}},
    "bren": {"anaxes": {"rank": "master"}},
    "Cade": {"anaxes": {"rank": "initiate", "combat-points": {"makashi": 2}}},
}


@pytest.fixture
def page(window, book, campaign):
    for name, sheets in SHEETS.items():
        roster.create_character(book, campaign, name, sheets)
    return window.page


def shown(page):
    return [row.name for row in page.model.rows]


def test_the_first_start_offers_a_duel_that_is_ready_to_play(qtbot, book):
    window = open_window(book)
    press(window, "Return")
    session = window.ctx.fight.session
    for _ in range(300):
        if not session.fight.result:
            press(window, "Return")
    assert session.fight.result.winner in ("Aria Venn", "Kaelen Voss")
    assert [row.name for row in roster.roster_rows(book, window.ctx.campaign_id) if row.warnings] == []


def test_a_campaign_of_ones_own_starts_with_what_to_do_next(qtbot, book):
    window = open_window(book)
    click(window.page.own)
    dialog_of(window)
    type_text(window, "Night Guild\n")
    assert window.ctx.campaign.name == "Night Guild"
    assert window.page.empty.isVisible()
    assert window.page.empty.title.text() == "No characters yet"


def test_the_model_obeys_qt(qtmodeltester, page, book, campaign):
    model = RosterModel(book)
    model.load(roster.roster_rows(book, campaign), all_columns(page.ctx.catalogue, page.ctx.campaign))
    qtmodeltester.check(model)
    model.sort(2)
    model.narrow("a", "all")
    assert model.rowCount() == 3


def test_search_sort_and_filters(page, window):
    assert shown(page) == ["Aria", "bren", "Cade"]
    page.table.sortByColumn(list(page.model.columns).index("rank"), Qt.SortOrder.DescendingOrder)
    assert shown(page) == ["bren", "Aria", "Cade"]
    for filter_id, names in {"tainted": ["Aria"], "warnings": ["Cade"], "injured": []}.items():
        page.filter.value = filter_id
        assert shown(page) == names
    page.filter.value = "all"
    press(window, "Ctrl+F")
    type_text(window, "MASTER br")
    assert (shown(page), page.sheet.character.name) == (["bren"], "bren")


def test_chosen_columns_are_remembered(page, window):
    page.toggle_column("standing")
    assert "standing" in restart(window).page.model.columns


def test_text_that_is_still_being_typed_is_saved_on_closing_and_can_be_undone(page, window):
    click(page.sheet.player)
    type_text(window, "nightjar")
    window = restart(window)
    assert window.page.sheet.player.text() == "nightjar"
    click(window.page.sheet.player)
    press(window, "Ctrl+Z")
    assert window.page.sheet.player.text() == ""


def test_text_goes_to_the_character_it_was_typed_for(page, window, book):
    notes = page.sheet.open_tab("Profile").notes
    click(notes.viewport())
    type_text(window, "Aria's own")
    click(page.table.viewport(), page.table.visualRect(page.model.index(1, 0)).center())
    assert {each.name: each.notes for each in book.all(Character)} == {"Aria": "Aria's own", "bren": "", "Cade": ""}
    assert (page.sheet.character.name, notes.toPlainText()) == ("bren", "")


def test_a_blank_name_gets_a_message_and_changes_nothing(page, window):
    click(page.sheet.name)
    press(window, "Ctrl+A", "Delete", "Return")
    assert window.toast.message == "A character needs a name."
    assert shown(page) == ["Aria", "bren", "Cade"]


def test_a_refused_edit_stays_on_screen_and_is_saved_once_it_can_be(page, window, book, home):
    book.store.database.pragma("query_only", 1)
    click(page.sheet.player)
    type_text(window, "nightjar\n")
    assert ("read-only" in window.toast.message, page.sheet.player.text()) == (True, "nightjar")
    book.store.database.pragma("query_only", 0)
    assert window.close()
    assert roster.named(Book(home), window.ctx.campaign_id, "Aria").player == "nightjar"


def test_duplicate_archive_and_restore(page, window):
    page.duplicate()
    assert page.sheet.character.name == "Aria 2"
    page.table.setFocus()
    press(window, "Delete")
    assert shown(page) == ["Aria", "bren", "Cade"]
    page.filter.value = "archived"
    assert page.sheet.character.name == "Aria 2"
    page.toggle_archived()
    page.filter.value = "all"
    assert "Aria 2" in shown(page)


def test_the_window_follows_a_change_made_elsewhere(page, window, campaign, home):
    roster.create_character(Book(home), campaign, "Dara")
    window.ctx.book.look_for_outside_changes()
    settle()
    assert "Dara" in shown(page)


def test_the_theme_is_remembered(window):
    window.menus.commands["Dark"].trigger()
    assert restart(window).theme == "dark"
    assert QApplication.palette().window().color().lightness() < 128


def test_a_column_that_is_switched_on_comes_into_sight(page, window):
    for column_id in ("player", "tags", "standing"):
        page.toggle_column(column_id)
        index = list(page.model.columns).index(column_id)
        assert page.table.columnViewportPosition(index) + page.table.columnWidth(index) <= page.table.viewport().width()


def test_a_sheet_pasted_on_the_list_is_offered_for_import(page, window):
    QApplication.clipboard().setText("Name: Tessaly\nRank: Knight")
    page.table.setFocus()
    press(window, "Ctrl+V")
    click(dialog_of(window).ok)
    assert "Tessaly" in shown(page)
