"""The party that a campaign last took into an Intensity fight."""

from msgspec.structs import replace

from app.book import Book
from app.fights.chain import setup_of, state_at, system_of
from engine.core.entrants import Entrant
from engine.records import Fight


def last_party(book: Book, campaign_id: str) -> list[Entrant]:
    """As it ended, with those who joined and without those who left; at full strength."""
    fights = [fight for fight in book.all(Fight, campaign=campaign_id) if fight.system == "intensity"]
    if not fights:
        return []
    fight = max(fights, key=lambda each: each.created)
    entered = {entrant.name: entrant for entrant in setup_of(book, fight).entrants}
    return [
        replace(entered.get(each.name, Entrant(each.name, character=each.character)), side="", carried={})
        for each in state_at(book, system_of(book, fight), fight.tip).fighters
        if not each.enemy
    ]
