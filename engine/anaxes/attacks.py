"""The actions that attack or help: basic attacks, a form's actions, and abilities."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.anaxes.augments import declare_augment, still_lasts
from engine.anaxes.blows import Blow, ability_blow, can_affect, cast_takes_augment, is_unrolled, open_to, weapon_blow
from engine.anaxes.costs import pay_for, pay_fp, shortfall, total_shortfall
from engine.anaxes.harm import apply_riders, reach_others
from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move, pays_for_casts
from engine.anaxes.state import (
    ATTACK_LEFT,
    FP,
    INTEGRATION,
    PUNCH,
    SABER,
    UNARMED,
    AnaxesFighter,
    AnaxesScene,
    condition,
)
from engine.anaxes.strikes import Aim, cast_ability, deliver_blow, take_aim
from engine.core.errors import Illegal
from engine.core.options import Action, Pick, spread
from engine.core.requests import Gather, Roll, Step, offer, roll

REROLL = "reroll"


def weapon_for(codex: Codex, fighter: AnaxesFighter, move: Move) -> str:
    return UNARMED if move.action.unarmed else codex.drawn(fighter)


def basic_attack(codex: Codex, scene: AnaxesScene, action: Action) -> Step[None]:
    name, fighter = action.actor, scene[action.actor]
    weapon_id = UNARMED if action.do == PUNCH else codex.drawn(fighter)
    if not action.params:
        _fire(codex, scene, fighter, weapon_id)
        yield from deliver_blow(codex, scene, weapon_blow(codex, fighter, weapon_id), action.targets)
    elif action.params["augment"] == INTEGRATION and (held := codex.kit(fighter).integration):
        pay_fp(scene, name, held.trait.cost, f"{held.form} integration")
        _fire(codex, scene, fighter, weapon_id)
        blow = replace(weapon_blow(codex, fighter, weapon_id), takes_augment=False)
        yield from deliver_blow(codex, scene, blow, action.targets)
        extra = replace(weapon_blow(codex, fighter, UNARMED), damage=held.trait.damage, flat=held.amount)
        yield from deliver_blow(codex, scene, replace(extra, takes_augment=False), action.targets[:1])
    else:
        augment = yield from _augment_of(codex, scene, action)
        if augment and augment.ability.as_saber:
            weapon_id = SABER
        _fire(codex, scene, fighter, weapon_id)
        yield from deliver_blow(codex, scene, weapon_blow(codex, fighter, weapon_id, None, augment), action.targets)


def use_move(codex: Codex, scene: AnaxesScene, action: Action, move: Move) -> Step[None]:
    name, targets = action.actor, action.targets
    if move.use.aim != "enemy":
        yield from _help(codex, scene, action, move)
        return
    enemies = sum(scene[target].side != scene[name].side for target in targets)
    if move.most > 1 and enemies > move.most and not action.forced:
        raise Illegal(f"{move.label} catches at most {move.most} enemies, not {enemies}")
    if move.is_ability:
        augment = yield from _pay_with_augment(codex, scene, action, move)
        takes_augment = cast_takes_augment(codex, scene[name], move)
        blow = replace(ability_blow(name, move), augment=augment, takes_augment=takes_augment)
        yield from cast_ability(codex, scene, blow, targets)
    elif move.action.handler in ("combination", "double-cast"):
        yield from _combine(codex, scene, action, move)
    else:
        yield from _weapon_action(codex, scene, action, move)


def _augment_of(codex: Codex, scene: AnaxesScene, action: Action) -> Step[Move | None]:
    move = codex.kit(scene[action.actor]).abilities.get(action.params.get("augment", ""))
    return (yield from declare_augment(codex, scene, action.actor, move, "attack")) if move else None


def _pay_with_augment(codex: Codex, scene: AnaxesScene, action: Action, move: Move) -> Step[Move | None]:
    fighter = scene[action.actor]
    if augment := codex.kit(fighter).abilities.get(action.params.get("augment", "")):
        _check_total(codex, fighter, action, move, [augment])
    pay_for(codex, scene, fighter.name, move)
    return (yield from _augment_of(codex, scene, action))


def _fire(codex: Codex, scene: AnaxesScene, fighter: AnaxesFighter, weapon_id: str) -> None:
    """Count a turn of fire."""
    if shots := codex.rules.weapons[weapon_id].shots:
        fired = dict(fighter.fired) | {weapon_id: min(shots, fighter.shots_fired(weapon_id) + 1)}
        scene.update(fighter.name, fired=tuple(sorted(fired.items())))


def _help(codex: Codex, scene: AnaxesScene, action: Action, move: Move) -> Step[None]:
    name, fighter = action.actor, scene[action.actor]
    targets = [name] if move.use.aim == "self" else action.targets
    cost = move.cost + move.ability.cost_per_extra_target * max(0, len(targets) - 1)
    if (short := shortfall(codex, fighter, move, cost)) and not action.forced:
        raise Illegal(f"{name} cannot use {move.label} on {len(targets)}: {short}")
    pay_for(codex, scene, name, move, cost)
    if move.action.handler == "focus":
        scene.change_pool(name, FP, sum(fighter.spent[1:]), move.label)
        scene.update(name, focused=True, spent=())
    apply_riders(codex, scene, name, move, targets)
    for when in ("always", "success"):
        yield from reach_others(codex, scene, name, move, when)
    if codex.rules.readings.attack_after_healing and move.mastered and move.ability.quick_when_mastered:
        scene.keeps_turn = True
        scene.add_effect(name, replace(condition(ATTACK_LEFT), through=name))


def _weapon_action(codex: Codex, scene: AnaxesScene, action: Action, move: Move) -> Step[None]:
    name, fighter, strikes = action.actor, scene[action.actor], move.action.strikes
    augment = yield from _pay_with_augment(codex, scene, action, move)
    weapon_id = SABER if augment and augment.ability.as_saber else weapon_for(codex, fighter, move)
    _fire(codex, scene, fighter, weapon_id)
    blow = weapon_blow(codex, fighter, weapon_id, move, augment)
    if strikes == 1:
        yield from deliver_blow(codex, scene, blow, action.targets)
    elif move.action.handler == "swarm":
        yield from _swarm(codex, scene, blow, _one_a_strike(action.targets, strikes))
    else:
        for target in spread(action.targets, strikes):
            yield from deliver_blow(codex, scene, blow, [target])
            blow = replace(blow, augment=None)
    apply_riders(codex, scene, name, move, (), when=("always",))


def _one_a_strike(targets: Sequence[str], strikes: int) -> list[str]:
    """Strikes that nobody was named for go to the last target."""
    return [*targets, *[targets[-1]] * (strikes - len(targets))]


def _swarm(codex: Codex, scene: AnaxesScene, blow: Blow, targets: Sequence[str]) -> Step[None]:
    """Every strike that needs a roll is rolled before anyone defends."""
    aims = {
        strike: take_aim(codex, scene, blow, [target])
        for strike, target in enumerate(targets)
        if not is_unrolled(scene[target], blow, after=targets[:strike].count(target))
    }
    if aims:
        aims = yield from _rolled_early(blow.attacker, aims)
    for strike, target in enumerate(targets):
        yield from deliver_blow(codex, scene, blow, [target], aims.get(strike))


def _rolled_early(name: str, aims: dict[int, Aim]) -> Step[dict[int, Aim]]:
    early = [replace(check, tallied=False) for check, _ in aims.values()]
    naturals = [score.natural for score in (yield Gather(tuple(Roll(check, early=True) for check in early)))]
    lowest = naturals.index(min(naturals))
    pick = Pick(REROLL, f"Roll the {naturals[lowest]} again", text="The new die stands.")
    if (yield from offer(name, f"Does {name} reroll the lowest die?", pick)):
        naturals[lowest] = (yield from roll(early[lowest])).natural
    return {
        strike: (replace(check, given=natural), shares)
        for (strike, (check, shares)), natural in zip(aims.items(), naturals, strict=True)
    }


def _combine(codex: Codex, scene: AnaxesScene, action: Action, move: Move) -> Step[None]:
    """Two attacks in one action: two abilities, or the saber (None) and one."""
    name, fighter, params = action.actor, scene[action.actor], action.params
    known = codex.kit(fighter).abilities
    parts: list[Move | None]
    if move.action.handler == "double-cast":
        parts = [known.get(params.get(key, "")) for key in ("first", "second")]
        parts = [part for part in parts if part]
    else:
        parts = [None, *filter(None, [known.get(params.get("ability", ""))])]
        parts = parts[::-1] if params.get("ability-first") else parts
    aimed = list(zip(parts, spread(action.targets, 2), strict=False))
    for part, target in aimed:
        if part and not can_affect(part, scene[target]) and not action.forced:
            raise Illegal(f"{part.label} is of no use against {target}")
    casts = [part for part in parts if part and pays_for_casts(codex.rules, move)]
    _check_total(codex, fighter, action, move, casts)
    pay_for(codex, scene, name, move)
    for part in casts:
        pay_for(codex, scene, name, part)
    for part, target in aimed:
        if part is None:
            yield from deliver_blow(codex, scene, weapon_blow(codex, fighter, codex.drawn(fighter), move), [target])
            continue
        caught = [target]
        if part.most != 1 and params.get("area"):
            caught = list(dict.fromkeys([target, *open_to(scene.state, name, part)]))[: part.most or None]
        yield from cast_ability(codex, scene, replace(ability_blow(name, part), is_active=move.action.active), caught)


def _check_total(codex: Codex, fighter: AnaxesFighter, action: Action, move: Move, parts: Sequence[Move]) -> None:
    unpaid = [part for part in (move, *parts) if not still_lasts(fighter, part, "attack")]
    if (short := total_shortfall(codex, fighter, unpaid)) and not action.forced:
        raise Illegal(f"{fighter.name} cannot use {move.label} with {' and '.join(p.label for p in parts)}: {short}")
