"""The one test that every fighting system must pass."""

import random
from importlib import import_module

import msgspec
import pytest

from engine.core.cards import cards
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.replay import Draft, finished, replay
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.registry import catalogue_of
from resources.loader import load_system
from support import own_systems
from support.random_play import random_action, random_answerer, random_override, random_params

FIGHTING = [system_id for system_id, listing in catalogue_of({}).items() if listing.fights]
OWN = "own:"
STEPS = 60


def cases(seeds):
    """The guilds' systems share one interpreter, so each of them needs fewer seeds."""
    built_in = [(system_id, seed) for system_id in FIGHTING for seed in range(seeds)]
    return built_in + [(OWN + name, seed) for name in own_systems.FILES for seed in range(seeds // 4)]


def check_state(system, state):
    for fighter in state.fighters:
        assert 0 <= fighter.hp <= fighter.max_hp
        for pool in fighter.pools:
            assert 0 <= pool.value <= (pool.value if pool.maximum is None else pool.maximum)
    stored = msgspec.json.decode(msgspec.json.encode(state), type=system.state_type)
    assert stored == state
    assert hash(stored) == hash(state)
    assert len(cards(system, state)) == len(state.fighters)


def random_fight(system_id, seed, untidy):
    rng = random.Random(seed)
    if system_id.startswith(OWN):
        system, casting = own_systems.own_system(system_id.removeprefix(OWN)), own_systems
    else:
        system, casting = load_system(system_id), import_module(f"support.casts.{system_id.replace('-', '_')}")
    cast = casting.entrants(rng, system, rng.randint(2, 8))
    first = new_state(system, cast, random_params(rng, system.fight_params()))
    state, history, refused = first, [], 0
    while len(history) < STEPS and not (state.started and system.result(state)):
        ruled = untidy and state.started and rng.random() < 0.3
        if not state.started:
            action = Action(INITIATIVE)
        elif ruled or not (action := random_action(rng, system, state)):
            assert untidy, "a dead end"
            action = random_override(rng, system, state)
        try:
            played = run_step(system, state, action, random_answerer(rng))
        except DuelbookError:
            # Random details may not go together, but some action must always be playable.
            refused += 1
            assert refused < 100, f"a dead end at {action}"
            continue
        refused = 0
        assert not played.waiting
        history.append(finished(Draft(action), played))
        state = played.state
        check_state(system, state)
    return system, first, history


@pytest.mark.parametrize("untidy", [False, True], ids=["tidy", "untidy"])
@pytest.mark.parametrize(("system_id", "seed"), cases(12))
def test_a_random_fight_stays_in_bounds_and_replays_the_same(system_id, seed, untidy):
    system, first, history = random_fight(system_id, seed, untidy)
    assert list(replay(system, first, [done.draft for done, _ in history])) == history


@pytest.mark.parametrize(("system_id", "seed"), cases(6))
def test_plain_play_is_always_legal(system_id, seed):
    system, _, history = random_fight(system_id, seed, untidy=False)
    for _, state in history:
        if system.result(state) is None:
            assert not run_step(system, state, system.plain_action(state), random_answerer(random.Random(seed))).waiting
