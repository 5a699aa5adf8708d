"""A guild's own system, from its roster's spreadsheet to its published rulebook, through what every system gets."""

import pytest
from PySide6.QtWidgets import QApplication

from app import roster
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.start import sheet_ids, start_fight
from app.lab.sparring import partners_for, start_sparring
from app.missions.running import start_encounter
from app.systems.custom.library import create_system
from app.tournaments.progress import Progress
from engine.core.entrants import PARTY
from engine.core.options import Action
from engine.core.steps import INITIATIVE
from engine.records import Campaign, Character
from exchange.system_files import read_system
from gui.roster.field_tab import FieldTab
from support.fights import attack, hp, typed
from support.missions import plan
from support.own_systems import FILES
from support.system_editor import from_menu
from support.tournaments import duel, new_tournament
from support.transfer import imported
from support.window import click, open_fight, press, settle, type_text

ROSTER = """Name,STR,DEX,INT,Armour,Weapon,Shield
Aria,2,0,2,Light,Two-handed,no
Bren,1,3,0,Heavy,Dagger,yes
"""


def add_system(book, campaign, name):
    tables = read_system(FILES[name].read_text(encoding="utf-8"))
    return create_system(book, campaign, tables, tables["name"])


@pytest.fixture
def templars(book, campaign):
    system_id = add_system(book, campaign, "templars")
    imported(book, campaign, ROSTER)
    return system_id


def character(book, name):
    return next(each for each in book.all(Character) if each.name == name)


def test_a_mission_is_played_from_pasted_chat_in_the_compact_view(window, book, campaign, templars):
    aria = roster.entrant_for(character(book, "Aria"), sheet_ids(book.get(Campaign, campaign), templars), PARTY)
    started = start_fight(
        book, campaign, templars, [aria], title="Raid", seats={"Aria": Seat("faces")}, is_mission=True
    )
    mission = Session(book, started.id)
    gate, keep = plan(mission, "Gate", "Guard"), plan(mission, "Keep", "Captain")
    open_fight(window, start_encounter(mission, gate).id)
    window.ctx.fight.change_seats("Guard", dice="faces")
    fight = window.ctx.fight.session
    assert (hp(fight), fight.state["Aria"].pool("mp")) == ({"Aria": 10, "Guard": 8}, 12)

    press(window, "Ctrl+M")
    compact = window.ctx.compact
    QApplication.clipboard().setText("Aria rolls 9 (1-20)\nGuard rolls 10 (1-20)\nAria rolls 4 (2-4)")
    press(compact, "Ctrl+V", "Return", "F2")
    assert hp(fight)["Guard"] == 4
    posted = QApplication.clipboard().text()
    assert "Aria hits Guard (11 v 10" in posted and "for 4" in posted and "Damage" not in posted

    attack(fight, "Guard", "Aria", "15 3 3")
    fight.act(Action("bolt", "Aria", ("Guard",), {"amount": 2}), typed("12 5 2"))
    assert fight.fight.result.winner == PARTY
    second = Session(book, start_encounter(Session(book, started.id), keep).id)
    assert (second.state["Aria"].hp, second.state["Aria"].max_hp) == (7, 10)


def test_a_tournament_is_won_by_its_rules(book, campaign, templars):
    cup = new_tournament(book, campaign, ["Aria", "Bren"], templars)
    session = duel(book, cup, "Aria", "Bren")
    if not session.state.started:
        session.act(Action(INITIATIVE, targets=("Aria", "Bren")))
    for left in (11, 8, 5, 2):  # Of 14, with 4 a blow less 1 for the shield.
        attack(session, "Aria", "Bren", "20 1 4")
        attack(session, "Bren", "Aria", "1 20")
        assert hp(session) == {"Aria": 10, "Bren": left}
    attack(session, "Aria", "Bren", "20 1 4")
    assert Progress(book, cup).champions == ["Aria"]


@pytest.mark.parametrize("strength", ["plain", "bot"])
def test_the_bot_spars_to_the_end(qtbot, window, book, templars, strength):
    aria = character(book, "Aria")
    bren = partners_for(book, aria, templars)["Bren: from the roster"]
    open_fight(window, start_sparring(book, aria, templars, bren, strength).id)
    session = window.ctx.fight.session
    while not session.fight.result:
        qtbot.waitUntil(lambda: session.due == ("Aria",) or bool(session.fight.result), timeout=60_000)
        if not session.fight.result:
            press(window, "Return")
    assert any(step.done.draft.action.actor == "Bren" for step in session.steps())


def test_its_rulebook_is_published(window, templars):
    page = window.show_page("rules")
    page.systems.value = templars
    page.systems.activated.emit(page.systems.currentIndex())
    from_menu(page.publish.menu(), "Copy as BBCode")
    text = QApplication.clipboard().text()
    assert "Each blow that you take is reduced by 1. It lasts for d3 turns." in text
    assert "It comes from Weapon." in text and "‡" not in text
    posts = []
    while not any("### Magic shield" in post for post in posts):
        from_menu(page.publish.menu(), "Copy as Markdown")
        assert QApplication.clipboard().text() not in posts
        posts.append(QApplication.clipboard().text())
    assert not any(post.strip().splitlines()[-1].startswith("#") for post in posts)


def test_a_new_character_rolls_their_stats_in_one_step(window, book, campaign, monkeypatch):
    monkeypatch.setattr("app.sheet_rolls.app_die", lambda sides: 4)
    system_id = add_system(book, campaign, "fighting-fantasy")
    press(window, "Ctrl+N")
    type_text(window, "Hero\n")
    tabs = window.page.sheet.tabs
    tabs.setCurrentIndex([tabs.tabText(number) for number in range(tabs.count())].index("Fighting Fantasy"))
    settle()
    tab = next(each for each in window.findChildren(FieldTab) if each.system_id == system_id)
    click(tab.roll_button)
    assert character(book, "Hero").sheets[system_id]["values"] == {"skill": 10, "stamina": 20, "starting-luck": 10}
    assert tab.editors["values.stamina"].value() == 20
    press(window, "Ctrl+Z")
    assert system_id not in character(book, "Hero").sheets
