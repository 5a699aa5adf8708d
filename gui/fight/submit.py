"""What Enter does in the roll box."""

from collections import deque
from collections.abc import Mapping

from msgspec.structs import replace

from app.fights.feed import Entry, Feed, read_entry
from app.fights.session import Session
from engine.core.answers import Answer, Picked
from engine.core.checks import CHECK
from engine.core.errors import DuelbookError, Illegal, Invalid
from engine.core.options import DM_GROUP, Action, Option, Pick
from engine.core.overrides import TOLD
from engine.core.requests import Check
from engine.core.runner import Slot

Rulings = Mapping[str, tuple[int, int]]


def submit_action(
    session: Session, option: Option, action: Action, entries: tuple[Entry, ...], rulings: Rulings
) -> None:
    if option.barred and not action.forced:
        raise Illegal(f"{option.label}: {option.barred}. Ctrl+Enter allows it all the same.")
    if told := _as_told(action, entries):
        session.act(told)
        return
    numbers = [param.id for param in option.params if param.kind == "number"]
    lone = len(entries) == 1 and entries[0].number is not None
    if numbers and lone and (option.group == DM_GROUP or not _rolls_anything(session, action)):
        param = "difficulty" if option.id == CHECK else numbers[0]
        session.act(replace(action, params={**action.params, param: entries[0].number}))
        return
    rolls = [slot for slot in session.preview(action).slots if isinstance(slot.ask, Check)] if entries else []
    overrules = all(session.seats[slot.who].app_rolls for slot in rolls)
    session.act(action, Feed(entries, rulings=rulings, overrules_app=overrules))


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
    if told := _as_told(session.fight.drafts[-1].action, entries):
        session.act(told)
        return
    slots = session.waiting
    left, answers = deque(entries), dict[str, Answer]()
    for slot in slots[[each.key for each in slots].index(first.key) :]:
        if left and left[0].hit is None and isinstance(slot.ask, Check):
            totals = session.seats[slot.who].dice == "totals"
            ruling = rulings.get(slot.key, (0, 0))
            answers[slot.key] = read_entry(slot.ask, left.popleft(), left, totals, session.roller, *ruling)
    session.answer(Feed(tuple(left), answers, rulings))
