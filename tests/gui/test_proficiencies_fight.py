"""A Combat Proficiencies fight, from the keyboard."""

from engine.core.entrants import Entrant
from support.fights import begin, hp
from support.window import open_fight, press, type_text

JEDI = {"weapon": "single-bladed", "saber-types": ["single-bladed"], "ranks": {"soresu": 3}, "hp": 20}
GUNNER = {"weapon": "blaster-pistol", "ranks": {"pistols": 2}, "hp": 20}


def duel(window, distance):
    cast = [Entrant(name, sheets={"proficiencies": sheet}) for name, sheet in (("Aria", JEDI), ("Bren", GUNNER))]
    session = begin(window.ctx.book, window.ctx.campaign_id, "proficiencies", cast, {"distance": distance})
    return open_fight(window, session.fight.id)


def occupied(screen):
    return [(zone.label, zone.enemies) for zone in screen.panel.ruler.zones if zone.enemies]


def test_a_whole_fight(window):
    screen = duel(window, 12)
    session = screen.driver.session
    assert occupied(screen) == [("Too far", (("Bren", 12),))]
    press(window, "Return")
    assert occupied(screen) == [("One move away", (("Bren", 6),))]
    press(window, "Return")
    assert occupied(screen) == [("Very close", (("Aria", 6),))]
    type_text(window, "12\ndeflect 18\nredirect 10\n3 4 5\n")
    assert hp(session) == {"Aria": 20, "Bren": 8}
    type_text(window, "\n\n7 4 4\n")
    assert session.fight.result.winner == "Aria"


def test_the_strip_sets_the_distance_and_hands_the_keys_back(window):
    screen = duel(window, 12)
    screen.panel.squares.setFocus()
    press(window, "Ctrl+A")
    type_text(window, "25\nend turn\n")
    assert occupied(screen) == [("Short −2", (("Aria", 25),))]
    type_text(window, "distance 1\n")
    assert occupied(screen) == [("Point-blank −5", (("Aria", 1),))]
