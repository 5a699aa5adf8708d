"""Rolling a formula: from its tree to requests, with every term a named part of the total."""

from msgspec.structs import replace

from engine.core.dice import Dice, dice_of
from engine.core.formula import Formula, Name, Number, Scope, Throw, no_names
from engine.core.modifiers import EDGE_WORDS, Modifier
from engine.core.requests import Check, Roll, Score, Step

NO_DICE = Dice(0, 0)


def plain_check(formula: Formula, blank: Check) -> Check | None:
    """`blank` with the formula's dice and terms, if one throw settles it. The formula has no names left."""
    terms = formula.terms()
    thrown = [(sign, term) for sign, term in terms if term.has_dice]
    if not thrown:
        return _summed(replace(blank, dice=NO_DICE, given=0), [(sign * t.value(no_names), t) for sign, t in terms])
    (sign, throw), *others = thrown
    if others or sign < 0 or not isinstance(throw, Throw) or throw.reroll or any(p.has_dice for p in throw.parts):
        return None
    rest = [(sign * term.value(no_names), term) for sign, term in terms if not term.has_dice]
    return _summed(_thrown(blank, throw, dice_of(throw, no_names)), rest)


def check_of(formula: Formula, blank: Check) -> Step[Check]:
    """The formula as a check. If one throw cannot settle it, its dice are rolled here, and the check adds them up."""
    if check := plain_check(formula, blank):
        return check
    edges = tuple(replace(each, amount=0) for each in blank.modifiers if each.edge)
    cup = _Cup(replace(blank, modifiers=edges))
    amounts = []
    for sign, term in formula.terms():
        amounts.append((sign * (yield from cup.work_out(term)), term))
    flat = tuple(replace(each, edge=0) for each in blank.modifiers)
    dice, first = cup.first or (NO_DICE, Score(0, 0))
    place = next(place for place, (_, term) in enumerate(amounts) if term.has_dice)
    amounts[place] = (amounts[place][0] - first.natural, amounts[place][1])
    return _summed(replace(blank, dice=dice, modifiers=flat, given=first.natural, given_faces=first.faces), amounts)


def amount_of(formula: Formula, blank: Check) -> Step[int]:
    """What the formula comes to, with each of its dice rolled in turn."""
    return _Cup(blank).work_out(formula)


def _summed(check: Check, amounts: list[tuple[int, Formula]]) -> Check:
    modifiers = [Modifier(_source(term), int(amount)) for amount, term in amounts if amount]
    return replace(check, modifiers=(*modifiers, *check.modifiers))


def _source(term: Formula) -> str:
    return "bonus" if isinstance(term, Number) and (term.text.isdigit() or not term.text) else term.text


def _thrown(blank: Check, throw: Throw, dice: Dice) -> Check:
    if not dice.count or dice.low == dice.sides:
        faces = (dice.low,) * dice.count
        return replace(blank, dice=dice, given=dice.sum(faces), given_faces=faces if blank.singly else ())
    edge = (Modifier(f"rolling with {EDGE_WORDS[throw.edge]}", edge=throw.edge),) if throw.edge else ()
    return replace(blank, dice=dice, modifiers=(*edge, *blank.modifiers))


class _Unrolled(Exception):
    def __init__(self, throw: Throw, dice: Dice) -> None:
        self.throw, self.dice = throw, dice


class _Cup:
    """Works a formula out as far as its dice are known, rolls the next, and starts again."""

    def __init__(self, blank: Check) -> None:
        self._blank = replace(blank, tallied=False)
        self.first: tuple[Dice, Score] | None = None

    def work_out(self, formula: Formula) -> Step[int]:
        rolled: list[int] = []
        while True:
            try:
                return formula.value(_scope(rolled))
            except _Unrolled as next_up:
                throw, dice = next_up.throw, next_up.dice
            score = yield from self._roll(throw, dice)
            self.first = self.first or (dice, score)
            self._blank = replace(self._blank, modifiers=())
            rolled.append(score.total)

    def _roll(self, throw: Throw, dice: Dice) -> Step[Score]:
        check = _thrown(replace(self._blank, singly=self._blank.singly or bool(throw.reroll)), throw, dice)
        if check.given is not None:
            return check.score(check.given, check.given_faces)
        score: Score = yield Roll(check)
        stays = [face for face in score.faces if face > throw.reroll]
        if not throw.reroll or len(stays) == len(score.faces):
            return score
        again = Dice(dice.count - len(stays), dice.sides, low=dice.low)
        second: Score = yield Roll(replace(check, dice=again, modifiers=()))
        faces = tuple(sorted([*stays, *second.faces]))
        natural = dice.sum(faces) if second.faces else sum(stays) + second.natural
        return Score(natural, natural, faces)


def _scope(rolled: list[int]) -> Scope:
    left = iter(rolled)

    def scope(leaf: Name | Throw) -> int:
        if isinstance(leaf, Name):
            return no_names(leaf)
        dice = dice_of(leaf, scope)
        if (total := next(left, None)) is None:
            raise _Unrolled(leaf, dice)
        return total

    return scope
