import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QFileDialog, QLabel, QProgressDialog

from app.campaigns import save_campaign
from app.roster import create_character
from engine.records import Campaign, Fight
from exchange.share_files import read_share
from gui.transfer import waiting
from support.fights import attack, begin, log_of
from support.transfer import ROSTER, ROSTER_ROWS, roster_of, workbook
from support.window import choose, click, dialog_of, open_fight, open_window, press, settle, type_text


@pytest.fixture
def run(monkeypatch):
    """A menu command, with this answer to its file dialog."""

    def run(window, command, path=""):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        window.menus.commands[command].trigger()
        settle()

    return run


def opened(window, run, path):
    run(window, "Import or open a file…", path)
    return dialog_of(window)


def pasted(window, run, text):
    QGuiApplication.clipboard().setText(text)
    run(window, "Import a pasted sheet or rows…")
    return dialog_of(window)


def test_a_first_start_imports_with_one_key_and_can_undo(qtbot, book, run):
    window = open_window(book)
    dialog = opened(window, run, ROSTER)
    QAbstractItemModelTester(dialog.model, QAbstractItemModelTester.FailureReportingMode.Fatal, dialog)
    assert dialog.ok.text() == "Import 5 characters" and not book.all(Campaign)
    press(window, "Return")
    assert len(roster_of(book, window.ctx.campaign_id)) == 5
    press(window, "Ctrl+Z")
    assert roster_of(book, window.ctx.campaign_id) == {}


def test_mapping_a_word_fixing_a_cell_and_skipping_a_row(window, book, campaign, run):
    dialog = pasted(window, run, "Name\tRank\tMana\nVex\tSith Lord\t5\nMorr\tsith lord\tlots\nOdd\t???\t1")
    assert [each.status for each in dialog.model.rows] == ["new", "rejected", "new"]
    choose(window, dialog.words, "Ask")
    assert not dialog.ok.isEnabled() and "Sith Lord" in dialog.inspector.word_title.text()
    dialog.inspector.word.value = "master"
    click(dialog.inspector.teach)
    assert "'lots' is not a whole number" in dialog.inspector.problems.text()
    press(window, "1", "2", "Return")
    press(window, "F8", "Del")
    assert [row.status for row in dialog.model.rows] == ["new", "new", "skipped"]
    click(dialog.ok)
    found = {name: (each["anaxes"]["rank"], each["mana"]["mana"]) for name, each in roster_of(book, campaign).items()}
    assert found == {"Vex": ("master", 5), "Morr": ("master", 12)}
    assert pasted(window, run, "Name\tRank\nThird\tSith Lord").ok.isEnabled()


def test_mapping_a_column_by_typing_its_name(window, book, campaign, run):
    dialog = pasted(window, run, "Who\tMana\nVex\t5")
    assert not dialog.ok.isEnabled() and "holds the names" in dialog.error.text()
    dialog.inspector.meaning.setFocus()
    press(window, "Ctrl+A")
    type_text(window, "Name\n")
    assert dialog.isVisible()
    click(dialog.ok)
    assert list(roster_of(book, campaign)) == ["Vex"]


def test_choosing_a_worksheet(window, book, campaign, run, tmp_path):
    (path := tmp_path / "guild.xlsx").write_bytes(workbook(Jedi=ROSTER_ROWS, Guests=[["Name"], ["Vex"]]))
    dialog = opened(window, run, path)
    dialog.worksheet.setFocus()
    press(window, "Down", "Ctrl+Return")
    assert list(roster_of(book, campaign)) == ["Vex"]


def test_an_officers_roster_comes_in_with_one_key(window, book, campaign, run):
    dialog = opened(window, run, ROSTER.with_name("officer-roster.csv"))
    assert dialog.ok.text() == "Import 7 characters" and "Force Wave" in dialog.remarks.text()
    press(window, "Return")
    assert "3 words" in window.toast.message and book.get(Campaign, campaign).profile_fields == ("Status",)


