"""Declaring, answering in any order, undoing and posting, at random and in every system."""

import random
from contextlib import suppress
from importlib import import_module

import pytest

from app.chat.outbox import Outbox
from app.chat.style import Style
from app.fights.declaring import declare_side, undeclared
from app.fights.feed import Feed
from app.systems.custom.library import import_system
from engine.core.errors import DuelbookError
from engine.core.replay import Draft, replay
from exchange.system_files import read_system
from support import own_systems
from support.fights import begin
from support.random_play import random_action, random_answerer, random_override

BUILT_IN = ["anaxes", "force-lock", "proficiencies", "ultimate", "casual", "intensity"]
TEMPLATES = [name for name in own_systems.FILES if name.startswith("template")]


def start(book, campaign, name, rng):
    if name in BUILT_IN:
        cast = import_module(f"support.casts.{name.replace('-', '_')}").entrants(rng, book.system(campaign, name), 5)
        return begin(book, campaign, name, cast)
    tables = read_system(own_systems.FILES[name].read_text(encoding="utf-8"))
    import_system(book, campaign, tables)
    system = book.system(campaign, tables["id"])
    return begin(book, campaign, system.id, own_systems.entrants(rng, system, min(4, system.most_fighters)))


def move(rng, session):
    system, state, dice = session.system, session.state, Feed(source=random_answerer(rng))
    luck, action = rng.random(), random_action(rng, system, state)
    if session.open:
        session.answer(dice)
    elif luck < 0.1 and session.tip.number > 2:
        session.undo()
    elif luck < 0.15 or action is None:
        session.act(random_override(rng, system, state), dice)
    elif session.declared and luck < 0.8:
        session.take_up(session.fight.parked.index(rng.choice(session.declared).draft), dice)
    elif system.takes_turns and action.actor and undeclared(session, action.actor) and luck > 0.5:
        declare_side(session, action.actor, state.enemies(action.actor))
    elif action.actor and luck > 0.3:
        session.declare(Draft(action))
    else:
        session.act(action, dice)


@pytest.mark.parametrize("name", [*BUILT_IN, *TEMPLATES])
def test_the_log_replays_to_the_same_fight_and_every_post_fits(book, campaign, name):
    rng = random.Random(name)
    session = start(book, campaign, name, rng)
    for _ in range(30):
        if session.fight.result:
            break
        with suppress(DuelbookError):
            move(rng, session)
        outbox = Outbox(session, Style("swtor"))
        assert all(0 < len(message) <= 255 for message in outbox.posts())
        outbox.posted()
    first, *steps = session.steps()
    assert len(steps) > 2 and not [step.done.flag for step in steps if step.done.flag]
    again = list(replay(session.system, session.state_after(first.id), [step.done.draft for step in steps]))
    assert ([done.events for done, _ in again], again[-1][1]) == ([step.done.events for step in steps], session.state)
