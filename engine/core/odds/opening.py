"""The chance of each order of turns. Following initiative die by die would drown in its rerolled ties."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from engine.core.dice import chances
from engine.core.odds.work import TooMany
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.state import State
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem
from engine.core.turns import placings

_MOST_THROWS = 10_000


def opening_moves(system: AnySystem, state: State[Any]) -> list[tuple[Action, float]]:
    """The ways in which a fight can begin, each with its chance."""
    if not system.takes_turns or system.fixed_order(state):
        return [(Action(INITIATIVE), 1.0)]
    orders = order_chances(tuple(map(system.initiative, state.fighters)))
    return [(Action(INITIATIVE, "", order), chance) for order, chance in orders.items()]


@lru_cache(maxsize=64)
def order_chances(rolls: tuple[tuple[Check, int], ...]) -> dict[tuple[str, ...], float]:
    """From each fighter's `System.initiative`."""
    by_name = {check.who: (check, tiebreak) for check, tiebreak in rolls}
    if len(rolls) < 2:
        return {tuple(by_name): 1.0}
    if len(rolls) == 2:
        return _between_two(*rolls)
    throws = [
        [(check.score(natural).total, chance) for natural, chance in chances(check.dice, check.edge)]
        for check, _ in rolls
    ]
    if prod(map(len, throws)) > _MOST_THROWS:
        raise TooMany
    placed: defaultdict[tuple[tuple[str, ...], ...], float] = defaultdict(float)
    for throw in product(*throws):
        totals, shares = zip(*throw, strict=True)
        placed[placings(rolls, totals)] += prod(shares)
    # When all tie they start afresh, which leaves the other cases in proportion.
    decided = 1 - placed.pop((tuple(by_name),), 0.0)
    orders: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for groups, chance in placed.items():
        rerolls = [order_chances(tuple(by_name[name] for name in group)).items() for group in groups]
        for parts in product(*rerolls):
            order = tuple(name for names, _ in parts for name in names)
            orders[order] += chance / decided * prod(share for _, share in parts)
    return dict(orders)


def _between_two(one: tuple[Check, int], other: tuple[Check, int]) -> dict[tuple[str, ...], float]:
    """However many faces their dice have."""
    ranks = [
        [((score.total, tiebreak), chance) for score, chance in check.scores()] for check, tiebreak in (one, other)
    ]
    ahead = sum(chance * share for rank, chance in ranks[0] for against, share in ranks[1] if rank > against)
    behind = sum(chance * share for rank, chance in ranks[0] for against, share in ranks[1] if rank < against)
    if not ahead + behind:
        raise TooMany
    names = (one[0].who, other[0].who)
    return {order: chance / (ahead + behind) for order, chance in ((names, ahead), (names[::-1], behind)) if chance}
