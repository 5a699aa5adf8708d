import pytest
from PySide6.QtWidgets import QApplication, QDialog

from app.chat.outbox import Style, set_style
from gui.chat.addon import ChatAddon
from gui.chat.desk import ChatDesk
from gui.fight.driver import FightDriver
from support.fights import attack, begin, log_of
from support.window import click, dialog_of, open_fight, press, settle, type_text

ROLLS = "Aria rolls 12 (1-20)\nBren rolls 3 (1-20)"


@pytest.fixture
def screen(window, book, campaign):
    return open_fight(window, begin(book, campaign, "ultimate", ["Aria", "Bren"]).fight.id)


def paste(window, text, key="F3"):
    QApplication.clipboard().setText(text)
    press(window, key)


def shown(screen):
    lines = screen.findChild(ChatAddon).report.lines
    return [lines.item(row).text() for row in range(lines.count())]


@pytest.mark.parametrize("key", ["F3", "Ctrl+V"])
def test_one_key_fills_the_rolls_that_are_due(window, screen, key):
    press(window, "Return")
    paste(window, ROLLS, key)
    assert not window.findChildren(QDialog)
    assert "Bren 3 [from chat]" in log_of(screen.driver.session)
    assert shown(screen) == ["✓ Used  Aria's attack: 12 (d20)", "✓ Used  Bren's defence: 3 (d20)"]
    assert screen.console.box.text() == ""


def test_held_rolls_are_used_when_due_and_undo_is_not_fought(window, screen):
    report, session = screen.findChild(ChatAddon).report, screen.driver.session
    paste(window, ROLLS)
    assert report.isVisible() and not report.use.isVisible()
    press(window, "Return")
    assert "Aria 12 [from chat]" in log_of(session)
    press(window, "Ctrl+Z")
    assert session.due == ("Aria", "Bren")
    click(report.use)
    assert "Aria 12 [from chat]" in log_of(session)


def test_it_asks_once_about_you_and_asks_about_an_overlap(window, screen):
    desk = ChatDesk.of(screen.driver)
    paste(window, "Random! You roll a 17 (out of 20).")
    dialog_of(window)
    type_text(window, "B\n")
    paste(window, "Random! You roll a 17 (out of 20).\nRandom! You roll a 2 (out of 20).")
    assert dialog_of(window).windowTitle() == "Counted already?"
    press(window, "Return")
    assert [str(roll) for roll in desk.inbox.held] == ["Bren: 17 (d20)", "Bren: 2 (d20)"]
    click(screen.findChild(ChatAddon).report.again)
    assert [roll.dice for roll in desk.inbox.held] == [(17,), (2,), (17,)]


def test_text_without_dice_changes_nothing_and_says_so(window, screen):
    before = screen.driver.session.fight
    paste(window, "Aria: hello")
    assert "No dice" in screen.console.error.text()
    assert screen.driver.session.fight == before


def test_one_key_copies_and_the_same_key_gives_the_next_part(window, screen, book):
    set_style(book, Style("wow", "all"))
    type_text(window, "2 9\n" * 8)
    press(window, "F2")
    desk = ChatDesk.of(screen.driver)
    posts, copied = desk.posts, [QApplication.clipboard().text()]
    while desk.posts:
        press(window, "F2")
        copied.append(QApplication.clipboard().text())
    assert len(posts) > 1 and copied == posts
    assert copied[-1].endswith("Next: Aria.")


def test_the_menu_picks_the_chat(window, screen):
    addon = screen.findChild(ChatAddon)
    next(action for action in addon.menu.actions() if action.text() == "For BBCode").trigger()
    assert addon.copy.text() == "Copy for BBCode"
    click(addon.copy)
    assert QApplication.clipboard().text().endswith("[b]Next: Aria[/b]")


def test_a_bare_driver_is_enough(window, book, campaign):
    session = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    attack(session, "Aria", "Bren")
    desk = ChatDesk.of(FightDriver(window.ctx, session.fight.id, window))
    QApplication.clipboard().setText(ROLLS)
    desk.paste(window)
    settle()
    desk.copy("exchange")
    assert "Aria 12. Bren 3." in QApplication.clipboard().text()


def test_a_held_roll_can_be_dropped_from_the_keyboard(window, screen):
    paste(window, ROLLS)
    lines = screen.findChild(ChatAddon).report.lines
    lines.setFocus()
    press(window, "End", "Del")
    assert shown(screen) == ["○ Held  Aria: 12 (d20)"]
