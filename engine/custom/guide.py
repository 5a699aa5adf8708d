"""Building a character under a guild's own rules, and rolling from their sheet."""

from msgspec import Struct

from engine.core.formula import Formula
from engine.core.guide import EVERYONE, BuildStep, Guide, SheetRoll, Starter
from engine.core.names import name_key
from engine.core.requests import Check, Judge, Score, Verdict
from engine.core.rolling import plain_check
from engine.custom.definition import OutcomeRow
from engine.custom.outcomes import RowFacts, TableJudge, judge_of
from engine.custom.readiness import has_action
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import listed
from engine.custom.sheets import ABILITIES, budget, field_id, sheet_fields, sheet_view
from engine.custom.starters import starters
from engine.custom.state import OwnSheet
from engine.custom.viewpoint import Viewpoint, picked_in

_PASS_OR_FAIL = (RowFacts("passes", True, ()), RowFacts("fails", False, ()))


def checkable(book: Rulebook) -> dict[str, str]:
    """The stats and skills that a check may be on, by id."""
    numbers = {key: part for key, part in book.sheet.items() if part.kind == "number" and part.only != "enemies"}
    return {key: part.label for key, part in numbers.items() if not part.awarded}


def stat_check(view: Viewpoint, key: str, difficulty: int) -> tuple[Formula, Judge | None]:
    """What is rolled for a check on that stat. It has no judge if passing depends on a difficulty that is not given."""
    rule = view.book.definition.checks
    view = view.with_stat(view.part(key)).knowing(difficulty=difficulty)
    needs = any(each.word in ("difficulty", "against", "margin") for each in view.book.mentions(rule.passes))
    if rule.passes == "" or (needs and not difficulty):
        return view.bound(rule.roll), None
    return view.bound(rule.roll), _Passes(judge_of(view, (OutcomeRow(when=rule.passes), OutcomeRow()), _PASS_OR_FAIL))


class _Passes(Struct, frozen=True):
    table: TableJudge

    def __call__(self, roll: Score, difficulty: Score) -> Verdict[bool]:
        verdict = self.table(roll, difficulty)
        return Verdict(verdict.won, verdict.text, verdict.won)


class OwnGuide(Guide[OwnSheet]):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(sheet_fields(book))
        self._book = book
        self._rank = next(
            (k for k, part in book.lists.items() if part.kind == "list" and name_key(part.label) == "rank"), ""
        )
        self.rank_field = next((field for field in self.fields if field.id == field_id(self._rank)), None)

    def rank_of(self, sheet: OwnSheet) -> str:
        return (
            next(iter(picked_in(self._book.sheet[self._rank], self._rank, sheet)), EVERYONE) if self._rank else EVERYONE
        )

    def starters(self, sheet: OwnSheet) -> list[Starter]:
        return list(starters(self._book, sheet))

    def rolled_fields(self) -> dict[str, str]:
        parts = self._book.sheet.items()
        return {field_id(key): part.rolled for key, part in parts if part.kind == "number" and part.rolled}

    def steps(self, sheet: OwnSheet) -> list[BuildStep]:
        book, view, steps = self._book, sheet_view(self._book, sheet), []
        for key, part in book.sheet.items():
            if part.kind == "budget":
                spent, points = budget(view, part)
                text = part.text or f"Share them among {listed(map(book.label_of, part.among))}."
                steps.append(BuildStep(key, part.label, text, spent, points, points))
            elif key in book.lists and part.only != "enemies":
                count, one = len(picked_in(part, key, sheet)), part.kind == "list"
                most = None if part.formula == "" else view.number(part.formula)
                text = part.text or ("Pick one." if one else "Pick those that fit.")
                steps.append(BuildStep(field_id(key), part.label, text, count, int(one), 1 if one else most, not one))
        if book.learned:
            allowed = book.definition.most_abilities
            most = None if allowed == "" else view.number(allowed)
            steps.append(BuildStep(ABILITIES, "Abilities", "Pick what they know.", len(sheet.abilities), 0, most))
        return steps

    def rolls(self, sheet: OwnSheet) -> list[SheetRoll]:
        book, view = self._book, sheet_view(self._book, sheet)
        rolls = []
        for key, rule in book.actions.items():
            if rule.rolled_by == "self" and rule.timing != "follow-up" and has_action(view, key):
                rolls.append(("Actions", rule.label, view.knowing(amount=1).bound(rule.roll)))
        rolls += [("Checks", label, stat_check(view, key, 0)[0]) for key, label in checkable(book).items()]
        checks = [(group, label, plain_check(formula, Check("", "check"))) for group, label, formula in rolls]
        return [SheetRoll(group, label, check) for group, label, check in checks if check and check.given is None]
