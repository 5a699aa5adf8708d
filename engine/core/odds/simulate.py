"""Whole fights with real dice. Where a step has gone the same way before, its end is looked up, not played again.

In plain play HP is taken out of the state, and a rule's tests of it are part of the way, so that ways recur often.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, Protocol

from engine.core.dice import Roller
from engine.core.errors import DuelbookError
from engine.core.events import HP
from engine.core.odds.bot import Bot
from engine.core.odds.branches import Moment, Playing
from engine.core.odds.forecast import Ending, Forecast, ending_of
from engine.core.odds.gauges import NO_AXES, UNCHANGED, Axes, Gauge, Pinned
from engine.core.odds.moves import mover
from engine.core.odds.replies import thrower
from engine.core.odds.ways import ANY_HP, Arrival, DiceFork, HpFork, Shape, Trail
from engine.core.odds.work import Work
from engine.core.options import Action
from engine.core.requests import Choice
from engine.core.state import State
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem, without_ledgers

ROUND_CAP = 1000
_MOST_STEPS_IN_A_ROUND = 2000
_MOST_REMEMBERED = 150_000
_STEPS_BETWEEN_PAUSES = 16
_EFFORT_OF_AN_ACTION = 100
_EFFORT_OF_A_PICK = 15
_KNOWN_STEPS_TO_A_NEW_ONE = 12
_MOST_ON_AXES, _MOST_ON_AXES_UNORDERED = 6, 4


class Player(Protocol):
    """Makes one side's decisions."""

    def action(self, state: State[Any]) -> Action: ...

    def pick(self, moment: Moment, choice: Choice) -> str: ...


class Simulator:
    """Plain play, but for the sides that the bot or `players` play. Memory changes its speed, never its results."""

    def __init__(
        self,
        system: AnySystem,
        bots: Collection[str] = (),
        most_remembered: int = _MOST_REMEMBERED,
        players: Mapping[str, Player] | None = None,
    ) -> None:
        self.system, self.most_remembered = system, most_remembered
        self.players: dict[str, Player] = {**dict.fromkeys(bots, Bot(system)), **(players or {})}
        self.effort = 0
        """The work done so far, in plain steps of a duel. It is a count and not a time, so that results repeat."""
        self._shapes: dict[State[Any], Shape] = {}
        self._axes = NO_AXES
        self._remembered = 0

    def forecast(self, state: State[Any], fights: int, roller: Roller) -> Work[Forecast]:
        tally: Counter[tuple[Ending, int]] = Counter()
        for _ in range(fights):
            last, rounds = yield from self._fight(state, roller)
            if last and (ending := ending_of(self.system, last)):
                tally[ending, rounds] += 1
        return Forecast(state.sides, dict(tally), ROUND_CAP, fights)

    def play_out(self, state: State[Any], roller: Roller) -> Work[State[Any] | None]:
        """The state in which one fight ends; None if it never does."""
        return (yield from self._fight(state, roller))[0]

    def _fight(self, state: State[Any], roller: Roller) -> Work[tuple[State[Any] | None, int]]:
        state = state if self.players else without_ledgers(state)
        self._choose_axes(state)
        shape, hp = self._shape(self._axes.shape(state)), self._axes.values(state)
        over, rounds, steps, round_began = ending_of(self.system, state) is not None, 1, 0, 0
        while not over and rounds <= ROUND_CAP and steps - round_began < _MOST_STEPS_IN_A_ROUND:
            try:
                shape, changes, begun, over = self._step(shape, hp, roller)
            except DuelbookError:
                break  # Nobody can act, as when everyone is away.
            for axis, (keeps, adds) in changes:
                hp[axis] = keeps * hp[axis] + adds
            steps += 1
            if begun:
                rounds, round_began = rounds + begun, steps
            if not steps % _STEPS_BETWEEN_PAUSES:
                yield
        self.effort += steps // _KNOWN_STEPS_TO_A_NEW_ONE
        yield
        return self._axes.filled(shape.state, hp) if over else None, rounds

    def _choose_axes(self, state: State[Any]) -> None:
        """Players read everything; and a crowd, or the many orders that initiative gives, seldom repeats a way."""
        few = len(state.fighters) <= (_MOST_ON_AXES if state.started else _MOST_ON_AXES_UNORDERED)
        count = len(state.fighters) if few and not self.players else 0
        if count != len(self._axes.gauges):
            self._axes = Axes([Gauge(place, HP, ANY_HP, ANY_HP) for place in range(count)])
            self._forget()

    def _shape(self, state: State[Any]) -> Shape:
        if self._remembered > self.most_remembered:
            self._forget()
        shape = self._shapes.get(state)
        if shape is None:
            shape = self._shapes[state] = Shape(state)
            self._remembered += len(state.fighters)
        return shape

    def _forget(self) -> None:
        # Misses link shapes in circles, which only a long pause of the garbage collector would free.
        for shape in self._shapes.values():
            shape.next.clear()
        self._shapes, self._remembered = {}, 0

    def _step(self, shape: Shape, hp: list[int], roller: Roller) -> Arrival:
        paths, tests = shape.next, 0
        key: object = None
        replies: tuple[Any, ...] = ()
        while (known := paths.get(key)) is not None:
            if isinstance(known, HpFork):
                key = hp[known.axis] if known.bound is None else hp[known.axis] >= known.bound
                tests += 1
            elif isinstance(known, DiceFork):
                key = known.throw(roller)[0]
                replies = (*known.replies, key)
            else:
                return known
            paths = known.next
        return self._play_on(shape, Trail(hp, paths, key, tests), list(replies), roller)

    def _play_on(self, shape: Shape, trail: Trail, replies: list[Any], roller: Roller) -> Arrival:
        """Play the step by the rules, with these replies first."""
        system, axes = self.system, self._axes
        self.effort += 1 + len(shape.state.fighters) // 4
        while True:
            try:
                state = axes.probed(shape.state, trail)
                action = self._action(shape, state)
                playing = Playing(system, state, action, replies)
                while (ask := playing.ask) is not None:
                    if isinstance(ask, Choice):
                        reply = self._pick(Moment(system, state, action, tuple(replies)), ask)
                    else:
                        dice = DiceFork(thrower(ask), tuple(replies))
                        trail.note(dice, reply := dice.throw(roller)[0])
                        self._remembered += 1
                    replies.append(reply)
                    playing.send(reply)
                after = playing.scene.state
                over = system.result(after) is not None
                changes = [each for each in enumerate(axes.changes(after, trail.box)) if each[1] != UNCHANGED]
                return trail.arrive(Arrival(self._shape(axes.shape(after)), changes, playing.scene.rounds_begun, over))
            except Pinned as pinned:
                trail.pin(pinned.axis)

    def _action(self, shape: Shape, state: State[Any]) -> Action:
        if not state.started:
            return Action(INITIATIVE)
        actor = mover(self.system, state) if self.players else ""
        if not (actor and (player := self.players.get(state[actor].side))):
            return self.system.plain_action(state)
        if shape.action is None:
            shape.action = player.action(state)
            self.effort += _EFFORT_OF_AN_ACTION
        return shape.action

    def _pick(self, moment: Moment, choice: Choice) -> Any:
        state = moment.state
        if not (self.players and choice.who in state.names and (player := self.players.get(state[choice.who].side))):
            return choice.default
        self.effort += _EFFORT_OF_A_PICK
        return player.pick(moment, choice)
