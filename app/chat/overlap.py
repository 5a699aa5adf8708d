"""Which rolls of a pasted block have been pasted before."""

from collections import Counter
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

_UNLIKELY_RUN = 3


def repeats(seen: Sequence[Hashable], pasted: Sequence[Hashable]) -> set[int]:
    """The places in `pasted` that `seen` accounts for, each of its items once."""
    left, found = Counter(seen), set()
    for place, roll in enumerate(pasted):
        if left[roll]:
            left[roll] -= 1
            found.add(place)
    return found


def likely_repeats(seen: Sequence[Hashable], pasted: Sequence[Hashable], last_paste: int) -> set[int]:
    """Without timestamps only the order tells: a lone match far back is chance, and not worth a question."""
    recent = list(reversed(seen))
    runs = SequenceMatcher(None, recent, list(reversed(pasted)), autojunk=False).get_matching_blocks()[:-1]
    telling = any(
        run.a == 0 or run.size >= _UNLIKELY_RUN or (run.size == len(pasted) and (run.size > 1 or run.a < last_paste))
        for run in runs
    )
    if not telling:
        return set()
    near = max(len(pasted), last_paste)
    runs = [run for run in runs if run.size > 1 or run.a < near]
    places = {len(pasted) - 1 - (run.b + offset) for run in runs for offset in range(run.size)}
    # A block that goes straight on from the last one is the usual case, and the surest reading.
    lengths = range(min(len(seen), len(pasted)), len(places) - 1, -1)
    joined = next((length for length in lengths if list(seen[len(seen) - length :]) == list(pasted[:length])), 0)
    return set(range(joined)) or places
