"""Exact odds under plain play: list every state that can be reached, then let the chance flow through them."""

from collections import defaultdict
from math import prod
from typing import Any

from engine.core.errors import DuelbookError
from engine.core.odds.branches import NEGLIGIBLE, Branch, Moment, exact_branches
from engine.core.odds.forecast import Ending, Forecast, ending_of, for_plain_play
from engine.core.odds.opening import order_chances
from engine.core.odds.work import TooMany, Work
from engine.core.options import Action
from engine.core.state import State, Turns
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem

MOST_BRANCHES = 300_000
ROUND_CAP = 100_000
_MOST_IN_A_STEP = 2_500
_SETTLED = 1e-13

_Edge = tuple[float, int, int]
"""The chance, the next state's number, and the rounds begun on the way."""


class Solver:
    """It remembers the states that it has seen, so later positions of the same fight cost little."""

    def __init__(self, system: AnySystem, most_branches: int = MOST_BRANCHES) -> None:
        self.system, self.most_branches = system, most_branches
        self._numbers: dict[State[Any], int] = {}
        self._edges: list[list[_Edge]] = []
        self._endings: dict[int, Ending] = {}
        self._can_end: set[int] = set()

    def forecast(self, state: State[Any]) -> Work[Forecast]:
        """Raises `TooMany` if the states are too many."""
        state, known = for_plain_play(state), len(self._edges)
        try:
            yield from self._explore(state)
        except BaseException:
            # Also when the caller loses interest: half-explored states must not pass for dead ends.
            self._forget(known)
            raise
        tally = yield from self._flow(self._numbers[state])
        return Forecast(state.sides, tally, ROUND_CAP)

    def _explore(self, start: State[Any]) -> Work[None]:
        numbers, edges, known = self._numbers, self._edges, len(self._edges)
        pending: list[State[Any]] = []
        turns: set[Turns] = set()
        wounds: dict[str, set[tuple[int, ...]]] = {side: set() for side in start.sides}

        def number_of(state: State[Any]) -> int:
            number = numbers.setdefault(state, len(edges))
            if number == len(edges):
                edges.append([])
                if ending := ending_of(self.system, state):
                    self._endings[number] = ending
                else:
                    pending.append(state)
                    turns.add(state.turns)
                    for side, seen in wounds.items():
                        seen.add(tuple([fighter.hp for fighter in state.fighters if fighter.side == side]))
            return number

        number_of(start)
        followed = expanded = 0
        while pending:
            state = pending.pop()
            found = yield from self._step(state)
            merged: defaultdict[tuple[int, int], float] = defaultdict(float)
            for chance, scene, _ in found:
                merged[number_of(scene.state), scene.rounds_begun] += chance
            edges[numbers[state]] = [(chance, *to) for to, chance in merged.items()]
            followed, expanded = followed + len(found), expanded + 1
            # One side's wounds go with any of another's, on anyone's turn, which gives a hopeless case away early.
            foreseen = max(expanded + len(pending), len(turns) * prod(map(len, wounds.values())))
            if followed / expanded * foreseen > self.most_branches:
                raise TooMany
        self._mark_those_that_can_end(known)

    def _step(self, state: State[Any]) -> Work[list[Branch]]:
        system = self.system
        if state.started:
            try:
                return (yield from exact_branches(Moment(system, state, system.plain_action(state)), _MOST_IN_A_STEP))
            except DuelbookError:
                return []  # Nobody can act, as when everyone is away.
        rolls = tuple(map(system.initiative, state.fighters)) if system.takes_turns else ()
        found = []
        for order, chance in order_chances(rolls).items():
            opened = yield from exact_branches(Moment(system, state, Action(INITIATIVE, "", order)), _MOST_IN_A_STEP)
            found += [branch._replace(chance=branch.chance * chance) for branch in opened]
        return found

    def _forget(self, known: int) -> None:
        self._numbers = {state: number for state, number in self._numbers.items() if number < known}
        self._endings = {number: ending for number, ending in self._endings.items() if number < known}
        del self._edges[known:]

    def _mark_those_that_can_end(self, known: int) -> None:
        sources = defaultdict(list)
        for number in range(known, len(self._edges)):
            for _, to, _ in self._edges[number]:
                sources[to].append(number)
        self._can_end.update(self._endings)
        pending = [number for number in sources if number in self._can_end]
        while pending:
            fresh = set(sources[pending.pop()]) - self._can_end
            self._can_end |= fresh
            pending += fresh

    def _flow(self, start: int) -> Work[dict[tuple[Ending, int], float]]:
        """Round by round, until no more is left than rounding would lose."""
        edges, endings, can_end = self._edges, self._endings, self._can_end
        tally: defaultdict[tuple[Ending, int], float] = defaultdict(float)
        by_round: dict[int, dict[int, float]] = {1: {start: 1.0}}
        while by_round and (now := min(by_round)) <= ROUND_CAP:
            wave = by_round.pop(now)
            if not by_round and sum(wave.values()) < _SETTLED:
                break
            for number, mass in wave.items():
                if number in endings:
                    tally[endings[number], now] += mass
                elif mass > NEGLIGIBLE and number in can_end:
                    for chance, to, rounds in edges[number]:
                        if (ahead := by_round.get(now + rounds)) is None:
                            ahead = by_round[now + rounds] = {}
                        ahead[to] = ahead.get(to, 0.0) + mass * chance
            yield
        return dict(tally)
