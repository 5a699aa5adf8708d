"""What the roll box offers at this moment."""

from collections.abc import Iterator
from dataclasses import replace

from app.fights.declared import state_for
from app.fights.declaring import undeclared
from app.fights.endings import result_text
from app.fights.session import Session
from engine.core import overrides
from engine.core.answers import Picked
from engine.core.errors import DuelbookError
from engine.core.options import DM_GROUP, Action, Option, Pick, Targets
from engine.core.requests import DEFEND, Check, Choice
from engine.core.runner import Slot
from engine.core.steps import find_option
from gui.fight.rolls import how_rolled
from gui.models.menu import MenuRow

ADD_FIGHTERS = overrides.ADD
SET_ASIDE = "session-set-aside"
DECLARE_MORE = "session-declare-more"
DECLARE_SIDE = "session-declare-side"
NEVER = "session-never"
APP_PLAYS = "session-app-plays"
KEEP_DICE = "session-keep-dice"

_AT_ONCE = "Several at once"
_IN_THE_TEXT = 3


def first_choice(session: Session) -> Slot | None:
    return next((slot for slot in session.waiting if isinstance(slot.ask, Choice)), None)


def rows_now(session: Session, actor: str, *, named: bool = False) -> list[MenuRow]:
    """What the fight is waiting for comes first, and the DM's overrides last.

    An actor whom the DM has `named` may act although it is not their turn."""
    rows = _restart_rows(session)
    if session.open:
        rows += _waiting_rows(session)
    elif actor and session.seats[actor].bot:
        rows.append(MenuRow(APP_PLAYS, "Let the app play on", "The app"))
    rows += [*_declared_rows(session), *_set_aside_rows(session)]
    options = [(actor, option) for option in _options_of(session, actor, named)] if actor else []
    options += [("", option) for option in session.menu("") if option.anytime or not session.open]
    rows += [MenuRow(o.id, o.label, o.group, o.cost, o.text, o.barred, owner, o) for owner, o in options]
    groups = list(dict.fromkeys(row.group for row in rows))
    if side := _side_row(session, actor):
        rows.append(side)
        groups.insert(groups.index(options[0][1].group) + 1, _AT_ONCE)
    return sorted(rows, key=lambda row: (row.group == DM_GROUP, groups.index(row.group)))


def search(rows: list[MenuRow], words: list[str]) -> list[MenuRow]:
    ranked = [(rank, row) for row in rows if (rank := row.rank(words)) is not None]
    best = min((rank for rank, _ in ranked), default=0)
    # A match in the description alone is noise beside a match in the name.
    in_order = sorted(ranked, key=lambda pair: pair[0])
    return [row for rank, row in in_order if rank < _IN_THE_TEXT or best == _IN_THE_TEXT]


def action_rank(rows: list[MenuRow], words: list[str]) -> int | None:
    """How well the words name one of the rows that are not a fighter's roll."""
    ranks = (row.rank(words) for row in rows if words and (row.pick or not row.slot))
    return min((rank for rank in ranks if rank is not None and rank < _IN_THE_TEXT), default=None)


def usual_row(session: Session, rows: list[MenuRow], actor: str, *, named: bool) -> str:
    """A roll that is awaited; or else a fighter's last choice, unless it would spend something unasked."""
    awaited = [row for row in rows if row.slot and not row.pick and (not named or row.actor == actor)]
    slot = first_choice(session)
    if slot and isinstance(slot.ask, Choice) and (slot.who == actor or not named):
        last, plain = session.seats[slot.who].last_picks.get(slot.ask.purpose), slot.ask.default
    elif awaited:
        return awaited[0].id
    else:
        action = session.seats[actor].last_action
        last = action.do if action and action.targets else None
        plain = next((row.id for row in rows if row.option and row.id != DECLARE_SIDE and not row.barred), "")
    found = next((each for each in rows if each.id == last), None)
    repeatable = found and not found.cost and not found.barred and not (found.option and found.option.free)
    if session.seats[actor].bot and not slot:
        return APP_PLAYS
    return last if last and repeatable else plain


def prompt(session: Session, actor: str, *, named: bool) -> str:
    awaited = list(dict.fromkeys(slot.who for each in session.declared for slot in each.ahead.waiting))
    slot = first_choice(session)
    if named and actor not in (*awaited, *session.due) and session.state.started and not session.fight.result:
        return f"{actor} declares" if session.declared else f"{actor}, out of turn"
    if slot and isinstance(slot.ask, Choice):
        return slot.ask.prompt if slot.who in slot.ask.prompt else f"{slot.who}: {slot.ask.prompt}"
    if session.open or awaited:
        return f"Waiting for {', '.join(session.due if session.open else awaited)}"
    if session.fight.is_mission:
        return "The mission has ended" if session.fight.result else "Between fights"
    if session.fight.result:
        return result_text(session.fight.result)
    if not session.state.started:
        return "Ready to begin"
    return f"{actor}'s turn" if actor else "Next"


