"""Declaring a whole side's attacks at once."""

from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace

from app.fights.declared import in_turn_of, yet_to_declare
from app.fights.feed import Entry, Feed
from app.fights.session import Session
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.core.replay import Draft
from engine.core.steps import find_option


def undeclared(session: Session, name: str) -> list[str]:
    """Those of this fighter's side whose actions the DM has yet to give this round."""
    names = yet_to_declare(session.system, session.state, session.fight.parked, name)
    acting = session.open_draft.action.actor if session.open else ""
    return [each for each in names if each != acting and not session.seats[each].bot]


def pairings(session: Session, name: str, targets: Sequence[str]) -> list[tuple[str, str]]:
    """Each of the side's attackers with the next of the `targets`, round and round."""
    return list(zip(undeclared(session, name), cycle(targets or [""])))


def declare_side(session: Session, name: str, targets: Sequence[str], entries: Sequence[Entry] = ()) -> None:
    """Each makes their plain attack, at the next of the `targets` and with the next of the `entries`."""
    pairs = pairings(session, name, targets)
    if len(entries) > len(pairs):
        raise Invalid(f"Too many numbers: {len(pairs)} are attacking.")
    with session.as_one("Declare the side's attacks"):
        for place, (attacker, target) in enumerate(pairs):
            if action := _plain_attack(session, attacker, target):
                session.declare(Draft(action), Feed(tuple(entries[place : place + 1]), overrules_app=True))


def _plain_attack(session: Session, attacker: str, target: str) -> Action | None:
    """None for one who cannot act after all."""
    if session.fight.result or attacker in session.state.turns.acted:
        return None
    try:
        state = in_turn_of(session.system, session.state, attacker)
    except Illegal:
        return None
    action = session.system.plain_action(state)
    aim = find_option(session.system, state, action).targets
    return replace(action, targets=(target,)) if aim and target in aim.candidates and aim.least <= 1 else action
