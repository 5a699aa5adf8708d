"""A mission's party follows from its fights in order: its log has one return from each that has ended."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from app.book import Book
from app.command import Command, running_totals
from app.fights.chain import setup_of, state_at, system_of
from app.fights.endings import result_text
from app.roster import entrant_for
from engine.core.data import raw
from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.options import Action
from engine.core.overrides import ADD, RETURN
from engine.core.replay import Draft, replay
from engine.core.setup import carried_by
from engine.core.state import Fighter, State
from engine.core.system import AnySystem
from engine.history import derived_id
from engine.records import Character, Fight, FightStep


def party_of(state: State[Any]) -> dict[str, Fighter]:
    """Those of a mission who go from fight to fight, by their roster id or else their name. Enemies do not."""
    first = min(state.fighters, key=lambda each: (each.npc, not each.character), default=None)
    return {
        _who(each): each
        for each in state.fighters
        if first and (each.side == first.side or (each.side == each.name and not each.npc))
    }


def fights_in_order(book: Book, mission_id: str) -> list[Fight]:
    return sorted(book.all(Fight, mission=mission_id), key=lambda fight: (fight.created, fight.id))


def returns_from(step: FightStep) -> str:
    """The fight from which this step of a mission brings the party back; the first release did not say."""
    action = step.done.draft.action
    return action.params.get("fight", "") if action.do == RETURN else ""


def as_carried(book: Book, mission: Fight, entrants: Sequence[Entrant], *, lasting: bool = True) -> list[Entrant]:
    """The party's members among `entrants` get the HP and pools that the mission has left them."""
    system = system_of(book, mission)
    members = party_of(state_at(book, system, mission.tip))
    return [
        replace(entrant, carried=_carried(system, member, lasting))
        if (member := members.get(_who(entrant)))
        else entrant
        for entrant in entrants
    ]


def check_free(book: Book, mission: Fight, entrants: Sequence[Entrant]) -> None:
    members = party_of(state_at(book, system_of(book, mission), mission.tip))
    entering = {_who(entrant) for entrant in entrants} & members.keys()
    for other in book.all(Fight, mission=mission.id, over=False):
        for fighter in () if other.archived or other.practice else _fighters(book, other):
            if _who(fighter) in entering:
                raise Illegal(f"{fighter.name} is still in “{other.title}”. Finish, end or archive that fight first.")


def follow_fights(book: Book, command: Command, mission_id: str) -> None:
    """Bring the log into line with the fights. A return that is out of date is replaced where it stands."""
    if (mission := book.find(Fight, mission_id)) is None:
        return
    fights = {fight.id: fight for fight in fights_in_order(book, mission_id) if not fight.practice}
    steps = book.store.steps.chain(mission.tip)
    # Fights that ended in the first release have their returns already, without a name.
    returned = [fight for fight in fights.values() if fight.result and not fight.ended]
    while len(steps) > 1 and (last := fights.get(returns_from(steps[-1]))) and not last.result:
        steps.pop()
    log = _Log(book, mission, steps[0])
    for step in steps[1:]:
        fight = fights.pop(returns_from(step), None)
        if fight and step.done.draft.action.params.get("tip") != (fight.tip if fight.result else None):
            log.play(log.return_from(fight, returned))
        else:
            log.keep(step)
        returned += [fight] if fight and fight.result else []
    for fight in fights.values():
        if fight.result and fight.ended:
            log.play(log.return_from(fight, returned))
            returned.append(fight)
    if log.tip.id != mission.tip:
        command.put(replace(mission, tip=log.tip.id))


class _Log:
    """A mission's chain, built anew from the first step that differs."""

    def __init__(self, book: Book, mission: Fight, first: FightStep) -> None:
        self._book, self._system, self.tip = book, system_of(book, mission), first

    def keep(self, step: FightStep) -> None:
        if step.parent == self.tip.id:
            self.tip = step
        else:
            self.play(step.done.draft)

    def play(self, draft: Draft) -> None:
        ((done, state),) = replay(self._system, state_at(self._book, self._system, self.tip.id), [draft])
        # Derived, so that undoing and redoing an ending leads back to the same steps.
        id_ = derived_id(self.tip.id, msgspec.json.encode(draft, order="sorted").decode())
        self.tip = FightStep(id_, self.tip.id, self.tip.number + 1, self.tip.round + done.rounds_begun, done)
        self._book.store.steps.add(self.tip, msgspec.json.encode(state))

    def return_from(self, fight: Fight, returned: Sequence[Fight]) -> Draft:
        """Whoever is already back from a later fight stays as that one left them."""
        if fight.result is None:
            return Draft(Action(RETURN, params={"entrants": [], "text": f"{fight.title} goes on", "fight": fight.id}))
        book, system = self._book, system_of(self._book, fight)
        members = party_of(state_at(book, self._system, self.tip.id))
        moved_on = {
            _who(each) for later in returned if later.created > fight.created for each in _fighters(book, later)
        }
        entered, back = entered_in(book, fight), []
        for fighter in _fighters(book, fight):
            member, entrant = members.get(_who(fighter)), entered.get(fighter.name)
            if member and entrant and _who(fighter) not in moved_on:
                if character := book.find(Character, fighter.character):
                    entrant = replace(entrant, sheets=entrant_for(character, [system.id]).sheets)
                back.append(replace(entrant, name=member.name, side=member.side, carried=carried_by(system, fighter)))
        text = f"{fight.title}. {result_text(fight.result)}"
        return Draft(Action(RETURN, params={"entrants": raw(back), "text": text, "fight": fight.id, "tip": fight.tip}))


def _who(fighter: Fighter | Entrant) -> str:
    return fighter.character or fighter.name


def _fighters(book: Book, fight: Fight) -> tuple[Fighter, ...]:
    return state_at(book, system_of(book, fight), fight.tip).fighters


def entered_in(book: Book, fight: Fight) -> dict[str, Entrant]:
    """Those who began the fight, and those who joined it."""
    entrants = list(setup_of(book, fight).entrants)
    for step in book.store.steps.chain(fight.tip):
        if step.done.draft.action.do == ADD and not step.done.flag:
            entrants += msgspec.convert(step.done.draft.action.params["entrants"], list[Entrant])
    return {entrant.name: entrant for entrant in entrants}


def _carried(system: AnySystem, member: Fighter, lasting: bool) -> dict[str, Any]:
    """What they have lost, so that a promotion since counts. A pool that the sheet keeps count of comes from there."""
    fresh = {pool.id for pool in member.pools if pool.value == pool.maximum}
    if lasting and member.character:
        fresh |= {total.pool for total in running_totals(system)}
    carried = carried_by(system, member)
    pools = {pool: value for pool, value in carried["pools"].items() if pool not in fresh}
    return {"max-hp": member.max_hp, **carried, "pools": pools}
