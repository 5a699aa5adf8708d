"""Best play where the exact answer is out of reach: a search with a budget of runs, so that it repeats.

Every option is tried against plain answers, which can only flatter it. Then the most promising are tried with their
details, and against the best answers, until the leader has been through both. Where the search stops, it guesses.
"""

from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from engine.core.errors import DuelbookError
from engine.core.odds.branches import Moment, expand, sampled_branches
from engine.core.odds.guess import Guess
from engine.core.odds.moves import Legal, mover, open_options, plain_move, ways_to_use
from engine.core.odds.plans import Plan, after_free_action, final_score, for_side, ranked, tree_score
from engine.core.odds.replies import steady_dice
from engine.core.odds.work import Budget, TooMany, finish
from engine.core.options import Option
from engine.core.state import State
from engine.core.system import AnySystem

_RUNS = 1_200
_MOST_IN_A_STEP = 500
_SAMPLES = 60
_MOST_POSTURES = 10
_POSTURES_TRIED_IN_FULL = 2
_OPTIONS_TRIED_IN_DETAIL = 5
_MOST_DETAILS = 24


class _Posture(NamedTuple):
    """Where free actions lead."""

    state: State[Any]
    path: tuple[Legal, ...]


class _Try(NamedTuple):
    score: float
    posture: _Posture
    move: Legal


class Search:
    """For the positions near one `state` of a duel that has begun."""

    def __init__(self, system: AnySystem, state: State[Any], guess: Guess) -> None:
        self.system, self._state, self._guess, self._left = system, state, guess, _RUNS

    def plans(self) -> list[Plan]:
        state, spare = self._state, self._left // 3
        tries = self._tried([(_Posture(state, ()), move) for move in plain_move(self.system, state)], 0)
        tries += self._tried(self._first_looks(), spare)
        tries.sort(key=lambda each: -each.score)
        for _, posture, move in tries[:_OPTIONS_TRIED_IN_DETAIL]:
            ways = ways_to_use(self.system, posture.state, move.action.actor, move.option)
            tries += self._tried([(posture, way) for way in islice(ways, 1, _MOST_DETAILS)], spare)
        different = {(each.posture.state, each.move.key): each for each in tries}
        return ranked(self._answered(sorted(different.values(), key=lambda each: -each.score)))

    def weigh(self, moment: Moment, choosers: Collection[str] | None = None) -> float | None:
        """The first side's chance after this step; None if the rules refuse it."""
        free = moment.option is not None and moment.option.free
        return self._weigh(moment, choosers, partial(self._part_way if free else self._score, moment.state))

    def _weigh(
        self, moment: Moment, choosers: Collection[str] | None, score_of: Callable[[State[Any]], float]
    ) -> float | None:
        sides = self._state.sides
        for each in dict.fromkeys([sides if choosers is None else tuple(choosers), ()]):
            budget = Budget(_MOST_IN_A_STEP)
            with suppress(TooMany):
                tree = finish(expand(moment, lambda scene, *_: scene.state, budget, choosers=each))
                self._left -= _MOST_IN_A_STEP - budget.left
                return tree_score(tree, sides[0], cache(score_of))
        try:
            found = finish(sampled_branches(moment, _SAMPLES, steady_dice()))
        except DuelbookError:
            return None
        self._left -= _SAMPLES
        return sum(chance * score_of(scene.state) for chance, scene, _ in found)

    def _score(self, posture: State[Any], state: State[Any]) -> float:
        final = final_score(self.system, state)
        return self._guess.score(state, posture) if final is None else final

    def _part_way(self, posture: State[Any], state: State[Any]) -> float:
        """After a free action. A turn with only its last step left must not be guessed at as if it were to come."""
        for option, action in plain_move(self.system, state):
            if not option.free and action.actor == mover(self.system, posture):
                score = self._weigh(
                    Moment(self.system, state, action, option=option), (), partial(self._score, posture)
                )
                if score is not None:
                    return score
        return self._score(posture, state)

    def _first_looks(self) -> list[tuple[_Posture, Legal]]:
        """Each option as it comes: all of them in the best postures, and in the others those that are new."""
        system, actor = self.system, mover(self.system, self._state)
        waiting, reached = [_Posture(self._state, ())], {self._state}
        taken: set[Hashable] = set()
        menus: list[tuple[_Posture, list[Legal]]] = []
        while waiting and len(menus) < _MOST_POSTURES:
            posture = max(waiting, key=self._promise)
            waiting.remove(posture)
            menus.append((posture, []))
            for option in open_options(system, posture.state, actor):
                if option.free and len(menus) > _POSTURES_TRIED_IN_FULL and not option.targets:
                    continue
                for move in self._ways(posture.state, actor, option, taken):
                    if (after := after_free_action(system, posture.state, move)) is None:
                        menus[-1][1].append(move)
                        break
                    taken.add(move.key)
                    if after not in reached:
                        reached.add(after)
                        waiting.append(_Posture(after, (*posture.path, move)))
        menus.sort(key=lambda menu: -self._promise(menu[0]))
        looks, seen = [], set[str]()
        for place, (posture, moves) in enumerate(menus):
            looks += [
                (move.option.id in seen, posture, move)
                for place_in_menu, move in enumerate(moves)
                if place < _POSTURES_TRIED_IN_FULL or not place_in_menu or move.option.id not in seen
            ]
            seen.update(move.option.id for move in moves)
        return [(posture, move) for _, posture, move in sorted(looks, key=lambda look: look[0])]

    def _ways(self, state: State[Any], actor: str, option: Option, taken: set[Hashable]) -> list[Legal]:
        ways = islice(ways_to_use(self.system, state, actor, option), _MOST_DETAILS if option.free else 1)
        return [move for move in ways if move.key not in taken]

    def _promise(self, posture: _Posture) -> float:
        return self._own(self._guess.lead(posture.state))

    def _own(self, score: float) -> float:
        actor = mover(self.system, self._state)
        return for_side(self._state[actor].side, self._state, score) if actor else score

    def _tried(self, looks: list[tuple[_Posture, Legal]], spare: int) -> list[_Try]:
        """Against plain answers, while more than `spare` runs are left."""
        tries = []
        for posture, move in looks:
            if self._left > spare and (score := self._weigh_move(posture, move, ())) is not None:
                tries.append(_Try(score, posture, move))
        return tries

    def _answered(self, tries: list[_Try]) -> list[Plan]:
        """Those that are not reached are marked down by as much as the best answer cost the others."""
        plans: list[Plan] = []
        drops = [0.0]
        for flattered, posture, move in tries:
            leader = max((plan.score for plan in plans), default=-1.0)
            score = min(flattered - max(drops), leader - 1e-6)
            if flattered > leader and (self._left > 0 or not plans):
                score = self._weigh_move(posture, move, None) or flattered
                drops.append(flattered - score)
            plans.append(Plan((*posture.path, move), max(0.0, score)))
        return plans

    def _weigh_move(self, posture: _Posture, move: Legal, choosers: Collection[str] | None) -> float | None:
        score = self.weigh(Moment(self.system, posture.state, move.action, option=move.option), choosers)
        return None if score is None else self._own(score)
