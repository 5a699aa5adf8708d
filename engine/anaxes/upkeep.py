"""The actions that roll no attack, and what happens as a turn starts."""

from collections.abc import Callable

from engine.anaxes.costs import pay_for, shortfall
from engine.anaxes.defences import mind_shield
from engine.anaxes.harm import apply_riders, deal_damage, drop_cover
from engine.anaxes.kit import Codex
from engine.anaxes.lasting import pay_lost_turn
from engine.anaxes.moves import Move
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.state import (
    BORROW,
    COVER,
    FACING,
    FORCE_TRAIT,
    LAST_STAND,
    LEAVE_COVER,
    LOST_TURNS,
    NONE,
    PASS,
    RECOVER,
    RELOAD,
    SHIELD,
    STANCE,
    STREAK,
    TAKE_COVER,
    VARIANT,
    WEAPON,
    WEAPON_TRAIT,
    AnaxesScene,
)
from engine.core.errors import Illegal
from engine.core.events import HP, Event, GaugeChange
from engine.core.options import Action
from engine.core.requests import Step
from engine.core.state import Effect, Pool
from engine.core.words import counted

FACINGS = {"single": "One enemy", "multiple": "Several enemies", "count": "Count those standing"}


def cover_pool(rules: AnaxesRules, cover_id: str) -> Pool:
    return Pool(COVER, "Cover", rules.covers[cover_id].hp, rules.covers[cover_id].hp)


def raise_mind_shield(codex: Codex, scene: AnaxesScene, action: Action, move: Move) -> Step[None]:
    name, tier = action.actor, int(action.params["tier"])
    pay_for(codex, scene, name, move, codex.rules.tier_costs[tier - 1])
    if old := mind_shield(scene[name]):
        scene.clear_effect(name, old.id, quiet=True)
    strength = move.ability.strengths[tier - 1]
    label, uses = f"{move.label} +{strength}", move.ability.charges
    ends = "against mind abilities"
    shield = Effect(id=f"{SHIELD}:{tier}", label=label, amount=strength, uses=uses, role=SHIELD, tier=tier, ends=ends)
    scene.add_effect(name, shield)
    yield from ()  # It asks nothing, but must not be paid for until the step runs.


def open_turn(codex: Codex, scene: AnaxesScene, name: str) -> Step[bool]:
    """False if the turn is lost."""
    fighter = scene[name]
    if fighter.spent:
        scene.update(name, spent=(0, *fighter.spent[:-1]))
    if not fighter.effects:
        return True
    if fighter.has(LAST_STAND):
        _keep_standing(codex, scene, name)
    if lingering := fighter.effect("lingering"):
        scene.clear_effect(name, lingering.id, quiet=True)
        yield from deal_damage(codex, scene, name, lingering.amount, "a lingering wound")
    owed = [effect_id for effect_id in LOST_TURNS if fighter.has(effect_id)]
    for effect_id in owed[:1] if codex.rules.readings.lost_turns_add_up else owed:
        pay_lost_turn(scene, name, effect_id)
    return not owed and not fighter.has("protected")


def _keep_standing(codex: Codex, scene: AnaxesScene, name: str) -> None:
    fighter = scene[name]
    move = codex.kit(fighter).last_stand
    if move is None or shortfall(codex, fighter, move, move.ability.upkeep):
        scene.clear_effect(name, LAST_STAND, quiet=True)
        fall = GaugeChange(HP, 0, 0, "standing at 0 HP", fell=True, by="")
        scene.events.append(Event("damage", f"{name} can stand no longer, and falls", name, change=fall))
    else:
        pay_for(codex, scene, name, move, move.ability.upkeep)
        apply_riders(codex, scene, name, move, [name])


def _settle_stance(codex: Codex, scene: AnaxesScene, name: str) -> None:
    fighter = scene[name]
    if fighter.variant not in fighter.sheet.variants.get(fighter.stance, ()):
        scene.update(name, variant="")
    kit = codex.kit(fighter)
    if STREAK not in kit.watches:
        scene.clear_effect(name, STREAK)
    granted = {move.owner for move in kit.actions.values()}
    for effect in fighter.effects:
        if effect.role in (WEAPON_TRAIT, FORCE_TRAIT) and effect.source not in granted:
            scene.clear_effect(name, effect.id)


def _change_stance(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    name, stance = action.actor, action.params[STANCE]
    scene.update(name, stance="" if stance == NONE else stance)
    scene.say("info", f"{name}'s stance: {codex.kit(scene[name]).title}", name)
    _settle_stance(codex, scene, name)


def _borrow(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    name, forms = action.actor, tuple(sorted(set(action.params.get(BORROW, ()))))
    most = codex.kit(scene[name]).borrows
    if len(forms) > most:
        raise Illegal(f"{name} can borrow from {counted(most, 'form')}, not {len(forms)}")
    scene.update(name, borrowed=forms)
    lenders = " and ".join(codex.rules.forms[id_].label for id_ in forms) or "no form"
    scene.say("info", f"{name} borrows from {lenders}", name)
    _settle_stance(codex, scene, name)


def _swap_weapon(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    scene.update(action.actor, weapon=action.params[WEAPON])
    scene.say("info", f"{action.actor}'s weapon: {codex.rules.weapons[action.params[WEAPON]].label}", action.actor)


def _change_variant(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    variant = codex.rules.variants.get(action.params[VARIANT])
    scene.update(action.actor, variant=action.params[VARIANT] if variant else "")
    scene.say("info", f"{action.actor}'s variant: {variant.label if variant else 'a single saber'}", action.actor)


def _reload(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    fighter = scene[action.actor]
    scene.update(fighter.name, fired=tuple(count for count in fighter.fired if count[0] != fighter.weapon))


def _take_cover(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    name, cover = action.actor, action.params[COVER]
    drop_cover(scene, name)
    scene.update(name, cover=cover, pools=(*scene[name].pools, cover_pool(codex.rules, cover)))
    scene.say("info", f"{name} is behind {codex.rules.covers[cover].label.lower()}", name)


def _set_facing(codex: Codex, scene: AnaxesScene, action: Action) -> None:
    facing = action.params[FACING]
    for name in action.targets:
        scene.update(name, facing="" if facing == "count" else facing)
        scene.say("dm", f"{name} faces {'whoever is standing' if facing == 'count' else FACINGS[facing].lower()}", name)


CHORES: dict[str, Callable[[Codex, AnaxesScene, Action], None]] = {
    PASS: lambda codex, scene, action: None,
    RECOVER: lambda codex, scene, action: scene.clear_effect(action.actor, "disarmed"),
    LEAVE_COVER: lambda codex, scene, action: drop_cover(scene, action.actor),
    RELOAD: _reload,
    TAKE_COVER: _take_cover,
    STANCE: _change_stance,
    BORROW: _borrow,
    WEAPON: _swap_weapon,
    VARIANT: _change_variant,
    FACING: _set_facing,
}
