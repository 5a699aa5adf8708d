"""Where a fight stands while one command is being worked out. Nothing here is saved until the session commits it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from app.fights.declared import looking_ahead, state_for, turn_given
from app.fights.old_steps import facts_of, lines_of
from app.fights.seats import Seats
from engine.core.answers import Thrown
from engine.core.errors import DuelbookError, Illegal
from engine.core.options import Action
from engine.core.overrides import NOTE, SKIP
from engine.core.replay import Done, Draft, finished, flagged, try_draft
from engine.core.runner import Answerer, Played, from_stored, run_step
from engine.core.state import State
from engine.core.steps import ends_turn, find_option
from engine.core.system import AnySystem
from engine.records import Fight, FightStep

AnswererFor = Callable[[State[Any], Draft], Answerer]


@dataclass
class Position:
    system: AnySystem
    base: FightStep
    """The stored step that `new_steps` follow."""
    state: State[Any]
    drafts: list[Draft]
    parked: list[Draft]
    new_steps: list[tuple[Done, State[Any]]] = field(default_factory=list)
    open: Played | None = None

    def add(self, done: Done, state: State[Any]) -> None:
        self.new_steps.append((done, state))
        self.state = state

    def branch(self, parent: FightStep, state: State[Any], steps: Sequence[tuple[Done, State[Any]]]) -> None:
        self.base, self.state = parent, state
        for number, (done, after) in enumerate(steps, 1):
            last_flagged = done.flag and number == len(steps) and not self.drafts
            if last_flagged and (played := try_draft(self.system, self.state, done.draft)) and played.waiting:
                self.drafts.append(done.draft)
            else:
                self.add(done, after)

    def play_top(self, answerer_for: AnswererFor) -> None:
        """Play the top draft as far as it goes. Errors are the caller's: the user has just given this input."""
        draft = self.drafts[-1]
        played = run_step(self.system, self.state, draft.action, answerer_for(self.state, draft))
        self.open = played if played.waiting else None
        if played.waiting:
            self.drafts[-1] = Draft(draft.action, {**draft.answers, **played.answers})
        else:
            self.drafts.pop()
            self.add(*finished(draft, played))

    def resume(self, answerer_for: AnswererFor) -> None:
        """Play again whatever was waiting underneath. What no longer can be played is flagged, not dropped."""
        while self.drafts and self.open is None:
            try:
                self.play_top(answerer_for)
            except DuelbookError as error:
                self.add(*flagged(self.drafts.pop(), self.state, str(error)))

    def set_aside(self) -> None:
        """The top draft waits while others act; if it was someone's turn, that turn passes."""
        draft, self.open = self.drafts.pop(), None
        self.parked.append(replace(draft, action=replace(draft.action, late=True)))
        if self.system.takes_turns and ends_turn(find_option(self.system, self.state, draft.action), draft.action):
            self._override(Action(SKIP, params={"reason": "the action is set aside, to be finished later"}))

    def declare_open(self) -> None:
        """A fighter's open action waits beside the declared ones, and their turn with it."""
        action = self.drafts[-1].action if self.drafts else None
        if action and action.actor and not find_option(self.system, self.state, action).anytime:
            self.parked.append(self.drafts.pop())
            self.open = None

    def declare(self, draft: Draft, seats: Seats, answerer_for: AnswererFor) -> None:
        action = draft.action
        if self.system.takes_turns:
            self.declare_open()
        place = self.withdraw(draft) if draft in self.parked else len(self.parked)
        self.forget_declared(action.actor)
        state = state_for(self.system, self.state, action)
        answerer = answerer_for(state, draft)
        played = run_step(self.system, state, action, answerer)
        answers = {**draft.answers, **played.answers}
        if not played.waiting:
            self.begin(Draft(action, answers))
            return
        if self.system.takes_turns and action.actor in self.state.turns.acted:
            raise Illegal(f"{action.actor} has acted this round. Act now gives them another turn.")
        # The attack is rolled, and can be posted, although the defender has yet to choose.
        own_dice = looking_ahead(seats, answers, lambda slot: answerer(slot) if slot.who == action.actor else None)
        ahead = run_step(self.system, state, action, own_dice).answers
        thrown = {key: answer for key, answer in ahead.items() if isinstance(answer, Thrown)}
        self.parked.insert(place, Draft(action, {**thrown, **answers}))

    def withdraw(self, draft: Draft) -> int:
        """Returns the place among the waiting drafts that it leaves, or else their end."""
        if draft not in self.parked:
            self.drafts.pop()
            return len(self.parked)
        place = self.parked.index(draft)
        del self.parked[place]
        return place

    def begin(self, draft: Draft) -> None:
        """Make it the top draft, in its actor's turn."""
        if self.system.takes_turns:
            self.declare_open()
        if override := turn_given(self.system, self.state, draft.action):
            state_for(self.system, self.state, draft.action)
            self._override(override)
        self.drafts.append(draft)

    def forget_declared(self, name: str) -> None:
        """Where a fighter has one turn, what they do with it replaces what they declared."""
        if self.system.takes_turns:
            self.parked = [draft for draft in self.parked if draft.action.late or draft.action.actor != name]

    def review_declared(self, round_before: int, answerer_for: AnswererFor) -> None:
        """A declared action that needs nothing more is played, and one that has become impossible lapses."""
        if not self.system.takes_turns or self.drafts:
            return
        for draft in [each for each in self.parked if not each.action.late]:
            action = draft.action
            try:
                same_round = round_before == self.base.round + sum(done.rounds_begun for done, _ in self.new_steps)
                if not same_round or action.actor in self.state.turns.acted:
                    raise Illegal("their turn has passed")
                state = state_for(self.system, self.state, action)
                if run_step(self.system, state, action, answerer_for(state, draft)).waiting:
                    continue
            except DuelbookError as error:
                self.parked.remove(draft)
                if not self.system.result(self.state):
                    self._override(Action(NOTE, params={"text": f"What {action.actor} declared lapses: {error}"}))
            else:
                self.parked.remove(draft)
                self.begin(draft)
                self.resume(answerer_for)
            self.review_declared(round_before, answerer_for)
            return

    def as_record(self, before: Fight, tip: FightStep) -> Fight:
        """The fight, standing here. A mission ends only by the DM's word."""
        result, due = before.result, tuple[str, ...]()
        if not before.is_mission:
            result = self.system.result(self.state) if self.state.started else None
        if self.open:
            due = tuple(dict.fromkeys(slot.who for slot in self.open.waiting))
        elif self.state.started and not result:
            due = self.system.due(self.state)
        return replace(
            before,
            tip=tip.id,
            drafts=tuple(self.drafts),
            parked=tuple(self.parked),
            open_lines=lines_of(self.open) if self.open else (),
            open_facts=facts_of(self.open.events) if self.open else None,
            due=due,
            result=result,
        )

    def _override(self, action: Action) -> None:
        self.drafts.append(Draft(action))
        self.play_top(lambda _, draft: from_stored(draft.answers))
