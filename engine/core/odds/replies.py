"""What the dice can answer to one request: every reply with its chance, or one reply by rolling."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import accumulate, pairwise, product
from math import prod
from operator import getitem
from typing import Any, NamedTuple

from engine.core.dice import Roller
from engine.core.modifiers import bonus_of
from engine.core.odds.work import TooMany
from engine.core.requests import UNTHROWN, Check, Contest, Judge, Opposition, Roll, Score

_MOST_JOINT_REPLIES = 600
_ROUNDING = 1e-12


class Blow(NamedTuple):
    """How one roll fared against one opposition."""

    attacker: str
    defender: str
    won: bool


Reply = tuple[Any, tuple[Blow, ...]]
"""What the rule is told, and who prevailed."""
_Scores = tuple[tuple[Score, float], ...]
_Verdict = tuple[Hashable, bool]
_Verdicts = dict[_Verdict, float]


@lru_cache(maxsize=4096)
def possible_replies(request: Contest | Roll, per_target: bool = False) -> tuple[tuple[Reply, float], ...]:
    """Equal replies are merged, which is what keeps the cases few.

    With `per_target`, each opposition keeps its own chances, but not how it goes together with the others.
    """
    if isinstance(request, Roll):
        if request.early:
            return (((Score(UNTHROWN, UNTHROWN), ()), 1.0),)
        return tuple(((score, ()), chance) for score, chance in _scores(request.check))
    who, attack, oppositions = request.attack.who, _scores(request.attack), request.oppositions
    if len(oppositions) == 1 and getattr(oppositions[0].judge, "by_margin", False):
        return _by_margin(who, attack, oppositions[0])
    tables = [_verdicts(attack, bonus_of(each.attack_extra), _scores(each.against), each.judge) for each in oppositions]
    combine = _side_by_side if per_target and len(tables) > 1 else _jointly
    found = []
    for joint, chance in combine([chance for _, chance in attack], tables).items():
        blows = tuple(Blow(who, each.who, won) for each, (_, won) in zip(oppositions, joint, strict=True))
        found.append(((tuple(outcome for outcome, _ in joint), blows), chance))
    return tuple(found)


def _jointly(attack: list[float], tables: list[list[_Verdicts]]) -> dict[tuple[_Verdict, ...], float]:
    merged: defaultdict[tuple[_Verdict, ...], float] = defaultdict(float)
    for chance, *rows in zip(attack, *tables, strict=True):
        if len(rows) > 1 and max(len(merged), prod(map(len, rows))) > _MOST_JOINT_REPLIES:
            raise TooMany
        for joint in product(*rows):
            merged[joint] += chance * prod(map(getitem, rows, joint))
    return merged


def _side_by_side(attack: list[float], tables: list[list[_Verdicts]]) -> dict[tuple[_Verdict, ...], float]:
    """Each target's verdicts are laid along 0 to 1, and all are cut wherever one changes: 20 targets, 21 replies."""
    alone = [_jointly(attack, [table]) for table in tables]
    lines = [([verdict for (verdict,) in each], list(accumulate(each.values()))) for each in alone]
    cuts = sorted({0.0, *(end for _, ends in lines for end in ends)})
    return {
        tuple(verdicts[bisect(ends, (low + high) / 2)] for verdicts, ends in lines): high - low
        for low, high in pairwise(cuts)
        if high - low > _ROUNDING
    }


@lru_cache(maxsize=1024)
def _scores(check: Check | int) -> _Scores:
    if isinstance(check, int):
        return ((Score(check, check), 1.0),)
    if check.given is not None and check.given != UNTHROWN:
        return ((check.score(check.given, check.given_faces), 1.0),)
    return check.scores()


def _by_margin(who: str, attack: _Scores, opposition: Opposition[Any]) -> tuple[tuple[Reply, float], ...]:
    """For a judge that reads only the difference: two d1000 have a million pairs, but 1,999 margins."""
    extra, defence = bonus_of(opposition.attack_extra), _scores(opposition.against)
    margins: defaultdict[int, float] = defaultdict(float)
    against = [(score.total - extra, chance) for score, chance in defence]
    for rolled, chance in attack:
        total = rolled.total
        for other, share in against:
            margins[total - other] += chance * share
    merged: defaultdict[Reply, float] = defaultdict(float)
    for margin, chance in margins.items():
        outcome, _, won = opposition.judge(Score(margin, margin), Score(0, 0))
        merged[(outcome,), (Blow(who, opposition.who, won),)] += chance
    return tuple(merged.items())


@lru_cache(maxsize=1024)
def _verdicts(attack: _Scores, extra: int, defence: _Scores, judge: Judge) -> list[_Verdicts]:
    """For each score of the attack, the chance of each verdict."""
    rows: list[_Verdicts] = []
    for rolled, _ in attack:
        score = Score(rolled.total + extra, rolled.natural, rolled.faces)
        row: _Verdicts = defaultdict(float)
        for against, chance in defence:
            outcome, _, won = judge(score, against)
            row[outcome, won] += chance
        rows.append(row)
    return rows


@lru_cache(maxsize=4096)
def thrower(request: Contest | Roll) -> Callable[[Roller], Reply]:
    """A function that rolls the request's own dice, face by face, and judges them."""
    if isinstance(request, Roll):
        alone = _score_thrower(request.check)
        return lambda roller: (alone(roller), ())
    who, attack = request.attack.who, _score_thrower(request.attack)
    oppositions = [
        (
            bonus_of(each.attack_extra),
            _score_thrower(each.against),
            each.judge,
            (Blow(who, each.who, False), Blow(who, each.who, True)),
        )
        for each in request.oppositions
    ]

    def throw(roller: Roller) -> Reply:
        score, outcomes, blows = attack(roller), [], []
        for extra, defence, judge, blow in oppositions:
            outcome, _, won = judge(score._replace(total=score.total + extra) if extra else score, defence(roller))
            outcomes.append(outcome)
            blows.append(blow[won])
        return tuple(outcomes), tuple(blows)

    return throw


def _score_thrower(check: Check | int) -> Callable[[Roller], Score]:
    if isinstance(check, int) or check.given is not None:
        ((settled, _),) = _scores(check)
        return lambda roller: settled
    dice, needed = check.dice, check.faces_needed
    if dice.count != 1 or dice.worth or check.singly:
        return lambda roller: check.score_of([dice.face(roller) for _ in range(needed)])
    score, sides, below = lru_cache(maxsize=None)(check.score), len(dice.faces), dice.low - 1
    if not check.edge:
        return lambda roller: score(roller(sides) + below)
    better = max if check.edge > 0 else min
    return lambda roller: score(better(roller(sides), roller(sides)) + below)


def steady_dice() -> Roller:
    """Well-spread faces that are the same every time, so that estimates never flicker and the bot is repeatable."""
    word = 0

    def roller(sides: int) -> int:
        nonlocal word
        word = (word * 6364136223846793005 + 1442695040888963407) % 2**64
        return (word * sides >> 64) + 1

    return roller


CACHES = (possible_replies, _scores, _verdicts, thrower)
"""For the benchmarks to empty."""
