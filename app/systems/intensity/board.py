"""Entering a turn of Intensity row by row, in any order, and correcting a row where it stands."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from msgspec.structs import replace

from app.fights import corrections
from app.fights.feed import Entry, Feed, read_entry
from app.fights.session import Session
from app.systems.intensity.rows import PartyRow, TurnAction, read_lines, state_of, turn_steps
from engine.core.answers import Answer, Picked, Thrown, throw
from engine.core.data import Raw
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action, Option
from engine.core.replay import Draft, replay, try_draft
from engine.core.requests import DECLINE, Check
from engine.core.runner import Played, Slot, from_stored, run_step
from engine.core.steps import find_option
from engine.intensity.attacks import COVER, INTERCEPT
from engine.intensity.own_powers import rules_in
from engine.intensity.rules import END_TURN, IntensityRules
from engine.intensity.state import IntensityState
from engine.intensity.system import Intensity
from engine.records import FightStep

ATTACK = "attack"
APP_ROLL = Entry(None)


class Board:
    """Every method that changes the fight is one step of its undo stack."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.system = cast(Intensity, session.system)
        self.focus = ""
        """The enemy that attacks go to unless they name another."""

    def lines(self, past: FightStep | None = None) -> list[PartyRow]:
        return read_lines(self.session, past)

    def dm_offer(self) -> Slot | None:
        """What the DM is being asked, as opposed to a fighter."""
        return next((slot for slot in self.session.waiting if slot.who not in self.session.state.names), None)

    def answer_offer(self, *, taken: bool) -> None:
        if not (slot := self.dm_offer()):
            raise Illegal("Nothing is on offer.")
        self.session.answer(Feed(answers={slot.key: Picked(slot.picks[-1].id if taken else DECLINE)}))

    def end_turn(self) -> None:
        """A player's action that was declared but never rolled lapses. An unfinished attack is set aside."""
        with self._change("End the turn"):
            for move in self._declared():
                if state_of(self.session).dm_turn:
                    late = replace(move.draft, action=replace(move.draft.action, late=True))
                    self.session.put(late, instead_of=move.draft, declared=True)
                else:
                    self.session.withdraw(move.draft)
            self.session.act(Action(END_TURN))

    @property
    def rules(self) -> IntensityRules:
        """With the enemies' own powers."""
        return rules_in(self.system.rules, state_of(self.session))

    def usual_action(self, name: str, do: str = ATTACK) -> Action:
        aim = self.option(name, do).targets
        if aim is None:
            return Action(do, name)
        return Action(do, name, (self.focus,) if self.focus in aim.candidates and aim.most == 1 else aim.default)

    def option(self, name: str, do: str) -> Option:
        return find_option(self.system, self.session.state, Action(do, name))

    def options(self, line: PartyRow) -> list[Option]:
        """What the row's action could be, judged where it stands in the turn."""
        step = line.move.step if line.move and not line.fighter.enemy else None
        return self.system.options(self._state_before(step), line.name)

    def summary(self) -> str:
        """Of this turn; or, if nothing has happened in it yet, of the last."""
        session = self.session
        just_ended = session.tip.done.draft.action.do == END_TURN and not turn_steps(session)
        return self.system.summary(self._state_before(session.tip if just_ended else None))

    def enter_dice(self, line: PartyRow, entries: Sequence[Entry], *, retype: bool = False) -> None:
        """The dice that the row waits for; if it waits for none, or with `retype`, those that it already has."""
        waited_on = [move for move, slot in line.asked if isinstance(slot.ask, Check)]
        overwrite = retype or not waited_on
        moves = list(dict.fromkeys([*(move for move, _ in line.rolls if overwrite), *waited_on]))
        if not moves and line.fighter.enemy == state_of(self.session).dm_turn and not line.move:
            self.act(line, self.usual_action(line.name), entries)
            return
        if not moves:
            raise Illegal(f"{line.name} has no die to roll just now.")
        dice = deque(entries)
        with self._change(f"Correct {line.name}'s die" if overwrite and line.rolls else f"{line.name}'s die"):
            for move in moves:
                if dice:
                    self._store(move, *self._fill(move, move.draft, line.name, dice, overwrite=overwrite))
            _check_used_up(line.name, dice)

    def act(self, line: PartyRow, action: Action, entries: Sequence[Entry] = ()) -> None:
        """Give the row this action in place of the one it has, keeping its dice where they fit.

        An enemy's finished action stays, and this one follows it."""
        move = None if line.fighter.enemy and line.move and line.move.step else line.move
        self._rewrite(line, move, action, entries)

    def amend(self, line: PartyRow, action: Action) -> None:
        """Put this in place of the row's action, even an enemy's finished one."""
        self._rewrite(line, line.move, action, ())

    def retarget(self, line: PartyRow, targets: Sequence[str], entries: Sequence[Entry] = ()) -> None:
        action = line.move.draft.action if line.move else self.usual_action(line.name)
        self._rewrite(line, line.move, replace(action, targets=tuple(targets)), entries)

    def protect(self, line: PartyRow, ally: str, entries: Sequence[Entry] = (), how: str = "") -> None:
        """Answer the player's Cover or perfect defence, or else announce their intercept. `DECLINE` is nobody."""
        name, chosen = line.name, [move for move, slot in line.asked if slot is line.choice]
        aimed = [move for move in line.attacks if ally in move.draft.action.targets]
        move = next(iter([*chosen, *(each for each in aimed if each.played), *reversed(aimed)]), line.move)
        attacks = self.rules.enemy_actions
        if move is None or not state_of(self.session).dm_turn or attacks[move.draft.action.do].kind != "attack":
            raise Illegal("There is no attack to step into.")
        action, answers = move.draft.action, dict(move.draft.answers)
        slot = line.choice or self.choice_made(name, move)
        if slot and how in ("", slot.ask.purpose):
            answers[slot.key] = Picked(ally)
            if misfit := slot.misfit(answers[slot.key]):
                raise Illegal(f"{ally} was not hit." if ally in self.session.state.names else misfit)
        elif how == COVER or name in action.targets:
            raise Illegal(self._why_no_protection(line, how))
        else:
            others = {who: other for who, other in action.params.get(INTERCEPT, {}).items() if who != name}
            named: Raw = others if ally == DECLINE else {**others, name: ally}
            action = replace(action, params={**action.params, INTERCEPT: named})
        dice = deque(entries)
        with self._change(f"{name} protects {'nobody' if ally == DECLINE else ally}"):
            self._store(move, *self._fill(move, Draft(action, answers), name, dice))
            _check_used_up(name, dice)

    def _why_no_protection(self, line: PartyRow, how: str) -> str:
        if how != INTERCEPT and line.fighter.effect(COVER):
            waiting = ", ".join(self.session.due[:3])
            return f"Cover is chosen last: waiting for {waiting}." if self.session.open else "Nobody is left to cover."
        if how == COVER:
            return f"{line.name} has no Cover ready."
        return f"{line.name} is attacked too, so can intercept only with a perfect defence, once all have rolled."

    def choice_made(self, name: str, move: TurnAction) -> Slot | None:
        """The player's last choice in the attack, which they may change."""
        played = move.played or self._fill(move, move.draft, "", deque())[1]
        return next((slot for slot in reversed(played.slots) if slot.who == name and slot.picks), None)

    def clear(self, line: PartyRow) -> None:
        """Take the row's action back, leaving everyone else's."""
        move = line.move
        if move and line.name in move.draft.action.params.get(INTERCEPT, {}):
            self.protect(line, DECLINE, how=INTERCEPT)
        elif move is None or move.draft.action.actor != line.name:
            raise Illegal(f"{line.name} has no action to take back.")
        else:
            with self._change(f"Take back {line.name}'s action"):
                self._remove(move)

    def roll_the_rest(self) -> None:
        """The app rolls every die that is wanted, and attacks for each player who has not acted."""
        with self._change("Roll the rest"):
            while not self.session.fight.result and (line := next(filter(self._can_roll, self.lines()), None)):
                self.enter_dice(line, [APP_ROLL])

    def _can_roll(self, line: PartyRow) -> bool:
        attacks = line.due and not line.fighter.enemy and not self.option(line.name, ATTACK).barred
        return attacks or bool(line.wanted)

    def _rewrite(self, line: PartyRow, move: TurnAction | None, action: Action, entries: Sequence[Entry]) -> None:
        label = self.option(line.name, action.do).label
        kept = [answer for source, answer in line.rolls if source is move]
        dice = deque(entries)
        with self._change(f"{line.name}: {label}"):
            draft = Draft(action, move.draft.answers if move else {})
            self._store(move, *self._fill(move, draft, line.name, dice, overwrite=True, kept=kept))
            _check_used_up(line.name, dice)
            self.session.seats.change(line.name, last_action=action)

    @contextmanager
    def _change(self, label: str) -> Iterator[None]:
        if self.dm_offer():
            raise Illegal("Answer the offer of a refill first: type yes or no.")
        with self.session.as_one(label):
            yield
            self._finish_declared()

    def _declared(self) -> list[TurnAction]:
        moves = (
            (move for line in self.lines() for move in (line.move, *line.attacks)) if self.session.fight.parked else ()
        )
        return [move for move in dict.fromkeys(moves) if move and move.declared]

    def _finish_declared(self) -> None:
        """Once another row has changed, a declared action may need nothing more, or be next to open."""
        for move in self._declared():
            played = try_draft(self.session.system, self.session.state, move.draft)
            if played and (not played.waiting or self._may_open()):
                self._store(move, move.draft, played)

    def _may_open(self) -> bool:
        """One attack at a time is the open step, which the roll box and pasted chat answer. Others wait beside it."""
        return state_of(self.session).dm_turn and not self.session.open

    def _state_before(self, step: FightStep | None) -> IntensityState:
        return cast(IntensityState, self.session.state_after(step.parent)) if step else state_of(self.session)

    def _current(self, move: TurnAction | None) -> FightStep | None:
        """A correction stores the later steps anew, so a step is found again by its number."""
        if move is None or move.step is None:
            return None
        return self.session.steps(limit=self.session.tip.number - move.step.number + 1)[0]

    def _fill(
        self,
        move: TurnAction | None,
        draft: Draft,
        name: str,
        dice: deque[Entry],
        *,
        overwrite: bool = False,
        kept: Sequence[Thrown] = (),
    ) -> tuple[Draft, Played]:
        """`draft` played where `move` stands, with `dice` for `name`'s rolls, or else the `kept` ones that fit."""
        session, stored, spare = self.session, from_stored(draft.answers), deque(kept)

        def answer(slot: Slot) -> Answer | None:
            known, seat = stored(slot), session.seats[slot.who]
            if not isinstance(slot.ask, Check):
                return known
            if slot.who == name:
                old = spare.popleft() if spare else None
                if dice and (overwrite or known is None):
                    return read_entry(slot.ask, dice.popleft(), dice, seat.dice == "totals", session.roller)
                if old and not slot.misfit(old):
                    return old
            return known or (throw(slot.ask, session.roller) if seat.app_rolls else None)

        played = run_step(self.system, self._state_before(self._current(move)), draft.action, answer)
        return Draft(draft.action, {**draft.answers, **played.answers}), played

    def _store(self, move: TurnAction | None, draft: Draft, played: Played) -> None:
        session = self.session
        if step := self._current(move):
            if not played.waiting:
                correction = corrections.plan(session, step, draft)
                pairs = zip(correction.old, correction.new, strict=True)
                if not any(done.flag and not old.done.flag for old, (done, _) in pairs):
                    corrections.apply(session, correction)
                    return
            # It no longer fits where it was, and the order within a turn is free: it goes last.
            self._remove(cast(TurnAction, move))
            move, (draft, played) = None, self._fill(None, draft, "", deque())
        opens = self._may_open() or (state_of(session).dm_turn and move and not move.declared)
        session.put(draft, instead_of=move.draft if move else None, declared=bool(played.waiting and not opens))

    def _remove(self, move: TurnAction) -> None:
        session, step = self.session, self._current(move)
        if step is None:
            session.withdraw(move.draft)
            return
        parent, _, *later = session.steps(limit=session.tip.number - step.number + 2)
        replayed = replay(self.system, session.state_after(parent.id), [each.done.draft for each in later])
        session.branch("Take an action back", parent, list(replayed))


def _check_used_up(name: str, dice: deque[Entry]) -> None:
    if dice:
        raise Invalid(f"Too many numbers: {name} has no roll left for them.")
