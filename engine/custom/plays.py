"""Playing an action: pay for it, roll, find each target's row, and do what the row says."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.options import Pick
from engine.core.requests import Choice, Step
from engine.custom.consequences import carry_out, check_defeats
from engine.custom.contests import Rolled, roll_table
from engine.custom.definition import ActionRule
from engine.custom.outcomes import NO_ROW
from engine.custom.readiness import candidates, pay, ready
from engine.custom.rulebook import Rulebook
from engine.custom.stage import Doing, Stage
from engine.custom.state import OwnScene

MOST_TIMES = 20
MOST_REROLLS = 50
WHOM = "whom"
"""The purpose of the `Choice` of a follow-up's target."""


def stage_for(book: Rulebook, scene: OwnScene) -> Stage:
    return Stage(book, scene, follow_up)


def play_action(stage: Stage, key: str, doing: Doing, targets: Sequence[str]) -> Step[None]:
    rule, scene = stage.book.actions[key], stage.scene
    pay(stage, key, doing)
    doing = replace(doing, cause=rule.label, target_rolls=rule.rolled_by == "target")
    times = yield from stage.amount(stage.view(doing), rule.times, "times")
    held: Rolled = {}
    for time in range(min(int(times), MOST_TIMES)):
        if time and not stage.can_act(doing.actor):
            break
        if rule.picks_target and doing.depth:
            targets = yield from _pick_target(stage, rule, doing.actor)
        elif time:
            targets = [name for name in targets if scene[name].standing]
        yield from _settle(stage, key, doing, targets, held)
    yield from check_defeats(stage)


def follow_up(stage: Stage, key: str, doing: Doing) -> Step[None]:
    rule = stage.book.actions[key]
    doing = replace(doing, depth=doing.depth + 1, share=(0, 1), target_rolls=False)
    if not (stage.can_act(doing.actor) and ready(stage.view(doing), key) and stage.within_limits(doing)):
        return
    targets: Sequence[str] = [doing.target]
    if rule.aim in ("all-enemies", "all-allies", "self"):
        targets = candidates(stage.scene.state, doing.actor, rule.aim, revives=stage.book.health.revives)
    if rule.roll != "":
        stage.scene.say("info", f"{doing.actor}: {rule.label}", doing.actor)
    yield from play_action(stage, key, doing, targets)


def _pick_target(stage: Stage, rule: ActionRule, actor: str) -> Step[list[str]]:
    names = candidates(stage.scene.state, actor, rule.aim, revives=stage.book.health.revives)
    if len(names) < 2:
        return list(names)
    picked: str = yield Choice(actor, WHOM, f"{rule.label}: on whom?", lambda: [Pick(n, n) for n in names], names[0])
    return [picked]


def _settle(stage: Stage, key: str, doing: Doing, targets: Sequence[str], held: Rolled) -> Step[None]:
    rule = stage.book.actions[key]
    shares = len(targets) if rule.splits else 1
    for _ in range(MOST_REROLLS):
        if not targets or not stage.within_limits(doing):
            return
        outcomes = yield from roll_table(stage, key, doing, list(dict.fromkeys(targets)), held)
        again, done = [], set()
        for place, target in enumerate(targets):
            number, rolled = outcomes[target]
            if number == NO_ROW:
                continue
            effects = rule.outcomes[number].do
            if number in done and not doing.target_rolls:
                # One roll reached several targets: what it does to anyone else happens once.
                effects = tuple(each for each in effects if each.who == "target" or each.kind == "roll-again")
            done.add(number)
            aimed = replace(doing, target=target, known={**doing.known, **dict(rolled)}, share=(place % shares, shares))
            if (yield from carry_out(stage, effects, aimed)):
                again.append(target)
        targets = again
        for name in again:
            held.pop(name, None)
