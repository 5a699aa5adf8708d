import multiprocessing

import pytest
from PySide6.QtCore import Qt
from pytest import approx

from app.book import new_id
from app.campaigns import create_campaign
from app.house_rules.draft import RuleDraft
from app.roster import save_character
from app.systems.anaxes.heat import Pairing
from engine.records import Character
from gui.lab.histogram import binned
from gui.rules.review import ReviewDialog
from gui.systems.anaxes.heat_view import HeatView
from support.odds import CHECK_VALUE
from support.window import choose, click, press, settle, type_text

PATIENCE = 60_000


@pytest.fixture
def lab(window):
    page = window.show_page("lab")
    settle()
    return page


def add_knight(book, campaign, name, form):
    sheets = {"anaxes": {"rank": "knight", "forms": {form: "master"}}}
    save_character(book, Character(id=new_id(), campaign=campaign, name=name, sheets=sheets), "Add")


def worked_out(qtbot, window, study):
    press(window, "Ctrl+Return")
    qtbot.waitUntil(lambda: not study.run.running, timeout=PATIENCE)
    window.grab()
    return study.forecast


def test_two_characters_added_since_the_lab_was_opened(qtbot, window, book, campaign, lab):
    window.show_page("roster")
    add_knight(book, campaign, "Aria", "makashi")
    add_knight(book, campaign, "Bren", "soresu")
    window.show_page("lab")
    study = lab.matchup.study
    type_text(window, "Ar\nBr\n")
    lab.matchup.in_order.click()
    assert worked_out(qtbot, window, study).chance("Aria") == approx(CHECK_VALUE, abs=1e-9)
    assert study.summary.text().startswith("Exact, with plain attacks")
    assert list(study.hp_left.bars) == ["1", "2", "3", "4", "5"]
    assert not multiprocessing.active_children()
    choose(window, study.play, "The bot plays Aria")
    assert study.forecast is None
    study.fights.setValue(300)
    assert worked_out(qtbot, window, study).interval("Aria")[0] > CHECK_VALUE
    assert "the bot playing Aria against plain attacks: 300 fights from seed 1" in study.summary.text()
    choose(window, study.play, "Best play")
    worked_out(qtbot, window, study)
    assert study.others.text().startswith("To compare, the chance for Aria is 50.1% with plain attacks, and about ")
    lab.matchup.in_order.click()
    worked_out(qtbot, window, study)
    assert not study.others.isVisible()


def test_a_line_up_that_makes_no_fight_says_why(window, lab):
    status = lab.matchup.study.run.status
    press(window, "Ctrl+Return")
    assert "Add the fighters" in status.text()
    type_text(window, "Alone")
    press(window, "Ctrl+Return")
    assert "two sides" in status.text()


def test_a_party_against_a_boss(qtbot, window, lab):
    lab.tabs.setCurrentWidget(lab.system_tabs["intensity"])
    lab.system_tabs["intensity"].players.setValue(3)
    assert lab.system_tabs["intensity"].boss_hp.value() == 15 * 3 * 5
    lab.system_tabs["intensity"].study.fights.setValue(100)
    # Three players deal 39 a turn on average.
    assert worked_out(qtbot, window, lab.system_tabs["intensity"].study).mean_rounds == approx(225 / 39 + 0.5, abs=0.7)
    assert "95% interval" in lab.system_tabs["intensity"].study.summary.text()


def test_a_long_run_ends_with_cancel_or_with_its_campaign(qtbot, window, book, lab):
    lab.tabs.setCurrentWidget(lab.system_tabs["intensity"])
    study = lab.system_tabs["intensity"].study
    study.fights.setValue(10_000_000)
    click(study.run.button)
    assert study.run.progress.isVisible()
    click(study.run.button)
    assert study.run.running
    click(study.run.cancel)
    assert study.run.status.text().startswith("Cancelled")
    assert not multiprocessing.active_children()
    click(study.run.button)
    assert multiprocessing.active_children()
    window.ctx.switch_campaign(create_campaign(book, "Another").id)
    settle()
    assert not multiprocessing.active_children()


def test_the_heat_map_fills_itself(qtbot, window, lab):
    lab.tabs.setCurrentWidget(lab.system_tabs["anaxes"])
    qtbot.waitUntil(lambda: not lab.system_tabs["anaxes"].run.running, timeout=PATIENCE)
    window.grab()
    view = lab.system_tabs["anaxes"].view
    assert len(view.chances) == 8 * 9
    assert view.chances["makashi", "soresu"] + view.chances["soresu", "makashi"] == approx(1)
    assert view.chances["makashi", "soresu"] < CHECK_VALUE
    assert view.item(1, 1).data(Qt.ItemDataRole.AccessibleTextRole) == "Makashi against Makashi: 50.0%"


def test_a_mean_of_estimates_is_an_estimate(qtbot):
    qtbot.addWidget(view := HeatView("Forms"))
    view.show_forms({id_: id_ for id_ in "abc"})
    view.add(Pairing(*pair, (0.6, 0.4), exact=pair != "ab") for pair in ("ab", "ac", "bc"))
    assert [view.item(line, 3).text() for line in range(3)] == ["≈60", "≈50", "40"]


def test_the_review_of_house_rules_shows_the_map_before_and_after(qtbot, window, book, campaign):
    draft = RuleDraft(book, campaign, "anaxes")
    draft.set(("forms", "makashi", "attack"), [1, 1, 2, 6])
    draft.add(("forms",), "Vaapad", like=("forms", "juyo"))
    dialog = ReviewDialog(window.ctx, draft)
    dialog.open()
    balance = dialog.balance
    assert not balance.after.chances
    qtbot.waitUntil(lambda: not balance.idle.busy, timeout=PATIENCE)
    before, after = balance.before.chances, balance.after.chances
    assert (len(before), len(after)) == (8 * 9, 9 * 10)
    assert after["makashi", "soresu"] > before["makashi", "soresu"]
    assert "▲" in balance.after.item(1, 2).text()
    assert after["niman", "soresu"] == before["niman", "soresu"]
    assert after["vaapad", "shien"] == approx(before["juyo", "shien"])


def test_bars_keep_all_of_the_chance():
    bars = binned({"A": {value: 0.5**value for value in range(1, 60)}, "B": {}})
    assert list(bars) == [*map(str, range(1, 9)), "9+"]
    assert sum(map(sum, bars.values())) == approx(1)
    assert list(binned({"A": dict.fromkeys(range(1, 61), 1 / 60)}))[:2] == ["1–2", "3–4"]


def test_sides_last_through_a_change_of_system_and_tab_reaches_everything(window, lab):
    matchup = lab.matchup
    type_text(window, "Aria, Bren vs Boss\n")
    choose(window, matchup.systems, "Intensity")
    assert [each.side for each in matchup.lineup.entrants()] == ["Party", "Party", "Enemies"]
    reached = set()
    for _ in range(50):
        press(window, "Tab")
        reached.add(window.focusWidget())
    assert reached >= {matchup.systems, matchup.settings.editors["savage"], matchup.study.run.button, lab.tabs.tabBar()}
