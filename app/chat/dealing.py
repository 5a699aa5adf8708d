"""Giving held rolls to whatever in a fight is waiting for dice."""

from collections.abc import Iterator

from app.chat.held import Dealer, Held, Note
from app.fights.feed import Feed
from app.fights.session import Session
from app.systems.intensity.tag_check import HasTags
from engine.core.errors import DuelbookError
from engine.core.replay import Draft
from engine.core.runner import Played, from_stored, run_step


def can_deal(session: Session, held: tuple[Held, ...]) -> bool:
    """Whether a roll that is due would use or refuse any."""
    return bool(held) and (_tried_on_open_step(session, held).outcome()[0] != held or any(_grid_rows(session, held)))


def deal(session: Session, held: tuple[Held, ...]) -> tuple[tuple[Held, ...], list[Note]]:
    """Play on as far as they reach. Returns what is still held, and what happened."""
    notes: list[Note] = []
    while held:
        dealer = _tried_on_open_step(session, held)
        if dealer.has_dealt:
            # The real run goes on to the rolls that these answers lead to.
            dealer = _dealer(session, held)
            session.answer(Feed(source=dealer))
        elif row := next(_grid_rows(session, held), None):
            draft, played, dealer = row
            _enter_row(session, draft, played)
        before, (held, told) = held, dealer.outcome()
        notes += told
        if held == before:
            break
    return held, notes


def misfit(session: Session, name: str, sides: int) -> str:
    """Why no action of this fighter's could use such a die, where that is known before one is picked."""
    if not isinstance(session.system, HasTags):
        return ""
    from app.systems.intensity.dealing import dice_in_use

    sizes = dice_in_use(session, name)
    return f"this turn's dice are {', '.join(f'd{size}' for size in sizes)}" if sizes and sides not in sizes else ""


def _dealer(session: Session, held: tuple[Held, ...]) -> Dealer:
    return Dealer(held, {fighter.name for fighter in session.shown_state.fighters if fighter.npc})


def _tried_on_open_step(session: Session, held: tuple[Held, ...]) -> Dealer:
    dealer = _dealer(session, held)
    for slot in () if session.restarted else session.waiting:
        dealer(slot)
    return dealer


def _grid_rows(session: Session, held: tuple[Held, ...]) -> Iterator[tuple[Draft, Played, Dealer]]:
    """The rows of a party's grid that would use or refuse a held roll. Nothing is saved."""
    if session.restarted or not isinstance(session.system, HasTags):
        return
    from app.systems.intensity.dealing import drafts_due

    for draft in drafts_due(session, held):
        dealer = _dealer(session, held)
        try:
            played = run_step(session.system, session.state, draft.action, from_stored(draft.answers, dealer))
        except DuelbookError:
            continue
        if dealer.outcome()[0] != held:
            yield draft, played, dealer


def _enter_row(session: Session, draft: Draft, played: Played) -> None:
    with session.command("Paste chat") as position:
        if draft in position.parked:
            position.parked.remove(draft)
        answered = Draft(draft.action, {**draft.answers, **played.answers})
        (position.parked if played.waiting else position.drafts).append(answered)
