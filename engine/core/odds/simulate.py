"""Whole fights with real dice. Where a step has gone the same way before, its end is looked up, not played again."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any, Protocol

from engine.core.dice import Roller
from engine.core.errors import DuelbookError
from engine.core.odds.bot import Bot
from engine.core.odds.branches import Moment, Playing
from engine.core.odds.forecast import Ending, Forecast, ending_of
from engine.core.odds.moves import mover
from engine.core.odds.replies import Reply, thrower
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


class _Position:
    __slots__ = ("action", "ending", "next", "state")

    def __init__(self, state: State[Any], ending: Ending | None) -> None:
        self.state, self.ending = state, ending
        self.action: Action | None = None
        self.next: dict[object, _Fork | _Arrival] = {}
        """Under None, how its step begins."""


class _Fork:
    """Dice in the middle of a step, and where each reply has led."""

    __slots__ = ("next", "replies", "throw")

    def __init__(self, throw: Callable[[Roller], Reply], replies: tuple[Any, ...]) -> None:
        self.throw, self.replies = throw, replies
        self.next: dict[object, _Fork | _Arrival] = {}


_Arrival = tuple[_Position, int]
"""With the rounds begun on the way."""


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
        self._positions: dict[State[Any], _Position] = {}
        self._remembered = 0

    def forecast(self, state: State[Any], fights: int, roller: Roller) -> Work[Forecast]:
        tally: Counter[tuple[Ending, int]] = Counter()
        start = state if self.players else without_ledgers(state)
        for _ in range(fights):
            position, rounds = yield from self._fight(start, roller)
            if position.ending:
                tally[position.ending, rounds] += 1
        return Forecast(state.sides, dict(tally), ROUND_CAP, fights)

    def play_out(self, state: State[Any], roller: Roller) -> Work[State[Any] | None]:
        """The state in which one fight ends; None if it never does."""
        position, _ = yield from self._fight(state if self.players else without_ledgers(state), roller)
        return position.state if position.ending else None

    def _fight(self, state: State[Any], roller: Roller) -> Work[tuple[_Position, int]]:
        position, rounds, steps, round_began = self._position(state), 1, 0, 0
        while not position.ending and rounds <= ROUND_CAP and steps - round_began < _MOST_STEPS_IN_A_ROUND:
            try:
                position, begun = self._step(position, roller)
            except DuelbookError:
                break  # Nobody can act, as when everyone is away.
            steps += 1
            if begun:
                rounds, round_began = rounds + begun, steps
            if not steps % _STEPS_BETWEEN_PAUSES:
                yield
        yield
        return position, rounds

    def _position(self, state: State[Any]) -> _Position:
        if self._remembered > self.most_remembered:
            # Misses link positions in circles, which only a long pause of the garbage collector would free.
            for forgotten in self._positions.values():
                forgotten.next.clear()
            self._positions, self._remembered = {}, 0
        position = self._positions.get(state)
        if position is None:
            position = self._positions[state] = _Position(state, ending_of(self.system, state))
            self._remembered += len(state.fighters)
        return position

    def _step(self, position: _Position, roller: Roller) -> _Arrival:
        paths, reply, fork = position.next, None, None
        while isinstance(known := paths.get(reply), _Fork):
            fork, paths, reply = known, known.next, known.throw(roller)[0]
        return known or self._play_on(position, paths, (*fork.replies, reply) if fork else (), roller)

    def _play_on(
        self, position: _Position, paths: dict[object, _Fork | _Arrival], replies: tuple[Any, ...], roller: Roller
    ) -> _Arrival:
        """Play the step by the rules from where `paths` does not yet lead, and note the way."""
        system, state = self.system, position.state
        action = position.action = position.action or self._action(state)
        self.effort += 1 + len(state.fighters) // 4
        playing, key = Playing(system, state, action, replies), replies[-1] if replies else None
        while (ask := playing.ask) is not None:
            if not isinstance(ask, Choice):
                fork = paths[key] = _Fork(thrower(ask), replies)
                paths = fork.next
                key = reply = fork.throw(roller)[0]
                self._remembered += 1
            elif self.players and ask.who in state.names and (player := self.players.get(state[ask.who].side)):
                reply = player.pick(Moment(system, state, action, replies), ask)
                self.effort += _EFFORT_OF_A_PICK
            else:
                reply = ask.default
            replies = (*replies, reply)
            playing.send(reply)
        arrival = paths[key] = self._position(playing.scene.state), playing.scene.rounds_begun
        return arrival

    def _action(self, state: State[Any]) -> Action:
        if not state.started:
            return Action(INITIATIVE)
        actor = mover(self.system, state) if self.players else ""
        if actor and (player := self.players.get(state[actor].side)):
            self.effort += _EFFORT_OF_AN_ACTION
            return player.action(state)
        return self.system.plain_action(state)
