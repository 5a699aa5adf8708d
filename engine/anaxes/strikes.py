"""One attack roll against everyone it catches, and all that follows, counters included."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.anaxes.augments import ONE_AUGMENT, ability_pick
from engine.anaxes.blows import (
    Blow,
    ability_blow,
    attack_bar,
    can_affect,
    stopper_against,
    stopper_of,
    weapon_bar,
    weapon_blow,
)
from engine.anaxes.costs import fp_shortfall, fp_text, pay_for, pay_fp
from engine.anaxes.defences import Guard, choose_guards, defence_check
from engine.anaxes.harm import (
    WHOLE,
    apply_riders,
    deal_damage,
    is_immune,
    is_proof_against,
    part_of,
    reach_others,
)
from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.potency import Gain, empower
from engine.anaxes.rolls import (
    HIT,
    OPENING,
    BlowJudge,
    Share,
    ability_modifiers,
    stance_share,
    tie_rule,
)
from engine.anaxes.spending import lasting_augment, spend_effects
from engine.anaxes.state import STREAK, UNARMED, AnaxesFighter, AnaxesScene, condition
from engine.core.modifiers import Modifier
from engine.core.options import Pick
from engine.core.requests import Check, Contest, Opposition, Step, offer

COUNTER, COUNTER_HP, REFLECT = "counter", "counter-hp", "reflect"
_NOT_ON_THE_FOE = ("augment", "return-shot", "return-force")
"""The defender keeps the first, and the others send back what is the attacker's own."""
Aim = tuple[Check, list[Share]]
"""An attack roll, and the stance's share in it against each defender."""


def deliver_blow(
    codex: Codex, scene: AnaxesScene, blow: Blow, targets: Sequence[str], aim: Aim | None = None
) -> Step[None]:
    """`aim` is the roll, if it was made before any defence."""
    attacker = scene[blow.attacker]
    reached = []
    for name in targets if attacker.standing else ():
        target = scene[name]
        if not target.standing or (target.side == attacker.side and _spares(codex, scene, blow, name)):
            continue
        if not target.effects or not (yield from _turned_away(codex, scene, blow, name)):
            reached.append(name)
    if not reached:
        return
    if blow.weapon == UNARMED and blow.move is None and _is_augmented(attacker, blow):
        blow = replace(blow, damage=max(blow.damage, codex.rules.augmented_unarmed_damage))
    guards = (yield from choose_guards(codex, scene, blow, reached)) if blow.is_rolled else []
    outcomes = (yield from _roll_off(codex, scene, blow, guards, aim)) if guards else ()
    results = list(zip(guards, outcomes, strict=True))
    safe = [name for guard, outcome in results if outcome != HIT for name in guard.covers]
    hit, gain = [name for name in reached if name not in safe], Gain()
    if hit:
        gain = yield from _land_hits(codex, scene, blow, hit, targets[0], guards)
    if blow.move:
        apply_riders(codex, scene, blow.attacker, blow.move, hit, when=("always",), on_user=False, deeper=gain.deeper)
        apply_riders(codex, scene, blow.attacker, blow.move, safe, when=("always",), on_user=False)
    for guard, outcome in results:
        _track_streak(codex, scene, blow, guard, won=outcome != HIT)
        if outcome == OPENING:
            yield from _offer_counter(codex, scene, guard.roller, blow.attacker)
        if outcome != HIT and (guard.standalone or guard.augment or blow.is_ability):
            yield from _after_holding(codex, scene, blow, guard)


def cast_ability(codex: Codex, scene: AnaxesScene, blow: Blow, targets: Sequence[str]) -> Step[None]:
    """It has been paid for."""
    assert blow.move is not None
    if blow.move.mode.needs_gathering:
        scene.clear_effect(blow.attacker, "gathered", quiet=True)
    yield from deliver_blow(codex, scene, blow, targets)
    apply_riders(codex, scene, blow.attacker, blow.move, (), when=("always",))


def take_aim(codex: Codex, scene: AnaxesScene, blow: Blow, foes: Sequence[str]) -> Aim:
    """What holds against every foe is in the roll; the rest is added for each."""
    name, using = blow.attacker, blow.move if blow.is_ability else None
    readings = codex.rules.readings
    if readings.bare_counters and blow.is_counter and not using:
        return Check(name, "attack"), [Share() for _ in foes]
    if blow.flat is None:
        armed = blow.augment is not None and blow.augment.ability.as_saber
        shares = [stance_share(codex, scene, name, foe, blow, using, armed=armed) for foe in foes]
    else:
        shares = [Share((Modifier("integration", blow.flat),)) for _ in foes]
    modifiers = shares[0].modifiers
    if len(shares) > 1:
        modifiers = tuple(each for each in modifiers if each.edge or all(each in s.modifiers for s in shares))
    for move in filter(None, (using, blow.augment)):
        modifiers += ability_modifiers(move, "attack")
    augment_bar = "" if blow.takes_augment else "this attack takes no augment"
    modifiers += spend_effects(
        scene,
        name,
        "attack",
        shares[0],
        augment_bar=ONE_AUGMENT if blow.augment else augment_bar,
        with_force="force" in blow.tags,
        order_bar="not on an active" if readings.no_command_on_actives and blow.is_active else "",
    )
    if blow.move and blow.move.action.handler == "swarm":
        modifiers = tuple(replace(m, suppressed="a swarm has no advantage") if m.edge > 0 else m for m in modifiers)
    return Check(name, "attack", modifiers=modifiers), shares


