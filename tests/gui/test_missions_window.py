"""The bestiary, a mission's plan, the players' board and a fight's summary, in the window."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from app import bestiary, roster
from app.bestiary import Npc
from app.book import Book
from app.fights.session import Session
from app.missions.plan import plan_of
from app.missions.running import start_encounter
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.records import Fight, HistoryEntry
from gui.missions.addon import MissionAddon
from gui.play.board import BoardWindow
from gui.play.summary import SummaryAddon
from support.fights import attack, begin, hp
from support.missions import FIGHTING, in_force, new_mission, plan
from support.window import choose, click, dialog_of, open_fight, open_window, press, settle, type_text


def addon(window, kind):
    return window.page.fight.findChild(kind)


def defeat(window, *names):
    window.ctx.fight.act(Action("dm-lose", targets=names, params={"amount": 9999}))
    settle()


@pytest.mark.parametrize("system", FIGHTING)
def test_a_mission_is_planned_with_no_party_and_played_in_every_system(window, book, campaign, system):
    system_id = in_force(book, campaign, system)
    roster.create_character(book, campaign, "Aria")
    window.menus.commands["New mission…"].trigger()
    dialog = dialog_of(window)
    click(dialog.chips[system_id])
    click(dialog.ok)
    panel = addon(window, MissionAddon).panel
    click(panel.plan)
    dialog_of(window)
    type_text(window, "Gate\nOgre\n\n")
    click(next(iter(panel.cards.values())).start)
    assert window.toast.message == "Add the party first."
    click(panel.party)
    dialog_of(window)
    type_text(window, "aria\n\n")
    click(next(iter(panel.cards.values())).start)
    assert window.ctx.fight.state.started
    assert [(each.name, each.npc) for each in window.ctx.fight.state.fighters] == [("Aria", False), ("Ogre", True)]
    defeat(window, "Ogre")
    click(addon(window, SummaryAddon).onward)
    click(addon(window, MissionAddon).wrap_up)
    dialog = dialog_of(window)
    assert "The party won" in dialog.preview.toPlainText()
    click(dialog.ok)
    assert window.ctx.fight.session.fight.result


def test_a_first_release_mission_and_template_open(qtbot, tmp_path):
    home = tmp_path / "old"
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "mission-1" / "duelbook.sqlite3", home)
    window = open_window(Book(home))
    press(window, "Ctrl+5")
    assert window.page.entry.editor.value().hp == 9
    open_fight(window, next(each.id for each in window.ctx.book.all(Fight) if each.is_mission))
    click(addon(window, MissionAddon).wrap_up)
    report = dialog_of(window).preview.toPlainText()
    assert report.index("Climb") < report.index("The wall") < report.index("Guard (down)") < report.index("Bren 17")
    press(window, "Escape")
    click(addon(window, MissionAddon).panel.plan)
    dialog_of(window)
    type_text(window, "The keep\nsentry\n\n")
    click(next(iter(addon(window, MissionAddon).panel.cards.values())).start)
    assert hp(window.ctx.fight.session) == {"Aria": 5, "Bren": 3, "Sentry": 9}


def test_a_bestiary_entry_saves_itself_and_follows_undo(window, book, campaign):
    press(window, "Ctrl+5")
    window.page.add(Npc("anaxes", Entrant("Guard")))
    type_text(window, "Sentry\n")
    window.page.entry.editor.hp.editors["hp"].setValue(7)
    window.page.add(Npc("anaxes", Entrant("Guard")))
    type_text(window, "sentry\n")
    assert window.toast.message == "The bestiary already has sentry."
    window.page.entry.name.setText("Watchman")
    window.page.list.setCurrentItem(window.page.list.topLevelItem(1))
    settle()
    assert [(npc.name, npc.entrant.hp) for npc in bestiary.npcs_of(book, campaign).values()] == [
        ("Sentry", 7),
        ("Watchman", None),
    ]
    press(window, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (window.page.entry.name.text(), window.page.entry.editor.value().hp) == ("Sentry", None)


def test_a_villain_is_refused_a_place_in_the_party(window, book, campaign):
    bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Darth Ire"), villain=True))
    window.menus.commands["New mission…"].trigger()
    dialog = dialog_of(window)
    type_text(window, "Raid\nGuest, darth ire\n")
    assert "villain" in dialog.error.text()
    assert [(each.name, each.side, each.npc) for each in dialog.lineup.entrants()] == [("Guest", "Party", False)]


def test_a_roster_character_who_fights_the_party_is_hidden_like_an_npc(window, book, campaign):
    roster.create_character(book, campaign, "Traitor")
    open_fight(window, new_mission(book, campaign).fight.id)
    click(addon(window, MissionAddon).panel.improvise)
    dialog_of(window)
    type_text(window, "vs traitor\n\n")
    assert [each.name for each in window.ctx.fight.state.fighters if each.npc] == ["Traitor"]


def test_a_sides_dice_are_set_at_once_and_a_practice_fight_records_nothing(window, book, campaign):
    for name in ("Aria", "Bren"):
        roster.create_character(book, campaign, name)
    press(window, "Ctrl+Shift+N")
    dialog = dialog_of(window)
    type_text(window, "Aria, Bren vs 2 Guard\n")
    choose(window, dialog.lineup.side_dice.combos["Enemies"], "Announced")
    dialog.practice.setChecked(True)
    dialog.in_order.setChecked(True)
    click(dialog.ok)
    first = window.ctx.fight.session
    assert [first.seats[name].dice for name in first.state.names] == ["app", "app", "totals", "totals"]
    defeat(window, "Guard 1", "Guard 2")
    assert "practice" in addon(window, SummaryAddon).sheets.text()
    press(window, "Ctrl+Z")
    assert addon(window, SummaryAddon).card is None
    press(window, "Ctrl+Y")
    click(addon(window, SummaryAddon).rematch)
    assert (hp(window.ctx.fight.session)["Guard 1"], book.all(HistoryEntry)) == (3, [])


def test_the_board_follows_from_the_mission_into_its_fight_and_is_copied(window, book, campaign):
    mission = new_mission(book, campaign)
    key = plan(mission, "Gate", "2 Guard")
    open_fight(window, mission.fight.id)
    press(window, "F7")
    board = next(each for each in QApplication.topLevelWidgets() if isinstance(each, BoardWindow) and each.isVisible())
    click(addon(window, MissionAddon).panel.cards[key].start)
    defeat(window, "Guard 2")
    assert [line.health for line in board.board.lines] == ["unhurt", "unhurt", "unhurt", "down"]
    assert not board.grab().isNull()
    press(window, "Shift+F7")
    assert not QApplication.clipboard().image().isNull()


def test_a_cancelled_edit_changes_nothing_and_a_saved_one_is_undone(window, book, campaign):
    mission = new_mission(book, campaign)
    key = plan(mission, "<b>Gate</b>", "2 Guard")
    before = plan_of(book, mission.fight)
    open_fight(window, mission.fight.id)
    for last_key in ("Escape", "Return"):
        assert plan_of(book, mission.fight) == before
        addon(window, MissionAddon).panel.cards[key].edit()
        dialog_of(window).enemies.setFocus()
        type_text(window, "3 guard\n")
        press(window, last_key)
    texts = [each.text() for each in addon(window, MissionAddon).panel.cards[key].findChildren(QLabel)]
    assert {"<b>Gate</b>", "5 × Guard"} <= set(texts)
    press(window, "Ctrl+Z")
    assert plan_of(book, mission.fight) == before


def test_the_wrap_up_ends_a_fight_that_was_left_open(window, book, campaign):
    mission = new_mission(book, campaign)
    fight = start_encounter(mission, plan(mission, "Gate", "Ogre"))
    attack(Session(book, fight.id), "Aria", "Ogre")
    open_fight(window, mission.fight.id)
    click(addon(window, MissionAddon).wrap_up)
    dialog = dialog_of(window)
    click(dialog.draw)
    assert "It ended in a draw" in dialog.preview.toPlainText() and not dialog.unfinished.isVisible()
    click(dialog.ok)
    assert book.get(Fight, fight.id).result and book.get(Fight, mission.fight.id).result


def test_an_npcs_private_notes_are_at_hand_in_their_fight(window, book, campaign):
    bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Guard"), notes="Takes bribes"))
    bestiary.save_npc(book, campaign, Npc("anaxes", Entrant("Aria"), notes="A namesake"))
    cast = [Entrant("Aria"), Entrant("Guard 2", npc=True)]
    open_fight(window, begin(book, campaign, "anaxes", cast).fight.id)
    notes = addon(window, MissionAddon).plan.menu().findChildren(QLabel)
    assert [each.text() for each in notes] == ["Guard: Takes bribes"]
