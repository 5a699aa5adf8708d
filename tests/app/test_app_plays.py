"""Fighters that the app plays. A plain fighter has 3 HP, a saber hit deals 2, and Telekinesis I deals 1."""

import pytest

from app.fights import rematch
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.solo import start_solo
from app.fights.start import start_fight
from app.roster import create_character
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.steps import INITIATIVE
from support.fights import attack, hp, log_of

JUMPER = {"anaxes": {"abilities": ["force-jump"]}}


def sparring(book, campaign, entrants, bots, strength="plain", **more):
    """Every die that the app rolls is a 10."""
    seats = {each.name: Seat("faces", each.name in bots, strength) for each in entrants}
    fight = start_fight(book, campaign, "anaxes", entrants, seats=seats, **more)
    session = Session(book, fight.id, lambda sides: min(10, sides))
    session.act(Action(INITIATIVE, targets=session.state.names))
    return session


def test_the_app_goes_on_into_a_new_round_until_the_player_is_due(book, campaign):
    cast = [Entrant("Bot 1", "them"), Entrant("Me", "us"), Entrant("Pal", "us")]
    session = sparring(book, campaign, cast, ["Bot 1", "Pal"])
    session.seats.change("Me", dice="app")
    session.let_app_play()
    attack(session, "Me", "Bot 1")
    assert (session.due, session.tip.round, session.open) == (("Me",), 2, None)


def test_the_app_waits_for_the_players_defence(book, campaign):
    session = sparring(book, campaign, [Entrant("Bot"), Entrant("Me")], ["Bot"])
    session.let_app_play()
    assert (session.due, [draft.action.actor for draft in session.fight.drafts]) == (("Me",), ["Bot"])


def test_the_app_rests_once_the_fight_is_over(book, campaign):
    session = sparring(book, campaign, [Entrant("Me"), Entrant("Bot", hp=2)], ["Bot"])
    attack(session, "Me", "Bot", "15")
    assert (session.fight.result.winner, session.tip.number, session.due) == ("Me", 2, ())


@pytest.mark.parametrize(("strength", "jumps"), [("plain", False), ("bot", True)])
def test_only_a_thinking_defender_spends_fp_to_live(book, campaign, strength, jumps):
    session = sparring(book, campaign, [Entrant("Me"), Entrant("Bot", sheets=JUMPER, hp=2)], ["Bot"], strength)
    attack(session, "Me", "Bot", "11")
    assert (any("Force Jump" in line for line in log_of(session)), hp(session)["Bot"]) == (jumps, 2 if jumps else 0)


def test_the_strongest_defender_waits_for_its_adviser(book, campaign):
    session = sparring(book, campaign, [Entrant("Me"), Entrant("Bot", sheets=JUMPER)], ["Bot"], "best")
    attack(session, "Me", "Bot")
    assert [(slot.who, slot.ask.purpose) for slot in session.waiting] == [("Bot", "defend")]


@pytest.mark.parametrize(("practice", "bots", "begun"), [(True, "B", True), (True, "", False), (False, "B", False)])
def test_only_a_rematch_of_sparring_calls_for_initiative_at_once(book, campaign, practice, bots, begun):
    seats = {name: Seat("faces", name in bots) for name in "AB"}
    fight = start_fight(book, campaign, "anaxes", [Entrant("A"), Entrant("B")], seats=seats, practice=practice)
    assert bool(rematch_of(book, fight).waiting) == begun


def rematch_of(book, fight):
    return Session(book, rematch.rematch(Session(book, fight.id)).id)


def test_an_opponent_who_only_announces_is_never_asked_how_they_defend(book, campaign):
    fight = start_solo(book, create_character(book, campaign, "Aria"), "anaxes", "Vex", {"rank": "knight"})
    assert Session(book, fight.id).seats["Vex"].always == {"defend": "*"}
