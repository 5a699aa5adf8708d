"""An outcome's condition as three picks, for those who would rather not write a formula."""

from typing import NamedTuple

from engine.core.errors import Invalid
from engine.core.formula import Name, Operation
from engine.core.formula_parser import parse_formula
from engine.custom.definition import ActionRule, Written

OTHERWISE, FORMULA = "", "formula"
TESTS = {">=": "at least", ">": "above", "=": "is", "<=": "at most", "<": "below", "between": "from … to"}
_LEADS = {
    "margin > 0": "The roll is higher",
    "margin >= 0": "It is equal or higher",
    "margin = 0": "It is a tie",
    "margin < 0": "The roll is lower",
}
_NUMBERS = {"roll": "The total", "natural": "The die itself", "matches": "Matching dice"}
_OPPOSED = {"margin": "The margin", "against": "The other total", "target's natural": "The target’s die"}


class RowTest(NamedTuple):
    subject: str
    test: str = ">="
    value: str = ""

    @property
    def compares(self) -> bool:
        return self.subject in _NUMBERS or self.subject in _OPPOSED

    def written(self) -> str:
        if not self.compares:
            return self.value if self.subject == FORMULA else self.subject
        if self.test != "between":
            return f"{self.subject} {self.test} {self.value}"
        low, _, high = self.value.replace("–", " to ").replace(" and ", " to ").partition(" to ")
        if not high and "-" in low[1:]:
            dash = low.index("-", 1)
            low, high = low[:dash], low[dash + 1 :]
        return f"{self.subject} between {low.strip()} and {high.strip() or low.strip()}"


def subjects(rule: ActionRule) -> dict[str, str]:
    offered: dict[str, str] = {}
    if rule.against != "" or rule.defences:
        offered = _LEADS | _NUMBERS | _OPPOSED
    elif rule.roll != "":
        offered = dict(_NUMBERS)
    return offered | {OTHERWISE: "Anything else" if len(rule.outcomes) > 1 else "Always", FORMULA: "A formula…"}


def row_test(rule: ActionRule, when: Written) -> RowTest:
    text, offered = str(when), subjects(rule)
    if text in offered and not RowTest(text).compares and text != FORMULA:
        return RowTest(text)
    try:
        node = parse_formula(text)
    except Invalid:
        return RowTest(FORMULA, value=text)
    if isinstance(node, Operation) and node.does in TESTS and isinstance(node.parts[0], Name):
        subject, values = node.parts[0].text, [part.text for part in node.parts[1:]]
        if subject in offered and RowTest(subject).compares and all(values):
            return RowTest(subject, node.does, " to ".join(values))
    return RowTest(FORMULA, value=text)
