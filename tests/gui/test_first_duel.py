"""The whole product in one slice, with real clicks and keys."""

from pypdf import PdfReader

from gui.systems.anaxes.tab import AnaxesTab
from support.fights import hp, log_of
from support.window import choose, click, dialog_of, press, restart, type_text


def make_knight(window, name, form):
    press(window, "Ctrl+N")
    type_text(window, f"{name}\n")
    tab = window.findChild(AnaxesTab)
    choose(window, tab.rank, "Knight")
    pips = tab.open_part("Forms").rows[form].pips
    click(pips, pips.centre_of(4).toPoint())


def start_duel(window):
    press(window, "Ctrl+Shift+N")
    dialog = dialog_of(window)
    type_text(window, "ar\nbr\n")
    for line in dialog.lineup.rows:
        choose(window, line.dice, "Typed")
    click(dialog.ok)


def pdf_text(window, command, path):
    window.menus.commands[command].trigger()
    dialog_of(window)
    press(window, "Return", "Ctrl+A")
    type_text(window, f"{path}\n")
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_two_new_characters_fight_to_the_end_across_an_undo_and_a_restart(window, tmp_path):
    make_knight(window, "Aria", "makashi")
    make_knight(window, "Bren", "soresu")
    start_duel(window)
    type_text(window, "15 3\n")
    # Makashi Master: advantage, +3, +2 single. Soresu Master: advantage, +5, +2 against sabers.
    type_text(window, "4 12 9 2\n")
    session = window.ctx.fight.session
    assert "Aria 17 = 12 (4, 12: advantage) + 3 Makashi Master + 2 single opponent [typed]" in log_of(session)
    assert hp(session) == {"Aria": 5, "Bren": 3}
    type_text(window, "20 1\n")
    assert hp(session) == {"Aria": 3, "Bren": 3}
    press(window, "Ctrl+Z")
    assert hp(session) == {"Aria": 5, "Bren": 3}
    type_text(window, "10 6\n")
    assert any("11 against 11" in line and "tie" in line for line in log_of(session))
    type_text(window, "18 1\n")

    window = restart(window)
    session = window.ctx.fight.session
    assert session.due == ("Bren",)
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert session.tip.number == 2
    press(window, "Ctrl+Y", "Ctrl+Y")
    type_text(window, "1 2\n3 20\n20 20 1 1\n")
    assert hp(session) == {"Aria": 5, "Bren": 0}
    assert session.fight.result.winner == "Aria"
    assert [each.card.status for each in window.page.fight.cards.cards.values()] == ["won", "down"]

    log = pdf_text(window, "Print log…", tmp_path / "log.pdf")
    assert "17 = 12 (4, 12: advantage)" in log and "Victory for Aria" in log
    press(window, "Ctrl+1")
    type_text(window, "aria")
    sheet = pdf_text(window, "Print sheet…", tmp_path / "aria.pdf")
    assert all(part in sheet for part in ("Aria", "Rank Knight", "HP 5", "FP 14", "Duel: 2d20 keep high, +5 d20, +5"))


def test_a_face_that_the_die_lacks_is_refused_and_stays_in_the_box(window):
    make_knight(window, "Aria", "makashi")
    make_knight(window, "Bren", "soresu")
    start_duel(window)
    type_text(window, "15 3\n4 21 9 2\n")
    console, session = window.page.fight.console, window.ctx.fight.session
    assert "a d20 has no 21" in console.error.text()
    assert (console.box.text(), session.tip.number, session.open) == ("4 21 9 2", 1, None)
