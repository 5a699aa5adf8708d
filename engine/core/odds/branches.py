"""Every way that one step can go. A generator cannot be copied, so each branch replays the step's replies so far."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.core.answers import Answer, Picked
from engine.core.dice import Roller
from engine.core.odds.replies import Blow, possible_replies, steady_dice, thrower
from engine.core.odds.work import TooMany, Work
from engine.core.options import Action
from engine.core.requests import Choice, Contest, Gather, Roll
from engine.core.runner import WAITING, Run, Slot
from engine.core.state import State
from engine.core.steps import play_step
from engine.core.system import AnySystem, SystemScene

Ask = Contest | Roll | Choice
NEGLIGIBLE = 1e-16
"""Rerolled ties could go on for ever; a branch this unlikely is below what a float can add to 1."""


class Moment(NamedTuple):
    """A step, and the replies that it has had so far."""

    system: AnySystem
    state: State[Any]
    action: Action
    replies: tuple[Any, ...] = ()

    def then(self, reply: object) -> "Moment":
        return self._replace(replies=(*self.replies, reply))


class Branch(NamedTuple):
    chance: float
    scene: SystemScene
    """As the step leaves it."""
    blows: tuple[Blow, ...]
    """Those after the moment from which it was followed."""


class Playing:
    """A step under way, which asks one thing at a time: a `Gather` is taken apart."""

    __slots__ = ("_step", "ask", "scene")

    def __init__(self, system: AnySystem, state: State[Any], action: Action, replies: Sequence[Any] = ()) -> None:
        self.scene: SystemScene = SystemScene(system, state)
        self._step = _one_by_one(play_step(self.scene, action))
        self.ask: Ask | None = next(self._step)
        """None once the step has ended."""
        for reply in replies:
            self.ask = self._step.send(reply)

    def send(self, reply: object) -> Ask | None:
        self.ask = self._step.send(reply)
        return self.ask


def _one_by_one(step: Generator[Any, Any, None]) -> Generator[Ask | None, Any, None]:
    try:
        request = next(step)
        while True:
            if isinstance(request, Gather):
                replies = []
                for each in request.requests:
                    replies.append((yield each))
                request = step.send(tuple(replies))
            else:
                request = step.send((yield request))
    except StopIteration:
        pass
    yield None


def exact_branches(moment: Moment, most: int, *, per_target: bool = False) -> Work[list[Branch]]:
    """With plain choices from here on. Raises `TooMany` past `most` branches."""
    system, state, action, given = moment
    found: list[Branch] = []
    pending: list[tuple[tuple[Any, ...], float, tuple[Blow, ...]]] = [(given, 1.0, ())]
    while pending:
        replies, chance, blows = pending.pop()
        playing = Playing(system, state, action, replies)
        ask = playing.ask
        while ask is not None and chance > NEGLIGIBLE:
            if isinstance(ask, Choice):
                reply = ask.default
            else:
                ((reply, struck), share), *others = possible_replies(ask, per_target)
                for (other, other_struck), other_share in others:
                    pending.append(((*replies, other), chance * other_share, blows + other_struck))
                if len(found) + len(pending) >= most:
                    raise TooMany
                chance, blows = chance * share, blows + struck
            replies = (*replies, reply)
            ask = playing.send(reply)
        if ask is None:
            found.append(Branch(chance, playing.scene, blows))
        yield
    return found


def sampled_branches(moment: Moment, count: int, roller: Roller) -> Work[list[Branch]]:
    found = []
    for _ in range(count):
        playing, blows = Playing(*moment), list[Blow]()
        while (ask := playing.ask) is not None:
            reply, struck = (ask.default, ()) if isinstance(ask, Choice) else thrower(ask)(roller)
            blows += struck
            playing.send(reply)
        found.append(Branch(1 / count, playing.scene, tuple(blows)))
        yield
    return found


def branches(moment: Moment, most: int, samples: int) -> Work[tuple[list[Branch], bool]]:
    """Branches for averages that add up fighter by fighter, and whether they are exact rather than a sample."""
    try:
        return (yield from exact_branches(moment, most, per_target=True)), True
    except TooMany:
        return (yield from sampled_branches(moment, samples, steady_dice())), False


def moment_of(
    system: AnySystem, state: State[Any], action: Action, answers: Mapping[str, Answer], key: str
) -> Moment | None:
    """An open step as it reaches the choice `key`; None if a roll before it is still missing."""

    def answer(slot: Slot) -> Answer | None:
        if slot.key == key:
            return None
        return answers.get(slot.key) or (Picked(slot.ask.default) if isinstance(slot.ask, Choice) else None)

    playing, replies = Playing(system, state, action), []
    run = Run(playing.scene, answer)
    while playing.ask is not None and (reply := run.reply(playing.ask)) is not WAITING:
        replies.append(reply)
        playing.send(reply)
    reached = playing.ask is not None and run.slots[-1].key == key
    return Moment(system, state, action, tuple(replies)) if reached else None
