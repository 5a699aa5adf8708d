"""The menu on a fighter's card."""

from functools import partial

from PySide6.QtWidgets import QMenu

from app.fights.seats import DICE_MODES
from engine.core import overrides
from engine.core.options import Action
from gui.fight.driver import FightDriver
from gui.widgets.basics import literal


def fill_fighter_menu(menu: QMenu, driver: FightDriver, name: str) -> None:
    """What the DM does to one fighter. All of it is in the roll box too, for the keyboard."""
    session, aim = driver.session, (name,)
    fighter, seat, health = session.state[name], session.seats[name], session.system.health or "Life"

    def add(text: str, action: Action) -> None:
        menu.addAction(literal(text), partial(driver.act, action))

    if session.system.takes_turns and session.state.started and fighter.active:
        add("Act now", Action(overrides.ACT_NOW, targets=aim))
    if session.state.started:
        menu.addAction("Show their actions", partial(driver.choose_actor, name))
    add("Back" if fighter.away else "Away", Action(overrides.AWAY, targets=aim))
    add(f"Lose 1 {health}", Action("dm-lose", targets=aim))
    add(f"Regain 1 {health}", Action("dm-gain", targets=aim))
    for effect in fighter.effects:
        add(f"Clear {effect.label}", Action(overrides.CLEAR_EFFECT, targets=aim, params={"effect": effect.id}))
    menu.addSeparator()
    switches = [(text, seat.dice == mode, {"dice": mode}) for mode, text in DICE_MODES.items()]
    for text, checked, change in [*switches, ("The app plays them", seat.bot, {"bot": not seat.bot})]:
        action = menu.addAction(text, partial(driver.change_seats, name, **change))  # type: ignore[arg-type]
        action.setCheckable(True)
        action.setChecked(checked)
    if seat.always:
        menu.addAction("Ask again about every choice and offer", partial(driver.change_seats, name, always={}))
    menu.addSeparator()
    if fighter.character:
        menu.addAction("Open their sheet", partial(driver.ctx.character_wanted.emit, fighter.character))
    add("Remove from the fight", Action("dm-remove", targets=aim))
