from contextlib import closing

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from app import roster, spare
from app.book import Book
from app.campaigns import create_campaign
from app.texts import DIVIDER, both_texts, merged
from engine.records import Character
from support.window import click, dialog_of, open_window, press, settle, type_text


@pytest.fixture
def aria(window, book, campaign):
    roster.create_character(book, campaign, "Bren")
    aria = roster.create_character(book, campaign, "Aria")
    aria = roster.save_character(book, replace(aria, notes="First.\nSecond.", player="Sam"), "")
    window.page.select(aria.id)
    return aria


def type_notes(window, text):
    notes = window.page.sheet.open_tab("Profile").notes
    notes.setFocus()
    press(window, "Ctrl+End")
    type_text(window, text)
    return notes


def disk_is_full(book, full):
    book.store.database.pragma("query_only", int(full))


def change_elsewhere(book, character, **changes):
    with closing(Book(book.home)) as other:
        roster.save_character(other, replace(other.get(Character, character.id), **changes), "Elsewhere")


def stored(book, name):
    return next(each for each in book.all(Character) if each.name == name)


@pytest.mark.parametrize("hidden", [False, True])
def test_notes_that_could_not_be_saved_wait_for_their_character_and_for_room(window, book, aria, hidden):
    notes = type_notes(window, " More.")
    disk_is_full(book, True)
    if hidden:
        window.page.sheet.open_tab("History")
    window.page.select(stored(book, "Bren").id)
    assert "Aria's notes" in window.notices.unsaved.text() and window.notices.isVisible()
    window.page.select(aria.id)
    assert window.page.sheet.open_tab("Profile").notes.toPlainText() == "First.\nSecond. More."
    if hidden:
        window.page.sheet.open_tab("History")
    window.page.select(stored(book, "Bren").id)
    disk_is_full(book, False)
    window.ctx.flush_wanted.emit()
    assert (stored(book, "Aria").notes, stored(book, "Bren").notes) == ("First.\nSecond. More.", "")
    assert not window.notices.isVisible() and (hidden or notes.toPlainText() == "")


@pytest.mark.parametrize("changed_meanwhile", [False, True])
def test_they_are_there_after_a_restart_without_having_needed_more_room(window, book, home, aria, changed_meanwhile):
    room = (home / spare.FILE_NAME).stat()
    type_notes(window, " More.")
    disk_is_full(book, True)
    assert window.close()
    used = (home / spare.FILE_NAME).stat()
    assert (used.st_ino, used.st_size) == (room.st_ino, room.st_size)
    if changed_meanwhile:
        change_elsewhere(book, aria, notes="🎲 First.\nSecond.")
    again = open_window(Book(home))
    assert "Aria's notes" in again.notices.unsaved.text()
    again.page.select(aria.id)
    again.page.sheet.open_tab("Profile")
    again.ctx.flush_wanted.emit()
    assert stored(book, "Aria").notes == ("🎲 First.\nSecond. More." if changed_meanwhile else "First.\nSecond. More.")
    assert not again.notices.isVisible() and spare.open_spare(home) == []


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b'[[["a","b"],"T",null,"\xff"]]', b"[1]"])
def test_damage_to_the_spare_room_stops_nothing(tmp_path, content):
    (tmp_path / spare.FILE_NAME).write_bytes(content)
    assert spare.open_spare(tmp_path) == []
    texts = [spare.SpareText(("id", "Notes"), "Notes", None, "é" * 400_000)]
    assert spare.write_spare(tmp_path, texts) and spare.open_spare(tmp_path) == texts


def test_with_no_spare_room_they_hold_the_window_open_and_can_be_given_up(window, book, home, aria):
    other = create_campaign(book, "Other")
    (home / spare.FILE_NAME).unlink()
    (home / spare.FILE_NAME).mkdir()
    type_notes(window, " More.")
    disk_is_full(book, True)
    window.ctx.switch_campaign(other.id)
    settle()
    assert not window.close()
    click(window.notices.show_text)
    dialog = dialog_of(window)
    assert dialog.findChild(QPlainTextEdit).toPlainText() == "First.\nSecond. More."
    click(next(each for each in dialog.findChildren(QPushButton) if each.text() == "Discard"))
    assert not window.notices.isVisible()


@pytest.mark.parametrize("noticed", [False, True])
def test_notes_keep_both_the_typing_and_a_change_from_outside(window, book, aria, noticed):
    type_notes(window, " Mo")
    change_elsewhere(book, aria, notes="🎲 First.\nSecond.")
    if noticed:
        book.look_for_outside_changes()
    type_text(window, "re.")
    window.ctx.flush_wanted.emit()
    assert stored(book, "Aria").notes == "🎲 First.\nSecond. More."


def test_a_line_that_was_changed_elsewhere_is_replaced_only_by_enter(window, book, aria):
    window.page.sheet.player.setFocus()
    press(window, "End")
    type_text(window, "my")
    change_elsewhere(book, aria, player="Alex")
    window.ctx.flush_wanted.emit()
    assert (stored(book, "Aria").player, window.page.sheet.player.text()) == ("Alex", "Sammy")
    assert "“Alex”" in window.notices.unsaved.text()
    press(window, "Return")
    assert stored(book, "Aria").player == "Sammy" and not window.notices.isVisible()


def test_notes_are_saved_although_the_typing_never_pauses(window, book, aria, monkeypatch, qtbot):
    monkeypatch.setattr("gui.widgets.autosave._PAUSE_MS", 10**8)
    monkeypatch.setattr("gui.widgets.autosave._LONGEST_UNSAVED_MS", 1)
    type_notes(window, " More.")
    qtbot.waitUntil(lambda: stored(book, "Aria").notes == "First.\nSecond. More.")


def test_an_outside_change_to_another_field_does_not_disturb_the_typing(window, book, aria):
    type_notes(window, " More.")
    change_elsewhere(book, aria, player="Alex")
    window.ctx.flush_wanted.emit()
    assert (stored(book, "Aria").player, stored(book, "Aria").notes) == ("Alex", "First.\nSecond. More.")


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a b c", "a b", "xa b c", "xa b"),
        ("", "mine", "theirs", f"theirs{DIVIDER}mine"),
        ("1\nold\n3", "1\nbold\n3", "1\ngold\n3", f"1\ngold{DIVIDER}bold\n3"),
        ("a b", "a b!", "", f"{DIVIDER}a b!"),
        ("a", "ab", "ab", "ab"),
    ],
)
def test_two_changes_to_one_text(base, mine, theirs, both):
    assert merged(base, mine, theirs) == both


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ("Ours", "Theirs", "Ours\nTheirs"),
        ("Tall. Owes Bren.", "Tall. Lost her saber.", "Tall. Owes Bren. Lost her saber."),
        ("Old. Ours. Theirs.", "Old. Theirs. Ours. More.", "Old. Ours. Theirs. More."),
        ("Ours. Old.", "Theirs. Old.", "Ours.\nTheirs. Old."),
        ("Owes 1.5 million", "Owes 1.6 million", "Owes 1.5 million\nOwes 1.6 million"),
        ("Old.\n\nOurs\n", "Old.\n\nTheirs\n", "Old.\n\nOurs\n\nTheirs\n"),
        ("Old\nOurs\nEnd", "Old\nTheirs\nEnd", "Old\nOurs\nTheirs\nEnd"),
        ("Old\nSame", "Old\nSame\nSame", "Old\nSame\nSame"),
    ],
)
def test_both_of_two_texts_with_no_known_base(ours, theirs, both):
    assert both_texts(ours, theirs) == both
