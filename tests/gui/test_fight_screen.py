"""What a DM does on the fight screen besides attacking."""

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QApplication

from engine.core.entrants import Entrant
from support.fights import begin, hp, log_of
from support.window import choose, click, dialog_of, open_fight, press, settle, type_text

KNIGHT = {
    "anaxes": {"rank": "knight", "abilities": ["force-speed"]},
    "mana": {"rank": "knight", "mana": 20, "powers": ["telekinesis"]},
}


@pytest.fixture
def screen(window, book, campaign):
    entrants = [Entrant("Aria", "Party", KNIGHT), Entrant("Bren", "Foes", KNIGHT), Entrant("Cade", "Foes")]
    return open_fight(window, begin(book, campaign, "anaxes", entrants).fight.id)


def from_popup(text):
    menu = QApplication.activePopupWidget()
    (action,) = [each for each in menu.actions() if each.text().startswith(text)]
    menu.close()
    action.trigger()
    settle()


def test_a_defender_is_asked_until_they_always_defend_one_way(window, screen):
    session = screen.driver.session
    press(window, "Return")
    assert screen.console.prompt.text() == "How does Bren defend?"
    press(window, "Down", "Ctrl+Return")
    type_text(window, "10 9\n")
    assert (hp(session)["Bren"], session.state["Bren"].pool("fp")) == (5, 13)
    type_text(window, "act now @aria\n\n11 9\n")
    assert (hp(session)["Bren"], session.state["Bren"].pool("fp")) == (3, 12)


def test_arrows_and_cards_aim_and_escape_takes_the_action_back(window, screen):
    press(window, "Right")
    assert screen.console.form.targets == ["Cade"]
    click(screen.cards.cards["Bren"])
    assert screen.console.form.targets == ["Bren"]
    press(window, "Return")
    assert screen.driver.session.open
    press(window, "Escape")
    assert (screen.driver.session.open, screen.driver.session.due) == (None, ("Aria",))


def test_an_unanswered_defence_waits_while_others_act(window, screen):
    session = screen.driver.session
    type_text(window, "@cade 15\naside\n")
    type_text(window, "18 2\n")
    assert hp(session) == {"Aria": 3, "Bren": 5, "Cade": 3}
    type_text(window, "finish\n4\n")
    assert (hp(session)["Cade"], session.due) == (1, ("Cade",))


def test_the_dm_rules_on_one_roll_with_its_button(window, screen):
    press(window, "Right")
    screen.console.rolls.lines[0].menu.popup(QPoint())
    from_popup("+2")
    press(window, "End")
    type_text(window, "9 10\n")
    assert "Aria 11 = 9 + 2 DM [typed]" in log_of(screen.driver.session)


def test_a_cards_menu_changes_that_fighter(window, screen):
    for text in ("Lose 1 HP", "Act now"):
        screen.cards.cards["Cade"].open_menu(QPoint())
        from_popup(text)
    assert (hp(screen.driver.session)["Cade"], screen.driver.session.due) == (2, ("Cade",))


def test_the_app_takes_over_everyones_dice_and_one_fighter(window, screen):
    press(window, "Ctrl+D")
    dialog = dialog_of(window)
    choose(window, dialog.sides.combos["everyone"], "App")
    choose(window, dialog.rows["Aria"][0], "App plays")
    click(dialog.ok)
    assert any(line.startswith("Aria: ") for line in log_of(screen.driver.session))
    assert screen.driver.session.seats["Cade"].dice == "app"


def test_a_lone_number_is_the_dice_of_a_power(window, screen):
    type_text(window, "use a power 3\n\n")
    assert "14 Mana" in screen.cards.cards["Aria"].accessibleName()


def test_a_choice_is_corrected_from_the_log(window, screen):
    session = screen.driver.session
    type_text(window, "10 9\n")
    screen.log.setFocus()
    screen.log.anchorClicked.emit(QUrl("2"))
    dialog = dialog_of(window)
    choose(window, dialog.editors["defend#1@Bren"], "Force Speed")
    click(dialog.ok)
    assert window.focusWidget() is screen.console.box
    assert (hp(session)["Bren"], session.state["Bren"].pool("fp")) == (5, 13)


def test_unfinished_fights_are_listed_with_who_is_due_and_open_in_one_click(window, screen):
    fight_id = screen.driver.session.fight.id
    window.page.close_fight()
    table = window.page.fights.table
    assert table.model().index(0, 2).data() == "Aria due for under a minute"
    click(table.viewport(), table.visualRect(table.model().index(0, 0)).center())
    assert window.ctx.fight.session.fight.id == fight_id
