import pytest
from PySide6.QtWidgets import QApplication, QDialog

from app.chat.style import Style, set_style
from app.fights.seats import Seats
from app.missions.running import start_encounter
from engine.records import Document
from gui.chat.addon import ChatAddon
from gui.chat.desk import ChatDesk
from gui.fight.driver import FightDriver
from support.fights import attack, begin, log_of
from support.missions import new_mission, plan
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


def clipboard():
    return QApplication.clipboard().text()


def test_the_same_key_gives_the_next_part_but_never_a_stale_one(window, screen, book):
    set_style(book, Style("wow", "all"))
    type_text(window, "2 9\n" * 8)
    press(window, "F2")
    posts, copied = ChatDesk.of(screen.driver).poster.posts, [clipboard()]
    for _ in posts[1:]:
        press(window, "F2")
        copied.append(clipboard())
    assert len(posts) > 1 and copied == posts and copied[-1].endswith("Next: Aria.")
    press(window, "F2")
    type_text(window, "2 9\n")
    press(window, "F2")
    assert clipboard() == posts[0]


def test_the_preview_shows_what_the_key_then_copies(window, screen, qtbot):
    preview = screen.findChild(ChatAddon).preview
    press(window, "F2")
    type_text(window, "12 3\n")
    post = "Aria hits Bren (12 v 3) for 1: 4 HP left. Next: Bren."
    qtbot.waitUntil(lambda: preview.text.toPlainText() == post)
    assert clipboard() != post
    press(window, "F2")
    assert (clipboard(), "COPIED" in preview.status.text()) == (post, True)
    click(preview.itemised)
    assert "Aria 12. Bren 3." in preview.text.toPlainText()


def test_a_copy_that_the_clipboard_did_not_take_says_so_and_is_not_counted(window, screen, monkeypatch):
    press(window, "F2")
    type_text(window, "12 3\n")
    with monkeypatch.context() as patch:
        patch.setattr(QApplication.clipboard(), "setText", lambda text: None)
        press(window, "F2")
    assert window.toast.message.startswith("Not copied")
    type_text(window, "2 9\n")
    press(window, "F2")
    assert clipboard().startswith("Aria hits Bren")


def test_a_followed_log_plays_the_fight_and_each_result_is_copied(window, screen, tmp_path, qtbot):
    desk, session = ChatDesk.of(screen.driver), screen.driver.session
    assert desk.watcher.sources == []
    (log := tmp_path / "chat.log").write_text("Aria rolls 1 (1-20)\n")
    desk.restyle(log_file=str(log), auto_copy=True)
    press(window, "Return")
    with log.open("a") as file:
        file.write("Aria says: my secret\nAria rolls 12 (1-20)\nZed rolls 3 (1-20)\nAria kastar 4 (1-6)\n")
    qtbot.waitUntil(lambda: session.due == ("Bren",))
    assert not window.findChildren(QDialog) and "Not read as a roll: Aria kastar" in shown(screen)[0]
    click(screen.findChild(ChatAddon).report.who)
    dialog_of(window)
    type_text(window, "B\n")
    qtbot.waitUntil(lambda: "Aria hits Bren (12 v 3)" in clipboard())
    assert "secret" not in str(window.ctx.book.all(Document))


def test_a_watched_clipboard_gives_new_dice_once(window, screen):
    desk = ChatDesk.of(screen.driver)
    QApplication.clipboard().setText("Aria rolls 1 (1-20)")
    desk.watcher.look()
    desk.restyle(watch_clipboard=True)
    for text in ("Aria rolls 1 (1-20)", "my password", "Aria rolls 12 (1-20)", ROLLS):
        QApplication.clipboard().setText(text)
        desk.watcher.look()
    assert [str(roll) for roll in desk.inbox.held] == ["Aria: 12 (d20)", "Bren: 3 (d20)"]
    assert not window.findChildren(QDialog)


def test_the_menu_picks_the_chat(window, screen):
    addon = screen.findChild(ChatAddon)
    next(action for action in addon.menu.actions() if action.text() == "For BBCode").trigger()
    assert addon.copy.text() == "Copy for BBCode"
    click(addon.copy)
    assert QApplication.clipboard().text().endswith("Next: Aria.")


def test_a_bare_driver_is_enough(window, book, campaign):
    session = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    attack(session, "Aria", "Bren")
    desk = ChatDesk.of(FightDriver(window.ctx, session.fight.id, window))
    QApplication.clipboard().setText(ROLLS)
    desk.paste(window)
    settle()
    desk.poster.copy("exchange")
    assert "(12 v 3)" in QApplication.clipboard().text()


def test_a_held_roll_can_be_dropped_from_the_keyboard(window, screen):
    paste(window, ROLLS)
    lines = screen.findChild(ChatAddon).report.lines
    lines.setFocus()
    press(window, "End", "Del")
    assert shown(screen) == ["○ Held  Aria: 12 (d20)"]


def test_following_a_log_stops_the_app_rolling_for_players_in_the_whole_mission(window, book, campaign, tmp_path):
    mission = new_mission(book, campaign, dice="app")
    screen = open_fight(window, start_encounter(mission, plan(mission, "Gate", "Ogre")).id)
    ChatDesk.of(screen.driver).restyle(log_file=str(tmp_path / "chat.log"))
    assert [screen.driver.session.seats[name].dice for name in ("Aria", "Bren", "Ogre")] == ["faces", "faces", "app"]
    assert Seats(book, mission.fight.id)["Aria"].dice == "faces"
    assert "•  The app no longer rolls for Aria, Bren" in shown(screen)
