"""Notes that were changed in two places at once."""

from engine.core.splices import common_ends

DIVIDER = "\n— Above: as changed elsewhere. Below: as typed here. —\n"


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
    """Our lines and then theirs. Those with which both begin or end stand once."""
    first, second = ours.split("\n"), theirs.split("\n")
    start, end = common_ends(first, second)
    return "\n".join([*first[: len(first) - end], *second[start:]])
