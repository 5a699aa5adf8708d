"""An outcome table as a judge: the first row that fits, and no more of the roll than that row goes on to read."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.core.formula import Formula, Number, no_names
from engine.core.requests import Score, Verdict
from engine.custom.definition import ActionRule, Consequence, OutcomeRow
from engine.custom.rulebook import Mention, Rulebook
from engine.custom.viewpoint import THEIR, Viewpoint, roll_word
from engine.custom.vocabulary import FACE_WORDS, ROLL_WORDS

NO_ROW = -1
_OF_A_SCORE: Mapping[str, Callable[[Score], int]] = {
    "natural": lambda score: score.natural,
    "highest": lambda score: max(score.faces, default=score.natural),
    "lowest": lambda score: min(score.faces, default=score.natural),
    "matches": lambda score: max(Counter(score.faces).values(), default=1),
}


class RowFacts(NamedTuple):
    """What is the same of a row in every fight."""

    label: str
    wins: bool
    """Whether it goes the roller's way."""
    passes_on: tuple[str, ...]
    """The roll's words that its effects read."""


class TableJudge(Struct, frozen=True, cache_hash=True):
    tests: tuple[Formula, ...]
    rows: tuple[RowFacts, ...]
    reads: frozenset[str]

    @property
    def by_margin(self) -> bool:
        return self.reads <= {"margin"}

    def singly(self, *, theirs: bool) -> bool:
        return any((THEIR + word if theirs else word) in self.reads for word in FACE_WORDS)

    def __call__(self, roll: Score, against: Score) -> Verdict[tuple[int, tuple[tuple[str, int], ...]]]:
        """The outcome is the row's number, and the values that it passes on."""
        if (number := self.row_for(roll, against)) == NO_ROW:
            return Verdict((NO_ROW, ()), "nothing happens", False)
        row = self.rows[number]
        passed_on = tuple([(word, _read(word, roll, against)) for word in row.passes_on])
        return Verdict((number, passed_on), row.label, row.wins)

    def row_for(self, roll: Score, against: Score) -> int:
        def scope(mention: Mention) -> int:
            return _read(mention.word, roll, against)

        for number, test in enumerate(self.tests):
            if test.value(scope):
                return number
        return NO_ROW


def _read(word: str, roll: Score, against: Score) -> int:
    if word == "margin":
        return roll.total - against.total
    if word in ("roll", "against"):
        return roll.total if word == "roll" else against.total
    return _OF_A_SCORE[word.removeprefix(THEIR)](against if word.startswith(THEIR) else roll)


def judge_of(view: Viewpoint, outcomes: Iterable[OutcomeRow], facts: tuple[RowFacts, ...]) -> TableJudge:
    tests = tuple([_folded(view.bound(1 if row.when == "" else row.when)) for row in outcomes])
    tested = {node.word for test in tests for node in test.walk() if isinstance(node, Mention)}
    return TableJudge(tests, facts, frozenset(tested.union(*(row.passes_on for row in facts))))


def _folded(test: Formula) -> Formula:
    """With all that no roll can change worked out, so that equal tests make equal judges."""
    if not any(isinstance(node, Mention) for node in test.walk()):
        return Number(int(test.value(no_names)))
    return replace(test, parts=tuple(map(_folded, test.parts)))


def row_facts(book: Rulebook, rule: ActionRule) -> tuple[RowFacts, ...]:
    target_rolls, facts = rule.rolled_by == "target", []
    for number, row in enumerate(rule.outcomes, 1):
        formulas = [written for effect in row.do for written in (effect.when, effect.amount, effect.turns)]
        mentions = [each for written in formulas for each in book.mentions(written) if each.word in ROLL_WORDS]
        passes_on = tuple(sorted({roll_word(each, target_rolls) for each in mentions}))
        wins = any(_serves_actor(book, rule, effect) for effect in row.do)
        facts.append(RowFacts(row.label or f"outcome {number}", wins != target_rolls, passes_on))
    return tuple(facts)


def is_hostile(rule: ActionRule) -> bool:
    return rule.aim in ("enemy", "all-enemies", "anyone")


def _serves_actor(book: Rulebook, rule: ActionRule, effect: Consequence) -> bool:
    if effect.kind in ("note", "roll-again", "set"):
        return False
    on_foe = effect.who == "enemies" or (effect.who == "target" and is_hostile(rule))
    harms = effect.kind in ("damage", "lose", "defeat")
    harms = harms or (effect.kind == "add-status" and book.statuses[effect.what].harmful)
    return effect.kind == "act-again" or harms == on_foe
