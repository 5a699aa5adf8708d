from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from app import backups, roster
from db.files import FILE_NAME
from engine.records import Character
from gui.main import open_book
from gui.safety.automatic import AutomaticBackups
from gui.safety.errors import ErrorReporter
from support.fights import begin
from support.window import click, dialog_of, open_fight, press, settle, type_text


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
    assert "cannot be read" in window.toast.message


def test_an_unexpected_error_is_shown_and_logged_and_the_app_carries_on(window):
    reporter = ErrorReporter(window.ctx)
    reporter.report(KeyError, KeyError("surprise"), None)
    assert dialog_of(window).windowTitle() == "Something went wrong"
    assert "KeyError: 'surprise'" in Path(reporter.path).read_text(encoding="utf-8")
    press(window, "Return", "Ctrl+N")
    type_text(window, "Aria\n")
    settle()
    assert [row.name for row in window.page.model.rows] == ["Aria"]
