"""What a user can see of a campaign, as plain data."""

from app.fights.session import Session
from app.history import history_of
from engine.core.data import raw
from engine.records import Character, Fight
from support.fights import log_of


def snapshot(book, campaign):
    characters = {
        each.name: {
            "about": [each.player, each.tags, each.notes, each.portrait, each.archived],
            "sheets": each.sheets,
            "history": [[entry.text, entry.reason, entry.amounts] for entry in history_of(book, each.id) if entry.at],
        }
        for each in book.all(Character, campaign=campaign)
    }
    fights = {}
    for fight in book.all(Fight, campaign=campaign):
        session = Session(book, fight.id)
        fighters = [
            [each.name, each.hp, [pool.value for pool in each.pools], [effect.id for effect in each.effects]]
            for each in session.state.fighters
        ]
        fights[fight.title] = {"log": log_of(session), "fighters": fighters, "due": fight.due, "result": fight.result}
    return raw({"characters": characters, "fights": fights})