def _is_augmented(attacker: AnaxesFighter, blow: Blow) -> bool:
    return blow.augment is not None or (blow.takes_augment and lasting_augment(attacker, "attack") is not None)


def _spares(codex: Codex, scene: AnaxesScene, blow: Blow, name: str) -> bool:
    careful = not blow.is_ability and "spare-allies" in codex.kit(scene[blow.attacker]).grants
    spared = careful or (blow.move is not None and blow.move.spares_allies)
    if spared:
        scene.say("info", f"{name} is spared", name)
    return spared


def _turned_away(codex: Codex, scene: AnaxesScene, blow: Blow, name: str) -> Step[bool]:
    """Whether it fails with no roll."""
    if is_immune(scene, name, blow.move):
        return True
    stopper = stopper_of(scene[name], blow)
    if stopper is None:
        if scene[name].has("disarmed") and (idle := stopper_against(scene[name], blow)):
            scene.say("info", f"“{idle.label}” does not count: {name} is disarmed", name)
        return False
    if stopper.id == "shelter":
        scene.say("info", f"{name} is sheltered, and the attack fails", name)
        return True
    scene.clear_effect(name, stopper.id, quiet=stopper.amount > 1)
    if stopper.amount > 1:
        scene.add_effect(name, condition(stopper.id, stopper.amount - 1, stopper.until, stopper.turns), quiet=True)
    scene.say("info", f"{name} stops the shot", name)
    if "energy" in blow.tags:
        yield from deal_damage(codex, scene, blow.attacker, blow.damage, "their own shot", ranged=True)
    return True


def _roll_off(
    codex: Codex, scene: AnaxesScene, blow: Blow, guards: list[Guard], aim: Aim | None
) -> Step[tuple[str, ...]]:
    attack, shares = aim or take_aim(codex, scene, blow, [guard.roller for guard in guards])
    attacker_kit = codex.kit(scene[blow.attacker])
    oppositions = []
    for guard, share in zip(guards, shares, strict=True):
        defence, defence_share = yield from defence_check(codex, scene, blow, guard)
        defender = scene[guard.roller]
        kit = codex.kit(defender)
        may_counter = "counter" in kit.grants and not (blow.is_counter or blow.is_ability or guard.standalone)
        judge = BlowJudge(
            *tie_rule(attacker_kit, share, kit, defence_share), codex.rules.counter_total if may_counter else 0
        )
        extra = tuple(m for m in share.modifiers if m.amount and m not in attack.modifiers) if len(guards) > 1 else ()
        oppositions.append(Opposition(guard.roller, defence, judge, extra))
    outcomes: tuple[str, ...] = yield Contest(attack, tuple(oppositions))
    return outcomes


def _land_hits(
    codex: Codex, scene: AnaxesScene, blow: Blow, hit: list[str], first: str, guards: list[Guard]
) -> Step[Gain]:
    move, user = blow.move, blow.attacker
    gain = (yield from empower(codex, scene, user, move, hit, first)) if move else Gain()
    for name in hit:
        damage = 0 if move and move.use.damages_first_only and name != first else blow.damage + gain.damage
        if "saber" in blow.tags and damage:
            softening = next((guard.augment for guard in guards if guard.roller == name and guard.augment), None)
            damage += blow.augment.use.saber_damage if blow.augment else 0
            damage -= softening.use.saber_damage if softening else 0
        yield from deal_damage(codex, scene, name, damage, ranged="ranged" in blow.tags)
    for each in (move, blow.augment):
        if each:
            yield from _succeed(codex, scene, user, each, hit, gain.deeper)
    return gain


def _succeed(
    codex: Codex, scene: AnaxesScene, user: str, move: Move, foes: list[str], deeper: int, *, defending: bool = False
) -> Step[None]:
    # An augment's lasting part began when it was declared.
    if not move.does("augment"):
        apply_riders(codex, scene, user, move, foes, when=("success",), deeper=deeper)
    yield from reach_others(codex, scene, user, move, "success", foes[0] if foes else "", defending=defending)


def _track_streak(codex: Codex, scene: AnaxesScene, blow: Blow, guard: Guard, *, won: bool) -> None:
    fighter = scene[guard.roller]
    if not won:
        if fighter.effects:
            scene.clear_effect(fighter.name, STREAK)
    elif blow.tags & {"melee", "blaster"} and STREAK in codex.kit(fighter).watches and not fighter.has(STREAK):
        armed = not fighter.has("disarmed") or (guard.augment and guard.augment.ability.as_saber)
        if armed:
            scene.add_effect(fighter.name, condition(STREAK))


