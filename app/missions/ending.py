"""Ending a mission: who came, and what they were awarded."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from app.awards import points_of
from app.book import Book
from app.fights.carry_over import party_of
from app.fights.chain import state_at, system_of
from app.fights.session import Session
from app.history import add_entry, reversed_ids
from app.missions.running import fights_in
from engine.core.names import sort_key
from engine.core.options import Action
from engine.core.overrides import END
from engine.core.state import Result
from engine.history import derived_id
from engine.records import Character, Fight, HistoryEntry

ATTENDANCE = "attendance"


def attendance_of(mission: Session) -> dict[str, bool]:
    """Whether each character came, by id: as recorded, or else whoever is present or has fought."""
    book, fight = mission.book, mission.fight
    party = [each for each in party_of(mission.state).values() if each.character]
    came = [entry.character for entry in _entries(book, fight) if entry.kind == ATTENDANCE]
    if not came:
        came = [each.character for each in party if not each.away]
        for played in fights_in(book, fight):
            fighters = state_at(book, system_of(book, played), played.tip).fighters
            came += [each.character for each in fighters if each.character and not each.npc]
    everyone = dict.fromkeys([*(each.character for each in party), *came])
    return {character_id: character_id in came for character_id in everyone if book.find(Character, character_id)}


def end_mission(book: Book, mission: Fight, came: Collection[str]) -> None:
    """`came` are characters' ids. For a mission that has ended already, it corrects who came."""
    recorded = {entry.character: entry for entry in _entries(book, mission) if entry.kind == ATTENDANCE}
    with book.change("Change who came" if mission.result else "End the mission", mission.id) as command:
        for character_id, entry in recorded.items():
            if character_id not in came:
                command.remove(entry)
        for character_id in came:
            if character_id not in recorded:
                entry_id = derived_id(ATTENDANCE, mission.id, character_id)
                character, text = book.get(Character, character_id), f"Took part in {mission.title}"
                add_entry(book, command, character, ATTENDANCE, text, id=entry_id, mission=mission.id)
        if not mission.result:
            command.put(replace(mission, result=Result(None)))


def unfinished_in(book: Book, mission: Fight) -> list[Fight]:
    return [each for each in fights_in(book, mission) if not each.result]


def call_off(book: Book, fight: Fight) -> None:
    """As a draw, without the action that is still open."""
    session = Session(book, fight.id)
    with session.as_one("End the fight"):
        while session.fight.drafts:
            session.cancel()
        session.act(Action(END))


def awards_of(book: Book, mission: Fight) -> dict[tuple[str, str], dict[str, int]]:
    """The points by name, for each character's name and reason, without any that were taken back."""
    entries = _entries(book, mission)
    taken_back = reversed_ids(entries)
    awards: dict[tuple[str, str], Counter[str]] = {}
    for entry in entries:
        character = book.find(Character, entry.character)
        if character and not entry.reverses and entry.id not in taken_back and (points := points_of(book, entry)):
            awards.setdefault((character.name, entry.reason), Counter()).update(points)
    return {key: dict(awards[key]) for key in sorted(awards, key=lambda key: sort_key(key[0]))}


def _entries(book: Book, mission: Fight) -> list[HistoryEntry]:
    return [entry for entry in book.all(HistoryEntry, campaign=mission.campaign) if entry.mission == mission.id]