def test_choosing_another_encoding(window, book, campaign, run, tmp_path):
    (path := tmp_path / "guild.csv").write_bytes("Name\nЛея\n".encode("cp1251"))
    dialog = opened(window, run, path)
    choose(window, dialog.encoding, "Cyrillic")
    click(dialog.ok)
    assert list(roster_of(book, campaign)) == ["Лея"]


def test_long_work_shows_a_bar_whose_cancel_writes_nothing(window, book, campaign, run, monkeypatch):
    dialog = pasted(window, run, "Name\n" + "".join(f"Guard {number}\n" for number in range(60)))
    shown = []

    def cancel_the_saving(bar, done):
        shown.append(bar.labelText())
        if "Saving" in bar.labelText():
            bar.cancel()

    monkeypatch.setattr(waiting, "PATIENCE_MS", 0)
    monkeypatch.setattr(waiting, "REPAINT_MS", 0)
    monkeypatch.setattr(QProgressDialog, "setValue", cancel_the_saving)
    click(dialog.ok)
    assert shown[-1] == "Saving the characters: 20 of 60" and "Cancelled" in dialog.error.text()
    assert roster_of(book, campaign) == {}


def test_exporting_adds_the_extension(window, book, campaign, run, tmp_path):
    create_character(book, campaign, "=1+1")
    run(window, "Export roster…", tmp_path / "guild")
    assert [row.status for row in opened(window, run, tmp_path / "guild.xlsx").model.rows] == ["unchanged"]


def test_a_shared_sheet_is_compared_as_plain_text_and_kept_as_a_copy(window, book, campaign, run, tmp_path):
    name, path = "<b>&<img src=x>", tmp_path / "sheet.duelbook"
    character = create_character(book, campaign, name, {"mana": {"mana": 20}})
    window.ctx.character_wanted.emit(character.id)
    run(window, "Share character…", path)
    book.undo(campaign)
    create_character(book, campaign, name, {"mana": {"mana": 7}})
    dialog = opened(window, run, path)
    assert name in dialog.view.toPlainText()
    assert {name, "Base mana", "7", "20"} <= {each.text() for each in dialog.disputes.findChildren(QLabel)}
    click(dialog.others["Keep as a copy"])
    assert {key: each["mana"]["mana"] for key, each in roster_of(book, campaign).items()} == {name: 7, f"{name} 2": 20}


def test_a_fight_file_continues_the_open_fight(window, book, campaign, run, tmp_path):
    session = begin(book, campaign, "anaxes", ["Aria", "Bren"])
    attack(session, "Aria", "Bren", "15 3")
    whole = log_of(session)
    open_fight(window, session.fight.id)
    run(window, "Share fight or mission…", path := tmp_path / "fight.duelbook")
    session.undo()
    dialog = opened(window, run, path)
    assert dialog.ok.text() == "Continue the fight"
    click(dialog.ok)
    assert log_of(window.ctx.fight.session) == whole and len(book.all(Fight)) == 1


def test_sharing_rules_and_a_campaign(window, book, campaign, run, tmp_path):
    path, rules = tmp_path / "out.duelbook", {"mana": {"recharge": {"round-seconds": 10}}}
    run(window, "Share house rules…", path)
    assert "no house rules" in window.toast.message and not path.exists()
    save_campaign(book, replace(book.get(Campaign, campaign), house_rules=rules), "")
    run(window, "Share house rules…", path)
    assert read_share(path.read_bytes()).house_rules == rules
    run(window, "Share campaign…", path)
    click(opened(window, run, path).others["Open as a new campaign"])
    assert (window.ctx.campaign.name, window.ctx.campaign.house_rules) == ("Test campaign 2", rules)


def test_an_empty_file_is_refused_without_a_dialog(window, run, tmp_path):
    (path := tmp_path / "empty.csv").touch()
    run(window, "Import or open a file…", path)
    assert window.toast.message == "empty.csv: is empty"
