"""Rolls outside the rules: the DM's named checks, and the dice box."""

from typing import Any

from engine.core.dice import parse_dice
from engine.core.modifiers import Modifier
from engine.core.options import DM_GROUP, Action, Option, Param, Targets
from engine.core.requests import Check, Contest, Gather, Opposition, Roll, Score, Step, Verdict
from engine.core.scene import AnyScene
from engine.core.state import State

CHECK = "dm-check"
ROLL = "dm-roll"


def check_option(state: State[Any]) -> Option:
    players = tuple(fighter.name for fighter in state.fighters if fighter.active and not fighter.npc)
    return Option(
        CHECK,
        "Call a check",
        DM_GROUP,
        text="One, some or all roll any dice, against a difficulty if you give one.",
        targets=Targets(state.names, 1, len(state.names), players),
        params=(
            Param("name", "Name", "text", default="Check"),
            Param("roll", "Dice", "dice", default="d20"),
            Param("modifier", "Modifier", "number", default=0, least=-999, most=999),
            Param("difficulty", "Difficulty", "number", least=1),
        ),
        anytime=True,
    )


def roll_option() -> Option:
    text = "Any dice, such as 2d20kh1+3 or 4D+2. You can also type them straight into the box."
    return Option(
        ROLL, "Roll dice", DM_GROUP, text=text, params=(Param("roll", "Dice", "dice", default="d20"),), anytime=True
    )


def roll_dice(scene: AnyScene, action: Action) -> Step[None]:
    dice, flat = parse_dice(action.params["roll"])
    check = Check("DM", "roll", dice, (Modifier("bonus", flat),), tallied=False)
    scene.say("dm", f"The DM rolls {check.instruction()}")
    yield Roll(check)


def meets(score: Score, difficulty: Score) -> Verdict:
    passed = score.total >= difficulty.total
    return Verdict(passed, "passes" if passed else "fails", passed)


def call_check(scene: AnyScene, action: Action) -> Step[None]:
    name, difficulty = action.params["name"], action.params.get("difficulty")
    dice, flat = parse_dice(action.params["roll"])
    modifiers = (Modifier("bonus", flat), Modifier("modifier", action.params["modifier"]))
    checks = [Check(who, "check", dice, modifiers, tallied=False) for who in action.targets]
    against = f", difficulty {difficulty}" if difficulty else ""
    scene.say("dm", f"{name}: {checks[0].instruction()}{against}")
    if not difficulty:
        yield Gather(tuple(Roll(check) for check in checks))
        return
    outcomes = yield Gather(tuple(Contest(check, (Opposition(check.who, difficulty, meets),)) for check in checks))
    passed = [who for who, (outcome,) in zip(action.targets, outcomes, strict=True) if outcome]
    scene.say("info", f"{name}: passed by {', '.join(passed) or 'nobody'}")
