"""A guild's own system, made and changed with clicks and keys."""

from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from app.book import Book
from app.roster import create_character
from engine.records import Character, Fight
from support.fights import begin, hp, log_of
from support.system_editor import Author, fill, from_menu, named, pick
from support.window import (
    choose,
    click,
    close_window,
    dialog_of,
    open_fight,
    open_window,
    press,
    restart,
    settle,
    type_text,
)


def answer_file_dialogs(monkeypatch, path):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))


def build_heroes(author):
    window, dialog = author.window, author.begin("Heroes")
    asked = dialog.questions
    for field, text in [(asked.roll, "d20 + Might"), (asked.opposing, "d20 + Agility"), (asked.goal, "6")]:
        fill(window, field, text)
    click(dialog.ok)
    author.add("Sheet", "A pool", "Mana")
    author.put("Holds at most", "0")
    author.add("Sheet", "A list to pick one", "Class")
    type_text(window, "Warrior, Mage\n")
    for column in ("HP", "Mana"):
        author.push(column)
    author.put("Warrior: HP", "2")
    author.put("Mage: Mana", "3")
    author.add("Actions", "An ability", "Firebolt")
    author.put("You roll", "d20 + Wits")
    author.push("Add “Wits” to the sheet")
    author.put("How much", "d6 + Wits")
    author.push("Cost")
    author.put("Mana", "2")
    assert author.doubts() == []
    author.apply()


def make_hero(window, name, kind, ability="", **stats):
    press(window, "Ctrl+N")
    type_text(window, f"{name}\n")
    tabs = window.page.sheet.tabs
    tabs.setCurrentIndex([tabs.tabText(number) for number in range(tabs.count())].index("Heroes"))
    tab = tabs.currentWidget()
    pick(named(tab, "Class")[0], kind)
    for stat, value in stats.items():
        fill(window, named(tab, stat)[0], str(value))
    for chip in [each for each in tab.findChildren(QAbstractButton) if ability and each.text() == ability]:
        click(chip)


def test_a_stats_and_classes_system_from_nothing_to_a_second_data_folder(window, tmp_path, monkeypatch):
    build_heroes(Author(window))
    press(window, "Ctrl+1")
    make_hero(window, "Aria", "Mage", "Firebolt", Wits=3)
    make_hero(window, "Bren", "Warrior", Might=4, Agility=2)

    press(window, "Ctrl+Shift+N")
    dialog = dialog_of(window)
    type_text(window, "ar\nbr\n")
    for line in dialog.lineup.rows:
        pick(line.dice, "Typed")
    click(dialog.ok)
    type_text(window, "3 15\n12 9\n")
    session = window.ctx.fight.session
    assert hp(session) == {"Aria": 5, "Bren": 8}
    type_text(window, "fire 14 10 5\n")
    lines = log_of(session)
    assert "Aria 17 = 14 + 3 Wits [typed]" in lines and "Aria 8 = 5 + 3 Wits [typed]" in lines
    assert (hp(session), session.state["Aria"].pool("mana")) == ({"Aria": 5, "Bren": 0}, 1)
    assert session.fight.result.winner == "Aria"

    press(window, "Ctrl+1")
    type_text(window, "aria")
    window.menus.commands["Print sheet…"].trigger()
    preview = dialog_of(window)
    preview.save_pdf(tmp_path / "aria.pdf")
    printed = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "aria.pdf").pages).split())
    assert all(part in printed for part in ("Aria", "Class Mage", "Wits 3", "Firebolt", "2 Mana"))
    settle()

    answer_file_dialogs(monkeypatch, tmp_path / "guild.duelbook")
    window.menus.commands["Share campaign…"].trigger()
    settle()
    close_window(window)
    window = open_window(Book(tmp_path / "second"))
    window.menus.commands["Import or open a file…"].trigger()
    click(dialog_of(window).ok)
    book, campaign = window.ctx.book, window.ctx.campaign_id
    assert window.ctx.catalogue.label("own-heroes") == "Heroes"
    sheets = {each.name: each.sheets["own-heroes"] for each in book.all(Character, campaign=campaign)}
    assert sheets["Aria"] == {"values": {"class": "mage", "wits": 3}, "abilities": ["firebolt"]}
    (fight,) = book.all(Fight, campaign=campaign)
    open_fight(window, fight.id)
    assert log_of(window.ctx.fight.session) == lines


