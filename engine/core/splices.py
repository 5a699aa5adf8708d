"""The stretch in which two long texts or lists differ."""

from bisect import bisect_left
from collections.abc import Callable, Sequence


def common_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many items they share at the start, and how many more at the end."""
    shorter = min(len(one), len(other))
    start = _longest(shorter, lambda count: one[:count] == other[:count])
    return start, _longest(shorter - start, lambda count: one[len(one) - count :] == other[len(other) - count :])


def _longest(most: int, holds: Callable[[int], bool]) -> int:
    # Halving, since comparing slices is hundreds of times quicker than a loop over a megabyte of text.
    return bisect_left(range(1, most + 1), True, key=lambda count: not holds(count))
