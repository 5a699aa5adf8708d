"""Damage, and the other things that actions and abilities leave behind."""

from collections.abc import Sequence
from functools import partial

from engine.anaxes.costs import ability_bar, pay_for, price_text
from engine.anaxes.kit import Codex
from engine.anaxes.lasting import lasting_effect, lay_effect, purge
from engine.anaxes.moves import Move
from engine.anaxes.rules import Rider
from engine.anaxes.state import (
    COVER,
    FP,
    LAST_STAND,
    AnaxesFighter,
    AnaxesScene,
    condition,
)
from engine.core.events import GaugeChange
from engine.core.options import Pick
from engine.core.outcomes import log_change
from engine.core.requests import Choice, Step, offer

AFFECT = "affect"
"""The purpose of the choice of whom an augment also reaches."""
WHOLE = 100


def part_of(amount: int, percent: int) -> int:
    """Rounded away from zero."""
    size = -(-abs(amount) * percent // WHOLE)
    return size if amount > 0 else -size


def deal_damage(
    codex: Codex, scene: AnaxesScene, name: str, amount: int, cause: str = "", *, ranged: bool = False
) -> Step[None]:
    fighter = scene[name]
    if ranged and fighter.cover and amount > 0:
        amount = _soak(scene, name, amount)
    if amount <= 0 or not fighter.standing or fighter.has("protected"):
        return
    if fighter.has("halved"):
        scene.say("info", f"{name} halves {amount} damage", name)
        amount = part_of(amount, WHOLE // 2)
    if amount >= fighter.hp > 0 and (move := codex.kit(fighter).last_stand) and not ability_bar(codex, fighter, move):
        text = f"Stay standing at 0 HP, for {move.ability.upkeep} more as each turn starts."
        pick = Pick(move.id, move.label, price_text(codex, fighter, move), text)
        if (yield from offer(name, f"{name} is about to fall", pick)):
            pay_for(codex, scene, name, move)
            scene.add_effect(name, condition(LAST_STAND))
            apply_riders(codex, scene, name, move, [name])
    scene.hurt(name, amount, cause)


def drop_cover(scene: AnaxesScene, name: str) -> None:
    scene.update(name, cover="", pools=tuple(pool for pool in scene[name].pools if pool.id != COVER))


def is_proof_against(fighter: AnaxesFighter, move: Move | None) -> bool:
    return fighter.has("protected") or (move is not None and move.is_force and fighter.has("force-immune"))


def is_immune(scene: AnaxesScene, name: str, move: Move | None) -> bool:
    """Says so, if they are."""
    if immune := is_proof_against(scene[name], move):
        scene.say("info", f"{name} is immune", name)
    return immune


def apply_riders(
    codex: Codex,
    scene: AnaxesScene,
    user: str,
    move: Move,
    targets: Sequence[str],
    *,
    when: tuple[str, ...] = ("success", "always"),
    on_user: bool = True,
    deeper: int = 0,
    percent: int = WHOLE,
    defending: bool = False,
) -> None:
    for key, rider in move.riders:
        if rider.when not in when or (percent < WHOLE and rider.does != "modifier"):
            continue
        if rider.to == "user" and on_user:
            apply_rider(codex, scene, user, move, key, rider, user, defending=defending)
        for name in targets if rider.to in ("target", "enemy") else ():
            if rider.to == "target" or scene[name].side != scene[user].side:
                amount = part_of(rider.amount, percent) - (deeper if is_debuff(rider) else 0)
                apply_rider(codex, scene, user, move, key, rider, name, amount)


def is_debuff(rider: Rider) -> bool:
    return rider.does == "modifier" and rider.amount < 0 and rider.to != "user"


def apply_rider(
    codex: Codex,
    scene: AnaxesScene,
    user: str,
    move: Move,
    key: str,
    rider: Rider,
    name: str,
    amount: int | None = None,
    *,
    defending: bool = False,
) -> None:
    amount = rider.amount if amount is None else amount
    fighter = scene[name]
    if rider.does == "heal":
        scene.heal(name, amount, move.label)
        scene.clear_effect(name, LAST_STAND)
    elif not fighter.standing or rider.does in ("return-shot", "return-force"):
        return
    elif rider.does == "regain":
        scene.change_pool(name, FP, amount, move.label)
    elif rider.does == "revitalize":
        maximum = next(pool.maximum or 0 for pool in fighter.pools if pool.id == FP)
        divisor = 2 ** (fighter.revitalized + 1)
        scene.change_pool(name, FP, -(-maximum // divisor), move.label)
        scene.update(name, revitalized=fighter.revitalized + (divisor < maximum))
    elif rider.does == "purge":
        purge(scene, name)
    elif rider.does == "disarmed" and codex.wielded(fighter).kind == "unarmed":
        scene.say("info", f"{name} holds nothing to lose", name)
    else:
        effect = lasting_effect(user, name, move, key, rider, amount, defending=defending)
        if effect.harmful and name != user and fighter.has("steadfast"):
            scene.say("info", f"{name} shrugs off {effect.label}", name)
        else:
            lay_effect(codex.rules, scene, name, effect)


def reach_others(
    codex: Codex, scene: AnaxesScene, user: str, move: Move, when: str, first: str = "", *, defending: bool = False
) -> Step[None]:
    """The riders that go to some allies or enemies of the user's choice."""
    for key, rider in move.riders:
        if rider.when != when or rider.to not in ("allies", "enemies"):
            continue
        others = scene.state.allies(user) if rider.to == "allies" else scene.state.enemies(user)
        left = sorted(others, key=lambda name: name != first)
        must_choose = len(left) > rider.count
        for _ in range(min(rider.count, len(left))):
            name = left[0]
            if must_choose:
                name = yield Choice(user, AFFECT, f"Whom does {move.label} reach?", partial(_names, *left), name)
            left.remove(name)
            if rider.to == "allies" or not is_immune(scene, name, move):
                apply_rider(codex, scene, user, move, key, rider, name, defending=defending)


def _names(*names: str) -> list[Pick]:
    return [Pick(name, name) for name in names]


def _soak(scene: AnaxesScene, name: str, amount: int) -> int:
    """What passes through their cover."""
    strength = scene[name].pool(COVER)
    soaked = min(strength, amount)
    scene.set_pool(name, COVER, strength - soaked)
    text = f"{name}'s cover takes {soaked} damage{' and is destroyed' if soaked == strength else ''}"
    log_change(scene, name, text, GaugeChange(COVER, -soaked, strength - soaked))
    if soaked == strength:
        drop_cover(scene, name)
    return amount - soaked
