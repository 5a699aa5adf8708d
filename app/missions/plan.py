"""A mission's plan. Play never changes it, and its parts go by keys that last, so two DMs' edits merge."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from app.bestiary import find_npc
from app.book import Book, new_id
from app.fights.seats import Seat
from engine.core.data import Data, raw, read
from engine.core.dice import parse_roll
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.names import LONGEST_NAME, clean_name
from engine.history import derived_id
from engine.records import Document, Fight

KIND = "mission-plan"
MOST_COPIES = 50


class OrderedPart(Data, frozen=True, kw_only=True):
    place: float = 0
    """Orders it among its kind. Moving one part changes no other."""


class Enemy(OrderedPart, frozen=True, kw_only=True):
    entrant: Entrant
    count: Annotated[int, Meta(ge=1, le=MOST_COPIES)] = 1
    source: str = ""
    """The bestiary entry that they follow. Where it is gone, `entrant` stands in for it."""


class PlannedCheck(OrderedPart, frozen=True, kw_only=True):
    name: str
    roll: str = "d20"
    stat: str = ""
    """One of the system's `check_stats`, which each then rolls in place of the dice."""
    difficulty: int | None = None


class Encounter(OrderedPart, frozen=True, kw_only=True):
    name: str
    enemies: Mapping[str, Enemy] = {}
    checks: Mapping[str, PlannedCheck] = {}
    notes: str = ""
    """For the DM alone."""
    settings: Mapping[str, Any] = {}
    enemy_seat: Seat = Seat()
    in_order: bool = False
    """The party acts first, with no initiative."""


class MissionPlan(Data, frozen=True):
    mission: str
    encounters: Mapping[str, Encounter] = {}
    notes: str = ""
    """For the DM alone."""
    story: str = ""
    """For the players: it opens the report."""

    @property
    def sources(self) -> list[str]:
        enemies = [enemy for encounter in self.encounters.values() for enemy in encounter.enemies.values()]
        return list(dict.fromkeys(enemy.source for enemy in enemies))


P = TypeVar("P", bound=OrderedPart)


def in_place(parts: Mapping[str, P]) -> dict[str, P]:
    return dict(sorted(parts.items(), key=lambda pair: (pair[1].place, pair[0])))


def next_place(parts: Mapping[str, OrderedPart]) -> float:
    return max((part.place for part in parts.values()), default=0) + 1


def plan_of(book: Book, mission: Fight) -> MissionPlan:
    return read(_document(book, mission).body, MissionPlan)


def appearances(book: Book, campaign_id: str, npc_id: str) -> list[str]:
    """The titles of the missions whose plans have this bestiary entry."""
    plans = [read(each.body, MissionPlan) for each in book.all(Document, campaign=campaign_id, kind=KIND)]
    missions = [book.find(Fight, plan.mission) for plan in plans if npc_id in plan.sources]
    return [mission.title for mission in missions if mission]


def documents_of(book: Book, mission_id: str) -> list[Document]:
    """What travels with a mission: its plan, and the bestiary entries that the plan follows."""
    plan = _document(book, book.get(Fight, mission_id))
    if not plan.revision:
        return []
    return [plan, *filter(None, (book.find(Document, source) for source in read(plan.body, MissionPlan).sources))]


def change_plan(book: Book, mission: Fight, label: str, **changes: Any) -> None:
    """One step of the mission's undo."""
    document = _document(book, mission)
    with book.change(label, mission.id) as command:
        command.put(replace(document, body=raw(replace(read(document.body, MissionPlan), **changes))))


def save_encounter(book: Book, mission: Fight, encounter: Encounter, key: str = "") -> str:
    """Returns its key. Without one, it is new and comes last."""
    encounters = plan_of(book, mission).encounters
    checks = {check_key: _checked(check) for check_key, check in encounter.checks.items()}
    encounter = replace(encounter, name=clean_name(encounter.name, "planned encounter"), checks=checks)
    label = f"Change {encounter.name}"
    if not key:
        key, label = new_id(), f"Plan {encounter.name}"
        encounter = replace(encounter, place=next_place(encounters))
    change_plan(book, mission, label, encounters={**encounters, key: encounter})
    return key


def remove_encounter(book: Book, mission: Fight, key: str) -> None:
    encounters = dict(plan_of(book, mission).encounters)
    change_plan(book, mission, f"Remove {encounters.pop(key).name}", encounters=encounters)


def copy_encounter(book: Book, mission: Fight, key: str) -> str:
    encounter = plan_of(book, mission).encounters[key]
    checks = {new_id(): check for check in encounter.checks.values()}
    return save_encounter(book, mission, replace(encounter, name=copy_name(encounter.name), checks=checks))


def copy_name(name: str) -> str:
    return f"{name[: LONGEST_NAME - 7]} (copy)"


def move_encounter(book: Book, mission: Fight, key: str, offset: int) -> None:
    """Up by -1, or down by 1."""
    encounters = in_place(plan_of(book, mission).encounters)
    index = list(encounters).index(key) + offset
    if 0 <= index < len(encounters):
        others = [each.place for other, each in encounters.items() if other != key]
        places = [others[0] - 2, *others, others[-1] + 2]
        moved = replace(encounters[key], place=(places[index] + places[index + 1]) / 2)
        change_plan(book, mission, f"Move {moved.name}", encounters={**encounters, key: moved})


def entrant_of(book: Book, enemy: Enemy, system_id: str) -> Entrant:
    """As the bestiary has them now."""
    npc = find_npc(book, enemy.source)
    return npc.entrant_in(system_id) if npc else enemy.entrant


def _checked(check: PlannedCheck) -> PlannedCheck:
    name = clean_name(check.name, "check")
    try:
        parse_roll(check.roll)
    except Invalid as error:
        raise Invalid(f"{name}: {error}") from None
    return replace(check, name=name)


def _document(book: Book, mission: Fight) -> Document:
    """The id of a new one is derived, so that two DMs who begin a plan apart have begun the same one."""
    for document in book.all(Document, campaign=mission.campaign, kind=KIND):
        if document.body.get("mission") == mission.id:
            return document
    return Document(
        id=derived_id(mission.id, "plan"), campaign=mission.campaign, kind=KIND, body=raw(MissionPlan(mission.id))
    )