def from_template(window, template):
    author = Author(window)
    click(author.begin("Ours", template).ok)
    return author


def test_a_draft_survives_a_restart_and_is_undone_step_by_step(window):
    author = from_template(window, "Hits")
    author.put("You roll", "d12")
    author.put("Against the target’s", "d10")
    author = Author(restart(window))
    press(author.window, "Ctrl+4")
    choose(author.window, author.window.page.systems, "Ours")
    author.window.page.tabs.setCurrentIndex(1)
    assert (author.text_of("You roll"), author.text_of("Against the target’s")) == ("d12", "d10")
    assert author.window.ctx.system("own-ours").rules.actions["attack"].roll == "d20"
    press(author.window, "Ctrl+Z")
    assert (author.text_of("You roll"), author.text_of("Against the target’s")) == ("d12", "d20")
    press(author.window, "Ctrl+Z", "Ctrl+Y")
    assert author.apply().rules.actions["attack"].roll == "d12"


def test_renaming_keeps_values_and_applying_tells_whose_sheets_change(window, book, campaign):
    author = from_template(window, "Stats")
    aria = create_character(book, campaign, "Aria", {"own-ours": {"values": {"might": 3}}})
    session = begin(book, campaign, "own-ours", ["Red", "Blue"])
    author.open("Might")
    author.put("Name", "Brawn")
    author.open("Hit points")
    assert author.text_of("A fighter has") == "10 + Brawn"
    author.put("A fighter has", "20 + Brawn")
    click(author.editor.apply_button)
    dialog = dialog_of(window)
    while dialog.idle.busy:
        QTest.qWait(10)
    assert dialog.sheets == [("Aria", "HP 17 → 27")]
    assert dialog.balance[0][1] != dialog.balance[0][2]
    click(dialog.ok)
    system = window.ctx.system("own-ours")
    assert ("Brawn", "3") in system.sheet_sections(system.sheet(book.get(Character, aria.id).sheets["own-ours"]))[
        1
    ].facts
    open_fight(window, session.fight.id)
    assert hp(window.ctx.fight.session) == {"Red": 14, "Blue": 14}


def test_a_name_is_completed_and_a_bad_formula_cannot_be_applied(window):
    author = from_template(window, "Stats")
    author.put("You roll", "d20 +")
    assert author.doubts() == ["Action “Attack”, roll: a number, a name or dice is missing after “d20 +”"]
    click(author.editor.apply_button)
    assert "is missing" in window.toast.message
    field = named(author.editor.form, "You roll")[0]
    QTest.keyClick(field, Qt.Key.Key_End)
    QTest.keyClicks(field, " ag")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert field.text() == "d20 + Agility"


def test_every_part_of_every_kind_opens_and_can_be_played(window):
    author = from_template(window, "Hits")
    menu = author.editor.add_button.menu()
    menu.aboutToShow.emit()
    kinds = [(family.text(), kind.text()) for family in menu.actions() for kind in family.menu().actions()]
    for number, (family, kind) in enumerate(kinds):
        author.add(family, kind, f"Part {number}")
        assert (author.text_of("Name"), author.editor.draft.flaws) == (f"Part {number}", [])
    from_menu(author.editor.part_button.menu(), "Remove")
    assert len(author.apply().rules.settings) == 2


def test_an_effect_makes_what_it_needs_without_leaving_the_outcome(window):
    author = from_template(window, "Hits")
    author.put("Effect", "Give a status")
    author.put("What", "A new status")
    dialog_of(window)
    type_text(window, "Dazed\n")
    author.put("Effect", "A choice", 1)
    author.push("A new follow-up")
    dialog_of(window)
    type_text(window, "Parry, Dodge\n")
    assert author.editor.draft.flaws == []
    words = author.editor.beside.words.text()
    assert "the target gains Dazed for 1 turn" in words and "the target chooses Parry or Dodge" in words
