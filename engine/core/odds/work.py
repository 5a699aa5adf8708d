"""Long calculations are generators that pause often, so that a caller can spread one over idle moments."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]


class TooMany(Exception):
    """There are more cases than the budget allows, so the answer has to be simulated."""


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
