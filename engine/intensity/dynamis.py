"""Dynamis actions and free actions: a note, and whatever the DM grants."""

from engine.core.checks import meets
from engine.core.dice import parse_dice
from engine.core.effects import use_effects
from engine.core.errors import Illegal, Invalid
from engine.core.events import VerdictRecord
from engine.core.modifiers import Modifier
from engine.core.options import Action
from engine.core.outcomes import log_verdict
from engine.core.requests import Check, Score, Step, roll
from engine.intensity.harm import ANY_ROLL, add_shield, strike
from engine.intensity.player_turn import give_buff
from engine.intensity.rules import DYNAMIS_ACTION, IntensityRules
from engine.intensity.state import DYNAMIS, IntensityScene

GRANTS = {"damage": "Damage", "heal": "Healing", "shield": "A shield", "double": "Double damage this turn"}


def spend(scene: IntensityScene, name: str, cost: int, cause: str) -> None:
    if cost:
        scene.change_pool(name, DYNAMIS, -cost, cause)
        if scene[name].enemy:
            share_dynamis(scene, scene[name].pool(DYNAMIS))


def share_dynamis(scene: IntensityScene, value: int) -> None:
    """The enemies have one store between them, which each of them shows."""
    for enemy in scene.state.team(enemy=True):
        if enemy.pool(DYNAMIS) != value:
            scene.set_pool(enemy.name, DYNAMIS, value)


def free_action(scene: IntensityScene, rules: IntensityRules, action: Action) -> Step[tuple[bool, int | None]]:
    """Whether it came off, and the roll if there was one."""
    name, params = action.actor, action.params
    if params.get("note"):
        scene.say("info", f"{name}: {params['note']}", name)
    difficulty = params.get("difficulty")
    if "roll" not in params and difficulty is None:
        return True, None
    usual = rules.dice(scene.state.dice_level(enemy=scene[name].enemy))
    dice, flat = parse_dice(params["roll"]) if "roll" in params else (usual, 0)
    modifiers = (Modifier("bonus", flat), *use_effects(scene, name, ANY_ROLL))
    score = yield from roll(Check(name, "check", dice, modifiers, tallied=False))
    if difficulty is None:
        return True, score.total
    verdict = meets(score, Score(difficulty, difficulty))
    judged = VerdictRecord(name, score.total, difficulty, verdict.won, verdict.text)
    log_verdict(scene, name, f"{score.total} against difficulty {difficulty}: {name} {verdict.text}", judged)
    return verdict.won, score.total


def dynamis_action(scene: IntensityScene, rules: IntensityRules, action: Action) -> Step[None]:
    name, params, grant = action.actor, action.params, action.params.get("grant")
    targets = action.targets or ((name,) if grant != "damage" else ())
    if grant == "damage" and not targets:
        raise Invalid("damage needs a target")
    if grant not in (None, "double") and not params.keys() & {"amount", "roll", "difficulty"}:
        raise Invalid(f"{GRANTS[grant].lower()} needs an `amount` or a `roll`")
    if grant in ("shield", "double") and any(scene[target].enemy for target in targets):
        raise Illegal(f"only players can be granted {GRANTS[grant].lower()}")
    spend(scene, name, 1 if action.do == DYNAMIS_ACTION else 0, "a Dynamis action")
    passed, rolled = yield from free_action(scene, rules, action)
    if not passed or grant is None:
        return
    if grant == "double":
        yield from give_buff(scene, rules, grant, targets)
        return
    amount, cause = max(0, params.get("amount", rolled)), f"{name}'s Dynamis"
    for target in targets:
        if grant == "damage":
            strike(scene, name, target, amount, cause)
        elif grant == "heal":
            scene.heal(target, amount, cause)
        else:
            add_shield(scene, target, amount, cause)
