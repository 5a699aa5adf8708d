"""Giving held rolls to whatever in a fight is waiting for dice, and letting the spare ones lapse."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.chat.held import Dealer, Held, Note
from app.chat.hooks import hooks_for
from app.fights.declared import state_for
from app.fights.feed import Feed
from app.fights.session import Session
from engine.core.answers import Answer
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.replay import Draft
from engine.core.requests import Check
from engine.core.runner import from_stored, run_step

_MOST_STEPS_BACK = 200


class _Taker(NamedTuple):
    """An action that would use or refuse a held roll, once it has these answers."""

    draft: Draft
    answers: dict[str, Answer]
    dealer: Dealer


def can_deal(session: Session, held: tuple[Held, ...]) -> bool:
    """Whether a roll that is due would use or refuse any."""
    return bool(held) and (_tried_on_open_step(session, held).outcome()[0] != held or any(_others(session, held)))


def deal(session: Session, held: tuple[Held, ...]) -> tuple[tuple[Held, ...], list[Note]]:
    """Play on as far as they reach. Returns what is still held, and what happened."""
    notes: list[Note] = []
    while held:
        number, declared = session.tip.number, declared_actions(session)
        dealer = _tried_on_open_step(session, held)
        if dealer.has_dealt:
            # The real run goes on to the rolls that these answers lead to.
            dealer = _dealer(session, held)
            session.answer(Feed(source=dealer))
        elif other := next(_others(session, held), None):
            draft, answers, dealer = other
            if dealer.has_dealt:
                dealer = _dealer(session, held)
                session.declare(draft, Feed(answers=answers, source=dealer))
        before, (left, told) = held, dealer.outcome()
        held = still_held(session, left, number, declared)
        notes += told + lapse_notes(left, held)
        if held == before:
            break
    return held, notes


def declared_actions(session: Session) -> tuple[Action, ...]:
    return tuple(draft.action for draft in session.fight.parked if not draft.action.late)


def still_held(session: Session, held: tuple[Held, ...], number: int, declared: Sequence[Action]) -> tuple[Held, ...]:
    """What is left of the dice held after step `number`, when these actions were declared."""
    if not held or session.tip.number <= number:
        return held
    steps = session.steps(limit=min(session.tip.number - number, _MOST_STEPS_BACK))
    if not any(map(hooks_for(session).ends_holding, steps)):
        return held
    if not session.system.takes_turns or any(step.done.rounds_begun for step in steps):
        return ()
    # Another's exchange has ended, but not the one that these dice were rolled for.
    waiting = [draft.action for draft in (*session.fight.parked, *session.fight.drafts) if draft.action in declared]
    awaited = {name for action in waiting for name in (action.actor, *action.targets)}
    # Where a whole side is due at once, that is a phase, and each one's die waits for their action.
    if len(together := session.system.due(session.state_after(steps[0].parent))) > 1:
        acted = {step.done.draft.action.actor for step in steps}
        awaited |= set(together) & set(session.system.due(session.state)) - acted
    return tuple(roll for roll in held if roll.fighter in awaited)


def held_text(session: Session, roll: Held) -> str:
    """With the reason, where their fighter is due and it is not used all the same."""
    slots = (*session.waiting, *(slot for exchange in session.declared for slot in exchange.ahead.waiting))
    ask = next((slot.ask for slot in slots if slot.who == roll.fighter), None)
    if ask is None:
        return str(roll)
    if not isinstance(ask, Check):
        return f"{roll}, until you pick their choice"
    return f"{roll}, of {ask.faces_needed} dice" if ask.faces_needed > len(roll.dice) else str(roll)


def lapse_notes(before: Sequence[Held], after: Sequence[Held]) -> list[Note]:
    return [Note("lapsed", f"{roll} was spare") for roll in before if roll not in after]


def _dealer(session: Session, held: tuple[Held, ...]) -> Dealer:
    return Dealer(held, {fighter.name for fighter in session.shown_state.fighters if fighter.npc})


def _tried_on_open_step(session: Session, held: tuple[Held, ...]) -> Dealer:
    dealer = _dealer(session, held)
    for slot in () if session.restarted else session.waiting:
        dealer(slot)
    return dealer


def _others(session: Session, held: tuple[Held, ...]) -> Iterator[_Taker]:
    """Besides the open action. As when it is typed, a declared attack's die stands for the plain defence."""
    for draft in () if session.restarted else hooks_for(session).drafts_due(held):
        dealer = _tried_on(session, held, draft, {})
        if dealer and dealer.outcome()[0] != held:
            yield _Taker(draft, {}, dealer)
        elif session.system.takes_turns:
            plain = next((dict(each.ahead.answers) for each in session.declared if each.draft == draft), {})
            if (dealer := _tried_on(session, held, draft, plain)) and dealer.has_dealt:
                yield _Taker(draft, plain, dealer)


def _tried_on(session: Session, held: tuple[Held, ...], draft: Draft, answers: dict[str, Answer]) -> Dealer | None:
    """None if it cannot be played. Nothing is saved."""
    dealer = _dealer(session, held)
    try:
        state = state_for(session.system, session.state, draft.action)
        run_step(session.system, state, draft.action, from_stored({**draft.answers, **answers}, dealer))
    except DuelbookError:
        return None
    return dealer
