"""Tournaments for tests."""

from app.fights.session import Session
from app.tournaments import commands
from app.tournaments.progress import Progress
from app.tournaments.stored import Tournament
from engine.core.options import Action
from support.fights import typed

THIRTEEN = ["Aria", "Bren", "Cato", "Dessa", "Eron", "Fenn", "Gaila", "Hale", "Iri", "Jax", "Kira", "Lio", "Mira"]


def pair(*names):
    return frozenset(names)


def new_tournament(book, campaign, names, system="casual", **more):
    """Its id. Names that are on the roster are linked to it."""
    entries = commands.read_entries("\n".join(names), commands.known_entries(book, campaign))
    return commands.create(book, campaign, Tournament("Winter Cup", system, entries, dice="faces", **more))


def duel(book, tournament, *names):
    return Session(book, commands.open_duel(book, tournament, pair(*names)).id)


def beat(book, tournament, winner, loser):
    """A Casual duel, played out with every roll going one way."""
    session = duel(book, tournament, winner, loser)
    while not session.fight.result:
        session.act(Action("roll"), typed("18 2" if session.state.names[0] == winner else "2 18"))
    return session


def sides(book, tournament, number):
    return [pairing.sides for pairing in Progress(book, tournament).rounds[number]]
