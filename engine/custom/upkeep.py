"""What happens as turns and rounds begin and end."""

from msgspec.structs import replace

from engine.core.requests import Step
from engine.core.words import counted
from engine.custom.changes import change_number
from engine.custom.consequences import carry_out, check_defeats, fire, wound
from engine.custom.definition import Consequence, Occasion
from engine.custom.stage import Doing, Stage
from engine.custom.state import OwnScene
from engine.custom.vocabulary import AMOUNT


def start_turn(stage: Stage, name: str) -> Step[bool]:
    """False if a status takes the turn away."""
    scene = stage.scene
    opening = scene.state.opening
    if opening or scene.state.taken:
        scene.set(opening="", taken=0)
    if opening == "fight":
        yield from _for_everyone(stage, "fight-start")
    if opening:
        yield from _for_everyone(stage, "round-start")
    doing = stage.alone(name)
    for key, pool in stage.book.pools.items():
        if amount := (yield from stage.amount(stage.view(doing), pool.regain, "regained", quiet=True)):
            change_number(stage, name, Consequence(kind="gain", what=key), amount, "")
    for effect in scene[name].effects:
        if status := stage.book.statuses.get(effect.id):
            yield from carry_out(stage, status.each_turn, _bearing(doing, status.label, effect.amount))
    if scene[name].active:
        yield from fire(stage, "turn-start", doing)
    yield from check_defeats(stage)
    statuses = stage.book.statuses
    return not any(statuses[each.id].skips_turn for each in scene[name].effects if each.id in statuses)


def close_turn(stage: Stage, name: str) -> Step[None]:
    scene, doing = stage.scene, stage.alone(name)
    if scene[name].active:
        yield from fire(stage, "turn-end", doing)
    if scene.state.taken and scene.state.turns.current == name:  # A mutual action ends its target's turn too.
        scene.set(taken=0)
    if waits := scene[name].waits:
        scene.update(name, waits=tuple((key, left - 1) for key, left in waits if left > 1))
    for effect in scene[name].effects:
        status = stage.book.statuses.get(effect.id)
        if not (status and effect.ends) or scene[name].effect(effect.id) is not effect:
            continue
        if left := effect.turns - 1:
            scene.add_effect(name, replace(effect, turns=left, ends=counted(left, "turn")), quiet=True)
        else:
            scene.clear_effect(name, effect.id)
            yield from carry_out(stage, status.at_end, _bearing(doing, status.label, effect.amount))
    yield from check_defeats(stage)


def drop_cut_turn(scene: OwnScene, name: str) -> None:
    """A turn whose fighter is gone is never closed, so its actions would count against whoever resumes theirs."""
    if scene.state.taken and name and not (name in scene.state.names and scene[name].active):
        scene.set(taken=0)


def close_round(stage: Stage) -> Step[None]:
    scene, book = stage.scene, stage.book
    for fighter in scene.state.fighters:
        if fighter.owed:
            scene.update(fighter.name, owed=0)
            yield from wound(stage, stage.alone(fighter.name), fighter.name, fighter.owed, "")
    yield from _for_everyone(stage, "round-end")
    yield from check_defeats(stage)
    if book.counts_rounds:
        scene.set(round=scene.state.round + 1)
    if book.triggers("round-start"):
        scene.set(opening="round")


def _for_everyone(stage: Stage, occasion: Occasion) -> Step[None]:
    for name in stage.scene.state.turns.order if stage.book.triggers(occasion) else ():
        if stage.scene[name].active:
            yield from fire(stage, occasion, stage.alone(name))


def _bearing(doing: Doing, cause: str, amount: int) -> Doing:
    return Doing(doing.actor, doing.target, cause, {AMOUNT: amount}, reacting=True)
