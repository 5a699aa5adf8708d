"""A mission's after-action report. It is for the players: it tells only what was played, and no NPC's numbers."""

from collections.abc import Collection, Iterator
from datetime import datetime

from app.awards import points_text
from app.fights.carry_over import party_of, returns_from
from app.fights.session import Session
from app.fights.summary import damage_table, sheet_changes, showings
from app.missions.ending import awards_of
from app.missions.plan import MissionPlan, plan_of
from app.missions.running import CalledCheck, check_in, checks_in, fights_in
from app.spoilers import health_word
from engine.core.names import in_order
from engine.core.overrides import RETURN
from engine.core.views import Section
from engine.core.words import counted
from engine.records import Campaign, Character, Fight
from exchange.handout import Handout, Part


def report_of(mission: Session, came: Collection[str]) -> Handout:
    """`came` are the ids of the characters who did."""
    book, fight = mission.book, mission.fight
    plan, fights = plan_of(book, fight), [each for each in fights_in(book, fight) if not each.practice]
    guests = [each.name for each in party_of(mission.state).values() if not (each.character or each.npc or each.away)]
    names = in_order([*(book.get(Character, character_id).name for character_id in came), *guests])
    opening = Section("", plan.story.strip(), facts=(("Who came", ", ".join(names)),) if names else ())
    parts = (Part("", (opening,)), *_scenes(mission, plan, fights), *_awards(mission))
    day = datetime.fromtimestamp(fights[0].created if fights else fight.updated)
    about = ("After-action report", book.get(Campaign, fight.campaign).name, f"{day.day} {day:%B %Y}")
    return Handout(fight.title, " · ".join(about), parts)


def _scenes(mission: Session, plan: MissionPlan, fights: list[Fight]) -> Iterator[Part]:
    """What follows on within one planned encounter is told under one heading."""
    homes = {key: encounter.name for encounter in plan.encounters.values() for key in encounter.checks}
    title, sections = "", list[Section]()
    for happening in _in_order(mission, fights):
        if isinstance(happening, Fight):
            encounter = plan.encounters.get(happening.encounter)
            home = encounter.name if encounter else happening.title
            told = list(_fight_sections(Session(mission.book, happening.id)))
        else:
            home, told = homes.get(happening.planned, "Along the way"), [_check_section(happening)]
        if sections and home != title:
            yield Part(title, tuple(sections))
            sections = []
        title, sections = home, sections + told
    if sections:
        yield Part(title, tuple(sections))


def _in_order(mission: Session, fights: list[Fight]) -> Iterator[Fight | CalledCheck]:
    """A fight stands where the party came back from it. The first release's returns name none, so go by turn."""
    untold = {fight.id: fight for fight in fights}
    for step in mission.steps():
        if (check := check_in(mission, step)) and check.totals:
            yield check
        elif step.done.draft.action.do == RETURN:
            fight_id = returns_from(step) or next((each.id for each in untold.values() if not each.ended), "")
            if fight_id in untold:
                yield untold.pop(fight_id)
    yield from untold.values()


def _check_section(check: CalledCheck) -> Section:
    if not check.judged:
        return Section(check.name, ", ".join(f"{name} {total}" for name, total in check.totals.items()))
    facts = []
    for word, passed in (("Passed", True), ("Failed", False)):
        rolls = [f"{name} ({total})" for name, total in check.totals.items() if (name in check.passed) == passed]
        if rolls:
            facts.append((word, ", ".join(rolls)))
    return Section(
        f"{check.name}, difficulty {check.difficulty}" if check.difficulty else check.name, facts=tuple(facts)
    )


def _fight_sections(session: Session) -> Iterator[Section]:
    everyone = showings(session)
    players = [each for each in everyone if not each.fighter.npc]
    own_sides = {each.fighter.side for each in players}
    facts = []
    for word, allied in (("Enemies", False), ("Allies", True)):
        npcs = [each for each, _, _ in everyone if each.npc and not each.away and (each.side in own_sides) == allied]
        if npcs:
            facts.append((word, ", ".join(f"{each.name} ({health_word(each)})" for each in npcs)))
    changes = sheet_changes(session.book, session.fight, with_result=False)
    facts += [
        (name, "; ".join(texts)) for name, texts in changes.items() if name in {each.fighter.name for each in players}
    ]
    table = damage_table(session, players)
    yield Section("The fight", _outcome(session, own_sides), tuple(facts), table[0], table[1:])
    yield from (_check_section(check) for check in checks_in(session) if check.totals)


def _outcome(session: Session, own_sides: set[str]) -> str:
    result, rounds = session.fight.result, counted(session.tip.round, "round")
    if result is None:
        return "It was left unfinished."
    if result.winner is None:
        return f"It ended in a draw after {rounds}."
    if len(own_sides) == 1:
        return f"The party {'won' if result.winner in own_sides else 'lost'} in {rounds}."
    return f"{result.winner} won in {rounds}."


def _awards(mission: Session) -> Iterator[Part]:
    """Those who got the same for the same reason share a row."""
    shared: dict[tuple[str, str], list[str]] = {}
    for (name, reason), points in awards_of(mission.book, mission.fight).items():
        shared.setdefault((points_text(points), reason), []).append(name)
    if shared:
        rows = tuple((", ".join(names), points, reason) for (points, reason), names in shared.items())
        yield Part("Awards", (Section("", columns=("Who", "Award", "For"), rows=rows),))
