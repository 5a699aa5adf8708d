"""What the DM types over the party grid: `17`, `kir 17`, `bren heal aria 9`, `drake tank aria`."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from app.fights.feed import Entry, looks_like_dice, parse_entries
from app.fights.typed import EVERYONE, LONGEST_ENTRY, name_at, split_entry
from app.systems.intensity.board import ATTACK, Board
from app.systems.intensity.rows import PartyRow, state_of
from engine.core.errors import Illegal, Invalid
from engine.core.names import ambiguous, leading
from engine.core.options import Action
from engine.core.requests import DECLINE
from engine.intensity.attacks import COVER, INTERCEPT
from engine.intensity.rules import SET_INTENSITY

_PROTECTION = {INTERCEPT: (INTERCEPT,), COVER: (COVER,), DECLINE: ("nobody", "no")}
_DMS_DAMAGE = ("dam", "dama", "damag", "damage")
"""As in every system, although Flat damage has the word too."""
_ANSWERS = {"yes": True, "y": True, "no": False, "n": False}


@dataclasses.dataclass(frozen=True)
class Order:
    line: PartyRow
    do: str = ""
    targets: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()


class DmWord(NamedTuple):
    description: str
    carry_out: Callable[[], object]


def read_order(board: Board, lines: Sequence[PartyRow], current: PartyRow, text: str) -> Order:
    """A name if it is not the current row's, an action if it is not the usual one, targets, and dice."""
    if len(text) > LONGEST_ENTRY:
        raise Invalid(f"An entry has at most {LONGEST_ENTRY} characters.")
    words = [word for word in split_entry(text) if word != "@"]
    names = list(dict.fromkeys(line.name for line in lines))
    line = current
    fit, found = name_at(words, names)
    answers_choice = current.choice and fit.words == len(words) and current.name not in found
    if found and not answers_choice and words[0][0] != "@" and fit >= leading(words, _verbs(board, current))[0]:
        own = [each for each in lines if each.name == _only(words[0], found)]
        line = next((each for each in own if each.waiting), current if current.name == own[0].name else own[-1])
        words = words[fit.words :]
    order = Order(line)
    while words:
        fit, found = name_at(words, names)
        verb_fit, verbs = leading(words, {} if order.do or words[0][0] == "@" else _verbs(board, line))
        if verbs and verb_fit >= fit:
            order, taken = dataclasses.replace(order, do=verbs[0]), verb_fit.words
        elif words[0].removeprefix("@").lower() in EVERYONE and fit < (1, 3):
            everyone = state_of(board.session).active(enemy=False)
            order, taken = dataclasses.replace(order, targets=everyone), 1
        elif found:
            order, taken = dataclasses.replace(order, targets=(*order.targets, _only(words[0], found))), fit.words
        elif looks_like_dice(words[0]):
            order, taken = dataclasses.replace(order, entries=order.entries + parse_entries(words[0])), 1
        else:
            raise Invalid(f"'{words[0]}' is not a name, an action of {line.name}'s, or a die.")
        words = words[taken:]
    return order


def read_entry(board: Board, lines: Sequence[PartyRow], current: PartyRow, text: str) -> Order | DmWord:
    """An order for a row, or one of the DM's own words."""
    words = " ".join(text.lower().split())
    if board.dm_offer() and words in _ANSWERS:
        return DmWord(words.capitalize(), partial(board.answer_offer, taken=_ANSWERS[words]))
    if words in ("end", "end turn"):
        return DmWord("End the turn", board.end_turn)
    if level := re.fullmatch(r"intensity ([0-9]{1,2})", words):
        action = Action(SET_INTENSITY, params={"level": int(level[1])})
        return DmWord(f"Set the intensity to {level[1]}", partial(board.session.act, action))
    first = split_entry(words)[:1]
    if first and first[0] in _DMS_DAMAGE and not name_at(first, board.session.state.names)[1]:
        raise Invalid("That is the DM's damage. An enemy's is `flat`.")
    return read_order(board, lines, current, text)


