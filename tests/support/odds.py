"""Positions to work out odds for, and fights played the way the window plays them."""

import pytest

from app.lab.chunks import seeded_dice
from engine.core.answers import Picked, throw
from engine.core.entrants import Entrant
from engine.core.odds.exact import plain_forecast
from engine.core.odds.gauges import Axes, gauges_of
from engine.core.odds.graph import Graph, Junction, Landing, Part
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import TooMany, finish
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from resources.loader import load_system
from support.guilds import HURT, does, guild, pool, row
from support.play import Play

CHECK_VALUE = 0.500996918
"""Two Knights: a Makashi Master, who attacks first, beats a Soresu Master."""
BEST_CHECK_VALUE = 0.688695929
COIN = {"roll": "d2", "outcomes": [row("roll = 2", HURT), row()]}
SURE = {"act": COIN, "sure": does(HURT, cost={"mana": 1}), "duck": does(timing="when-hit", cost={"mana": 2})}


def position(system_id, hp=(None, None), settings=None, rules=None, started=True):
    """A against B on blank sheets, with A to act."""
    system = load_system(system_id, {system_id: rules or {}})
    entrants = [Entrant(name, hp=each) for name, each in zip("ABCD", hp, strict=False)]
    state = new_state(system, entrants, settings or {})
    opening = Action("initiative", targets=state.names if system.takes_turns else ())
    return system, run_step(system, state, opening, None).state if started else state


def game(hp=(1, 1), begin=True, **parts):
    play = Play(guild(**parts), begin, A={"hp": hp[0]}, B={"hp": hp[1]})
    return play.system, play.state


def duel(hp=(1, 1), mana=(1, 0), **parts):
    play = Play(
        guild(**{"actions": SURE, "sheet": {"mana": pool(2, carries=True)}, **parts}), A={"hp": hp[0]}, B={"hp": hp[1]}
    )
    for name, value in zip("AB", mana, strict=True):
        play.dm("set", name, pool="mana", value=value)
    return play


def exact(system, state):
    return finish(plain_forecast(system, state))


def simulated(system, state, fights, seed=1, **keys):
    return finish(Simulator(system, **keys).forecast(state, fights, seeded_dice(seed)))


def logged_winner(system, state, roller):
    def answer(slot):
        return throw(slot.ask, roller) if isinstance(slot.ask, Check) else Picked(slot.ask.default)

    while not (state.started and system.result(state)):
        action = system.plain_action(state) if state.started else Action("initiative")
        state = run_step(system, state, action, answer).state
    return system.result(state).winner


def pauses(work):
    return sum(1 for _ in work)


def calls_of(monkeypatch, owner, name):
    """A list that gains the arguments of each call from now on."""
    calls, real = [], getattr(owner, name)

    def watched(*args, **keys):
        calls.append(args)
        return real(*args, **keys)

    monkeypatch.setattr(owner, name, watched)
    return calls


def assert_needs(monkeypatch, module, limit, amount, work):
    """`work` is done with the limit at `amount`, and given up with one less."""
    monkeypatch.setattr(module, limit, amount)
    work()
    monkeypatch.setattr(module, limit, amount - 1)
    with pytest.raises(TooMany):
        work()


def lands(to, rounds=1, **changes):
    """For `drawn`. A fighter's HP changes by a number, or by a `Change`."""
    return Landing(to, {name: (1, by) if isinstance(by, int) else by for name, by in changes.items()}, rounds)


def way(then, chance=1.0, **ranges):
    """For `drawn`. It is open where each fighter named has from the first HP to the second."""
    return Part(chance, ranges, then)


def fork(*ways, side=None):
    return Junction(side, ways)


def drawn(hp, *shapes, start=None):
    """A graph that is drawn by hand, with a `fork` for each shape. `hp` has each fighter's most; A and F are "us"."""
    play = Play(guild(), **{name: {"hp": most} for name, most in hp.items()})
    graph = Graph(play.system, play.state, (), Axes(gauges_of(play.state)))

    def number(node):
        if isinstance(node, Landing):
            node = node._replace(changes=tuple(node.changes.get(name, (1, 0)) for name in hp))
        else:
            boxes = [tuple(part.box.get(name, (0, most)) for name, most in hp.items()) for part in node.parts]
            parts = (Part(part.chance, box, number(part.node)) for part, box in zip(node.parts, boxes, strict=True))
            node = node._replace(parts=tuple(parts))
        graph.nodes.append(node)
        return len(graph.nodes) - 1

    graph.roots, graph.start = [number(shape) for shape in shapes], list((start or hp).values())
    return graph