def _after_holding(codex: Codex, scene: AnaxesScene, blow: Blow, guard: Guard) -> Step[None]:
    name, attacker = guard.roller, blow.attacker
    move = None if guard.negated else guard.standalone or guard.augment
    if move:
        lands = move.use.damage or any(r.to == "target" and r.does not in _NOT_ON_THE_FOE for _, r in move.riders)
        foes = [] if lands and is_immune(scene, attacker, move) else [attacker]
        gain = (yield from empower(codex, scene, name, move, foes, attacker)) if foes and guard.standalone else Gain()
        if foes and move.use.damage:
            yield from deal_damage(codex, scene, attacker, move.use.damage + gain.damage, move.label)
        yield from _succeed(codex, scene, name, move, foes, gain.deeper, defending=True)
        if blow.tags >= {"blaster", "energy"} and (back := move.does("return-shot")):
            yield from deal_damage(codex, scene, attacker, part_of(blow.damage, back.amount), move.label, ranged=True)
        if "force" in blow.tags and (back := move.does("return-force")):
            yield from _send_back(codex, scene, name, blow, back.amount)
    if "force" in blow.tags and not blow.is_counter and scene[attacker].standing:
        yield from _offer_reflection(codex, scene, name, blow)


def _rebound_bar(scene: AnaxesScene, blow: Blow) -> str:
    """Sent back, an ability affects only someone at whom it could have been aimed."""
    caster = scene[blow.attacker]
    if blow.move is None or not can_affect(blow.move, caster) or is_proof_against(caster, blow.move):
        return f"it cannot affect {caster.name}"
    return ""


def _send_back(codex: Codex, scene: AnaxesScene, name: str, blow: Blow, percent: int) -> Step[None]:
    assert blow.move is not None
    if barred := _rebound_bar(scene, blow):
        scene.say("info", f"{name} turns {blow.move.label} aside, but {barred}", name)
        return
    scene.say("info", f"{name} sends {blow.move.label} back", name)
    yield from deal_damage(codex, scene, blow.attacker, part_of(blow.damage, percent), blow.move.label)
    apply_riders(codex, scene, name, blow.move, [blow.attacker], on_user=False, percent=percent)


def _offer_reflection(codex: Codex, scene: AnaxesScene, name: str, blow: Blow) -> Step[None]:
    fighter = scene[name]
    kit, picks = codex.kit(fighter), []
    if reflect := kit.grants.get("reflect"):
        cost, text = reflect.trait.cost, "Its effect lands on its caster, with no roll."
        barred = _rebound_bar(scene, blow) or fp_shortfall(codex, fighter, cost)
        picks.append(Pick(REFLECT, "Reflect", fp_text(codex, fighter, cost), text, barred))
    if answer := kit.grants.get("ability-counter"):
        moves = (move for move in kit.casts(answer.trait.ability_list) if can_affect(move, scene[blow.attacker]))
        picks += [ability_pick(codex, fighter, move, "attack", _reaction_bar(codex, fighter)) for move in moves]
    taken = (yield from offer(name, f"Does {name} answer {blow.attacker}?", *picks)) if picks else None
    if reflect and taken == REFLECT:
        pay_fp(scene, name, reflect.trait.cost, "Reflect")
        yield from _send_back(codex, scene, name, blow, WHOLE)
    elif taken:
        pay_for(codex, scene, name, kit.abilities[taken])
        yield from cast_ability(
            codex, scene, ability_blow(name, kit.abilities[taken], is_counter=True), [blow.attacker]
        )


def _reaction_bar(codex: Codex, fighter: AnaxesFighter) -> str:
    return attack_bar(codex, fighter) or ("has lost the next attack" if fighter.has("forfeit") else "")


def _offer_counter(codex: Codex, scene: AnaxesScene, name: str, foe: str) -> Step[None]:
    fighter = scene[name]
    if not fighter.standing or not scene[foe].standing or fighter.side == scene[foe].side:
        return
    trait, weapon_id = codex.kit(fighter).grants["counter"].trait, codex.drawn(fighter)
    barred = _reaction_bar(codex, fighter) or weapon_bar(codex, fighter, weapon_id)
    if fighter.has("disarmed") and codex.kit(fighter).needs_weapon:
        barred = "disarmed"
    text = f"A basic attack on {foe}, at once."
    unpaid = fp_shortfall(codex, fighter, trait.cost)
    picks = [Pick(COUNTER, "Counter", fp_text(codex, fighter, trait.cost), text, barred or unpaid)]
    if trait.hp_cost:
        fatal = "would fall" if fighter.hp <= trait.hp_cost else ""
        picks.append(Pick(COUNTER_HP, "Counter, paid in HP", f"{trait.hp_cost} HP", text, barred or fatal))
    taken = yield from offer(name, f"Does {name} counter?", *picks)
    if taken is None:
        return
    if taken == COUNTER:
        pay_fp(scene, name, trait.cost, "a counter")
    else:
        scene.hurt(name, trait.hp_cost, "their own counter")
    yield from deliver_blow(codex, scene, weapon_blow(codex, fighter, weapon_id, is_counter=True), [foe])
