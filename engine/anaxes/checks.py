"""The d100 check with an ability, outside combat."""

from msgspec import Struct

from engine.anaxes.sheet import AnaxesSheet
from engine.core.dice import Dice
from engine.core.requests import Check, Opposition, Score, Step, Verdict, contest

D100 = Dice(1, 100)


def check_result(sheet: AnaxesSheet, ability_id: str, rolled: int, difficulty: int) -> str:
    return CheckJudge(ability_id in sheet.mastered)(Score(rolled, rolled), Score(difficulty, difficulty)).text


class CheckJudge(Struct, frozen=True):
    mastered: bool

    def __call__(self, rolled: Score, difficulty: Score) -> Verdict[str]:
        if rolled.total >= difficulty.total:
            return Verdict("success", "a success", True)
        if self.mastered:
            return Verdict("minimal", "a minimal success, since it is mastered", True)
        return Verdict("failure", "a failure", False)


def roll_ability_check(name: str, sheet: AnaxesSheet, ability_id: str, difficulty: int) -> Step[None]:
    check = Check(name, "check", D100, tallied=False)
    yield from contest(check, Opposition(name, difficulty, CheckJudge(ability_id in sheet.mastered)))
