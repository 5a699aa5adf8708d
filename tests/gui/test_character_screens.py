import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QPainter

from app import roster
from engine.profile import with_profile
from engine.records import Character
from support.fights import begin
from support.window import choose, click, dialog_of, open_fight, press, settle, type_text


@pytest.fixture
def pane(window):
    press(window, "Ctrl+N")
    type_text(window, "Aria\n")
    return window.page.sheet


def command(window, label):
    window.menus.commands[label].trigger()
    return dialog_of(window)


def test_a_new_player_builds_a_legal_knight(window, pane):
    guide = pane.panels["Guide"]
    assert guide.isVisible() and not window.page.list.isVisible()
    choose(window, guide.rank, "Knight")
    assert pane.status.text.text() == "Still to choose: Forms, Abilities"
    click(guide.starters["Guardian"])
    assert pane.status.text.text() == "✓ Ready to play"
    assert pane.character.sheets["anaxes"]["forms"] == {"soresu": "expert", "shien": "intermediate"}
    click(guide.profile)
    assert pane.tabs.tabText(pane.tabs.currentIndex()) == "Profile"
    assert guide.rank_caption.text() == "ANAXES RANK"
    click(pane.switches["Guide"])
    assert window.page.list.isVisible()


def test_an_officers_limit_is_counted_and_its_warning_moves_nothing(window, pane):
    guide = pane.panels["Guide"]
    dialog = command(window, "Limits for each rank…")
    dialog.spins["anaxes"]["initiate"]["abilities"].setValue(3)
    click(dialog.ok)
    click(guide.starters["Duellist"])
    assert guide.steps["abilities"].text() == "Abilities: 2 of 3"
    place = pane.tabs.geometry()
    click(guide.steps["abilities"])
    type_text(window, "force jump\n")
    press(window, "Ctrl+A")
    type_text(window, "empathy\n")
    assert "the guild allows 3" in pane.status.text.text() and pane.tabs.geometry() == place


def test_a_roll_from_the_sheet(window, pane):
    click(pane.panels["Guide"].starters["Duellist"])
    click(pane.switches["Rolls"])
    rolls = pane.panels["Rolls"]
    click(rolls.dice)
    type_text(window, "10\n")
    assert rolls.total.text() == "12"  # Makashi Beginner: +1, and +1 against a single opponent.


def test_the_profile_is_saved_searched_and_shown_as_a_column(window, pane):
    dialog = command(window, "Profile fields…")
    dialog.boxes[-1][1].setText("Squad")
    click(dialog.ok)
    tab = pane.open_tab("Profile")
    settle()
    click(tab.fields["Squad"])
    type_text(window, "Red Five\n")
    click(tab.biography.viewport())
    type_text(window, "Raised on a hospital ship")
    choose(window, tab.colour, "Blue")
    page = window.page
    page.toggle_column("profile:Squad")
    press(window, "Ctrl+F")
    type_text(window, "hospital red")
    assert page.model.index(0, page.model.columnCount() - 1).data() == "Red Five"
    assert pane.character.profile == {"Squad": "Red Five", "biography": "Raised on a hospital ship", "colour": "Blue"}


def test_a_fall_offers_to_mark_the_other_sheet(window, book, campaign):
    roster.create_character(book, campaign, "Aria", {"anaxes": {}, "mana": {"rank": "knight", "mana": 9}})
    settle()
    pane = window.page.sheet
    assert not pane.status.yes.isVisible()
    pane.open_tab("Mana").edit("side", alignment="dark")
    assert "Mark the Anaxes sheet Dark Side too?" in pane.status.text.text()
    click(pane.status.yes)
    assert pane.character.sheets["anaxes"]["dark"] and not pane.status.yes.isVisible()


def stored_portrait(book, pane):
    return QImage.fromData(roster.portrait_of(book, book.get(Character, pane.character.id)))


def test_the_crop_starts_at_the_head_and_can_be_moved_later(window, book, pane, tmp_path):
    figure = QImage(600, 1800, QImage.Format.Format_RGB32)
    figure.fill(Qt.GlobalColor.blue)
    with QPainter(figure) as painter:
        painter.fillRect(0, 0, 600, 600, Qt.GlobalColor.red)
    figure.save(str(tmp_path / "aria.png"))
    pane.portrait.crop(str(tmp_path / "aria.png"))
    click(dialog_of(window).ok)
    head = stored_portrait(book, pane)
    assert (head.size().toTuple(), head.pixelColor(256, 500)) == ((512, 512), QColor("red"))
    pane.portrait.crop()
    dialog = dialog_of(window)
    click(dialog.view, QPoint(dialog.view.width() // 2, dialog.view.height() - 2))
    click(dialog.ok)
    assert stored_portrait(book, pane).pixelColor(256, 10).blue() > 240


def test_a_bad_picture_is_refused(window, pane, tmp_path):
    (tmp_path / "bad.png").write_text("no picture")
    pane.portrait.crop(str(tmp_path / "bad.png"))
    assert "cannot be read" in window.toast.message


def test_a_fighters_card_shows_their_colour(window, book, campaign):
    aria = with_profile(roster.create_character(book, campaign, "Aria"), {"colour": "#12ab34"})
    aria = roster.save_character(book, aria, "")
    screen = open_fight(window, begin(book, campaign, "casual", [roster.entrant_for(aria, []), "Bren"]).fight.id)

    def has_colour(name):
        card = screen.cards.cards[name].grab().toImage()
        return any(card.pixelColor(x, y).name() == "#12ab34" for x in range(40) for y in range(40))

    assert has_colour("Aria") and not has_colour("Bren")


def test_the_manual_opens_and_follows_only_its_own_links(window):
    dialog = command(window, "Manual")
    assert dialog.view.toPlainText().startswith("Getting started")
    dialog.view.anchorClicked.emit(QUrl("https://example.org/"))
    assert dialog.contents.currentRow() == 0
    dialog.view.anchorClicked.emit(QUrl("import-export.md"))
    assert dialog.view.toPlainText().startswith(dialog.contents.currentItem().text())
    assert dialog.contents.currentRow() > 0
