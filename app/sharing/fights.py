"""Fights that arrive in a share file, perhaps for the second time."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec.structs import replace

from app.book import Book, Command, new_id
from app.fights.carry_over import returns_from
from app.fights.chain import state_at, system_of
from app.fights.endings import write_ending
from app.fights.listing import status_text
from app.fights.seats import Seats
from app.sharing.checking import shared_setup, shared_system
from app.sharing.lineages import ABOUT_A_FIGHT
from app.sharing.placing import renamed
from engine.core.errors import Invalid
from engine.core.replay import Draft
from engine.core.state import Result
from engine.core.stored import read_state
from engine.records import Fight, FightStep
from exchange.rosters.writing import Difference
from exchange.share_files import Share, SharedFight

Standing = Literal["new", "same", "ahead", "behind", "diverged"]
"""Of the file's fight, against the one here."""


def standing_of(book: Book, shared: SharedFight) -> Standing:
    sent, local = shared.fight, book.find(Fight, shared.fight.id)
    if local is None:
        return "new"
    theirs, ours = [each.step for each in shared.steps], book.store.steps.chain(local.tip)
    ahead, behind = _continues(sent, theirs, local, ours), _continues(local, ours, sent, theirs)
    if ahead:
        return "same" if behind else "ahead"
    return "behind" if behind else "diverged"


def fight_facts(book: Book, shared: SharedFight) -> list[Difference]:
    local = book.find(Fight, shared.fight.id)
    return [
        Difference("Steps", str(book.store.steps.get(local.tip).number) if local else "", str(len(shared.steps) - 1)),
        Difference("Stands", status_text(local) if local else "", status_text(shared.fight)),
    ]


def log_differences(book: Book, shared: SharedFight) -> list[Difference]:
    local = book.find(Fight, shared.fight.id)
    ours, theirs = book.store.steps.chain(local.tip) if local else [], [each.step for each in shared.steps]
    found = []
    for number in range(1, max(len(ours), len(theirs))):
        sides = [chain[number : number + 1] for chain in (ours, theirs)]
        if sides[0] != sides[1]:
            before, after = ("\n".join(e.line() for step in side for e in step.done.events) for side in sides)
            found.append(Difference(f"Step {number}", before, after))
    return found


def checked_result(share: Share, shared: SharedFight) -> Result | None:
    """The result is the rules', not the file's."""
    if shared.fight.is_mission:
        return shared.fight.result
    system = shared_system(share, shared)
    state = read_state(system, shared.steps[-1].checkpoint)
    return system.result(state) if state.started else None


def store_fight(book: Book, share: Share, shared: SharedFight) -> None:
    """All of it but its record."""
    system, steps, sent = shared_system(share, shared), book.store.steps, shared.fight
    for key in (sent.setup, shared_setup(share, shared).rules):
        book.store.put_blob(share.blob(key))
    for each in shared.steps:
        state = read_state(system, each.checkpoint)
        if not (stored := steps.chain(each.step.id, 1)):
            steps.add(each.step, msgspec.json.encode(state))
        elif stored[0] != each.step or state_at(book, system, each.step.id) != state:
            raise Invalid(f"step {each.step.number} of “{sent.title}” is not as it was played; the file was altered")
    if not book.find(Fight, sent.id):
        seats = Seats(book, sent.id)
        for name in shared.dice.keys() & state.names:
            seats.change(name, dice=shared.dice[name], bot=name in shared.bots)


def take_fight(book: Book, command: Command, share: Share, campaign_id: str) -> Fight:
    """The file's fight in place of the one here, with its ending written to the characters who are here."""
    shared = share.fights[0]
    local, sent = book.find(Fight, shared.fight.id), shared.fight
    store_fight(book, share, shared)
    fight = replace(sent, campaign=campaign_id, revision=0, result=checked_result(share, shared))
    if local is None:
        # A file cannot lay claim to a sheet, a mission or a tournament.
        fight = replace(fight, stakes={}, mission="", encounter="", tournament="", archived=False)
    elif (local.system, local.setup, local.is_mission) != (sent.system, sent.setup, sent.is_mission):
        raise Invalid(f"“{sent.title}” does not begin as the fight here does; keep it as a copy")
    else:
        fight = replace(fight, **{name: getattr(local, name) for name in ("campaign", "revision", *ABOUT_A_FIGHT)})
    system = system_of(book, fight)
    state = state_at(book, system, fight.tip)
    before = local and (local.result, state_at(book, system, local.tip).fighters)
    if before != (fight.result, state.fighters):
        fight = write_ending(book, command, fight, system, state)
    return command.put(fight)


def fight_copy(share: Share) -> Share:
    """Another fight, whose fighters are linked to no character, so that its ending changes nothing else."""
    shared, new = share.fights[0], new_id()
    states = (read_state(shared_system(share, shared), each.checkpoint) for each in shared.steps)
    links = {fighter.character for state in states for fighter in state.fighters}
    fight = replace(shared.fight, title=f"{shared.fight.title} (copy)", stakes={})
    return renamed(
        replace(share, fights=(replace(shared, fight=fight),)), dict.fromkeys(links, "") | {fight.id: new}, new
    )


def _continues(later: Fight, later_steps: list[FightStep], earlier: Fight, earlier_steps: list[FightStep]) -> bool:
    """Whether `later` has every step of `earlier`, and every die of its open steps."""
    if earlier.is_mission:
        # A mission's returns follow from its fights, and its other steps are played again when those change.
        later_steps, earlier_steps = (
            [s for s in steps if not returns_from(s)] for steps in (later_steps, earlier_steps)
        )
    count = len(earlier_steps)
    marks = [
        [s.done.draft if earlier.is_mission else s.id for s in steps[:count]] for steps in (later_steps, earlier_steps)
    ]
    if marks[0] != marks[1]:
        return False
    if earlier.is_mission and earlier.result and not later.result:
        return False
    since = [*(step.done.draft for step in later_steps[count:]), *later.drafts, *later.parked]
    return all(_is_among(draft, since) for draft in (*earlier.drafts, *earlier.parked))


def _is_among(draft: Draft, others: Iterable[Draft]) -> bool:
    return any(
        replace(other.action, late=draft.action.late) == draft.action
        and all(other.answers.get(key) == answer for key, answer in draft.answers.items())
        for other in others
    )
