"""Damage, and the other things that actions and abilities leave behind."""

from collections.abc import Sequence
from functools import partial

from engine.anaxes.costs import ability_bar, pay_for, price_text
from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.rules import EDGES, Rider
from engine.anaxes.state import AUGMENT, CONDITIONS, COVER, FORCE_BOOST, FP, LAST_STAND, AnaxesScene, condition
from engine.core.options import Pick
from engine.core.requests import Choice, Step, offer
from engine.core.state import Effect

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


def is_immune(scene: AnaxesScene, name: str, move: Move | None) -> bool:
    """Says so, if they are."""
    fighter = scene[name]
    immune = fighter.has("protected") or (move is not None and move.is_force and fighter.has("force-immune"))
    if immune:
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
) -> None:
    for key, rider in move.riders:
        if rider.when not in when or (percent < WHOLE and rider.does != "modifier"):
            continue
        if rider.to == "user" and on_user:
            apply_rider(codex, scene, user, move, key, rider, user)
        for name in targets if rider.to in ("target", "enemy") else ():
            if rider.to == "target" or scene[name].side != scene[user].side:
                amount = part_of(rider.amount, percent) - deeper * is_debuff(rider)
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
        for effect in fighter.effects:
            if effect.harmful and effect.id != "disarmed":
                scene.clear_effect(name, effect.id)
    elif rider.does == "disarmed" and codex.wielded(fighter).kind == "unarmed":
        scene.say("info", f"{name} holds nothing to lose", name)
    else:
        effect = _lasting_effect(user, move, key, rider, amount)
        if effect.harmful and name != user and fighter.has("steadfast"):
            scene.say("info", f"{name} shrugs off {effect.label}", name)
        else:
            scene.add_effect(name, effect)


def reach_others(codex: Codex, scene: AnaxesScene, user: str, move: Move, when: str, first: str = "") -> Step[None]:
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
                apply_rider(codex, scene, user, move, key, rider, name)


def _names(*names: str) -> list[Pick]:
    return [Pick(name, name) for name in names]


def _lasting_effect(user: str, move: Move, key: str, rider: Rider, amount: int) -> Effect:
    until, turns = user if rider.rounds else "", rider.rounds or 1
    if rider.does in CONDITIONS:
        return condition(rider.does, amount, until, turns)
    label, edge = move.ability.label or move.label, EDGES[rider.edge]
    if rider.does == "force-boost":
        id_, ends = FORCE_BOOST + move.owner, "with the Force"
        return Effect(id=id_, label=label, amount=amount, rolls="attack", uses=1, until=until, turns=turns, ends=ends)
    return Effect(
        id=AUGMENT + move.owner if rider.does == "augment" else f"{move.owner}:{key}",
        label=label,
        amount=amount,
        edge=edge,
        rolls=rider.rolls,
        uses=rider.uses,
        until=until,
        turns=turns,
        harmful=amount < 0 or edge < 0,
    )


def _soak(scene: AnaxesScene, name: str, amount: int) -> int:
    """What passes through their cover."""
    strength = scene[name].pool(COVER)
    soaked = min(strength, amount)
    scene.set_pool(name, COVER, strength - soaked)
    scene.say("info", f"{name}'s cover takes {soaked} damage{' and is destroyed' * (soaked == strength)}", name)
    if soaked == strength:
        drop_cover(scene, name)
    return amount - soaked
