"""Playing a plan: the party as it stands, and starting its encounters and checks."""

from typing import NamedTuple

from msgspec.structs import replace

from app.book import Book
from app.fights.carry_over import as_carried, entered_in, fights_in_order, party_of
from app.fights.rematch import afresh, begin
from app.fights.seats import Seats
from app.fights.session import Session
from app.fights.start import start_fight
from app.missions.encounters import enemy_entrants
from app.missions.plan import PlannedCheck, change_plan, copy_name, plan_of
from engine.core.checks import CHECK
from engine.core.entrants import PARTY, Entrant
from engine.core.errors import Illegal
from engine.core.options import Action
from engine.records import Fight, FightStep


class CalledCheck(NamedTuple):
    name: str
    planned: str
    """Its key in the plan; empty for one made up on the spot."""
    difficulty: int | None
    judged: bool
    """Whether it could be passed or failed."""
    totals: dict[str, int]
    """The players' only."""
    passed: list[str]


def party_now(mission: Session) -> list[Entrant]:
    """Those who are present, with the sheets that they have now and what the mission has left them."""
    book, fight = mission.book, mission.fight
    entered, present = entered_in(book, fight), [each for each in party_of(mission.state).values() if not each.away]
    return as_carried(book, fight, [replace(afresh(book, fight, entered[each.name]), side=PARTY) for each in present])


def fights_in(book: Book, mission: Fight) -> list[Fight]:
    """In the order in which they began, without those that were given up by archiving them."""
    return [each for each in fights_in_order(book, mission.id) if each.result or not each.archived]


def start_encounter(mission: Session, key: str) -> Fight:
    book, party = mission.book, party_now(mission)
    if mission.fight.result:
        raise Illegal("The mission has ended.")
    if not party:
        raise Illegal("Add the party first.")
    encounter, system_id = plan_of(book, mission.fight).encounters[key], mission.fight.system
    system = book.system(mission.fight.campaign, system_id)
    enemies = enemy_entrants(book, system, encounter, list(mission.state.names))
    seats = {each.name: mission.seats[each.name] for each in party} | {
        each.name: encounter.enemy_seat for each in enemies
    }
    with book.change(f"Start {encounter.name}", None) as command:
        fight = start_fight(
            book, mission.fight.campaign, system_id, [*party, *enemies], encounter.settings,
            title=encounter.name, seats=seats, mission=mission.fight.id,
        )  # fmt: skip
        fight = command.put(replace(fight, encounter=key))
    begin(book, fight, in_order=encounter.in_order, at_once=True)
    return fight


def check_action(session: Session, key: str, check: PlannedCheck) -> Action:
    """For every player who is present and standing."""
    if not any(fighter.active and not fighter.npc for fighter in session.state.fighters):
        raise Illegal("Nobody is here to roll it. Add the party first.")
    params = {
        "name": check.name,
        "roll": check.roll,
        "stat": check.stat,
        "difficulty": check.difficulty,
        "planned": key,
    }
    return Action(CHECK, params={name: value for name, value in params.items() if value})


def check_in(session: Session, step: FightStep) -> CalledCheck | None:
    action = step.done.draft.action
    if action.do != CHECK or step.done.flag:
        return None
    params, events = action.params, session.events_of(step)
    players = {fighter.name for fighter in session.state_after(step.id).fighters if not fighter.npc}
    totals = {event.who: event.roll.total for event in events if event.roll and event.who in players}
    passed = [event.who for event in events if event.verdict and event.verdict.won and event.who in players]
    return CalledCheck(
        params.get("name", "Check"),
        params.get("planned", ""),
        params.get("difficulty"),
        any(event.verdict for event in events),
        totals,
        passed,
    )


def checks_in(session: Session) -> list[CalledCheck]:
    return [check for step in session.steps() if (check := check_in(session, step))]


def copy_mission(book: Book, mission: Fight) -> Fight:
    """The same plan and party, with nothing played."""
    session, plan = Session(book, mission.id), plan_of(book, mission)
    party = [replace(each, carried={}) for each in party_now(session)]
    seats = Seats(book, mission.id)
    with book.change(f"Copy {mission.title}", None):
        copy = start_fight(
            book, mission.campaign, mission.system, party,
            title=copy_name(mission.title), seats={each.name: seats[each.name] for each in party}, is_mission=True,
        )  # fmt: skip
        change_plan(book, copy, "Copy the plan", encounters=plan.encounters, notes=plan.notes)
    return copy
