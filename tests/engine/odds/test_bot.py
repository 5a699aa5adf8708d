import random
from importlib import import_module

import pytest

from app.lab.chunks import seeded_dice
from engine.anaxes.samples import fully_trained_master
from engine.core.answers import Picked, throw
from engine.core.entrants import Entrant
from engine.core.odds.bot import choose_action, choose_pick
from engine.core.options import Action
from engine.core.requests import Choice
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.registry import catalogue_of
from resources.loader import load_system
from support.bouts import Bout, anaxes, form, knows
from support.odds import simulated


def play(system, state, action, roller):
    """With the bot making every choice. An illegal action or pick raises."""
    answers = {}

    def answer(slot):
        chooses = isinstance(slot.ask, Choice)
        answers[slot.key] = (
            Picked(choose_pick(system, state, action, answers, slot)) if chooses else throw(slot.ask, roller)
        )
        return answers[slot.key]

    return run_step(system, state, action, answer)


def picks_in(bout, action, faces):
    rolls = iter(faces)
    answers = play(bout.system, bout.state, action, lambda sides: next(rolls, 10)).answers
    return [answer.id for answer in answers.values() if isinstance(answer, Picked)]


def chosen(**cast):
    bout = Bout(**cast)
    return choose_action(bout.system, bout.state, "A")


def test_it_pays_for_an_active_only_where_that_gains_something():
    assert chosen(A=form("makashi"), B={}).do == "contentious-opportunity"
    assert chosen(A=form("makashi"), B={"hp": 2}).do == "attack"
    assert chosen(A=form("makashi", fp=2), B={}).do == "attack"


def test_it_uses_augments_and_abilities():
    assert chosen(A=knows("force-speed"), B={"hp": 2}).params == {"augment": "force-speed"}
    assert chosen(A=knows("telekinesis-iii", weapon="unarmed"), B={}).do.startswith("telekinesis-iii")


def test_it_finishes_off_the_weakest():
    assert chosen(A={}, B={}, C={}, D={"hp": 2}).targets == ("D",)


def test_it_takes_up_a_better_stance_and_leaves_cover_that_blocks_it():
    forms = {"shii-cho": "beginner", "makashi": "master"}
    assert chosen(A=form("shien", forms=forms), B={}).params == {"stance": "makashi"}
    assert chosen(A={"cover": "full"}, B={}).do == "leave-cover"


def test_it_defends_its_life_and_takes_a_counter():
    attack = Action("attack", "A", ("B",))
    assert picks_in(Bout(A={}, B=knows("force-speed", hp=2)), attack, []) == ["force-speed"]
    assert "counter" in picks_in(Bout(A={}, B=form("djem-so")), attack, [1, 20])


@pytest.mark.parametrize(("die", "pick"), [(1, "reroll"), (19, "decline")])
def test_it_rerolls_only_a_poor_die(die, pick):
    assert picks_in(Bout(A=form("ataru"), B={}), Action("saber-swarm", "A", ("B",)), [20, die, 20])[0] == pick


def test_a_fully_trained_master_beats_a_plain_copy_of_itself():
    sheets = {"anaxes": fully_trained_master(anaxes().rules)}
    state = new_state(anaxes(), [Entrant(name, sheets=sheets) for name in ("Bot", "Plain")], {})
    assert simulated(anaxes(), state, 40, bots=["Bot"]).interval("Bot")[0] >= 0.7


@pytest.mark.parametrize("count", [2, 4, 20])
@pytest.mark.parametrize("system_id", [key for key, listing in catalogue_of({}).items() if listing.fights])
def test_it_plays_legally_in_every_system_and_gives_up_the_turn(system_id, count):
    system, roller = load_system(system_id), seeded_dice(count)
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}")
    state = new_state(system, cast.entrants(random.Random(count), system, min(count, system.most_fighters)), {})
    state = play(system, state, Action("initiative"), roller).state
    actors = []
    while len(actors) < 12 and not system.result(state):
        due = system.due(state)
        action = choose_action(system, state, due[-1]) if due else system.plain_action(state)
        assert action.actor == (due[-1] if due else "")
        state = play(system, state, action, roller).state
        actors.append(action.actor)
    assert system.result(state) or len(set(actors)) > 1
