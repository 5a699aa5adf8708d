"""Notes that were changed in two places at once."""

import re

from engine.core.splices import common_ends

DIVIDER = "\n— Above: as changed elsewhere. Below: as typed here. —\n"
_SENTENCE = re.compile(r"\s+\Z|\s*.+?(?:[.!?](?=\s)|$)", re.MULTILINE)
"""Or the rest of a line. Each has the space before it, so together they are the whole text."""


def merged(base: str, mine: str, theirs: str) -> str:
    """Both changes to `base`. Where they meet, both versions of those lines."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    my_start, my_end = common_ends(base, mine)
    their_start, their_end = common_ends(base, theirs)
    if len(base) - my_end < their_start:
        return mine[: len(mine) - (len(base) - their_start)] + theirs[their_start:]
    if len(base) - their_end < my_start:
        return theirs[: len(theirs) - (len(base) - my_start)] + mine[my_start:]
    line_start = base.rfind("\n", 0, min(my_start, their_start)) + 1
    shared_end = base[len(base) - min(my_end, their_end) :]
    later_lines = len(shared_end) - shared_end.index("\n") if "\n" in shared_end else 0
    return theirs[: len(theirs) - later_lines] + DIVIDER + mine[line_start:]


def both_texts(ours: str, theirs: str) -> str:
    """Our sentences and then theirs. Those with which both begin or end stand once."""
    first, second = _SENTENCE.findall(ours), _SENTENCE.findall(theirs)
    start, end = common_ends([each.strip() for each in first], [each.strip() for each in second])
    if start + end == len(first):
        return theirs
    # After files have crossed, each side has the same sentences in another order.
    said = {each.strip() for each in first[start : len(first) - end]}
    added = [each for each in second[start : len(second) - end] if each.strip() not in said]
    if not added:
        return ours
    before, after = "".join(first[: len(first) - end]), "".join([*added, *second[len(second) - end :]])
    if after[0].isspace():
        return before + after
    return f"{before}\n{after}"


def near_difference(one: str, other: str, margin: int) -> tuple[str, str]:
    """Both without what they share, but for `margin` letters on either side of where they differ."""
    start, end = (max(0, shared - margin) for shared in common_ends(one, other))

    def shortened(text: str) -> str:
        head, tail = "…" if start else "", "…" if end else ""
        return head + text[start : len(text) - end] + tail

    return shortened(one), shortened(other)
