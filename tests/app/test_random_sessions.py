"""Random play through saved fights, with overrides, corrections and undo, in every system."""

import random
from importlib import import_module

import pytest
from msgspec.structs import replace

from app.fights import corrections
from app.fights.feed import Feed
from app.fights.session import Session
from app.systems.custom.library import import_system
from engine.core.answers import Thrown, throw
from engine.core.errors import DuelbookError
from engine.core.requests import Check
from engine.registry import catalogue_of
from exchange.system_files import read_system
from support import own_systems
from support.fights import begin
from support.random_play import random_action, random_answerer, random_override

FIGHTING = [system_id for system_id, listing in catalogue_of({}).items() if listing.fights]
OWN = [(name, 0) for name in ("evernight-aegis", "lost-realms", "templars")]
CASES = pytest.mark.parametrize(("system_id", "seed"), [(each, seed) for each in FIGHTING for seed in range(3)] + OWN)


def start(book, campaign, system_id, seed):
    rng = random.Random(seed)
    if system_id in FIGHTING:
        casts = import_module(f"support.casts.{system_id.replace('-', '_')}")
    else:
        casts, tables = own_systems, read_system(own_systems.FILES[system_id].read_text(encoding="utf-8"))
        import_system(book, campaign, tables)
        system_id = tables["id"]
    cast = casts.entrants(rng, book.system(campaign, system_id), rng.randint(2, 5))
    return rng, cast, begin(book, campaign, system_id, cast)


def play_on(rng, session, steps, untidy):
    """The state after each command that took."""
    states = [session.state]
    for _ in range(steps):
        if session.fight.result:
            break
        action = random_action(rng, session.system, session.state)
        if action is None or rng.random() < untidy:
            action = random_override(rng, session.system, session.state)
        try:
            session.act(action, Feed(source=random_answerer(rng)))
        except DuelbookError:
            continue
        states.append(session.state)
    return states


@CASES
def test_undo_restores_every_effect_and_counter(book, campaign, system_id, seed):
    rng, _, session = start(book, campaign, system_id, seed)
    states = play_on(rng, session, 30, untidy=0.3)
    session = Session(book, session.fight.id)
    for state in reversed(states):
        assert session.state == state
        session.undo()
    for state in states:
        session.undo(redo=True)
        assert session.state == state


@CASES
def test_a_corrected_fight_equals_one_played_right_from_the_start(book, campaign, system_id, seed):
    rng, cast, right = start(book, campaign, system_id, seed)
    play_on(rng, right, 25, untidy=0.2)
    steps = right.steps()[2:]
    rolled = [step for step in steps if any(isinstance(each, Thrown) for each in step.done.draft.answers.values())]
    if not rolled:
        pytest.skip("nobody rolled")
    target = rng.choice(rolled)
    wrong = begin(book, campaign, right.system.id, cast)
    for step in steps:
        wrong.act(step.done.draft.action, Feed(answers=step.done.draft.answers))
    # Put the wrong dice in, whatever that flags further on; then the right ones again.
    slots = corrections.rehearse(right, target, target.done.draft).slots
    ones = {slot.key: throw(slot.ask, lambda sides: 1) for slot in slots if isinstance(slot.ask, Check)}
    mistaken = replace(target.done.draft, answers={**target.done.draft.answers, **ones})
    corrections.correct(wrong, wrong.steps()[target.number], mistaken)
    if wrong.tip.number < target.number:
        wrong.answer(Feed(answers=target.done.draft.answers))
    else:
        corrections.correct(wrong, wrong.steps()[target.number], target.done.draft)
    assert wrong.state == right.state
    assert [step.done.events for step in wrong.steps()] == [step.done.events for step in right.steps()]
