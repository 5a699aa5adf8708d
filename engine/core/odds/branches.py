"""Every way that one step can go. A generator cannot be copied, so each branch replays the step's replies so far."""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.core.answers import Answer, Picked
from engine.core.dice import Roller
from engine.core.errors import DuelbookError
from engine.core.odds.gauges import NO_AXES, Axes, Box, Pinned, Probe, joined
from engine.core.odds.replies import Blow, possible_replies, steady_dice, thrower
from engine.core.odds.work import Budget, TooMany, Work
from engine.core.options import Action, Option
from engine.core.requests import Choice, Contest, Gather, Roll
from engine.core.runner import WAITING, Run, Slot
from engine.core.state import State
from engine.core.steps import checked, play_step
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
    option: Option | None = None
    """The action's option, if it has been checked against it already."""

    def then(self, reply: object) -> "Moment":
        return self._replace(replies=(*self.replies, reply))


class Branch(NamedTuple):
    chance: float
    scene: SystemScene
    """As the step leaves it."""
    blows: tuple[Blow, ...]
    """Those after the moment from which it was followed."""


class Twig(NamedTuple):
    """A chance node is a list of these."""

    chance: float
    box: Box
    """The values of the gauges for which it holds."""
    then: Any
    """A `Fork`; what was made of the step's end; or the `DuelbookError` with which the rules refuse it."""


class Fork(NamedTuple):
    """A choice node."""

    side: str
    picks: list[tuple[str, Box, list[Twig]]]


Land = Callable[[SystemScene, tuple[Blow, ...], Probe], Any]


class Playing:
    """A step under way, which asks one thing at a time: a `Gather` is taken apart."""

    __slots__ = ("_step", "ask", "scene")

    def __init__(
        self,
        system: AnySystem,
        state: State[Any],
        action: Action,
        replies: Sequence[Any] = (),
        option: Option | None = None,
    ) -> None:
        self.scene: SystemScene = SystemScene(system, state)
        self._step = _one_by_one(play_step(self.scene, action, option))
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


class _Lead(NamedTuple):
    """A branch that is still to be followed."""

    box: Box
    replies: tuple[Any, ...]
    chance: float
    blows: tuple[Blow, ...]
    twigs: list[Twig]
    """The chance node that it belongs to."""


def expand(
    moment: Moment,
    land: Land,
    budget: Budget,
    *,
    choosers: Collection[str] = (),
    axes: Axes = NO_AXES,
    box: Box = (),
    per_target: bool = False,
) -> Work[list[Twig]]:
    """The step as a tree of chance and choice nodes. Only the sides in `choosers` choose; others answer plainly.

    With `axes`, the moment's state is a shape, and the tree holds for all the values in `box`.
    """
    system, state, action, given, option = moment
    if option is None and not axes.gauges:
        with suppress(DuelbookError):  # The first run meets the refusal again.
            option, action = checked(system, state, action)
    tree: list[Twig] = []
    pending = [_Lead(box, given, 1.0, (), tree)]
    while pending:
        if len(pending) > budget.left:
            raise TooMany
        budget.left -= 1
        lead = pending.pop()
        probe = Probe(lead.box)
        try:
            playing = Playing(system, axes.probed(state, probe), action, lead.replies, option)
            while (ask := playing.ask) is not None and lead.chance > NEGLIGIBLE:
                if isinstance(ask, Choice):
                    first, *others = _picks(playing.scene.state, ask, choosers, lead, probe)
                else:
                    budget.glossed |= bool(choosers) and isinstance(ask, Roll) and ask.early
                    first, *others = _throws(ask, per_target, lead, probe.box)
                pending += others
                if probe.others:
                    pending += [lead._replace(box=other) for other in probe.others]
                lead, probe.box, probe.others = first, first.box, []
                playing.send(lead.replies[-1])
            if ask is None:
                end = land(playing.scene, lead.blows, probe)
                lead.twigs.append(Twig(lead.chance, probe.box, end))
        except Pinned as pinned:
            probe.others += probe.one_by_one(pinned.axis)
        except DuelbookError as refusal:
            lead.twigs.append(Twig(lead.chance, probe.box, refusal))
        pending += [lead._replace(box=other) for other in probe.others]
        yield
    return tree


def _throws(ask: Contest | Roll, per_target: bool, lead: _Lead, box: Box) -> list[_Lead]:
    _, replies, chance, blows, twigs = lead
    return [
        _Lead(box, (*replies, reply), chance * share, blows + struck, twigs)
        for (reply, struck), share in possible_replies(ask, per_target)
    ]


def _picks(state: State[Any], choice: Choice, choosers: Collection[str], lead: _Lead, probe: Probe) -> list[_Lead]:
    """What a pick costs limits where it is open, but need not split the picks beside it."""
    _, replies, chance, blows, twigs = lead
    boxes: dict[str, list[Box]] = {choice.default: []}
    if choosers and choice.who in state.names and state[choice.who].side in choosers:
        for box, open_ids in probe.aside(lambda: [pick.id for pick in choice.picks() if not pick.barred]):
            for id_ in open_ids:
                boxes.setdefault(id_, []).append(box)
    if len(boxes) == 1:
        return [_Lead(probe.box, (*replies, choice.default), chance, blows, twigs)]
    boxes[choice.default] = [probe.box]
    fork = Fork(state[choice.who].side, [(id_, box, []) for id_, parts in boxes.items() for box in joined(parts)])
    twigs.append(Twig(chance, probe.box, fork))
    return [_Lead(box, (*replies, id_), 1.0, blows, after) for id_, box, after in fork.picks]


def exact_branches(moment: Moment, most: int, *, per_target: bool = False) -> Work[list[Branch]]:
    """With plain choices from here on. Raises `TooMany` past `most` branches."""
    tree = yield from expand(moment, lambda scene, blows, _: (scene, blows), Budget(most), per_target=per_target)
    for twig in tree:
        if isinstance(twig.then, DuelbookError):
            raise twig.then
    return [Branch(chance, *end) for chance, _, end in tree]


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
