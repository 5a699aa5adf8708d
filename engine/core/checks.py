"""Rolls outside the rules: the DM's named checks, and the dice box."""

from typing import Any

from msgspec.structs import replace

from engine.core.dice import parse_roll
from engine.core.formula import Formula
from engine.core.modifiers import Modifier
from engine.core.names import name_key
from engine.core.options import DM_GROUP, Action, Option, Param, Pick, Targets
from engine.core.requests import Check, Contest, Gather, Judge, Opposition, Roll, Score, Step, Verdict
from engine.core.rolling import check_of, plain_check
from engine.core.scene import AnyScene
from engine.core.state import State
from engine.core.system import AnySystem, SystemScene

CHECK = "dm-check"
ROLL = "dm-roll"


def check_option(system: AnySystem, state: State[Any]) -> Option:
    players = tuple(fighter.name for fighter in state.fighters if fighter.active and not fighter.npc)
    stats = system.check_stats()
    text = "Each rolls with their own, by the system's rule, in place of the dice below."
    return Option(
        CHECK,
        "Call a check",
        DM_GROUP,
        text="One, some or all roll any dice, against a difficulty if you give one.",
        targets=Targets(state.names, 1, len(state.names), players),
        params=(
            Param("name", "Name", "text", default="Check"),
            *([Param("stat", "Stat or skill", picks=stats, text=text)] if stats else []),
            Param("roll", "Dice", "dice", default="d20"),
            Param("modifier", "Modifier", "number", default=0, least=-999, most=999),
            Param("difficulty", "Difficulty", "number", least=1),
            Param("planned", "Its key in the mission's plan", "json"),
        ),
        anytime=True,
    )


def roll_option() -> Option:
    text = "Any dice, such as 2d6+1d4, d20+1 adv, 4d6dl1 or 4D+2. You can also type them straight into the box."
    params = Param("roll", "Dice", "dice", default="d20"), Param("label", "For", "text")
    return Option(ROLL, "Roll dice", DM_GROUP, text=text, params=params, anytime=True)


def roll_dice(scene: AnyScene, action: Action) -> Step[None]:
    formula, blank = parse_roll(action.params["roll"]), Check("DM", "roll", tallied=False)
    label = f" ({action.params['label']})" if action.params.get("label") else ""
    scene.say("dm", f"The DM rolls {_instruction(formula, blank)}{label}")
    yield Roll((yield from check_of(formula, blank)))


def _instruction(formula: Formula, blank: Check) -> str:
    check = plain_check(formula, blank)
    return check.instruction() if check else formula.text


def meets(score: Score, difficulty: Score) -> Verdict[bool]:
    passed = score.total >= difficulty.total
    return Verdict(passed, "passes" if passed else "fails", passed)


def call_check(scene: SystemScene, action: Action) -> Step[None]:
    name, difficulty = action.params["name"], action.params.get("difficulty", 0)
    formula, stat = parse_roll(action.params["roll"]), _stat_of(scene.system, action)
    blank = Check("", "check", modifiers=(Modifier("modifier", action.params["modifier"]),), tallied=False)
    against = f", difficulty {difficulty}" if difficulty else ""
    scene.say("dm", f"{name}: {f'each with their {stat.label}' if stat else _instruction(formula, blank)}{against}")
    requests: list[Contest | Roll] = []
    for who in action.targets:
        judge: Judge | None = meets if difficulty else None
        if stat:
            formula, judge = scene.system.stat_check(scene.state, who, stat.id, difficulty)
        check = yield from check_of(formula, replace(blank, who=who))
        opposition = judge and Opposition(who, difficulty, judge, alone=not difficulty)
        requests.append(Contest(check, (opposition,)) if opposition else Roll(check))
    replies = yield Gather(tuple(requests))
    if isinstance(requests[0], Contest):
        passed = [who for who, (outcome,) in zip(action.targets, replies, strict=True) if outcome]
        scene.say("info", f"{name}: passed by {', '.join(passed) or 'nobody'}")


def _stat_of(system: AnySystem, action: Action) -> Pick | None:
    """The one picked, or else the one that the check is named after."""
    picked, name = action.params.get("stat"), name_key(action.params["name"])
    return next((s for s in system.check_stats() if (s.id == picked if picked else name_key(s.label) == name)), None)
