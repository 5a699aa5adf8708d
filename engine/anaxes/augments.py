"""Declaring an augment with a roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.anaxes.blows import Blow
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
    lasting = (each for each in fighter.effects if each.role == AUGMENT and each.rolls in (kind, "both"))
    return any(effect.source == move.id for effect in lasting)


def ability_pick(codex: Codex, fighter: AnaxesFighter, move: Move, kind: RollKind, barred: str = "") -> Pick:
    text = move_text(move, kind)
    if still_lasts(fighter, move, kind):
        return Pick(move.id, move.label, "still lasts", text, barred)
    return Pick(
        move.id, move.label, price_text(codex, fighter, move), text, barred or ability_bar(codex, fighter, move)
    )


def warned(pick: Pick, move: Move, blow: Blow, unrolled: Sequence[str] = ()) -> Pick:
    """Says, before it is paid for, where an augment would do nothing. A player may have written it all the same."""
    if move.use.saber_damage and "saber" not in blow.tags:
        return replace(pick, text=f"⚠ It changes only a saber's hit. {pick.text}")
    if unrolled and move.attack:
        return replace(pick, text=f"⚠ Nobody rolls against {' or '.join(unrolled)} just now. {pick.text}")
    return pick


def declare_augment(codex: Codex, scene: AnaxesScene, name: str, move: Move, kind: RollKind) -> Step[Move | None]:
    """Pay for it and start its effects. None if it still lasts, and so counts by itself at no new cost."""
    if still_lasts(scene[name], move, kind):
        return None
    pay_for(codex, scene, name, move)
    defending = kind == "defence"
    for key, rider in move.riders:
        if rider.does == "augment" and rider.declared in (kind, "both"):
            number = move.attack if kind == "attack" else move.defence
            apply_rider(codex, scene, name, move, key, rider, name, rider.amount or number, defending=defending)
    apply_riders(codex, scene, name, move, (), when=("always",), defending=defending)
    yield from reach_others(codex, scene, name, move, "always", defending=defending)
    return move
