"""A mission as it really goes, played from the keyboard."""

from app import roster
from engine.core.cards import cards
from gui.missions.plan_panel import PlanPanel
from support.fights import hp, log_of
from support.window import click, dialog_of, press, restart, type_text

PLAYERS = ("Aria", "Bren", "Cade", "Dara", "Esh", "Finn", "Gale")


def start_fight_against(window, enemies):
    click(window.page.fight.findChild(PlanPanel).improvise)
    dialog = dialog_of(window)
    type_text(window, f"{enemies}\n")
    dialog.in_order.setChecked(True)
    press(window, "Return")
    window.ctx.fight.change_seats(*window.ctx.fight.state.names, dice="totals")
    return window.ctx.fight.session


def statuses(session):
    return {card.name: card.status for card in cards(session.system, session.state)}


def test_a_seven_player_mission(window, book, campaign):
    for name in PLAYERS:
        roster.create_character(book, campaign, name, {"anaxes": {"rank": "knight", "abilities": ["telekinesis-ii"]}})
    book.set_setting("dice-mode", "totals")
    window.menus.commands["New mission…"].trigger()
    dialog_of(window)
    type_text(window, f"Guild night\n{', '.join(PLAYERS)}\n\n")
    mission = window.ctx.fight.session

    type_text(window, "check 12\n12 11 20 3 9\n")
    assert mission.due == ("Finn", "Gale")
    type_text(window, "1 15\n")
    assert "Check: passed by Aria, Cade, Gale" in log_of(mission)
    type_text(window, "damage @finn 1\n")

    fight = start_fight_against(window, "2 Guard")
    assert (hp(fight)["Finn"], hp(fight)["Guard 1"]) == (4, 3)
    type_text(window, "@g1 15 9\n")
    type_text(window, "act now @dara\n")
    type_text(window, "telekinesis ii @g2 18 4\n")
    assert (fight.state["Dara"].pool("fp"), hp(fight)["Guard 2"]) == (12, 1)
    assert (fight.due, statuses(fight)["Dara"]) == (("Bren",), "acted")
    press(window, "F8")
    assert (fight.due, statuses(fight)["Bren"]) == (("Cade",), "away")
    type_text(window, "@g1 2 14\n")
    assert fight.due == ("Esh",)
    type_text(window, "@g2 7\n")

    window = restart(window)
    fight = window.ctx.fight.session
    assert fight.due == ("Guard 2",)
    type_text(window, "8\naway @bren\n@g2 3 10\n")
    assert not fight.state["Bren"].away
    assert (hp(fight)["Guard 1"], hp(fight)["Guard 2"]) == (1, 1)

    # Cade's 2, three turns ago, was a 20.
    press(window, "Alt+Up", "Alt+Up", "Alt+Up", "Ctrl+E")
    dialog = dialog_of(window)
    type_text(window, "20")
    assert "Guard 1" in dialog.preview.text()
    press(window, "Return")
    assert (hp(fight)["Guard 1"], fight.due) == (0, ("Gale",))
    assert not any(step.done.flag for step in fight.steps())
    type_text(window, "19 2\n")
    assert fight.fight.result.winner == "Party"

    window.ctx.fight_wanted.emit(fight.fight.mission)
    second = start_fight_against(window, "Captain")
    assert (second.state["Dara"].pool("fp"), second.state["Aria"].pool("fp"), hp(second)["Finn"]) == (12, 14, 4)
