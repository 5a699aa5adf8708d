"""The Force Lock tab, the editor for powers, and a fight, through the window."""

import pytest

from app.history import history_of
from app.roster import create_character, entrant_for
from engine.core.entrants import Entrant
from engine.records import Character
from gui.play.npc import EntrantDialog
from support.fights import begin, hp
from support.window import click, dialog_of, open_fight, press, restart, settle, type_text


@pytest.fixture
def aria(window, book, campaign):
    def make(**sheet):
        id_ = create_character(book, campaign, "Aria", {"force-lock": sheet}).id
        window.page.select(id_)
        return id_

    return make


def tab_of(window):
    settle()
    tab = window.page.sheet.open_tab("Force Lock")
    settle()
    return tab


def fill(window, field, text):
    field.setFocus()
    field.selectAll()
    type_text(window, text)


def choose(tab, power_id):
    tab.powers.setFocus()
    tab.powers.setCurrentItem(tab.items[power_id])


def fight(window, id_):
    book = window.ctx.book
    cast = [entrant_for(book.get(Character, id_), ["force-lock"]), Entrant("Bren", hp=40)]
    return open_fight(window, begin(book, window.ctx.campaign_id, "force-lock", cast).fight.id)


def test_powers_are_ticked_from_the_keyboard_and_an_unknown_one_is_kept_until_unticked(window, aria):
    aria(powers=["zap"])
    tab = tab_of(window)
    choose(tab, "force-pull")
    press(window, "Space", "Down", "Return")
    assert tab.sheet.powers == ("zap", "force-pull", "telekinesis")
    assert "'zap'" in window.page.sheet.status.text.text()
    choose(tab, "zap")
    press(window, "Space")
    assert tab.sheet.powers == ("force-pull", "telekinesis")


def test_injuries_and_treatment_are_history_and_outlast_a_restart(window, aria):
    id_ = aria()
    tab = tab_of(window)
    fill(window, tab.injury, "35\n")
    assert (tab.gauge.text, tab.outlook.text(), tab.treat.isEnabled()) == ("65 / 100", "Needs treatment", False)
    tab.treatment.setFocus()
    press(window, "Down")
    assert tab.outlook.text() == "Healed in 4 days"
    fill(window, tab.days, "2")
    click(tab.treat)
    window = restart(window)
    window.page.select(id_)
    assert tab_of(window).gauge.text == "85 / 100"
    assert [entry.kind for entry in history_of(window.ctx.book, id_)] == ["edit", "treatment", "treatment"]


def test_a_power_is_added_edited_and_cast(window, aria):
    id_ = aria()
    click(tab_of(window).new_power)
    dialog = dialog_of(window)
    press(window, "Return")
    assert "needs a name" in dialog.error.text()
    fill(window, dialog.form.editors["label"], "<b>Storm & Fire")
    fill(window, dialog.form.editors["dice"], "lots\n")
    assert "'lots' is not dice" in dialog.error.text()
    fill(window, dialog.form.editors["dice"], "d30\n")
    tab = tab_of(window)
    assert tab.sheet.powers == ("b-storm-fire",)
    choose(tab, "b-storm-fire")
    press(window, "Alt+Return")
    fill(window, dialog_of(window).form.editors["bonus-damage"], "4\n")
    assert tab_of(window).items["b-storm-fire"].text(3) == "Deals the roll + 4"
    screen = fight(window, id_)
    type_text(window, "storm 27 20\n")
    assert hp(screen.driver.session) == {"Aria": 100, "Bren": 9}


def test_a_new_power_is_one_undo_and_only_a_campaigns_own_can_be_removed(window, aria):
    aria()
    click(tab_of(window).new_power)
    dialog_of(window)
    type_text(window, "Zap\n")
    window.ctx.undo(window.ctx.campaign_id)
    assert (tab_of(window).sheet.powers, window.ctx.campaign.house_rules) == ((), {})
    window.ctx.undo(window.ctx.campaign_id, redo=True)
    for power, removable in (("force-push", False), ("zap", True)):
        choose(tab_of(window), power)
        press(window, "Alt+Return")
        dialog = dialog_of(window)
        assert dialog.remove.isVisible() == removable
        click(dialog.remove) if removable else press(window, "Escape")
    assert (tab_of(window).sheet.powers, window.ctx.campaign.house_rules) == (("zap",), {})


def test_the_dm_adds_a_treatment_with_its_own_rate(window, aria):
    aria(injury=50)
    click(tab_of(window).new_treatment)
    dialog = dialog_of(window)
    type_text(window, "Kolto")
    fill(window, dialog.form.editors["hp-a-day"], "7\n")
    tab = tab_of(window)
    tab.treatment.setFocus()
    press(window, "End")
    click(tab.treat)
    assert (tab.treatment.currentText(), tab.gauge.text) == ("Kolto (guild rule), 7 HP a day", "57 / 100")


def test_an_npc_gets_injuries_and_a_new_power(window):
    npc = EntrantDialog(window.ctx, window, "force-lock", Entrant("Guard"), adding=True)
    npc.open()
    dialog_of(window)
    fill(window, npc.editor.sheet_tab.injury, "20\t")
    click(npc.editor.sheet_tab.new_power)
    dialog_of(window)
    type_text(window, "Zap\n")
    assert "zap" in npc.editor.sheet_tab.items
    assert (npc.editor.sheet_tab.sheet.injury, npc.editor.value().sheets["force-lock"]["powers"]) == (20, ["zap"])


def test_a_whole_fight(window, aria):
    id_ = aria(powers=["force-lightning"])
    screen = fight(window, id_)
    session, panel = screen.driver.session, screen.panel
    assert (list(panel.near.chips), list(panel.far.chips)) == (["Bren"], [])
    type_text(window, "8 8 5 17\n")
    type_text(window, "\navoid 4 12\n")
    assert (hp(session), list(panel.near.chips), list(panel.far.chips)) == ({"Aria": 83, "Bren": 40}, [], ["Bren"])
    type_text(window, "lightning 15 2\n")
    type_text(window, "13 1\n")
    assert (hp(session), list(panel.near.chips)) == ({"Aria": 77, "Bren": 25}, ["Bren"])
    assert screen.console.list.current.label == "Hold Force Lightning"
    type_text(window, "20 3\npass\n5 4\n")
    assert session.fight.result.winner == "Aria"
    assert window.ctx.book.get(Character, id_).sheets["force-lock"]["injury"] == 23
    press(window, "Ctrl+Z")
    assert window.ctx.book.get(Character, id_).sheets["force-lock"].get("injury", 0) == 0


def test_a_senseless_defence_is_flagged_before_it_is_picked(window, aria):
    screen = fight(window, aria(powers=["force-push"]))
    type_text(window, "push\n")
    assert screen.console.list.current.cost == "⚠ will fail"
    assert "a weapon cannot block Force Push" in screen.console.details.text.text()


def test_the_dm_sets_the_range_on_the_strip_or_in_the_box(window, aria):
    screen = fight(window, aria())
    click(screen.panel.near.chips["Bren"])
    assert (list(screen.panel.far.chips), screen.driver.session.due) == (["Bren"], ("Aria",))
    type_text(window, "set range\n")
    assert (list(screen.panel.near.chips), screen.driver.session.due) == (["Bren"], ("Aria",))
