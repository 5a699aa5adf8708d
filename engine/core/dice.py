"""Dice, their notation and their exact chances."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from msgspec import field

from engine.core.data import Data
from engine.core.errors import Invalid, TooMany
from engine.core.formula import Formula, Name, Number, Scope, Throw, no_names
from engine.core.formula_parser import parse_formula

MOST_DICE = 100
MOST_SIDES = 1000
_MOST_HANDS = 20_000
_MOST_ADDITIONS = 2_000_000
FACE = "face"
"""In `count(5d10, face >= 6)`, what one die shows."""

Roller = Callable[[int], int]
"""Gives one face of a die with that many sides. Drivers bring the randomness."""


class Dice(Data, frozen=True, omit_defaults=True):
    count: int
    sides: int
    """The highest face."""
    keep: int = field(default_factory=int)  # Not a plain default, so that it is always written, as in format 1.
    """Keep this many of the highest faces, or if negative of the lowest; 0 keeps all."""
    low: int = 1
    """The lowest face."""
    worth: tuple[int, ...] = ()
    """What each face counts for, from the lowest up, where that is not its number."""

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        sides = self.sides if self.low == 1 else f"({self.low} to {self.sides})"
        return f"{self.count if self.count != 1 else ''}d{sides}{kept}"

    @property
    def faces(self) -> range:
        return range(self.low, self.sides + 1)

    @property
    def lowest(self) -> int:
        return (abs(self.keep) or self.count) * min(self.worth, default=self.low)

    @property
    def highest(self) -> int:
        return (abs(self.keep) or self.count) * max(self.worth, default=self.sides)

    def face(self, roller: Roller) -> int:
        """Roll one of them."""
        return roller(self.sides - self.low + 1) + self.low - 1

    def sum(self, faces: Sequence[int]) -> int:
        kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or self.count]
        return sum(self.worth[face - self.low] for face in kept) if self.worth else sum(kept)


D20 = Dice(1, 20)


def dice_of(throw: Throw, scope: Scope) -> Dice:
    """Its dice now. Numbers that a formula gives are held within the limits, so that no fight is ever stuck."""
    count, low, high = (int(part.value(scope)) for part in throw.parts[:3])
    count, high = max(0, min(count, MOST_DICE)), max(0, min(high, MOST_SIDES))
    low = max(-MOST_SIDES, high - MOST_SIDES, min(low, high))
    keep = throw.keep
    if throw.drop:
        left = max(1, count - abs(throw.drop))
        keep = left if throw.drop < 0 else -left

    def showing(face: int) -> Scope:
        return lambda name: face if is_face(name) else scope(name)

    worth = tuple(int(each.value(showing(face))) for each in throw.parts[3:] for face in range(low, high + 1))
    return Dice(count, high, max(-count, min(keep, count)), low, worth)


def is_face(name: Name) -> bool:
    return name.words.lower() == FACE and not name.owner


def check_dice(formula: Formula) -> None:
    """Refuse dice that are written past the limits."""
    for throw in formula.walk():
        if not isinstance(throw, Throw):
            continue
        count, low, high = (part.number if isinstance(part, Number) else None for part in throw.parts[:3])
        too_few_sides = low is not None and high is not None and high <= low
        if count == 0 or (count or 0) > MOST_DICE or too_few_sides or (high or 0) > MOST_SIDES:
            raise Invalid(f"'{throw.text}' is out of range: 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides")
        if count and abs(throw.keep) > count:
            raise Invalid(f"'{throw.text}' keeps {abs(throw.keep)} of {count} dice")
        if count and abs(throw.drop) >= count:
            raise Invalid(f"'{throw.text}' drops {abs(throw.drop)} of {count} dice")


def parse_roll(text: str) -> Formula:
    """Dice as people type them: `2d6+1d4`, `1d20+1 adv`, `d%`, `4d6dl1`, `1w6`, `4D + 2`."""
    try:
        formula: Formula | None = parse_formula(text)
    except Invalid:
        formula = None
    if formula is None or not formula.has_dice or not all(map(is_face, formula.names)):
        raise Invalid(f"'{text[:60]}' is not dice; write them like d20, 2d20kh1+3 or 4D+2")
    check_dice(formula)
    return formula


def parse_dice(text: str) -> tuple[Dice, int]:
    """One kind of dice and a flat bonus, where a rule has room for no more."""
    terms = parse_roll(text).terms()
    (sign, throw), *others = [(sign, term) for sign, term in terms if term.has_dice]
    if others or sign < 0 or not isinstance(throw, Throw) or throw.edge or throw.reroll:
        raise Invalid(f"'{text}' is more than fits here: one kind of dice and a number, like 2d6+1")
    if any(part.has_dice for part in throw.parts):
        raise Invalid(f"'{text}' has dice within dice")
    return dice_of(throw, no_names), sum(sign * term.value(no_names) for sign, term in terms if term is not throw)


@lru_cache(maxsize=256)
def chances(dice: Dice, edge: int = 0) -> tuple[tuple[int, float], ...]:
    """Each possible sum with its chance; with an edge, of the higher (+1) or lower (−1) of two throws."""
    _check_countable(dice, singly=False)
    ways = _ways(dice)
    throws = len(dice.faces) ** dice.count
    if not edge:
        return tuple((total, ways[total] / throws) for total in sorted(ways))
    result, worse = [], 0
    for total in sorted(ways, reverse=edge < 0):
        result.append((total, ((worse + ways[total]) ** 2 - worse**2) / throws**2))
        worse += ways[total]
    return tuple(sorted(result))


def _check_countable(dice: Dice, *, singly: bool) -> None:
    """Raise `TooMany` unless its exact chances can be had in a moment."""
    if dice.keep or singly:
        countable = comb(len(dice.faces) + dice.count - 1, dice.count) <= _MOST_HANDS
    else:
        countable = (dice.highest - dice.lowest) * len(dice.faces) * (dice.count - 1) <= _MOST_ADDITIONS
    if not countable:
        raise TooMany


def hands(dice: Dice) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each set of faces that the dice can show, lowest first, and in how many ways."""
    _check_countable(dice, singly=True)
    for hand in combinations_with_replacement(dice.faces, dice.count):
        yield hand, factorial(dice.count) // prod(map(factorial, Counter(hand).values()))


def _ways(dice: Dice) -> Counter[int]:
    ways: Counter[int] = Counter()
    if dice.keep:
        for hand, count in hands(dice):
            ways[dice.sum(hand)] += count
        return ways
    ways[0] = 1
    for _ in range(dice.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            for worth in dice.worth or dice.faces:
                ways[total + worth] += count
    return ways
