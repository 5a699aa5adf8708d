"""The chance of each order of turns. Following initiative die by die would drown in its rerolled ties."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import prod

from engine.core.dice import chances
from engine.core.odds.work import TooMany
from engine.core.requests import Check
from engine.core.turns import placings

_MOST_THROWS = 10_000


@lru_cache(maxsize=64)
def order_chances(rolls: tuple[tuple[Check, int], ...]) -> dict[tuple[str, ...], float]:
    """From each fighter's `System.initiative`."""
    by_name = {check.who: (check, tiebreak) for check, tiebreak in rolls}
    if len(rolls) < 2:
        return {tuple(by_name): 1.0}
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
