"""Saved fights for tests, played with typed dice."""

from app.fights.feed import Feed, parse_entries
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.start import start_fight
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.steps import INITIATIVE


def typed(text):
    return Feed(parse_entries(text))


def begin(book, campaign, system_id, entrants, settings=None, dice="faces", **more):
    """A session in which the entrants (or bare names) act in the order given."""
    entrants = [Entrant(each) if isinstance(each, str) else each for each in entrants]
    seats = {entrant.name: Seat(dice=dice) for entrant in entrants}
    session = Session(book, start_fight(book, campaign, system_id, entrants, settings, seats=seats, **more).id)
    session.act(Action(INITIATIVE, targets=session.state.names if session.system.takes_turns else ()))
    return session


def attack(session, actor, target, dice=""):
    session.act(Action("attack", actor, (target,)), typed(dice))


def hp(session):
    return {fighter.name: fighter.hp for fighter in session.state.fighters}


def log_of(session):
    return [event.line() for step in session.steps() for event in step.done.events]
