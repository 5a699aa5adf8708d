"""Best play in a duel: each position's worth, and each move's. Exact where that is within reach, or else searched."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from engine.core.odds.branches import Moment, expand
from engine.core.odds.exact import BEST_RUNS, best_forecast, best_values
from engine.core.odds.forecast import ROUND_CAP, Forecast, ending_of
from engine.core.odds.guess import Guess
from engine.core.odds.moves import Legal, legal_actions, mover
from engine.core.odds.opening import opening_moves
from engine.core.odds.plans import TIE, Plan, after_free_action, final_score, for_side, ranked, tree_score
from engine.core.odds.search import Search
from engine.core.odds.work import Budget, TooMany, Work, finish
from engine.core.options import Action
from engine.core.requests import Choice
from engine.core.state import State
from engine.core.system import AnySystem

if TYPE_CHECKING:
    from engine.core.odds.sketch import Sketch
    from engine.core.odds.values import Values

_MOST_TABLES = 3
_SHRUNK = 6
_MOST_IN_A_STEP = 20_000
_MOST_REMEMBERED = 2_000


class Analyst:
    """It keeps what it has solved, so later positions of the same duel cost little. It is a `Player` too.

    Scores are the first side's chance, with a draw as half a win, except where they are said to be the chooser's.
    """

    def __init__(self, system: AnySystem, runs: int = BEST_RUNS) -> None:
        """With no `runs` it solves nothing, and gives a quick and rough estimate."""
        self.system, self._runs = system, runs
        self._tables: list[Values] = []
        self._out_of_reach: dict[Hashable, int] = {}
        """By who fights, the size of the smallest position that was too large."""
        self._searched: dict[State[Any], list[Plan]] = {}
        self._sketches: dict[Hashable, Sketch | None] = {}
        self._next: dict[State[Any], Action] = {}

    def is_ready_for(self, state: State[Any]) -> bool:
        """Whether it can answer without first trying to solve the duel."""
        over = final_score(self.system, state) is not None
        return over or self._is_out_of_reach(state) or any(table.place(state) for table in self._tables)

    def is_exact(self, state: State[Any]) -> bool:
        if final_score(self.system, state) is not None:
            return True
        solved = self._solved(state)
        return solved is not None and not solved[0].graph.glossed

    def forecast(self, state: State[Any]) -> Forecast:
        return finish(self.forecasting(state))

    def forecasting(self, state: State[Any]) -> Work[Forecast]:
        if ending := ending_of(self.system, state):
            return Forecast(state.sides, {(ending, 1): 1.0}, ROUND_CAP)
        if solved := (yield from self._solving(state)):
            return (yield from best_forecast(*solved))
        return Forecast.of_score(state.sides, self.score(state), estimated=True)

    def score(self, state: State[Any]) -> float:
        if (final := final_score(self.system, state)) is not None:
            return final
        if solved := self._solved(state):
            table, shape, cell = solved
            return table.score(shape, cell)
        if not state.started:
            openings = opening_moves(self.system, state)
            return sum(chance * (self._by_tree(Moment(self.system, state, each)) or 0.0) for each, chance in openings)
        actor, plans = mover(self.system, state), self.plans(state)
        if not plans:
            return 0.5
        return for_side(state[actor].side, state, plans[0].score) if actor else plans[0].score

    def plans(self, state: State[Any]) -> list[Plan]:
        """For whoever is due, the best first."""
        if self._solved(state):
            return ranked(self._every_plan(state))
        if state not in self._searched:
            if len(self._searched) > _MOST_REMEMBERED:
                self._searched.clear()
            self._searched[state] = self._search(state).plans()
        return self._searched[state]

    def weigh(self, moment: Moment) -> float | None:
        """The score after a step, with the best choices from `moment` on; None if the rules refuse it."""
        if self._solved(moment.state):
            with suppress(TooMany):
                return self._by_tree(moment)
        return self._search(moment.state).weigh(moment)

    def picks(self, moment: Moment, choice: Choice) -> dict[str, float]:
        """The chooser's score with each open pick, the plain one first."""
        state = moment.state
        weigh = self.weigh if self._solved(state) else self._search(state).weigh
        ids = dict.fromkeys([choice.default, *(pick.id for pick in choice.picks() if not pick.barred)])
        scores = {id_: weigh(moment.then(id_)) for id_ in ids}
        side = state[choice.who].side
        return {id_: for_side(side, state, score) for id_, score in scores.items() if score is not None}

    def action(self, state: State[Any]) -> Action:
        """A plan is seen through, so that a search cannot change its stance back and forth."""
        if state in self._next:
            return self._next.pop(state)
        plans = self.plans(state)
        if not plans:
            return self.system.plain_action(state)
        moves, after = plans[0].moves, state
        for move, following in pairwise(moves):
            after = after_free_action(self.system, after, move) or after
            self._next[after] = following.action
        return moves[0].action

    def pick(self, moment: Moment, choice: Choice) -> str:
        if sum(not pick.barred for pick in choice.picks()) < 2:
            return choice.default
        scores = self.picks(moment, choice)
        return next((id_ for id_, score in scores.items() if score >= max(scores.values()) - TIE), choice.default)

    def _solved(self, state: State[Any]) -> "tuple[Values, int, int] | None":
        return finish(self._solving(state))

    def _solving(self, state: State[Any]) -> "Work[tuple[Values, int, int] | None]":
        """A table that has the position, and its place there."""
        for table in self._tables:
            if place := table.place(state):
                return table, *place
        if self._is_out_of_reach(state):
            return None
        try:
            table = yield from best_values(self.system, state, self._runs)
        except TooMany:
            self._out_of_reach[_cast(state)] = _size(state)
            return None
        self._tables = [*self._tables[-_MOST_TABLES:], table]
        return table, 0, table.lattice.cell(table.graph.start) or 0

    def _search(self, state: State[Any]) -> Search:
        key = _cast(state), state.turns.order
        if self._runs and key not in self._sketches:
            from engine.core.odds.sketch import Sketch

            self._sketches[key] = None
            with suppress(TooMany):
                self._sketches[key] = Sketch(self.system, state)
        return Search(self.system, state, Guess(self.system, state, self._sketches.get(key)))

    def _is_out_of_reach(self, state: State[Any]) -> bool:
        """It is tried again once the duel has shrunk a good deal."""
        return not self._runs or _size(state) * _SHRUNK > self._out_of_reach.get(_cast(state), inf)

    def _every_plan(self, state: State[Any]) -> list[Plan]:
        system, actor, plans = self.system, mover(self.system, state), []
        paths: dict[State[Any], tuple[Legal, ...]] = {system.essence(state): ()}
        postures = [(state, paths[system.essence(state)])]
        for posture, path in postures:
            for move in legal_actions(system, posture, actor):
                if after := after_free_action(system, posture, move):
                    if system.essence(after) not in paths:
                        paths[system.essence(after)] = (*path, move)
                        postures.append((after, (*path, move)))
                elif (score := self.weigh(Moment(system, posture, move.action, option=move.option))) is not None:
                    plans.append(Plan((*path, move), for_side(state[actor].side, state, score) if actor else score))
        return plans

    def _by_tree(self, moment: Moment) -> float | None:
        sides = moment.state.sides
        tree = finish(expand(moment, lambda scene, *_: scene.state, Budget(_MOST_IN_A_STEP), choosers=sides))
        return tree_score(tree, sides[0], self.score)


def _cast(state: State[Any]) -> Hashable:
    return tuple((fighter.name, fighter.max_hp) for fighter in state.fighters)


def _size(state: State[Any]) -> int:
    points = sum(pool.value for fighter in state.fighters for pool in fighter.pools)
    return (1 + points) * sum(fighter.hp for fighter in state.fighters)