def _options_of(session: Session, actor: str, named: bool) -> list[Option]:
    if not session.system.takes_turns:
        return [option for option in session.menu(actor) if option.anytime or not session.open]
    has_declared = any(each.draft.action.actor == actor for each in session.declared)
    busy = session.open and (not named or actor in (*session.due, session.open_draft.action.actor))
    if session.state.started and not busy and (named or (actor in session.due and not has_declared)):
        try:
            return session.menu(actor, state_for(session.system, session.state, Action("", actor)))
        except DuelbookError:
            pass  # They can take no turn now.
    return [option for option in session.menu(actor) if option.anytime]


def _side_row(session: Session, actor: str) -> MenuRow | None:
    if not actor or not session.system.takes_turns or not session.state.started or session.open:
        return None
    attackers, enemies = undeclared(session, actor), session.state.enemies(actor)
    if len(attackers) < 2 or not enemies or session.fight.result:
        return None
    text = "The defences come in any order. Shift+Enter declares any one action in the same way."
    aim = Targets(enemies, 1, max(len(enemies), len(attackers)), enemies)
    option = Option(DECLARE_SIDE, f"Side attack: all {len(attackers)} at once", _AT_ONCE, text=text, targets=aim)
    return MenuRow(option.id, option.label, option.group, text=text, actor=actor, option=option)


def _waiting_rows(session: Session) -> list[MenuRow]:
    if slot := first_choice(session):
        rows = [_pick_row(slot, pick, pick.id, slot.who) for pick in slot.picks]
        if isinstance(slot.ask, Choice) and slot.ask.kind == "offer" and slot.who in session.state.names:
            text = f"{slot.who} declines it from now on. A right-click on their card asks again."
            rows.append(MenuRow(NEVER, "Never offer this", slot.who, text=text))
    else:
        rows = [_roll_row(session, slot, slot.key, slot.who, "Rolls due") for slot in session.waiting]
        rows += _other_defences(session)
    actor = session.open_draft.action.actor
    if actor and session.system.takes_turns and (others := undeclared(session, actor)):
        text = f"This one waits, and {others[0]} declares. The defences then come in any order."
        rows.append(MenuRow(DECLARE_MORE, "Declare another attack", _AT_ONCE, text=text))
    if session.state.started or session.fight.is_mission:
        text = "It waits while others act, and is finished later."
        rows.append(MenuRow(SET_ASIDE, "Set this aside", "If nobody answers", text=text))
    return rows


def _pick_row(slot: Slot, pick: Pick, row_id: str, group: str) -> MenuRow:
    return MenuRow(row_id, pick.label, group, pick.cost, pick.text, pick.barred, slot.who, pick=pick, slot=slot)


def _other_defences(session: Session) -> Iterator[MenuRow]:
    """Typing the attack takes the plain defence, which its defender may still change until they roll."""
    if not session.open:
        return
    latest = {slot.who: slot for slot in session.open.slots if slot.ask.purpose == DEFEND and slot.who in session.due}
    for slot in latest.values():
        for pick in slot.picks:
            if not pick.barred and Picked(pick.id) != session.open.answers.get(slot.key):
                yield _pick_row(slot, pick, f"{slot.key}:{pick.id}", f"Other defences for {slot.who}")


def _roll_row(session: Session, slot: Slot, row_id: str, label: str, group: str) -> MenuRow:
    dice = slot.ask.instruction() if isinstance(slot.ask, Check) else ""
    return MenuRow(row_id, label, group, dice, how_rolled(session.seats, slot), actor=slot.who, slot=slot)


def _declared_rows(session: Session) -> Iterator[MenuRow]:
    for place, (draft, played, ahead) in enumerate(session.declared):
        actor = draft.action.actor
        totals = [str(event.roll.total) for event in ahead.events if event.roll and event.who == actor]
        for slot in ahead.waiting or played.waiting:
            label = f"{slot.who} against {actor}" if slot.who != actor else f"{actor}'s {slot.ask.purpose}"
            label += f" ({', '.join(totals)})" if totals else ""
            yield replace(_roll_row(session, slot, f"{place}:{slot.key}", label, "Declared"), parked=draft)


def _set_aside_rows(session: Session) -> Iterator[MenuRow]:
    for place, draft in enumerate(session.fight.parked):
        if draft.action.late:
            try:
                what = find_option(session.system, session.state, draft.action).label
            except DuelbookError:
                what = "action"
            yield MenuRow(f"{place}", f"Finish {draft.action.actor or 'the DM'}'s {what}", "Set aside", parked=draft)


def _restart_rows(session: Session) -> list[MenuRow]:
    if not session.restarted:
        return []
    recorded = "\n".join(session.fight.open_lines)
    text = f"This version of Duelbook plays the open step differently, so it has begun again. It stood at:\n{recorded}"
    return [MenuRow(KEEP_DICE, "Use the recorded dice", "The step has restarted", text=text)]
