import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app import roster
from support.fights import begin, hp, log_of
from support.window import choose, dialog_of, open_fight, press, type_text


@pytest.fixture
def compact(window, book, campaign):
    open_fight(window, begin(book, campaign, "anaxes", ["Aria", "Bren"], dice="totals").fight.id)
    press(window, "Ctrl+M")
    return window.ctx.compact


def test_the_compact_view_is_small_on_top_and_takes_no_focus(compact):
    assert (compact.width(), compact.height()) == (360, 500)
    assert compact.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    assert compact.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)


def test_an_exchange_copied_for_chat_is_two_numbers_and_three_keys(compact):
    type_text(compact, "17")
    press(compact, "Space")
    type_text(compact, "9")
    press(compact, "Return", "F2")
    assert hp(compact.driver.session) == {"Aria": 3, "Bren": 1}
    assert all(part in QApplication.clipboard().text() for part in ("Aria", "17", "Bren", "9"))
    assert "Aria hits Bren (17 v 9) for 2" in compact.preview.text.toPlainText()


def test_chat_is_pasted_into_the_compact_view(compact):
    QApplication.clipboard().setText("Aria rolls 18 (1-20)\nBren rolls 2 (1-20)")
    press(compact, "Ctrl+V")
    assert compact.report.isVisible() and compact.height() == 500
    press(compact, "Return")
    assert hp(compact.driver.session)["Bren"] == 1


@pytest.fixture
def solo(window, book, campaign):
    roster.create_character(book, campaign, "Aria", {"anaxes": {"rank": "knight", "forms": {"makashi": "master"}}})
    window.menus.commands["Just my character…"].trigger()
    return dialog_of(window)


def test_just_my_character_says_what_to_roll_and_takes_any_total(window, solo):
    type_text(window, "Darth Ire\n15 4\n")
    session, console = window.ctx.fight.session, window.page.fight.console
    assert session.preview(console.form.action()).waiting[0].ask.instruction() == "2d20, keep the higher, +5"
    type_text(window, "3 19 23\n")
    assert hp(session) == {"Aria": 5, "Darth Ire": 3}
    type_text(window, "31 10\n")
    assert hp(session)["Aria"] == 3
    assert not any("impossible" in line for line in log_of(session))


def test_just_my_character_takes_hit_or_miss_with_damage_and_a_debuff(window, solo):
    type_text(window, "Darth Ire")
    choose(window, solo.first, "They")
    press(window, "Return")
    session, console = window.ctx.fight.session, window.page.fight.console
    type_text(window, "hit 3 -2\n")
    assert hp(session)["Aria"] == 2
    assert session.preview(console.form.action()).waiting[0].ask.instruction() == "2d20, keep the higher, +3"
    type_text(window, "hit\nmiss\n")
    assert hp(session) == {"Aria": 2, "Darth Ire": 3}


def test_the_opponents_rank_and_stance_count(window, solo):
    type_text(window, "Darth Ire")
    choose(window, solo.known.editors["rank"], "Master")
    choose(window, solo.known.editors["stance"], "Juyo")
    press(window, "Return")
    them = window.ctx.fight.state["Darth Ire"]
    assert (them.hp, them.stance, them.weapon) == (6, "juyo", "lightsaber")


def test_an_opponent_needs_a_name(window, solo):
    press(window, "Return")
    assert solo.isVisible() and "name" in solo.error.text()
