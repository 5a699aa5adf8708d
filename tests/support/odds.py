"""Positions to work out odds for, and fights played the way the window plays them."""

from app.lab.chunks import seeded_dice
from engine.core.answers import Picked, throw
from engine.core.entrants import Entrant
from engine.core.odds.exact import plain_forecast
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import finish
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from engine.core.setup import new_state
from resources.loader import load_system

CHECK_VALUE = 0.500996918
"""Two Knights: a Makashi Master, who attacks first, beats a Soresu Master."""
BEST_CHECK_VALUE = 0.688695929


def position(system_id, hp=(None, None), settings=None, rules=None, started=True):
    """A against B on blank sheets, with A to act."""
    system = load_system(system_id, {system_id: rules or {}})
    entrants = [Entrant(name, hp=each) for name, each in zip("ABCD", hp, strict=False)]
    state = new_state(system, entrants, settings or {})
    opening = Action("initiative", targets=state.names if system.takes_turns else ())
    return system, run_step(system, state, opening, None).state if started else state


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
