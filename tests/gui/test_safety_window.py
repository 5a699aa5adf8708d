from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from app import backups, roster
from app.book import Book
from app.campaigns import create_campaign
from app.fights.chain import setup_of
from app.fights.start import start_fight
from db.files import FILE_NAME
from engine.core.entrants import Entrant
from engine.records import Campaign, Character
from gui.main import open_book
from gui.safety.automatic import AutomaticBackups
from gui.safety.errors import ErrorReporter
from support.damage import flip_in
from support.fights import begin
from support.window import click, close_window, dialog_of, open_fight, open_window, press, settle, type_text


def test_restoring_from_the_window_even_while_a_later_fight_is_open(window, book, campaign):
    roster.create_character(book, campaign, "Aria")
    backups.back_up(book, "manual")
    roster.create_character(book, campaign, "Bren")
    open_fight(window, begin(book, campaign, "casual", ["Aria", "Bren"]).fight.id)
    window.menus.commands["Backups…"].trigger()
    dialog = dialog_of(window)
    click(dialog.ok)
    assert "Choose a backup" in dialog.error.text()
    dialog.list.setCurrentRow(0)
    click(dialog.ok)
    assert (window.ctx.fight, [row.name for row in window.show_page("roster").model.rows]) == (None, ["Aria"])


def test_an_automatic_backup_is_made_only_after_a_change(window, home):
    automatic = AutomaticBackups(window.ctx)
    for _ in range(2):
        automatic.start()
        automatic.wait()
    assert [each.reason for each in backups.list_backups(home)] == ["automatic"]


def test_damaged_data_offers_the_newest_good_backup(qtbot, book, campaign, home):
    roster.create_character(book, campaign, "Aria")
    backups.back_up(book, "automatic")
    book.close()
    (home / FILE_NAME).write_text("ruined" * 99)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().ok.click())
    with closing(open_book()) as recovered:
        assert [each.name for each in recovered.all(Character)] == ["Aria"]


def test_an_unreadable_record_is_told_of_and_the_rest_opens(window, book, campaign):
    good, bad = (begin(book, campaign, "casual", ["Aria", name]).fight for name in ("Bren", "Cade"))
    book.store.database.execute_sql("UPDATE fight SET body = 'ruined' WHERE id = ?", (bad.id,))
    assert window.show_page("play").fights.model.fights == [good]
    window.changeEvent(QEvent(QEvent.Type.ActivationChange))
    assert "cannot be read" in window.notices.damage.text()


def test_an_unexpected_error_is_shown_and_logged_and_the_app_carries_on(window):
    reporter = ErrorReporter(window.ctx)
    reporter.report(KeyError, KeyError("surprise"), None)
    assert dialog_of(window).windowTitle() == "Something went wrong"
    assert "KeyError: 'surprise'" in Path(reporter.path).read_text(encoding="utf-8")
    press(window, "Return", "Ctrl+N")
    type_text(window, "Aria\n")
    settle()
    assert [row.name for row in window.page.model.rows] == ["Aria"]


@pytest.mark.parametrize("visited", list(permutations(["roster", "play", "lab"])), ids="-".join)
def test_the_window_lives_on_after_a_restore_whichever_pages_were_visited(window, book, campaign, visited):
    backups.back_up(book, "manual")
    for name in (*visited, visited[0]):
        window.show_page(name)
    window.menus.commands["Backups…"].trigger()
    dialog = dialog_of(window)
    dialog.list.setCurrentRow(0)
    click(dialog.ok)
    press(window, "Ctrl+N")
    assert window.ctx.campaign_id == campaign and len(window.page.model.rows) == 1


def test_a_fight_that_undo_has_removed_leaves_the_screen(window, book, campaign):
    with book.change("Start a fight", campaign):
        fight = start_fight(book, campaign, "casual", [Entrant("Aria"), Entrant("Bren")])
    open_fight(window, fight.id)
    window.ctx.undo(campaign)
    assert (window.page.shows_fight(), window.ctx.fight) == (False, None)


@pytest.mark.parametrize("campaign_goes", [False, True])
def test_a_restore_in_another_window_takes_its_fight_and_campaign_off_this_one(window, book, campaign, campaign_goes):
    backup = backups.back_up(book, "manual")
    if campaign_goes:
        window.ctx.switch_campaign(create_campaign(book, "Later").id)
    open_fight(window, begin(book, window.ctx.campaign_id, "casual", ["Aria", "Bren"]).fight.id)
    with closing(Book(book.home)) as other:
        backups.restore(other, backup)
    book.look_for_outside_changes()
    settle()
    assert (window.ctx.campaign_id, window.page.shows_fight(), window.ctx.fight) == (campaign, False, None)


def test_damaged_rules_of_the_open_fight_are_told_of_at_the_start_and_mended(window, book, campaign, home):
    fight = begin(book, campaign, "casual", ["Aria", "Bren"]).fight
    open_fight(window, fight.id)
    rules = book.store.blob(setup_of(book, fight).rules)
    backups.back_up(book, "automatic")
    close_window(window)
    flip_in(home, rules[:60])
    window = open_window(Book(home))
    assert fight.title in window.notices.damage.text() and not window.page.shows_fight()
    click(window.notices.mend)
    click(dialog_of(window).ok)
    assert "exactly" in dialog_of(window).report.text()
    assert window.page.shows_fight() and not window.notices.isVisible()


def test_a_file_with_a_ruined_page_is_mended_at_the_start_and_keeps_later_work(qtbot, book, campaign, home):
    backups.back_up(book, "automatic")
    roster.create_character(book, campaign, "Aria")
    (page,) = book.store.database.execute_sql("SELECT rootpage FROM sqlite_master WHERE name = 'campaign'").fetchone()
    book.close()
    with (home / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    clicker = QTimer(interval=10)
    clicker.timeout.connect(lambda: QApplication.activeModalWidget().ok.click())
    clicker.start()
    with closing(open_book()) as mended:
        clicker.stop()
        assert [each.name for each in (*mended.all(Campaign), *mended.all(Character))] == ["Test campaign", "Aria"]


def test_a_chosen_backup_says_what_it_holds(window, book, campaign):
    ruined = backups.back_up(book, "manual")
    ruined.write_text("ruined" * 99)
    begin(book, campaign, "casual", ["Bren", "Cato"])
    start_fight(book, campaign, "anaxes", [Entrant("Bren")], title="Ilum", is_mission=True)
    roster.create_character(book, campaign, "Aria")
    window.menus.commands["Backups…"].trigger()
    dialog = dialog_of(window)
    click(dialog.now)
    holds, last_change = dialog.holds.text().split("\n")
    assert holds == f"{book.get(Campaign, campaign).name}: 1 character, 1 fight"
    assert last_change.startswith("Last change:") and "Aria" in last_change
    dialog.list.setCurrentRow(1)
    assert dialog.holds.text() == "What it holds cannot be read."
