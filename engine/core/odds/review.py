"""A finished duel, taken apart. Every change in the chances is someone's choice, the dice, or the DM's ruling."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from engine.core.answers import Answer, Picked
from engine.core.errors import DuelbookError
from engine.core.odds.analyst import Analyst
from engine.core.odds.branches import Moment, Playing, moment_of
from engine.core.odds.moves import Legal, mover
from engine.core.odds.plans import after_free_action, for_side, pick_texts, plan_text
from engine.core.options import Action
from engine.core.replay import Done, plain_choices
from engine.core.requests import Choice
from engine.core.runner import from_stored, run_step
from engine.core.state import State
from engine.core.steps import INITIATIVE, checked

Cause = Literal["choice", "luck", "ruling"]


class Swing(NamedTuple):
    """A change in the first side's chance, with a draw as half a win."""

    step: int
    cause: Cause
    before: float
    after: float
    who: str = ""
    """Who chose; for luck, whose action it was."""
    did: str = ""
    best: str = ""
    """For a choice, the best that there was."""
    opening: bool = False
    """It came from settling who goes first."""

    @property
    def change(self) -> float:
        return self.after - self.before


class Review(NamedTuple):
    names: tuple[str, ...]
    start: float
    swings: tuple[Swing, ...]
    exact: bool

    @property
    def end(self) -> float:
        return self.swings[-1].after if self.swings else self.start

    def total(self, cause: Cause, who: str | None = None) -> float:
        return sum(swing.change for swing in self.swings if swing.cause == cause and who in (None, swing.who))

    def cost(self, swing: Swing) -> float:
        """What a choice lost for whoever made it."""
        return max(0.0, -swing.change if swing.who == self.names[0] else swing.change)


def reviews(analyst: Analyst, start: State[Any], steps: Sequence[tuple[Done, State[Any]]]) -> Iterator[Review]:
    """The review as it grows, once for each step. The stored states count, even where today's rules differ."""
    reviewer = _Reviewer(analyst, start)
    first = reviewer.score
    for number, (done, after) in enumerate(steps, 1):
        reviewer.follow(number, done, after)
        yield Review(start.names, first, tuple(reviewer.swings), reviewer.exact)


class _Reviewer:
    def __init__(self, analyst: Analyst, start: State[Any]) -> None:
        self._analyst, self._system = analyst, analyst.system
        self._state = self._turn_began = start
        self._free: list[Legal] = []
        """The free actions so far this turn. They are judged with the move that they lead to."""
        self._step, self._opening = 0, False
        self.score, self.exact = analyst.score(start), analyst.is_exact(start)
        self.swings: list[Swing] = []

    def follow(self, number: int, done: Done, after: State[Any]) -> None:
        state, action = self._state, done.draft.action
        self._step, self._state, self._opening = number, after, action.do == INITIATIVE
        move = None if done.flag else self._as_move(state, action)
        if move and after_free_action(self._system, state, move):
            self._free.append(move)
            return
        if move:
            with suppress(DuelbookError):
                self._judge_move(state, move)
                self._judge_answers(state, move, done.draft.answers)
        rolled = any(event.roll for event in done.events)
        lucky = move is not None or (rolled and (bool(action.actor) or self._opening))
        self._note(
            "luck" if lucky else "ruling", self._analyst.score(after), action.actor, plan_text([move]) if move else ""
        )
        self.exact = self.exact and self._analyst.is_exact(after)
        self._turn_began, self._free = after, []

    def _as_move(self, state: State[Any], action: Action) -> Legal | None:
        """None for what was no fighter's own move in their turn."""
        if not state.started or action.actor != mover(self._system, state) or self._system.result(state):
            return None
        try:
            move = Legal(*checked(self._system, state, action))
        except DuelbookError:
            return None
        return None if move.option.anytime or move.option.barred else move

    def _judge_move(self, state: State[Any], move: Legal) -> None:
        actor, plans = move.action.actor, self._analyst.plans(self._turn_began)
        score = self._analyst.weigh(Moment(self._system, state, move.action, option=move.option))
        if actor and score is not None and len(plans) > 1:
            own = for_side(state[actor].side, state, score)
            self._choose(state, actor, plans[0].score, own, plan_text([*self._free, move]), plan_text(plans[0].moves))

    def _judge_answers(self, state: State[Any], move: Legal, answers: Mapping[str, Answer]) -> None:
        played = run_step(self._system, state, move.action, from_stored(answers, plain_choices))
        for slot in played.slots:
            picked = played.answers.get(slot.key)
            if not (isinstance(picked, Picked) and slot.is_real_choice and slot.who in state.names):
                continue
            moment = moment_of(self._system, state, move.action, played.answers, slot.key)
            if moment is None or not isinstance(choice := Playing(*moment).ask, Choice):
                continue
            scores, labels = self._analyst.picks(moment, choice), pick_texts(choice.purpose, slot.picks)
            if picked.id in scores:
                best = max(scores, key=scores.__getitem__)
                self._choose(state, slot.who, scores[best], scores[picked.id], labels[picked.id], labels[best], move)

    def _choose(
        self, state: State[Any], who: str, best: float, own: float, did: str, better: str, within: Legal | None = None
    ) -> None:
        """The scores are the chooser's. A move that beats all that a search found costs nothing."""
        side = state[who].side
        actor, action = (within.action.actor, plan_text([within])) if within else (who, did)
        self._note("luck", for_side(side, state, best), actor, action)
        after = for_side(side, state, min(own, best))
        self.swings.append(Swing(self._step, "choice", self.score, after, who, did, better))
        self.score = after

    def _note(self, cause: Cause, score: float, who: str, did: str) -> None:
        if score != self.score:
            self.swings.append(Swing(self._step, cause, self.score, score, who, did, opening=self._opening))
        self.score = score
