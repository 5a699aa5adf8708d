import pytest
from pytest import approx

from engine.core.entrants import Entrant
from gui.odds.addon import OddsAddon
from gui.odds.words import percent
from support.fights import begin
from support.odds import CHECK_VALUE
from support.window import click, open_fight, press, restart, type_text


def knight(name, form, **more):
    return Entrant(name, sheets={"anaxes": {"rank": "knight", "forms": {form: "master"}, **more}})


def odds_of(qtbot, screen):
    addon = screen.findChild(OddsAddon)
    qtbot.waitUntil(lambda: not addon.busy, timeout=30_000)
    screen.grab()
    return addon


def test_a_duel_shows_each_sides_chance_and_no_click_waits_for_it(qtbot, window, book, campaign):
    session = begin(book, campaign, "anaxes", [knight("<b>Aria", "makashi"), knight("Bren", "soresu")])
    screen = open_fight(window, session.fight.id)
    card = odds_of(qtbot, screen).card
    assert card.bar.chances["<b>Aria"] == approx(CHECK_VALUE, abs=1e-9)
    assert card.note.text() == "With plain attacks · exact"
    screen.console.box.setText("20 20 1 1")
    screen.console.enter()
    assert screen.driver.state["Bren"].hp == 3
    assert "working" in card.note.text()
    assert odds_of(qtbot, screen).card.bar.chances["<b>Aria"] > 0.6


def test_hints_follow_the_target_and_then_the_defences(qtbot, window, book, campaign):
    cast = [Entrant("Aria"), Entrant("Bren", hp=1), Entrant("Cato", sheets={"anaxes": {"abilities": ["force-speed"]}})]
    screen = open_fight(window, begin(book, campaign, "anaxes", cast).fight.id)
    menu = screen.console.list.menu
    assert not odds_of(qtbot, screen).card.isVisible()
    # One d20 beats another 190 times in 400.
    assert menu.hints["attack"] == "48% · 0.5 dmg"
    type_text(window, "@cato")
    odds_of(qtbot, screen)
    assert menu.hints["attack"] in ("48% · 0.9 dmg", "48% · 1.0 dmg")
    press(window, "Return")
    odds_of(qtbot, screen)
    assert menu.hints.keys() == {"stance", "force-speed"}
    assert menu.hints["stance"].startswith(("holds 52%", "holds 53%"))
    type_text(window, "12\n")
    odds_of(qtbot, screen)
    assert [menu.hints[row.id] for row in screen.console.rows if row.pick] == [""]


def test_a_finished_duel_shows_how_it_swung(qtbot, window, book, campaign):
    screen = open_fight(window, begin(book, campaign, "casual", [Entrant("A", hp=2), Entrant("B", hp=2)]).fight.id)
    type_text(window, "1 9\n9 1\n9 1\n")
    graph = odds_of(qtbot, screen).card.graph
    assert graph.isVisible()
    assert list(graph.points.values()) == approx([0.5, 0.5, 0.25, 0.5, 1])
    press(window, "Ctrl+Z")
    assert not graph.isVisible()


def test_the_switch_is_remembered(qtbot, window, book, campaign):
    fight_id = begin(book, campaign, "ultimate", ["A", "B"]).fight.id
    screen = open_fight(window, fight_id)
    addon = odds_of(qtbot, screen)
    assert screen.console.list.menu.hints
    click(addon.switch)
    assert not screen.console.list.menu.hints
    assert not addon.card.isVisible()
    again = open_fight(restart(window), fight_id).findChild(OddsAddon)
    assert not (again.switch.isChecked() or again.busy or again.card.isVisible())


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (0.005, "<1%"), (0.5, "50%"), (0.995, ">99%"), (1 - 1e-15, "100%"), (1, "100%")]
)
def test_only_certainty_reads_as_certain(chance, text):
    assert percent(chance) == text


def test_two_sides_add_up_to_a_hundred():
    assert (percent(57 / 2000, 1), percent(1943 / 2000, 1)) == ("2.8%", "97.2%")
