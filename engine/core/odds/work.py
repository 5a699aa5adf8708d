"""Long calculations are generators that pause often, so that a caller can spread one over idle moments."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

from engine.core.errors import TooMany as TooMany

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]


class Budget:
    """Runs of the rules that may still be made. It is a count and not a time, so that results repeat."""

    def __init__(self, runs: int) -> None:
        self.left = runs
        self.glossed = False
        """Whether someone had to choose without seeing a die that they would have seen."""


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
