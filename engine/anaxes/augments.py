"""Declaring an augment with a roll."""

from engine.anaxes.costs import ability_bar, pay_for, price_text
from engine.anaxes.describe import move_text
from engine.anaxes.harm import apply_rider, apply_riders, reach_others
from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.state import AUGMENT, AnaxesFighter, AnaxesScene
from engine.core.options import Pick
from engine.core.requests import Step
from engine.core.state import RollKind

ONE_AUGMENT = "one augment a roll"


def still_lasts(fighter: AnaxesFighter, move: Move, kind: RollKind) -> bool:
    effect = fighter.effect(AUGMENT + move.owner) if move.id == move.owner else None
    return effect is not None and effect.rolls in (kind, "both")


def ability_pick(codex: Codex, fighter: AnaxesFighter, move: Move, kind: RollKind, barred: str = "") -> Pick:
    text = move_text(move, kind)
    if still_lasts(fighter, move, kind):
        return Pick(move.id, move.label, "still lasts", text, barred)
    return Pick(
        move.id, move.label, price_text(codex, fighter, move), text, barred or ability_bar(codex, fighter, move)
    )


def declare_augment(codex: Codex, scene: AnaxesScene, name: str, move: Move, kind: RollKind) -> Step[Move | None]:
    """Pay for it and start its effects. None if it still lasts, and so counts by itself at no new cost."""
    if still_lasts(scene[name], move, kind):
        return None
    pay_for(codex, scene, name, move)
    for key, rider in move.riders:
        if rider.does == "augment" and rider.declared in (kind, "both"):
            number = move.attack if kind == "attack" else move.defence
            apply_rider(codex, scene, name, move, key, rider, name, rider.amount or number)
    apply_riders(codex, scene, name, move, (), when=("always",))
    yield from reach_others(codex, scene, name, move, "always")
    return move
