"""Three real systems entered through the window alone, which must then give their check values."""

import pytest

from app.systems.custom.trial import duel_odds
from engine.core.entrants import Entrant
from engine.core.odds.work import finish
from support.play import Play
from support.system_editor import Author, fill, pick, tick
from support.window import click


def first_wins(system, first=None, second=None, hp=None):
    entrants = [
        Entrant("A", "A", {system.id: {"values": first or {}}}),
        Entrant("B", "B", {system.id: {"values": second or {}}}, hp=hp),
    ]
    forecast = finish(duel_odds(system, entrants))
    assert forecast.method == "exact"
    return forecast.chance("A")


def test_crits_and_counters(window):
    author = Author(window)
    dialog = author.begin("Crits")
    fill(window, dialog.questions.goal, "3")
    pick(dialog.questions.order, "They take turns")
    click(dialog.ok)
    for number, (test, margin, who, damage) in enumerate(
        [("at least", "11", "Target", "2"), ("at most", "-11", "You", "1")], 1
    ):
        author.push("Add an outcome")
        author.put("When", "The margin", number + 1)
        author.put("Compared how", test, number - 1)
        author.put("Value", margin, number - 1)
        author.push("Effect", number)
        author.put("Who", who, number)
        author.put("How much", damage, number)
    (doubt,) = author.doubts()
    assert doubt.startswith("Action “Attack”, outcome 2: it can never apply")
    author.push("Move up", 2)
    # 45 of the 400 pairs differ by 11 or more each way, and 190 are higher.
    assert (author.doubts(), author.chances()) == ([], ["11%", "36%", "11%", "41%"])
    assert first_wins(author.apply()) == pytest.approx(0.54532240, abs=1e-8)


def test_a_players_only_game_with_a_defence_round(window):
    author = Author(window)
    dialog = author.begin("Guild D20")
    pick(dialog.questions.against, "A number to reach")
    pick(dialog.questions.order, "Only players roll")
    tick(dialog.questions.criticals)
    click(dialog.ok)
    author.push("Remove this effect", 2)
    author.add("Actions", "An enemy’s attack", "Defence round")
    author.put("How much", "1")
    assert (author.doubts(), author.chances()) == ([], ["50%", "50%"])
    assert first_wins(author.apply(), hp=5) == pytest.approx(0.61762689, abs=1e-8)


def test_a_gamebook_fight_where_both_roll_at_once(window):
    author = Author(window)
    dialog = author.begin("Gamebook")
    questions = dialog.questions
    for field, text in [
        (questions.roll, "2d6 + Skill"),
        (questions.opposing, "2d6 + Skill"),
        (questions.damage, "2"),
        (questions.goal, "Stamina"),
    ]:
        fill(window, field, text)
    tick(questions.backfires)
    click(dialog.ok)
    author.push("It uses up the target’s turn too")
    assert author.doubts() == []
    chance = first_wins(author.apply(), {"skill": 8, "stamina": 14}, {"skill": 9, "stamina": 12})
    assert chance == pytest.approx(0.27410691, abs=1e-8)


def test_ranges_spell_levels_and_a_ward_need_no_formula(window):
    author = Author(window)
    dialog = author.begin("Knights")
    fill(window, dialog.questions.damage, "2-4")
    click(dialog.ok)
    author.add("Sheet", "A pool", "MP")
    author.add("Statuses", "Less damage taken", "Ward")
    author.put("Lasts, in turns", "1-3")
    author.add("Actions", "Something without a roll", "Guard")
    author.push("Effect")
    author.put("Effect", "Give a status")
    author.add("Actions", "A spell that is cast at a level", "Bolt")
    assert author.doubts() == []
    play = Play(author.apply())
    assert play.do("A", "guard", A=3).do("B", "attack", "A", B=[9, 2], A=5).hp == (4, 5)
    assert play.do("A", "bolt", "B", amount=2, A=[9, 1], B=5).hp == (4, 2)
    assert play["A"].pool("mp") == 6
