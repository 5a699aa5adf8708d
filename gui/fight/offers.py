"""What the roll box offers at this moment, and how its text is read."""

import re
from typing import NamedTuple

from app.fights.feed import looks_like_dice
from app.fights.session import Session
from engine.core import overrides
from engine.core.requests import Check, Choice
from engine.core.runner import Slot
from gui.fight.rolls import how_rolled
from gui.models.menu import MenuRow

ADD_FIGHTERS = overrides.ADD
SET_ASIDE = "session-set-aside"
TAKE_UP = "session-take-up-"
APP_PLAYS = "session-app-plays"
KEEP_DICE = "session-keep-dice"

_DICE_BOX = re.compile(r"\s*([0-9]*d[0-9]|[0-9]+d(?![a-z]))", re.IGNORECASE)


class Typed(NamedTuple):
    words: list[str]
    aims: list[str]
    numbers: str
    dice: str = ""
    """The whole text, if it is dice for the app to roll."""


def read_box(text: str) -> Typed:
    """`sweep @g1 @g2 14 9 3`: words search, @ aims, and from the first number on it is rolls."""
    if _DICE_BOX.match(text):
        return Typed([], [], "", text.strip())
    parts = text.casefold().split()
    aims = [part[1:] for part in parts if part.startswith("@") and part != "@"]
    rest = [part for part in parts if not part.startswith("@")]
    first = next((place for place, part in enumerate(rest) if looks_like_dice(part)), len(rest))
    return Typed(rest[:first], aims, " ".join(rest[first:]))


def first_choice(session: Session) -> Slot | None:
    return next((slot for slot in session.waiting if isinstance(slot.ask, Choice)), None)


def rows_now(session: Session, actor: str) -> list[MenuRow]:
    """What the fight is waiting for comes first, and the DM's overrides last."""
    rows = _restart_rows(session)
    if session.open:
        rows += _waiting_rows(session)
    elif actor and session.seats[actor].bot:
        rows.append(MenuRow(APP_PLAYS, "Let the app play on", "The app"))
    has_turn = not session.open and (actor in session.due or not session.system.takes_turns)
    for owner in dict.fromkeys([actor, ""]):
        rows += [
            MenuRow(option.id, option.label, option.group, option.cost, option.text, option.barred, owner, option)
            for option in session.menu(owner)
            if option.anytime or has_turn or not (owner or session.open)
        ]
    groups = list(dict.fromkeys(row.group for row in rows))
    rows += [
        MenuRow(f"{TAKE_UP}{place}", f"Finish {draft.action.actor or 'the DM'}'s {draft.action.do}", "Set aside")
        for place, draft in enumerate(session.fight.parked)
    ]
    groups.insert(1, "Set aside")
    return sorted(rows, key=lambda row: (row.group == "DM", groups.index(row.group)))


def search(rows: list[MenuRow], words: list[str]) -> list[MenuRow]:
    ranked = [(rank, row) for row in rows if (rank := row.rank(words)) is not None]
    best = min((rank for rank, _ in ranked), default=0)
    # A match in the description alone is noise beside a match in the name.
    return [row for rank, row in sorted(ranked, key=lambda pair: pair[0]) if rank < 3 or best == 3]


def _waiting_rows(session: Session) -> list[MenuRow]:
    if slot := first_choice(session):
        rows = [
            MenuRow(pick.id, pick.label, slot.who, pick.cost, pick.text, pick.barred, slot.who, pick=pick, slot=slot)
            for pick in slot.picks
        ]
    else:
        rows = [
            MenuRow(slot.key, slot.who, "Rolls due", slot.ask.instruction(), how_rolled(session.seats, slot), slot=slot)
            for slot in session.waiting
            if isinstance(slot.ask, Check)
        ]
    if session.state.started or session.fight.is_mission:
        text = "It waits while others act, and is finished later."
        rows.append(MenuRow(SET_ASIDE, "Set this aside", "If nobody answers", text=text))
    return rows


def _restart_rows(session: Session) -> list[MenuRow]:
    if not session.restarted:
        return []
    recorded = "\n".join(session.fight.open_lines)
    text = f"This version of Duelbook plays the open step differently, so it has begun again. It stood at:\n{recorded}"
    return [MenuRow(KEEP_DICE, "Use the recorded dice", "The step has restarted", text=text)]
