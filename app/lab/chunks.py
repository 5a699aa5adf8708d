"""A simulation in chunks with dice of their own, so that it does not matter which process runs one, or when."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.core.dice import Roller
from engine.core.odds.forecast import Ending, Forecast

_MOST_CHUNKS = 200


def chunk_sizes(fights: int) -> list[int]:
    count = min(fights, _MOST_CHUNKS)
    return [(fights + chunk) // count for chunk in range(count)]


def seeded_dice(seed: int, chunk: int = 0) -> Roller:
    # Of all of Random's methods, only random() is promised to give the same numbers in every Python.
    fraction = Random(f"{seed}/{chunk}").random
    return lambda sides: int(fraction() * sides) + 1


def merged(parts: Sequence[Forecast]) -> Forecast:
    tally: Counter[tuple[Ending, int]] = Counter()
    for part in parts:
        tally.update(part.tally)
    return replace(parts[0], tally=dict(tally), fights=sum(part.fights for part in parts))
