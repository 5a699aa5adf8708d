"""Correcting a past step: the fight replays from there, keeps the later dice, and flags what no longer fits."""

from dataclasses import dataclass
from typing import Any

from app.fights.endings import result_text
from app.fights.session import Session
from engine.core.cards import Card, cards
from engine.core.errors import Illegal
from engine.core.replay import Done, Draft, plain_choices, replay
from engine.core.runner import Played, from_stored, run_step
from engine.core.state import State
from engine.records import FightStep


@dataclass(frozen=True)
class Correction:
    parent: FightStep
    old: list[FightStep]
    new: list[tuple[Done, State[Any]]]


def rehearse(session: Session, step: FightStep, draft: Draft) -> Played:
    """One past step with other answers, to see what it then asks. Raises if its action is not allowed there."""
    state = session.state_after(step.parent)
    return run_step(session.system, state, draft.action, from_stored(draft.answers, plain_choices))


def plan(session: Session, step: FightStep, draft: Draft) -> Correction:
    """The fight as it would be had `step` been `draft`."""
    parent, *old = session.steps(limit=session.tip.number - step.number + 2)
    if not old or old[0].id != step.id:
        raise Illegal("That step is no longer part of the fight.")
    drafts = [draft, *(later.done.draft for later in old[1:])]
    return Correction(parent, old, list(replay(session.system, session.state_after(parent.id), drafts)))


def differences(session: Session, correction: Correction) -> list[str]:
    """What the correction would change, for the preview."""
    system, after = session.system, correction.new[-1][1]
    was = {card.name: card for card in cards(system, session.state)}
    lines = [line for card in cards(system, after) if card.name in was for line in _card_changes(was[card.name], card)]
    results = [system.result(state) if state.started else None for state in (session.state, after)]
    if results[0] != results[1]:
        lines.append(f"The fight: {result_text(results[1]) if results[1] else 'goes on'}")
    for old, (done, _) in zip(correction.old, correction.new, strict=True):
        if done.flag and done.flag != old.done.flag:
            lines.append(f"Step {old.number} is flagged: {done.flag}")
        elif old.done.flag and not done.flag:
            lines.append(f"Step {old.number} can now be played")
    return lines


def apply(session: Session, correction: Correction) -> None:
    session.branch(f"Correct step {correction.old[0].number}", correction.parent, correction.new)


def correct(session: Session, step: FightStep, draft: Draft) -> None:
    apply(session, plan(session, step, draft))


def _card_changes(old: Card, new: Card) -> list[str]:
    values = {gauge.id: gauge.value for gauge in old.gauges}
    lines = [
        f"{new.name}: {gauge.label} {values[gauge.id]} → {gauge.value}"
        for gauge in new.gauges
        if values.get(gauge.id, gauge.value) != gauge.value
    ]
    had, has = ({badge.label for badge in card.badges} for card in (old, new))
    return lines + [f"{new.name}: {'gains' if label in has else 'loses'} {label}" for label in sorted(had ^ has)]
