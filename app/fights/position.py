"""Where a fight stands while one command is being worked out. Nothing here is saved until the session commits it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.overrides import SKIP
from engine.core.replay import Done, Draft, finished, flagged
from engine.core.runner import Answerer, Played, from_stored, run_step
from engine.core.state import State
from engine.core.steps import ends_turn, find_option
from engine.core.system import AnySystem
from engine.records import FightStep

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
            self.drafts.append(Draft(Action(SKIP, params={"reason": "the action is set aside, to be finished later"})))
            self.play_top(lambda _, skip: from_stored(skip.answers))
