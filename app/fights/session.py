"""One open fight: every command on it is one transaction, and one step of its own undo stack."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec.structs import replace

from app.book import Book
from app.dice import app_die
from app.fights.answering import answerers, given_first, play_bots
from app.fights.chain import append_step, state_at, system_of
from app.fights.declared import Exchange, exchange_of, looking_ahead, state_for
from app.fights.endings import write_ending
from app.fights.feed import Feed, Feeder
from app.fights.old_steps import lacks_outcomes, plays_as_saved, with_outcomes
from app.fights.position import AnswererFor, Position
from app.fights.seats import Seats
from app.fights.start import claim_stakes
from engine.core import overrides
from engine.core.answers import Answer, Picked
from engine.core.data import raw
from engine.core.dice import Roller
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.events import Event
from engine.core.options import Action, Option, Pick
from engine.core.replay import Done, Draft, try_draft
from engine.core.requests import Check
from engine.core.runner import Played, Slot, run_step
from engine.core.state import State
from engine.core.steps import INITIATIVE, find_option, menu
from engine.records import Fight, FightStep

NO_FEED = Feed()
_MOVES_THE_TURN = (overrides.ACT_NOW, "dm-order", "dm-by-sides")
_TAKES_THE_TURN = (overrides.SKIP, overrides.TOLD)


class Session:
    tip: FightStep
    state: State[Any]
    """After the last finished step."""
    open: Played | None
    """The step that waits for answers, as far as it has come."""
    restarted: bool
    """This release plays the saved open step differently, so it has begun again; see `keep_recorded_dice`."""

    def __init__(self, book: Book, fight_id: str, roller: Roller = app_die) -> None:
        self.book = book
        self.roller = roller
        self.fight = book.get(Fight, fight_id)
        self.system = system_of(book, self.fight)
        self.seats = Seats(book, fight_id)
        self._declared: tuple[Fight | None, list[Exchange]] = None, []
        self._load()

    def refresh(self) -> None:
        """Follow an undo, or a change made elsewhere."""
        if (fight := self.book.get(Fight, self.fight.id)) != self.fight:
            self.fight = fight
            self._load()

    def _load(self) -> None:
        self.tip = self.book.store.steps.get(self.fight.tip)
        self.state = state_at(self.book, self.system, self.tip.id)
        self.open, self.restarted = None, False
        if self.fight.drafts:
            draft = self.fight.drafts[-1]
            self.open = try_draft(self.system, self.state, draft)
            if not self.open or not plays_as_saved(self.open, self.fight):
                self.open, self.restarted = try_draft(self.system, self.state, Draft(draft.action)), True

    # Looking.

    @property
    def shown_state(self) -> State[Any]:
        return self.open.state if self.open else self.state

    @property
    def waiting(self) -> list[Slot]:
        return self.open.waiting if self.open else []

    @property
    def due(self) -> tuple[str, ...]:
        """Who the fight is waiting for."""
        return self.fight.due

    @property
    def open_draft(self) -> Draft:
        return self.fight.drafts[-1]

    @property
    def declared(self) -> list[Exchange]:
        """The declared actions that can be played as things stand."""
        if self._declared[0] is not self.fight:
            drafts = (draft for draft in self.fight.parked if not draft.action.late)
            exchanges = (exchange_of(self.system, self.state, self.seats, draft) for draft in drafts)
            self._declared = self.fight, list(filter(None, exchanges))
        return self._declared[1]

    def menu(self, actor: str, state: State[Any] | None = None) -> list[Option]:
        options = [option for option in menu(self.system, state or self.state, actor) if option.id != overrides.RETURN]
        if self.fight.is_mission:
            return [option for option in options if option.id not in (INITIATIVE, overrides.END)]
        return [option for option in options if not self.fight.result or option.id.startswith(overrides.PREFIX)]

    def steps(self, last: str = "", limit: int = -1) -> list[FightStep]:
        """Up to `limit` steps that end at `last` or else at the tip, oldest first."""
        return self.book.store.steps.chain(last or self.tip.id, limit)

    def events_of(self, step: FightStep) -> tuple[Event, ...]:
        """Its events, with their outcomes. Format 1 stored none, so such a step is played again to learn them."""
        if not lacks_outcomes(step):
            return step.done.events
        played = try_draft(self.system, self.state_after(step.parent), step.done.draft)
        return with_outcomes(step.done.events, played.events) if played and not played.waiting else step.done.events

    def state_after(self, step_id: str) -> State[Any]:
        return self.state if step_id == self.tip.id else state_at(self.book, self.system, step_id)

    def preview(self, action: Action, answers: Mapping[str, Answer] | None = None) -> Played:
        """`action` up to its first rolls, with the standing or else the plain choices. Saves nothing."""
        anytime = find_option(self.system, self.state, action).anytime
        state = self.state if anytime else state_for(self.system, self.state, action)
        return run_step(self.system, state, action, looking_ahead(self.seats, answers or {}))

    def preview_pick(self, slot: Slot, pick: Pick) -> Played:
        """The open step up to its next rolls, were `pick` taken."""
        given = self.open.answers if self.open else {}
        return self.preview(self.open_draft.action, {**given, slot.key: Picked(pick.id, forced=True)})

    # Playing.

    def act(self, action: Action, feed: Feed = NO_FEED) -> None:
        """Begin a step. An override goes before the open step; any other action sets that step aside."""
        option = find_option(self.system, self.state, action)
        with self._command(f"{action.actor}: {option.label}" if action.actor else option.label) as position:
            if position.drafts and action.do in _TAKES_THE_TURN and not position.drafts[-1].action.late:
                position.drafts.pop()
            elif position.drafts and (not option.anytime or action.do in _MOVES_THE_TURN):
                position.set_aside()
            if action.actor and not option.anytime:
                position.forget_declared(action.actor)
            elif action.do in _TAKES_THE_TURN:
                position.forget_declared(self.state.turns.current)
            position.drafts.append(Draft(action))
            self._feed(position.play_top, feed)
            if action.actor and not option.anytime:
                self.seats.change(action.actor, last_action=action)

    def declare(self, draft: Draft, feed: Feed = NO_FEED) -> None:
        """An action that waits for its answers beside others, or more answers for one. It is played once it has all."""
        action = draft.action
        with self._command(f"{action.actor}: {find_option(self.system, self.state, action).label}") as position:
            self._feed(partial(position.declare, draft, self.seats), feed)
            self.seats.change(action.actor, last_action=action)

    def declare_open(self) -> None:
        with self._command("Declare an action") as position:
            position.declare_open()

    def answer(self, feed: Feed) -> None:
        """Give the open step more answers, or other ones."""
        if not self.open:
            raise Illegal("No roll or choice is due.")
        asked = [slot for slot in self.open.slots if slot.key in feed.answers] or self.waiting
        with self._command(_answer_label(asked[0]) if asked else "Go on") as position:
            self._feed(position.play_top, feed)
            for slot in asked:
                if isinstance(picked := feed.answers.get(slot.key), Picked):
                    picks = {**self.seats[slot.who].last_picks, slot.ask.purpose: picked.id}
                    self.seats.change(slot.who, last_picks=picks)

    def keep_recorded_dice(self) -> None:
        with self._command("Keep the recorded dice") as position:
            position.drafts = list(self.fight.drafts)

    def cancel(self) -> None:
        with self._command("Take the action back") as position:
            del position.drafts[-1:]

    def set_aside(self) -> None:
        if not self.open or not (self.state.started or self.fight.is_mission):
            raise Illegal("There is no step to set aside.")
        with self._command("Set a step aside") as position:
            position.set_aside()

    def take_up(self, index: int, feed: Feed = NO_FEED) -> None:
        """Go on with a step that was declared or set aside."""
        with self._command("Take up a step") as position:
            position.begin(position.parked.pop(index))
            if feed != NO_FEED:
                self._feed(position.play_top, feed)

    def put(self, draft: Draft, *, instead_of: Draft | None = None, declared: bool = False) -> None:
        """A draft with its answers, for a system's own board: it is played on, or else waits as `declared`."""
        with self._command("Enter an action") as position:
            place = position.withdraw(instead_of) if instead_of else len(position.parked)
            if declared:
                position.parked.insert(place, draft)
            else:
                position.drafts.append(draft)

    def withdraw(self, draft: Draft) -> None:
        """The open draft, or one that waits."""
        with self._command("Take an action back") as position:
            position.withdraw(draft)

    def branch(self, label: str, parent: FightStep, steps: Sequence[tuple[Done, State[Any]]]) -> None:
        """These steps replace all that follow `parent`. The last, if all it lacks is a roll, is simply open again."""
        with self._command(label) as position:
            position.branch(parent, self.state_after(parent.id), steps)

    def let_app_play(self) -> None:
        """The fighters that the app plays go on, for at most a round."""
        with self._command("The app plays"):
            pass

    def add_fighters(self, entrants: list[Entrant]) -> None:
        with self.book.change("Add fighters", self.fight.id) as command:
            self.act(Action(overrides.ADD, params={"entrants": raw(entrants)}))
            if not (self.fight.is_mission or self.fight.tournament or self.fight.practice):
                stakes, _ = claim_stakes(self.book, self.fight.campaign, self.system, entrants, self.fight.id)
                self.fight = command.put(replace(self.fight, stakes={**stakes, **self.fight.stakes}))

    def undo(self, *, redo: bool = False) -> str | None:
        label = self.book.undo(self.fight.id, redo=redo)
        self.refresh()
        return label

    @contextmanager
    def as_one(self, label: str) -> Iterator[None]:
        """Several commands as one transaction, and one step of undo."""
        try:
            with self.book.change(label, self.fight.id):
                yield
        finally:
            self.refresh()

    @contextmanager
    def _command(self, label: str) -> Iterator[Position]:
        """Change the position; then what can go on by itself does, and all of it is saved."""
        drafts = list(self.fight.drafts)
        if self.restarted:
            drafts[-1] = Draft(drafts[-1].action)
        position = Position(self.system, self.tip, self.state, drafts, list(self.fight.parked))
        try:
            with self.book.change(label, self.fight.id):
                yield position
                unattended = answerers(self.system, self.seats, Feeder(NO_FEED, self.seats, self.roller))
                position.resume(unattended)
                position.review_declared(self.tip.round, unattended)
                play_bots(position, self.seats, unattended)
                self._save(position, label)
        except BaseException:
            self.refresh()
            raise

    def _feed(self, play: Callable[[AnswererFor], object], feed: Feed) -> None:
        if any(entry.hit is not None for entry in feed.entries) and not self.system.by_verdict:
            raise Invalid(f"In {self.system.label} the numbers matter, so type them, or use “Hit, as told”.")
        feeder = Feeder(feed, self.seats, self.roller)
        play(given_first(feed, answerers(self.system, self.seats, feeder)))
        feeder.check_used_up()

    def _save(self, position: Position, label: str) -> None:
        tip, state, before = position.base, position.state, self.fight
        for done, after in position.new_steps:
            tip = append_step(self.book, tip, done, after)
        fight = position.as_record(before, tip)
        result = fight.result
        if fight == before:
            return
        with self.book.change(label, before.id) as command:
            if (result or before.result) and (result, state.fighters) != (before.result, self.state.fighters):
                fight = write_ending(self.book, command, fight, self.system, state)
            self.fight = command.put(replace(fight, updated=time.time()))
        self.tip, self.state, self.open, self.restarted = tip, state, position.open, False


def _answer_label(slot: Slot) -> str:
    return f"{slot.who}'s {slot.ask.purpose if isinstance(slot.ask, Check) else 'choice'}"
