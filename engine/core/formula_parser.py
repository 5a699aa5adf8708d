"""The one reader of dice and formulas, from `4D + 2` to `max(0, d(Weapon die) - target's Armour)`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.formula import Formula, Name, Number, Operation, Throw

LONGEST_FORMULA = 400
DEEPEST_NESTING = 12
LARGEST_NUMBER = 1_000_000

_AS_TYPED = str.maketrans("−–—×÷’‘＋", "---*/''+")
_END = r"(?![^\W\d])"
_KEEP = rf"(k[hl]?|d[hl]|r)\s*([0-9]*)(?=k|d[hl]|r[0-9]|adv|dis|{_END})"
_EDGE = rf"(?:with\s+)?(adv|dis)(?:antage|advantage|adv)?{_END}"
_DIE = rf"[dw]\s*(?=[0-9]+(?:{_END}|k|d[hli]|r[0-9]|adv|x)|[%(])"
_KEYWORD = r"(?:and|or|not|if|then|else|mod|is|between|(?:with\s+)?(?:adv|dis|advantage|disadvantage))\b"
_WORD = r"[^\W\d]\w*(?:'(?!s\b)\w+)?"
_WORDS = rf"{_WORD}(?: +(?!{_KEYWORD}|{_DIE}){_WORD})*"
_COMPARISONS = {
    "<=": "<=", "≤": "<=", "=<": "<=", ">=": ">=", "≥": ">=", "=>": ">=", "!=": "!=", "≠": "!=", "<>": "!=",
    "==": "=", "=": "=", "<": "<", ">": ">", r"is\s+not\b": "!=", r"is\s+at\s+least\b": ">=",
    r"is\s+at\s+most\b": "<=", r"is\s+above\b": ">", r"is\s+below\b": "<", r"is\b": "=",
}  # fmt: skip
_FUNCTIONS = r"(min|max|abs|up|down|ceil|floor|bands|count)\s*\("
_RANGE = re.compile(r"\s*([0-9]{1,6})\s*(?:[-−–—]|to|\.\.)\s*([0-9]{1,6})(?=\s*(?:$|[-−+]))", re.IGNORECASE)
_ONE, _ZERO = Number(1), Number(0)


@lru_cache(maxsize=2048)
def parse_formula(text: str) -> Formula:
    """Raises `Invalid`, saying what was expected and where."""
    if len(text) > LONGEST_FORMULA:
        raise Invalid(f"a formula has at most {LONGEST_FORMULA} characters, and this has {len(text)}")
    return _Parser(text).whole()


def as_written(name: str) -> str:
    """A name as a formula must spell it: in square brackets, if it could be read as anything else."""
    try:
        read = parse_formula(name)
    except Invalid:
        return f"[{name}]"
    return name if isinstance(read, Name) and read.words == name else f"[{name}]"


def range_as_dice(text: str) -> str:
    """`2-4 + Might` as `d(2 to 4) + Might`. A formula reads it as a subtraction, but nobody who types it means one."""
    found = _RANGE.match(text)
    if not found or (low := int(found[1])) >= (high := int(found[2])):
        return text
    dice = f"d{high}" if low == 1 else f"d({low} to {high})"
    return dice + text[found.end() :]


@lru_cache(maxsize=128)
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{source})", re.IGNORECASE)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text.translate(_AS_TYPED)
        self.at = 0
        self.depth = 0

    def take(self, source: str) -> re.Match[str] | None:
        if match := _pattern(source).match(self.text, self.at):
            self.at = match.end()
        return match

    def need(self, source: str, what: str) -> None:
        if not self.take(source):
            raise self.lacks(what)

    def lacks(self, what: str) -> Invalid:
        before, rest = self.text[: self.at].strip(), self.text[self.at :].strip()
        if not rest:
            return Invalid(f"{what} is missing after “{before[-30:]}”" if before else f"{what} is needed")
        return Invalid(f"{what} should come before “{rest[:30]}”")

    def since(self, start: int) -> str:
        return self.text[start : self.at].strip()

    def operation(self, does: str, start: int, *parts: Formula) -> Formula:
        return Operation(does, parts=parts, text=self.since(start))

    def whole(self) -> Formula:
        formula = self.formula()
        if edge := self.take(_EDGE):
            formula = _with_edge(formula, _edge_of(edge))
        if self.take(r"\)"):
            raise Invalid(f"the last bracket of “{self.since(0)[-30:]}” was never opened")
        self.need("$", "a sign such as + or −")
        return formula

    def formula(self) -> Formula:
        start = self.at
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise Invalid(f"brackets and ifs may be nested at most {DEEPEST_NESTING} deep")
        formula = self.choice(start) if self.take(r"if\b") else self.chain(r"or\b", self.both)
        self.depth -= 1
        return formula

    def choice(self, start: int) -> Formula:
        test = self.formula()
        self.need(r"then\b", "“then”")
        first = self.formula()
        second = self.formula() if self.take(r"else\b") else _ZERO
        return self.operation("if", start, test, first, second)

    def chain(self, signs: str, part: Callable[[], Formula]) -> Formula:
        start, formula = self.at, part()
        while sign := self.take(signs):
            does = sign[0].strip().lower()
            formula = self.operation({"%": "mod", "x": "*"}.get(does, does), start, formula, part())
        return formula

    def both(self) -> Formula:
        return self.chain(r"and\b", self.negation)

    def negation(self) -> Formula:
        start = self.at
        return self.operation("not", start, self.comparison()) if self.take(r"not\b") else self.comparison()

    def comparison(self) -> Formula:
        start, left = self.at, self.sum()
        if self.take(r"(?:is\s+)?between\b"):
            low = self.sum()
            self.need(r"and\b", "“and”")
            return self.operation("between", start, left, low, self.sum())
        for sign, does in _COMPARISONS.items():
            if self.take(sign):
                return self.operation(does, start, left, self.sum())
        return left

    def sum(self) -> Formula:
        return self.chain(r"[+-]", self.product)

    def product(self) -> Formula:
        return self.chain(rf"[*/%]|mod\b|x{_END}", self.signed)

    def signed(self) -> Formula:
        start, sign = self.at, self.take("[+-]")
        formula = self.dice()
        return self.operation("-", start, _ZERO, formula) if sign and "-" in sign[0] else formula

    def dice(self) -> Formula:
        start = self.at
        count = _ONE if _pattern(_DIE).match(self.text, self.at) else self.atom()
        if self.take(_DIE):
            low, high = self.faces()
        elif isinstance(count, Number) and self.take(rf"[dw](?=k|{_END})"):
            low, high = _ONE, Number(6)
        else:
            return count
        ways: dict[str, Any] = {}
        while way := self.take(_KEEP):
            word, number = way[1].lower(), int(way[2] or 1)
            if not number:
                raise Invalid(f"“{self.since(start)}” needs a number above 0 after “{way[1]}”")
            ways[{"k": "keep", "d": "drop", "r": "reroll"}[word[0]]] = -number if word.endswith("l") else number
        if edge := self.take(_EDGE):
            ways["edge"] = _edge_of(edge)
        return Throw(parts=(count, low, high), text=self.since(start), **ways)

    def faces(self) -> tuple[Formula, Formula]:
        if self.take("%"):
            return _ONE, Number(100)
        if not self.take(r"\("):
            return _ONE, self.atom()
        low: Formula = _ONE
        high = self.formula()
        if self.take(r"to\b|\.\."):
            low, high = high, self.formula()
        self.need(r"\)", "a closing bracket")
        return low, high

    def atom(self) -> Formula:
        start = self.at
        if number := self.take(r"([0-9]+)(\.[0-9]+)?"):
            if number[2]:
                raise Invalid(f"“{self.since(start)}” is not a whole number; for a half, write / 2")
            if int(number[1]) > LARGEST_NUMBER:
                raise Invalid(f"a number may be at most {LARGEST_NUMBER:,}")
            return Number(int(number[1]), text=number[1])
        if self.take(r"\("):
            formula = self.formula()
            self.need(r"\)", "a closing bracket")
            return formula
        if function := self.take(_FUNCTIONS):
            return self.call(function[1].lower(), start)
        if _pattern(r"if\b").match(self.text, self.at):
            return self.formula()
        owner = self.take(r"(?:the\s+)?([^\W\d]\w*)(?:'s\s+|\.(?=[^\W\d]|\[))")
        if name := self.take(rf"\[([^\[\]]+)\]|(?!(?:and|or|not|then|else)\b)({_WORDS})"):
            span = (name.end() - len(name[0].lstrip()), name.end())
            return Name(name[1] or name[2], owner[1].lower() if owner else "", span, text=self.since(start))
        raise self.lacks("a number, a name or dice")

    def call(self, function: str, start: int) -> Formula:
        parts = [self.formula()]
        while self.take("[,:;]"):
            parts.append(self.formula())
        self.need(r"\)", "a closing bracket")
        first, text = parts[0], self.since(start)
        if (function in ("min", "max") and len(parts) > 1) or (function == "abs" and len(parts) == 1):
            return self.operation(function, start, *parts)
        if function == "bands" and len(parts) > 1 and len(parts) % 2:
            return self.operation(function, start, *parts)
        if function == "count" and len(parts) == 2 and isinstance(first, Throw) and not parts[1].has_dice:
            return replace(first, parts=(*first.parts[:3], parts[1]), text=text)
        divides = len(parts) == 1 and isinstance(first, Operation) and first.does == "/"
        if function in ("up", "ceil", "down", "floor") and divides:
            return self.operation("/up" if function in ("up", "ceil") else "/", start, *first.parts)
        examples = {"abs": "margin", "bands": "roll, 1: 1, 10: 2, 20: 4", "count": "5d10, face >= 6"}
        examples |= dict.fromkeys(("min", "max"), "1, roll - 2")
        raise Invalid(f"“{text[:40]}” should look like {function}({examples.get(function, 'roll / 2')})")


def _edge_of(match: re.Match[str]) -> int:
    return 1 if match[1].lower() == "adv" else -1


def _with_edge(formula: Formula, edge: int) -> Formula:
    """Advantage at the end of a formula belongs to its first dice."""
    if isinstance(formula, Throw):
        return replace(formula, edge=edge)
    for place, part in enumerate(formula.parts):
        if part.has_dice:
            parts = (*formula.parts[:place], _with_edge(part, edge), *formula.parts[place + 1 :])
            return replace(formula, parts=parts)
    raise Invalid("advantage and disadvantage need dice")
