"""Dice, their notation and their exact chances."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from engine.core.data import Data
from engine.core.errors import Invalid

MOST_DICE = 100
MOST_SIDES = 1000

Roller = Callable[[int], int]
"""Gives one face of a die with that many sides. Drivers bring the randomness."""


class Dice(Data, frozen=True):
    count: int
    sides: int
    keep: int = 0
    """Keep this many of the highest faces, or if negative of the lowest; 0 keeps all."""

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count if self.count != 1 else ''}d{self.sides}{kept}"

    @property
    def lowest(self) -> int:
        return abs(self.keep) or self.count

    @property
    def highest(self) -> int:
        return self.lowest * self.sides

    def sum(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces, reverse=self.keep > 0)[: self.lowest])


D20 = Dice(1, 20)

_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{0,9})(?:k([hl]?)([0-9]{0,9}))?((?:[+-][0-9]{1,6})*)")
_SPLIT_NUMBER = re.compile(r"[0-9]\s+[0-9]")


def parse_dice(text: str) -> tuple[Dice, int]:
    """Dice and a flat bonus from `d20`, `2d20kh1+3` or a D6 code such as `4D + 2`."""
    match = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").split()))
    if not match or not (match[1] or match[2]) or _SPLIT_NUMBER.search(text):
        raise Invalid(f"'{text}' is not dice; write them like d20, 2d20kh1+3 or 4D+2")
    count, sides = int(match[1] or 1), int(match[2] or 6)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Invalid(f"'{text}' is out of range: 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides")
    keep = 0 if match[3] is None else int(match[4] or 1)
    if match[3] is not None and not 1 <= keep <= count:
        raise Invalid(f"'{text}' keeps {keep} of {count} dice")
    bonus = sum(int(term) for term in re.findall(r"[+-][0-9]+", match[5]))
    return Dice(count, sides, -keep if match[3] == "l" else keep), bonus


@lru_cache(maxsize=256)
def chances(dice: Dice, edge: int = 0) -> tuple[tuple[int, float], ...]:
    """Each possible sum with its chance; with an edge, of the higher (+1) or lower (−1) of two throws."""
    ways = _ways(dice)
    throws = dice.sides**dice.count
    if not edge:
        return tuple((total, ways[total] / throws) for total in sorted(ways))
    result, worse = [], 0
    for total in sorted(ways, reverse=edge < 0):
        result.append((total, ((worse + ways[total]) ** 2 - worse**2) / throws**2))
        worse += ways[total]
    return tuple(sorted(result))


def _ways(dice: Dice) -> Counter[int]:
    faces = range(1, dice.sides + 1)
    ways: Counter[int] = Counter()
    if dice.keep:
        for throw in combinations_with_replacement(faces, dice.count):
            ways[dice.sum(throw)] += factorial(dice.count) // prod(map(factorial, Counter(throw).values()))
        return ways
    ways[0] = 1
    for _ in range(dice.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in faces:
                ways[total + face] += count
    return ways
