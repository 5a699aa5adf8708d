"""How often each row of an outcome table applies, between two sheets."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.events import HP
from engine.core.formula import Formula
from engine.core.odds.work import TooMany
from engine.core.requests import Check, Roll, Score
from engine.core.rolling import check_of
from engine.custom.outcomes import NO_ROW, judge_of, row_facts
from engine.custom.rulebook import Rulebook
from engine.custom.sheets import sheet_view
from engine.custom.state import OwnFighter, OwnSheet, OwnState
from engine.custom.viewpoint import Viewpoint

_MOST_THROWS = 1500
_MOST_PAIRS = 12_000
Spread = list[tuple[Score, float]]


class TableChances(NamedTuple):
    rows: dict[int, float]
    """By row number; `NO_ROW` for the rolls that none covers."""
    uncovered: list[tuple[Score, Score]]


def facing(book: Rulebook, key: str, mine: OwnSheet, theirs: OwnSheet) -> Viewpoint:
    """One about to roll the action on the other, both at full strength but for its cost."""
    rule = book.actions[key]
    for_enemies = rule.only == "enemies"
    own = sheet_view(book, theirs if for_enemies else mine, npc=for_enemies)
    other = sheet_view(book, mine if for_enemies else theirs, npc=book.turns.party and not for_enemies).me
    known = {"amount": own.number(rule.least)}
    costs = {gauge: max(0, own.knowing(**known).number(cost)) for gauge, cost in rule.cost.items()}
    me = _having_paid(own.me, costs)
    state = OwnState(fighters=(me, other), numbers=own.state.numbers)
    return Viewpoint(book, state, me, me, other, known, target_rolls=rule.rolled_by == "target")


def _having_paid(fighter: OwnFighter, costs: dict[str, int]) -> OwnFighter:
    pools = tuple(replace(pool, value=max(0, pool.value - costs.get(pool.id, 0))) for pool in fighter.pools)
    return replace(fighter, hp=max(0, fighter.hp - costs.get(HP, 0)), pools=pools)


def table_chances(view: Viewpoint, key: str) -> TableChances | None:
    """None if the dice can fall in too many ways to count at once."""
    book, rule = view.book, view.book.actions[key]
    judge = judge_of(view, rule.outcomes, row_facts(book, rule))
    roller, other = (view.of_target(), view) if view.target_rolls else (view, view.of_target())
    against = book.actions[rule.defences[0]].roll if rule.defences else rule.against
    rolls = _spread(roller.bound(rule.roll), judge.singly(theirs=False))
    defences = _spread(other.bound(against), judge.singly(theirs=True))
    if rolls is None or defences is None:
        return None
    if len(rolls) * len(defences) > _MOST_PAIRS:
        if not judge.by_margin:
            return None
        rolls, defences = _margins(rolls, defences), [(Score(0, 0), 1.0)]
    rows, uncovered = defaultdict[int, float](float), []
    for roll, chance in rolls:
        for defence, share in defences:
            number = judge.row_for(roll, defence)
            rows[number] += chance * share
            if number == NO_ROW:
                uncovered.append((roll, defence))
    return TableChances(rows, uncovered)


def _margins(rolls: Spread, defences: Spread) -> Spread:
    import numpy

    def along(spread: Spread, sign: int) -> tuple[int, "numpy.ndarray"]:
        totals = numpy.array([sign * score.total for score, _ in spread])
        return int(totals.min()), numpy.bincount(totals - totals.min(), [chance for _, chance in spread])

    (low, first), (other_low, second) = along(rolls, 1), along(defences, -1)
    margins = enumerate(numpy.convolve(first, second), low + other_low)
    return [(Score(margin, margin), float(chance)) for margin, chance in margins if chance]


def _spread(formula: Formula, singly: bool) -> Spread | None:
    merged = defaultdict[Score, float](float)
    try:
        throws = list(islice(_throws(formula, Check("", "", singly=singly), (), 1.0), _MOST_THROWS + 1))
    except TooMany:
        return None
    if len(throws) > _MOST_THROWS:
        return None
    for score, chance in throws:
        merged[score] += chance
    totals = [score.total for score in merged]
    return list(merged.items()) if max(totals) - min(totals) <= _MOST_PAIRS else None


def _throws(formula: Formula, blank: Check, so_far: tuple[Score, ...], chance: float) -> Iterator[tuple[Score, float]]:
    rolling = check_of(formula, blank)
    try:
        request = next(rolling)
        for score in so_far:
            request = rolling.send(score)
    except StopIteration as finished:
        check, last = finished.value, True
    else:
        assert isinstance(request, Roll)
        check, last = request.check, False
    if check.given is not None:
        yield check.score(check.given, check.given_faces), chance
    else:
        for score, share in check.scores():
            if last:
                yield score, chance * share
            else:
                yield from _throws(formula, blank, (*so_far, score), chance * share)
