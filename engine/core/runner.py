"""The driver that plays a step from answers: faces, announced totals and picks, wherever they come from."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from engine.core.answers import Answer, Picked, Thrown, record, resolve, score_in
from engine.core.errors import DuelbookError, Invalid
from engine.core.events import Event, RollRecord, VerdictRecord, before_number
from engine.core.modifiers import bonus_of
from engine.core.options import Action, Pick, pick_from
from engine.core.requests import Check, Choice, Contest, Gather, Request, Roll, Score
from engine.core.state import State
from engine.core.steps import play_step
from engine.core.system import AnySystem, SystemScene


@dataclass(frozen=True)
class Slot:
    """One answer that a step needs."""

    key: str
    """Purpose, count and fighter, never position: it still fits after a correction reshapes the step."""
    ask: Check | Choice
    picks: tuple[Pick, ...] = ()
    attacks: bool | None = None
    """In a contest, whether this is the attack or a defence."""

    @property
    def who(self) -> str:
        return self.ask.who

    @property
    def is_real_choice(self) -> bool:
        return sum(not pick.barred for pick in self.picks) > 1

    def misfit(self, answer: Answer) -> str:
        """Why `answer` cannot stand here; empty if it can."""
        try:
            if isinstance(self.ask, Check) and isinstance(answer, Thrown):
                resolve(self.ask, answer)
            elif isinstance(self.ask, Choice) and isinstance(answer, Picked):
                pick_from(self.picks, answer.id, f"choice for {self.who}:", forced=answer.forced)
            else:
                return f"{self.who}'s {self.ask.purpose} needs another kind of answer"
        except DuelbookError as error:
            return str(error)
        return ""


Answerer = Callable[[Slot], Answer | None]
"""None means not yet."""


@dataclass
class Played:
    """A step as far as its answers reach."""

    state: State[Any]
    events: list[Event]
    rounds_begun: int = 0
    answers: dict[str, Answer] = field(default_factory=dict)
    slots: list[Slot] = field(default_factory=list)
    """All that were asked, in order."""

    @property
    def waiting(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.key not in self.answers]


def run_step(system: AnySystem, state: State[Any], action: Action, answerer: Answerer) -> Played:
    """Play until the step ends or waits. Raises for a forbidden action, or an answer that does not fit."""
    scene = SystemScene(system, state)
    run = Run(scene, answerer)
    step = play_step(scene, action)
    try:
        request = next(step)
        while (reply := run.reply(request)) is not WAITING:
            request = step.send(reply)
    except StopIteration:
        pass
    return Played(scene.state, scene.events, scene.rounds_begun, run.answers, run.slots)


def from_stored(answers: Mapping[str, Answer], otherwise: Answerer | None = None) -> Answerer:
    """Stored answers where they still fit. Nobody is asked where there is nothing to choose."""

    def answerer(slot: Slot) -> Answer | None:
        stored = answers.get(slot.key)
        if stored is not None and not slot.misfit(stored):
            return stored
        if isinstance(slot.ask, Choice) and not slot.is_real_choice:
            return Picked(slot.ask.default)
        return otherwise(slot) if otherwise else None

    return answerer


WAITING = object()


class Run:
    """Turns answers into the replies that a rule expects, and logs them."""

    def __init__(self, scene: SystemScene, answerer: Answerer) -> None:
        self.scene = scene
        self.answerer = answerer
        self.answers: dict[str, Answer] = {}
        self.slots: list[Slot] = []
        self._asked: Counter[tuple[str, str]] = Counter()

    def reply(self, request: Request) -> Any:
        if isinstance(request, Gather):
            replies = tuple(self.reply(each) for each in request.requests)
            return WAITING if any(reply is WAITING for reply in replies) else replies
        if isinstance(request, Choice):
            return self._choose(request)
        if isinstance(request, Roll):
            rolled = self._roll(request.check)
            return score_in(request.check, rolled) if rolled else WAITING
        return self._contest(request)

    def _ask(self, ask: Check | Choice, attacks: bool | None = None) -> tuple[Slot, Answer | None]:
        self._asked[ask.who, ask.purpose] += 1
        key = f"{ask.purpose}#{self._asked[ask.who, ask.purpose]}@{ask.who}"
        slot = Slot(key, ask, tuple(ask.picks()) if isinstance(ask, Choice) else (), attacks)
        self.slots.append(slot)
        answer = self.answerer(slot)
        if answer is not None:
            if misfit := slot.misfit(answer):
                raise Invalid(misfit)
            self.answers[key] = answer
        return slot, answer

    def _choose(self, choice: Choice) -> object:
        slot, answer = self._ask(choice)
        if not isinstance(answer, Picked):
            return WAITING
        if answer.id != choice.default:
            pick = next(pick for pick in slot.picks if pick.id == answer.id)
            self.scene.events.append(Event("choice", f"{choice.who} chooses {pick.label}", choice.who, key=slot.key))
        return answer.id

    def _roll(self, check: Check, attacks: bool | None = None) -> RollRecord | None:
        if check.given is not None:
            key, rolled = "", record(check, check.given)
        else:
            slot, answer = self._ask(check, attacks)
            if not isinstance(answer, Thrown):
                return None
            key, rolled = slot.key, resolve(check, answer)
            if rolled.warning and check.who in self.scene.state.names and self.scene[check.who].unseen:
                rolled = replace(rolled, warning="")
        text = f"{before_number(check.who)} {rolled.sum_text()}"
        self.scene.events.append(Event("roll", text, check.who, roll=rolled, key=key))
        if rolled.warning:
            self.scene.say("warning", f"{check.who}'s total is impossible", check.who, rolled.warning)
        return rolled

    def _contest(self, contest: Contest) -> object:
        attack = self._roll(contest.attack, attacks=True)
        outcomes = []
        for opposition in contest.oppositions:
            against, rolled = opposition.against, None
            if isinstance(against, int):
                defence = Score(against, against)
            elif rolled := self._roll(against, attacks=False):
                defence = score_in(against, rolled)
            else:
                continue
            if attack is None:
                continue
            total = attack.total + bonus_of(opposition.attack_extra)
            if total != attack.total:
                modifiers = (*attack.modifiers, *opposition.attack_extra)
                adjusted = replace(attack, total=total, modifiers=modifiers).sum_text()
                self.scene.say("info", f"Against {opposition.who} it is {total}", contest.attack.who, adjusted)
            verdict = opposition.judge(score_in(contest.attack, attack)._replace(total=total), defence)
            if verdict.text:
                named = len(contest.oppositions) > 1 or isinstance(against, int)
                text = f"{total} against {defence.total}: {verdict.text}"
                if isinstance(against, int) and opposition.who != contest.attack.who:
                    named, text = False, f"{total} against {opposition.who}'s {defence.total}: {verdict.text}"
                if opposition.alone:
                    named, text = len(contest.oppositions) > 1, f"{total}: {verdict.text}"
                told = any(each and each.source == "ruled" for each in (attack, rolled))
                if told:
                    text = f"As told: {verdict.text}"
                if named:
                    text = f"{opposition.who}, {text}"
                judged = VerdictRecord(
                    contest.attack.who, total, defence.total, verdict.won, verdict.text, told, opposition.alone
                )
                self.scene.events.append(Event("verdict", text, opposition.who, verdict=judged))
            outcomes.append(verdict.outcome)
        return tuple(outcomes) if attack and len(outcomes) == len(contest.oppositions) else WAITING