def describe(board: Board, order: Order) -> str:
    """What Enter would do."""
    line, dice = order.line, " ".join("*" if e.number is None else str(e.number) for e in order.entries)
    label = _verbs(board, line)[order.do][0].capitalize() if order.do else ""
    if not label and line.due and (dice or order.targets):
        label = board.option(line.name, ATTACK).label
    aim = f"→ {', '.join(order.targets)}" if order.targets else ""
    text = " ".join(filter(None, [f"{line.name}:", label, aim, dice]))
    starts_anew = (order.do or order.targets) and (line.fighter.enemy or state_of(board.session).dm_turn)
    done = line.rolls or (line.move and line.move.draft.action.actor == line.name)
    corrects = done and not (line.wanted and not order.do) and not starts_anew and order != Order(line)
    return f"{text}  (corrects this row)" if corrects else text


def carry_out(board: Board, order: Order, *, forced: bool = False) -> None:
    line, state = order.line, state_of(board.session)
    if state.dm_turn and not line.fighter.enemy and (order.do or order.targets):
        board.protect(line, _ally(order), order.entries, "" if order.do == DECLINE else order.do)
    elif line.fighter.enemy and not state.dm_turn:
        if order != Order(line):
            raise Illegal(f"It is the player turn: end it before {line.name} acts.")
        board.focus = line.name
    elif order.do or (order.targets and (line.fighter.enemy or forced)):
        action, entries = replace(_action(board, order), forced=forced), order.entries
        if line.fighter.enemy and board.rules.enemy_actions[action.do].kind == "flat" and entries:
            action, entries = replace(action, params={"damage": entries[0].number}), entries[1:]
        board.act(line, action, entries)
    elif order.targets:
        board.retarget(line, order.targets, order.entries)
    elif order.entries:
        board.enter_dice(line, order.entries)
    elif line.choice:
        board.protect(line, DECLINE)
    elif line.due and (line.fighter.enemy or board.session.seats[line.name].app_rolls):
        board.act(line, board.usual_action(line.name))
    elif line.waiting:
        raise Invalid(f"Type {line.name}'s die, or * to let the app roll it.")


def _action(board: Board, order: Order) -> Action:
    """What the order leaves out is kept from the row's present action, or else is the usual."""
    line = order.line
    old = line.move.draft.action if line.move and not (line.fighter.enemy and line.move.step) else None
    action = old if old and order.do in ("", old.do) else board.usual_action(line.name, order.do or ATTACK)
    option = board.option(line.name, action.do)
    aim, targets = option.targets, order.targets or action.targets
    if aim and not targets and not option.barred:
        if not (old and 0 < len(old.targets) <= aim.most and set(old.targets) <= set(aim.candidates)):
            raise Invalid(f"{option.label} needs a target: add a name after it.")
        targets = old.targets
    return replace(action, targets=targets)


def _ally(order: Order) -> str:
    if order.do == DECLINE:
        return DECLINE
    if len(order.targets) != 1:
        raise Invalid(f"Name the one player whom {order.line.name} protects.")
    return order.targets[0]


def _verbs(board: Board, line: PartyRow) -> Mapping[str, tuple[str, ...]]:
    rules = board.system.rules
    if line.fighter.enemy:
        own = {do: (row.label,) for do, row in line.fighter.own_powers}
        return {**{do: (row.label, do) for do, row in rules.enemy_actions.items()}, **own}
    if state_of(board.session).dm_turn:
        return _PROTECTION
    return {do: (row.label, do, row.also, _initials(row.label)) for do, row in rules.actions.items()}


def _initials(label: str) -> str:
    return "".join(word[0] for word in label.split()) if " " in label else ""


def _only(word: str, found: Sequence[str]) -> str:
    if len(found) > 1:
        raise Invalid(ambiguous(word, found))
    return found[0]
