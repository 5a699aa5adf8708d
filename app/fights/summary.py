"""What a fight came to: who dealt and took how much, and what it wrote onto sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.book import Book
from app.fights.session import Session
from app.spoilers import standing_text
from engine.core.events import HP, Event
from engine.core.state import Fighter
from engine.records import Character, Fight, HistoryEntry

_TALLIES = {"wins": "A win", "losses": "A loss", "draws": "A draw"}


class Showing(NamedTuple):
    """One fighter's part in a fight."""

    fighter: Fighter
    dealt: int
    taken: int


def showings(session: Session) -> list[Showing]:
    """Side by side, the winners first. Damage counts as the log gives it, even past the last hit point."""
    state, result = session.state, session.fight.result
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for step in session.steps():
        for dealer, victim, amount in _blows(session.events_of(step)):
            dealt[dealer] += amount
            taken[victim] += amount
    winner = result.winner if result else None
    fighters = sorted(state.fighters, key=lambda each: (each.side != winner, state.sides.index(each.side)))
    return [Showing(each, dealt[each.name], taken[each.name]) for each in fighters]


def damage_table(session: Session, parts: Iterable[Showing]) -> tuple[tuple[str, ...], ...]:
    """The headings, and a row for each. Rules without health have no damage to tell."""
    rows = [
        ("Fighter", "Dealt", "Taken", "At the end"),
        *((each.name, str(dealt), str(taken), standing_text(session.system, each)) for each, dealt, taken in parts),
    ]
    return tuple(row if session.system.health else (row[0], row[-1]) for row in rows)


def sheet_changes(book: Book, fight: Fight, *, with_result: bool = True) -> dict[str, list[str]]:
    """What the ending wrote into each character's history, by name: the win or loss, injuries, mana."""
    changes: dict[str, list[str]] = {}
    for entry in book.all(HistoryEntry, fight=fight.id):
        character = book.find(Character, entry.character)
        tally = next((word for key, word in _TALLIES.items() if entry.amounts.get(key, 0) > 0), "")
        if character and (with_result or not tally):
            changes.setdefault(character.name, []).append(tally or entry.text)
    return changes


def _blows(events: Iterable[Event]) -> Iterator[tuple[str, str, int]]:
    """Unless the rule names the dealer, it is whoever last rolled against the victim, or else whoever acted."""
    actor = ""
    opponents: dict[str, str] = {}
    for event in events:
        if event.kind == "action":
            actor = event.who
        elif event.verdict:
            opponents |= {event.who: event.verdict.by, event.verdict.by: event.who}
        elif event.change and event.change.gauge == HP and event.change.amount < 0:
            dealer = event.change.by
            if dealer is None:
                dealer = opponents.get(event.who, actor)
            yield "" if dealer == event.who else dealer, event.who, -event.change.amount
