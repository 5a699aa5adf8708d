"""What Enter does in the roll box."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from app.fights.declared import turn_given
from app.fights.feed import Entry, Feed, read_entry
from app.fights.session import Session
from engine.core.answers import Answer, Picked
from engine.core.checks import CHECK
from engine.core.errors import DuelbookError, Illegal, Invalid
from engine.core.options import DM_GROUP, Action, Option, Pick
from engine.core.overrides import TOLD
from engine.core.replay import Draft
from engine.core.requests import DECLINE, Check
from engine.core.runner import Slot
from gui.fight import offers
from gui.models.menu import MenuRow

Rulings = Mapping[str, tuple[int, int]]


def submit_action(
    session: Session, option: Option, action: Action, entries: tuple[Entry, ...], rulings: Rulings, declare: bool
) -> None:
    """One that is out of turn, or has others waiting beside it, is declared whether or not `declare` says so."""
    if option.barred and not action.forced:
        raise Illegal(f"{option.label}: {option.barred}. Ctrl+Enter allows it all the same.")
    if (aim := option.targets) and aim.least and len(aim.candidates) > 1 and not (action.targets or aim.default):
        raise Invalid(f"{option.label} needs a target: type a name, or click one.")
    if told := _as_told(action, entries):
        session.act(told)
        return
    if param := param_typed(session, option, action, entries):
        session.act(replace(action, params={**action.params, param: entries[0].number}))
        return
    rolls = [slot for slot in session.preview(action).slots if isinstance(slot.ask, Check)] if entries else []
    overrules = all(session.seats[slot.who].app_rolls for slot in rolls)
    feed, others = Feed(entries, rulings=rulings, overrules_app=overrules), bool(session.declared)
    out_of_turn = turn_given(session.system, session.state, action)
    if option.anytime or not action.actor or not (declare or out_of_turn or (others and session.system.takes_turns)):
        session.act(action, feed)
        return
    with session.as_one(f"{action.actor}: {option.label}"):
        session.declare(Draft(action), feed)
        if session.declared and not (declare or others):
            session.take_up(len(session.fight.parked) - 1)


def param_typed(session: Session, option: Option, action: Action, entries: tuple[Entry, ...]) -> str:
    """The detail that a lone number stands for, as in `damage aria 3`; empty if it is a die."""
    numbers = [param.id for param in option.params if param.kind == "number"]
    lone = len(entries) == 1 and entries[0].number is not None
    if numbers and lone and (option.group == DM_GROUP or not _rolls_anything(session, action)):
        return "difficulty" if option.id == CHECK else numbers[0]
    return ""


def _rolls_anything(session: Session, action: Action) -> bool:
    try:
        return any(isinstance(slot.ask, Check) for slot in session.preview(action).slots)
    except DuelbookError:
        return False


def _as_told(action: Action, entries: tuple[Entry, ...]) -> Action | None:
    """`hit 3 -2`: 3 damage, and −2 on the target's next roll."""
    if len(entries) < 2 or not entries[0].hit or any(entry.number is None for entry in entries[1:]):
        return None
    numbers = [entry.number or 0 for entry in entries[1:]]
    params = {"damage": sum(n for n in numbers if n > 0), "debuff": -sum(n for n in numbers if n < 0)}
    return Action(TOLD, targets=action.targets, params=params)


def submit_pick(
    session: Session, slot: Slot, pick: Pick, entries: tuple[Entry, ...], rulings: Rulings, held: bool
) -> None:
    """With Ctrl `held`, a barred pick is allowed, and an open one becomes the fighter's standing answer."""
    if pick.barred and not held:
        raise Illegal(f"{pick.label}: {pick.barred}. Ctrl+Enter allows it all the same.")
    overrules = all(session.seats[name].app_rolls for name in session.state.names)
    answers = {slot.key: Picked(pick.id, forced=bool(pick.barred))}
    session.answer(Feed(entries, answers, rulings, overrules_app=overrules))
    if held and not pick.barred:
        session.seats.change(slot.who, always={**session.seats[slot.who].always, slot.ask.purpose: pick.id})


def submit_rolls(session: Session, first: Slot, entries: tuple[Entry, ...], rulings: Rulings) -> None:
    """The numbers go to the highlighted roll and those below it, then to whatever is asked next."""
    if not entries:
        raise Invalid(f"Type {first.who}'s roll, or * to let the app roll it.")
    if told := _as_told(session.open_draft.action, entries):
        session.act(told)
        return
    left = deque(entries)
    answers = _dice_from(session, session.waiting, first, left, rulings)
    session.answer(Feed(tuple(left), answers, rulings))


def submit_declared(session: Session, rows: Sequence[MenuRow], entries: tuple[Entry, ...], rulings: Rulings) -> None:
    """The numbers go to the first row's exchange and then the next rows', each with its plain defence.

    With no numbers the first is opened, to ask its choices."""
    left = deque(entries)
    with session.as_one(f"{rows[0].actor}'s roll"):
        for row in rows:
            exchange = next((each for each in session.declared if each.draft == row.parked), None)
            if exchange and row.slot:
                dice = _dice_from(session, exchange.ahead.waiting, row.slot, left, rulings)
                last = row is rows[-1] or (left and left[0].hit is not None)
                rest, left = (tuple(left), deque()) if last else ((), left)
                answers = {**exchange.ahead.answers, **dice} if dice else {}
                session.take_up(session.fight.parked.index(exchange.draft), Feed(rest, answers))
            if not left:
                return
        raise Invalid("Too many numbers: no roll is due for the last of them.")


def submit_session_row(session: Session, row: MenuRow, entries: tuple[Entry, ...]) -> None:
    if row.parked:
        session.take_up(session.fight.parked.index(row.parked), Feed(entries))
        return
    if entries:
        raise Invalid("That takes no numbers.")
    commands: dict[str, Callable[[], None]] = {
        offers.SET_ASIDE: session.set_aside,
        offers.DECLARE_MORE: session.declare_open,
        offers.NEVER: partial(_never_offer, session),
        offers.APP_PLAYS: session.let_app_play,
        offers.KEEP_DICE: session.keep_recorded_dice,
    }
    commands[row.id]()


def _never_offer(session: Session) -> None:
    """An offer goes by its first pick, so each of them is declined for good."""
    if slot := offers.first_choice(session):
        never = {pick.id: DECLINE for pick in slot.picks if pick.id != DECLINE}
        session.seats.change(slot.who, always={**session.seats[slot.who].always, **never})
        session.answer(Feed(answers={slot.key: Picked(DECLINE)}))


def _dice_from(
    session: Session, slots: list[Slot], first: Slot, left: deque[Entry], rulings: Rulings
) -> dict[str, Answer]:
    keys, answers = [each.key for each in slots], dict[str, Answer]()
    for slot in slots[keys.index(first.key) if first.key in keys else 0 :]:
        if left and left[0].hit is None and isinstance(slot.ask, Check):
            totals = session.seats[slot.who].dice == "totals"
            ruling = rulings.get(slot.key, (0, 0))
            answers[slot.key] = read_entry(slot.ask, left.popleft(), left, totals, session.roller, *ruling)
    return answers
