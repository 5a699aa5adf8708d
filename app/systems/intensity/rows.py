"""The party grid's rows, read from the fight: who has done what this turn, and whose die is wanted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from app.fights.feed import entry_text
from app.fights.session import Session
from engine.core.answers import Picked, Thrown
from engine.core.events import Event
from engine.core.replay import Draft, try_draft
from engine.core.requests import Check, Choice
from engine.core.runner import Played, Slot
from engine.intensity.own_powers import rules_in
from engine.intensity.rules import END_TURN, IntensityRules
from engine.intensity.state import IntensityFighter, IntensityState, actions_allowed
from engine.records import FightStep


@dataclass(frozen=True, eq=False)
class TurnAction:
    """An action of this turn: a finished step, one that is declared and waits for dice, or else the open step."""

    draft: Draft
    step: FightStep | None = None
    declared: bool = False
    played: Played | None = None
    """As far as it has come, unless it is finished."""
    stored: Sequence[Event] = ()

    @property
    def events(self) -> Sequence[Event]:
        return self.played.events if self.played else self.stored

    def held(self, name: str) -> list[bool]:
        """How each of `name`'s defences has gone, as soon as it is rolled."""
        return [not event.verdict.won for event in self.events if event.verdict and event.who == name]

    def dice(self) -> Iterator[tuple[str, Thrown]]:
        for event in self.events:
            if isinstance(answer := self.draft.answers.get(event.key), Thrown):
                yield event.who, answer

    def picked(self, name: str) -> list[tuple[str, str]]:
        """The purpose and the pick of each choice that `name` has made in it."""
        answers = [(event.key, self.draft.answers.get(event.key)) for event in self.events if event.who == name]
        return [(key.partition("#")[0], answer.id) for key, answer in answers if isinstance(answer, Picked)]


@dataclass
class PartyRow:
    fighter: IntensityFighter
    extra: bool = False
    """The row of a further action, under the player's own."""
    due: bool = False
    move: TurnAction | None = None
    """The fighter's own action; for a player in the DM turn, the attack that they face, or last faced."""
    attacks: Sequence[TurnAction] = ()
    """For a player in the DM turn, all of the enemies' actions."""
    rolls: list[tuple[TurnAction, Thrown]] = field(default_factory=list)
    asked: list[tuple[TurnAction, Slot]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def waiting(self) -> bool:
        return self.due or bool(self.asked)

    @property
    def dice_text(self) -> str:
        return " ".join(entry_text(answer) for _, answer in self.rolls)

    @property
    def wanted(self) -> list[Check]:
        return [slot.ask for _, slot in self.asked if isinstance(slot.ask, Check)]

    @property
    def choice(self) -> Slot | None:
        return next((slot for _, slot in self.asked if isinstance(slot.ask, Choice)), None)


def state_of(session: Session) -> IntensityState:
    return cast(IntensityState, session.state)


def turn_steps(session: Session, last: str = "", limit: int = 48) -> list[FightStep]:
    """The finished steps since the turn began, up to `last` or else the tip."""
    steps = session.steps(last, limit)
    ends = [i for i, step in enumerate(steps) if step.done.draft.action.do == END_TURN and not step.done.flag]
    if ends:
        return steps[ends[-1] + 1 :]
    return steps if len(steps) < limit else turn_steps(session, last, limit * 4)


def read_lines(session: Session, past: FightStep | None = None) -> list[PartyRow]:
    """Now, or after a `past` step. Enemies come first; those that fell in an earlier turn have no row."""
    state = cast(IntensityState, session.state_after(past.id)) if past else state_of(session)
    shown = state if past else cast(IntensityState, session.shown_state)
    moves = _moves(session, state, past)
    due = session.system.due(state) if state.started and not (past or session.fight.result) else ()
    lines: dict[str, list[PartyRow]] = defaultdict(list)
    for fighter in sorted(shown.fighters, key=lambda each: not each.enemy):
        own = [move for move in moves if move.draft.action.actor == fighter.name]
        if fighter.enemy:
            if fighter.standing or fighter.taken or own:
                latest = own[-1] if own else None
                lines[fighter.name].append(PartyRow(fighter, due=fighter.name in due and not own, move=latest))
        elif state.dm_turn:
            lines[fighter.name].append(PartyRow(fighter, move=_faced(fighter.name, moves), attacks=moves))
        else:
            for index in range(max(len(own), actions_allowed(fighter))):
                move = own[index] if index < len(own) else None
                lines[fighter.name].append(PartyRow(fighter, index > 0, fighter.name in due and not move, move))
    for move in moves:
        _note_rolls(lines, move, own_move_only=state.dm_turn)
    return [line for group in lines.values() for line in group]


def _faced(name: str, moves: list[TurnAction]) -> TurnAction | None:
    asking = [move for move in moves if move.played and any(slot.who == name for slot in move.played.waiting)]
    part_of = [move for move in moves if name in move.draft.action.targets or name in dict(move.dice())]
    return asking[0] if asking else next(reversed(part_of or moves), None)


def _note_rolls(lines: dict[str, list[PartyRow]], move: TurnAction, *, own_move_only: bool) -> None:
    def line_of(name: str) -> PartyRow | None:
        group = lines.get(name, [])
        own = [line for line in group if line.move is move]
        return next(reversed(own or [line for line in group if line.rolls] or group[:1]), None)

    for name, answer in move.dice():
        if (line := line_of(name)) and (line.move is move or not own_move_only):
            line.rolls.append((move, answer))
    for slot in move.played.waiting if move.played else ():
        if line := line_of(slot.who):
            line.asked.append((move, slot))


def _moves(session: Session, state: IntensityState, past: FightStep | None) -> list[TurnAction]:
    rules = rules_in(cast(IntensityRules, session.system.rules), state)
    acting = {fighter.name for fighter in state.team(enemy=state.dm_turn)}
    ids = (rules.enemy_actions if state.dm_turn else rules.actions).keys()

    def counts(draft: Draft) -> bool:
        return draft.action.actor in acting and draft.action.do in ids

    steps = turn_steps(session, past.id if past else "")
    moves = [
        TurnAction(step.done.draft, step, stored=session.events_of(step))
        for step in steps
        if counts(step.done.draft) and not step.done.flag
    ]
    if past:
        return moves
    if session.open and counts(session.open_draft):
        moves.append(TurnAction(session.open_draft, played=session.open))
    # An attack that was set aside in an earlier turn is finished from the roll box.
    declared = [draft for draft in session.fight.parked if counts(draft) and not (state.dm_turn and draft.action.late)]
    moves += [
        TurnAction(draft, declared=True, played=try_draft(session.system, session.state, draft)) for draft in declared
    ]
    return moves
