"""The Fight menu's commands on the open fight."""

from engine.core import overrides
from engine.core.errors import Illegal
from engine.core.options import Action
from gui.context import Context
from gui.fight.correction import CorrectionDialog
from gui.fight.driver import driver_of
from gui.fight.seats import SeatsDialog
from gui.play.setup import SetupDialog


def add_fighters(ctx: Context) -> None:
    SetupDialog(ctx, joining=driver_of(ctx)).open()


def edit_seats(ctx: Context) -> None:
    SeatsDialog(driver_of(ctx)).open()


def toggle_away(ctx: Context) -> None:
    """Whoever the fight is waiting for goes away, or the one whose actions are shown comes back."""
    driver = driver_of(ctx)
    state, actor = driver.session.state, driver.actor
    name = actor if actor and (state[actor].away or not driver.session.open) else next(iter(driver.session.due), "")
    if not name:
        raise Illegal("Nobody is due. Type “away @name” in the roll box.")
    driver.act(Action(overrides.AWAY, targets=(name,)))


def next_acts_now(ctx: Context) -> None:
    """Goes round those who have not acted, so pressing it again reaches any of them."""
    driver = driver_of(ctx)
    state = driver.session.state
    if not driver.session.system.takes_turns or not state.turns.current:
        raise Illegal("There is no order of turns to change.")
    order, place = state.turns.order, state.turns.order.index(state.turns.current)
    later = [
        name for name in (*order[place + 1 :], *order[:place]) if name not in state.turns.acted and state[name].active
    ]
    if not later:
        raise Illegal("Everyone else has acted this round. Type “act now @name” to give someone another turn.")
    driver.act(Action(overrides.ACT_NOW, targets=(later[0],)))


def correct_step(ctx: Context) -> None:
    driver = driver_of(ctx)
    step = driver.viewing or driver.session.tip
    if not step.number:
        raise Illegal("There is no finished step to correct yet.")
    CorrectionDialog(driver, step, ctx.window).open()
