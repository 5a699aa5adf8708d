import pytest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from app.fights.chain import setup_of
from app.fights.session import Session
from app.roster import create_character
from engine.records import Fight
from gui.printing.marks import Text
from gui.tournaments.addon import TournamentAddon
from support.tournaments import THIRTEEN, beat, duel, new_tournament
from support.window import click, dialog_of, press, restart, settle, type_text


def tab(window):
    play = window.show_page("play")
    play.tabs.setCurrentIndex(1)
    settle()
    return play.tournaments


def first_wins(window):
    """The open Casual duel, from the roll box."""
    while not window.ctx.fight.session.fight.result:
        type_text(window, "18 2\n")


def choose(menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    settle()


def texts(page):
    return " ".join(each.text() for each in page.findChildren(QLabel) if each.isVisible())


def printed(window):
    pages = dialog_of(window).view.pages.pages
    return [mark.text for page in pages for mark in page.marks() if isinstance(mark, Text)]


@pytest.fixture
def four(book, campaign):
    return new_tournament(book, campaign, THIRTEEN[:4])


def test_thirteen_pasted_names_run_to_a_champion_by_keyboard(window):
    tab(window)
    press(window, "Space")
    dialog = dialog_of(window)
    QApplication.clipboard().setText("\n".join(THIRTEEN))
    press(window, "Ctrl+V")
    dialog.system.value, dialog.dice.value = "casual", "faces"
    assert dialog.summary.text() == "13 entrants, 0 from the roster: 12 duels in 4 rounds, with 3 byes."
    press(window, "Ctrl+Return")
    for _ in range(5):
        press(window, "Return")
        first_wins(window)
        press(window, "Ctrl+B")
    window = restart(window)
    page = tab(window)
    assert (page.headline.text(), page.bar.title.text()) == ("5 of 12 duels decided", "Aria vs Hale")
    press(window, "Left", "Down")
    assert page.bar.title.text() == "Hale beat Iri"
    press(window, "Return", "Ctrl+Z", "Ctrl+B")
    assert page.progress.rounds[1][0].sides == ("Aria", None)
    for _ in range(8):
        press(window, "Return")
        first_wins(window)
        press(window, "Ctrl+B")
    assert (page.headline.text(), page.board.canvas.champion) == ("Champion: Aria", "Aria")


def test_entrants_come_from_the_roster_and_a_mistake_keeps_the_dialog(window, book, campaign):
    ids = [create_character(book, campaign, name).id for name in THIRTEEN]
    page = tab(window)
    click(page.first)
    dialog = dialog_of(window)
    click(dialog.list.viewport(), dialog.list.visualRect(dialog.list.model().index(1)).center())
    click(dialog.ok)
    assert "at least two entrants" in dialog.error.text()
    click(dialog.add_all)
    assert dialog.entrants.toPlainText().split()[:3] == ["Bren", "Aria", "Cato"]
    dialog.shuffle.setChecked(True)
    click(dialog.ok)
    drawn = [entry.character for entry in page.progress.tournament.entries]
    assert sorted(drawn) == sorted(ids)
    assert drawn != [ids[1], ids[0], *ids[2:]]


def test_a_click_selects_and_a_click_on_the_arrow_opens(window, book, four):
    page = tab(window)
    card = page.board.cards[1]
    click(card)
    assert (card.accessibleName(), book.all(Fight)) == ("Semi-finals. Bren vs Cato. Ready", [])
    click(card, card.go_rect().center())
    assert window.ctx.fight.session.state.names == ("Bren", "Cato")


def test_results_forfeits_and_withdrawals_are_recorded_and_undone(window, four):
    page = tab(window)
    press(window, "2")
    choose(page.bar.menu, "Bren forfeits")
    assert page.bar.title.text() == "Dessa vs Cato"
    choose(page.bar.menu, "Withdraw Dessa")
    assert page.headline.text() == "Champion: Cato"
    press(window, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert page.headline.text() == "0 of 3 duels decided"


def test_enter_on_a_drawn_duel_fights_it_again(window, book, four):
    page = tab(window)
    press(window, "Return")
    type_text(window, "end the\n")
    assert "Someone must advance" in window.page.fight.findChild(TournamentAddon).notice.text()
    press(window, "Ctrl+B")
    assert page.bar.go.text() == "Fight again"
    press(window, "Return")
    assert [fight.result is None for fight in book.all(Fight)] == [False, True]


def test_undoing_a_winner_says_which_later_duel_was_begun(window, book, four):
    semi = beat(book, four, "Aria", "Dessa").fight
    beat(book, four, "Bren", "Cato")
    final = duel(book, four, "Aria", "Bren").fight
    page = tab(window)
    window.ctx.fight_wanted.emit(semi.id)
    press(window, "Ctrl+Z")
    assert "Aria vs Bren was already begun" in texts(window.page.fight)
    press(window, "Ctrl+B")
    assert "Aria vs Bren was already begun" in texts(page)
    click(next(each for each in page.findChildren(QPushButton) if each.text() == "Discount it" and each.isVisible()))
    assert "already begun" not in texts(page)
    assert book.get(Fight, final.id).archived


def test_a_duel_can_be_set_up_first(window, book, campaign):
    new_tournament(book, campaign, THIRTEEN[:2], "anaxes")
    click(tab(window).bar.set_up)
    dialog = dialog_of(window)
    dialog.forms["Bren"].editors["weapon"].value, dialog.dice["Bren"].value = "blaster", "totals"
    click(dialog.ok)
    (fight,) = book.all(Fight)
    assert setup_of(book, fight).entrants[1].start["weapon"] == "blaster"
    assert [Session(book, fight.id).seats[name].dice for name in ("Aria", "Bren")] == ["faces", "totals"]


def test_a_round_robin_has_a_table_and_takes_a_latecomer(window, book, campaign):
    new_tournament(book, campaign, ["Aria", "<b>Bren&"], format="round-robin")
    page = tab(window)
    press(window, "2")
    assert [page.standings.table.item(0, index).text() for index in range(6)] == ["1", "<b>Bren&", "1", "0", "0", "3"]
    choose(page.more_menu, "Edit")
    type_text(window, "Cato")
    press(window, "Ctrl+Return")
    assert (page.standings.table.rowCount(), page.headline.text()) == (3, "1 of 3 duels decided")
    press(window, "Ctrl+P")
    assert {"Standings", "Against each other", "<b>Bren& won"} <= set(printed(window))


def test_tournaments_are_switched_and_undoing_the_last_empties_the_tab(window, book, campaign, four):
    large = new_tournament(book, campaign, THIRTEEN)
    page = tab(window)
    assert (page.progress.id, len(page.board.cards)) == (large, 15)
    page.picker.setFocus()
    press(window, "Down")
    assert (page.progress.id, page.bar.title.text()) == (four, "Aria vs Dessa")
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert page.first.isVisible()


def test_copying_goes_a_message_at_a_time_and_printing_has_every_name(window, book, campaign):
    names = [f"Fighter number {number}" for number in range(64)]
    new_tournament(book, campaign, names)
    page, posts = tab(window), []
    while not posts or page.copier.button.text().startswith("Copy part"):
        press(window, "F2")
        posts.append(QApplication.clipboard().text())
    assert len(posts) > 1
    assert all(len(post) <= 500 for post in posts)
    assert "Fighter number 0 vs Fighter number 63." in posts[0]
    press(window, "Ctrl+C")
    plain = QApplication.clipboard().text()
    assert len(plain) <= 500 and "\nFighter number 0 vs Fighter number 63" in plain
    press(window, "Ctrl+P")
    assert set(map(str, range(64))) <= set(" ".join(printed(window)).split())


def test_the_printed_bracket_follows_a_winner_through_the_rounds(window, four):
    tab(window)
    press(window, "2", "1", "1", "Ctrl+P")
    drawn = printed(window)
    start = drawn.index("Semi-finals")
    assert drawn[start : start + 10] == [
        *("Semi-finals", "1 Aria", "4 Dessa", "2 Bren", "3 Cato"),
        *("Final", "Dessa", "Bren", "Champion", "Dessa"),
    ]


def test_a_duel_that_was_open_at_a_restart_leads_back_to_its_tournament(window, book, campaign, four):
    new_tournament(book, campaign, THIRTEEN)
    window.ctx.fight_wanted.emit(duel(book, four, "Aria", "Dessa").fight.id)
    window = restart(window)
    press(window, "Ctrl+B")
    assert (window.page.tournaments.isVisible(), window.page.tournaments.progress.id) == (True, four)


def test_the_set_up_says_whom_a_loose_name_was_taken_for(window, book, campaign):
    for name in ("Kaelen Voss", "Eshka"):
        create_character(book, campaign, name)
    tab(window)
    press(window, "Space")
    dialog = dialog_of(window)
    dialog.entrants.setPlainText("voss\nEshka\nStranger")
    assert dialog.summary.text().endswith("Taken to mean Kaelen Voss.")
