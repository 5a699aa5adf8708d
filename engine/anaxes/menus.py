"""What a fighter is offered: each action with its cost and effect, or why it is barred."""

from collections.abc import Sequence
from dataclasses import replace

from engine.anaxes.attacks import weapon_for
from engine.anaxes.augments import ability_pick, warned
from engine.anaxes.blows import (
    Blow,
    ability_blow,
    act_bar,
    attack_bar,
    cast_takes_augment,
    is_unrolled,
    open_to,
    other_action_bar,
    weapon_bar,
    weapon_blow,
)
from engine.anaxes.costs import ability_bar, fp_shortfall, fp_text, price_text, shortfall
from engine.anaxes.describe import ONLY_WORDS, move_text, trait_text
from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move, pays_for_casts
from engine.anaxes.rolls import faces_several
from engine.anaxes.state import ATTACK, FORCE_TRAIT, INTEGRATION, PUNCH, SABER, UNARMED, AnaxesFighter, AnaxesState
from engine.core.options import Option, Param, Pick, Targets

ATTACKS, ABILITIES, FREE = "Attacks", "Abilities", "Free"


def attack_option(codex: Codex, state: AnaxesState, fighter: AnaxesFighter, do: str = ATTACK) -> Option:
    weapon_id = UNARMED if do == PUNCH else codex.drawn(fighter)
    weapon, enemies = codex.rules.weapons[weapon_id], state.enemies(fighter.name)
    unusable = weapon_bar(codex, fighter, weapon_id)
    blow = weapon_blow(codex, fighter, weapon_id)
    params = _augment_params(codex, state, blow, unusable, integrates=do == ATTACK)
    if params and params[0].required:
        unusable = ""
    return Option(
        do,
        "Attack" if do == ATTACK else "Unarmed attack",
        ATTACKS,
        text=f"{weapon.label}: {blow.damage} damage{' in an area' if weapon.area else ''}.",
        barred=attack_bar(codex, fighter) or unusable or ("" if enemies else "no target"),
        targets=_area(enemies, 0, state.allies(fighter.name)) if weapon.area else Targets(enemies),
        params=params,
    )


def is_an_action(move: Move) -> bool:
    """The other abilities are declared with a roll, or offered when their moment comes."""
    role = move.ability.role
    return not move.is_ability or role == "shield" or move.is_cast or (role == "standalone" and move.use.aim != "enemy")


def move_option(codex: Codex, state: AnaxesState, fighter: AnaxesFighter, move: Move) -> Option:
    if move.ability.role == "shield":
        return _shield_option(codex, fighter, move)
    targets = _targets(state, fighter, move)
    params = _action_params(codex, state, fighter, move)
    barred = ability_bar(codex, fighter, move) if move.is_ability else _action_bar(codex, state, fighter, move, params)
    barred = barred or (attack_bar(codex, fighter) if move.use.aim == "enemy" else act_bar(fighter))
    if move.use.aim != "enemy" and not move.action.free:
        barred = barred or other_action_bar(fighter)
    if targets and targets.least and not targets.candidates:
        barred = barred or (f"only against {ONLY_WORDS[move.ability.only]}" if move.ability.only else "no target")
    cost, text = price_text(codex, fighter, move), _idle_boost(codex, fighter, move) + move_text(move, "attack")
    return Option(move.id, move.label, _group(move), cost, text, barred, targets, params, move.action.free)


def _group(move: Move) -> str:
    if move.action.free:
        return FREE
    return ABILITIES if move.is_ability else ATTACKS


def _idle_boost(codex: Codex, fighter: AnaxesFighter, move: Move) -> str:
    """A warning, where a bonus to a Force attack would be paid for in vain."""
    if not move.does("force-boost"):
        return ""
    if any(effect.role == FORCE_TRAIT and effect.source == move.owner for effect in fighter.effects):
        return "⚠ It is already up, and does not add up. "
    return "" if codex.kit(fighter).casts() else "⚠ They know no Force attack to add it to. "


def _area(enemies: tuple[str, ...], most: int, allies: tuple[str, ...] = ()) -> Targets:
    caught = enemies[: most or None]
    return Targets((*enemies, *allies), 1, max(1, len(caught) + len(allies)), caught)


def _targets(state: AnaxesState, fighter: AnaxesFighter, move: Move) -> Targets | None:
    name, aim = fighter.name, move.use.aim
    if aim == "self":
        return None
    allies = state.allies(name)
    if aim == "allies":
        least = 0 if any(rider.to == "user" and rider.amount > 0 for _, rider in move.riders) else 1
        return Targets(allies, least, max(1, move.most or len(allies)), allies[: move.most or None])
    if aim == "friend":
        fallen = [f.name for f in state.fighters if f.side == fighter.side and not f.standing and not f.away]
        friends = tuple(dict.fromkeys([name, *allies, *(fallen if move.does("heal") else ())]))
        return Targets(friends, 1, move.most or len(friends), (name,))
    enemies = open_to(state, name, move)
    strikes = 2 if move.action.handler in ("combination", "double-cast") else move.action.strikes
    if strikes > 1 and not move.action.one_target:
        return Targets(enemies, 1, strikes, repeats=True)
    if move.most == 1:
        return Targets(enemies)
    return _area(enemies, move.most, () if move.use.friendly_fire == "no" else allies)


def _augment_params(
    codex: Codex, state: AnaxesState, blow: Blow, unusable: str, *, integrates: bool
) -> tuple[Param, ...]:
    """With a weapon that cannot be used, an augment that stands in for a saber is the only way to attack."""
    fighter = state[blow.attacker]
    kit = codex.kit(fighter)
    if not kit.attack_augments and not kit.integration:
        return ()
    unrolled = [name for name in state.enemies(fighter.name) if is_unrolled(state[name], blow)]
    takes_a_saber = not blow.move or (SABER in kit.own_weapons and not (blow.is_ability or blow.move.action.unarmed))
    picks = [
        warned(
            ability_pick(codex, fighter, move, "attack", "" if move.ability.as_saber else unusable),
            move,
            blow,
            unrolled,
        )
        for move in kit.attack_augments
        if not (blow.is_ability and move.use.saber_damage) and (takes_a_saber or not move.ability.as_saber)
    ]
    if integrates and (held := kit.integration):
        cost = held.trait.cost
        barred = unusable or fp_shortfall(codex, fighter, cost)
        text = trait_text(codex.rules, held)
        picks.append(Pick(INTEGRATION, f"{held.form} strike", fp_text(codex, fighter, cost), text, barred))
    required = bool(unusable) and any(not pick.barred for pick in picks)
    return (Param("augment", "Augment", picks=tuple(picks), required=required),) if picks else ()


def _action_params(codex: Codex, state: AnaxesState, fighter: AnaxesFighter, move: Move) -> tuple[Param, ...]:
    handler = move.action.handler
    if cast_takes_augment(codex, fighter, move):
        return _augment_params(codex, state, ability_blow(fighter.name, move), "", integrates=False)
    if move.is_ability or move.use.aim != "enemy":
        return ()
    if handler not in ("combination", "double-cast"):
        blow = weapon_blow(codex, fighter, weapon_for(codex, fighter, move), move)
        return _augment_params(codex, state, blow, "", integrates=False) if blow.takes_augment else ()
    casts = codex.kit(fighter).casts(move.action.ability_list)
    paid = casts if pays_for_casts(codex.rules, move) else [replace(each, cost=0) for each in casts]
    picks = tuple(
        ability_pick(codex, fighter, each, "attack", "" if open_to(state, fighter.name, each) else "no target")
        for each in paid
    )
    plain = [pick.id for pick, each in zip(picks, casts, strict=True) if not pick.barred and each.id == each.owner]
    wide = any(each.most != 1 for each in casts)
    area = [Param("area", "An area ability catches every enemy it can", "flag", default=True)] if wide else []
    if handler == "combination":
        ability = _cast_param("ability", "Ability", picks, plain)
        return ability, Param("ability-first", "The ability comes first", "flag"), *area
    return (
        _cast_param("first", "First", picks, plain),
        _cast_param("second", "Second", picks, plain[1:] or plain),
        *area,
    )


def _cast_param(id_: str, label: str, picks: tuple[Pick, ...], usable: Sequence[str]) -> Param:
    return Param(id_, label, picks=picks, default=usable[0] if usable else None)


def _action_bar(codex: Codex, state: AnaxesState, fighter: AnaxesFighter, move: Move, params: tuple[Param, ...]) -> str:
    kit, row = codex.kit(fighter), move.action
    if move.id not in kit.actions:
        return _stance_needed(codex, move)
    if kit.needs_weapon and fighter.has("disarmed"):
        return "disarmed"
    if row.needs_multiple and not faces_several(fighter, state.enemies(fighter.name)):
        return "only against several enemies"
    if row.handler == "focus" and (fighter.focused or not any(fighter.spent[1:])):
        return "already used this mission" if fighter.focused else "nothing was spent to regain"
    if row.handler in ("combination", "double-cast") and params and params[0].default is None:
        return "no ability to use with it"
    if move.use.aim == "enemy" and row.handler != "double-cast":
        weapon_id = weapon_for(codex, fighter, move)
        if not row.unarmed and weapon_id not in kit.own_weapons:
            return "not this form's kind of weapon"
        if unusable := weapon_bar(codex, fighter, weapon_id):
            return unusable
    return fp_shortfall(codex, fighter, move.cost)


def _stance_needed(codex: Codex, move: Move) -> str:
    for form in codex.rules.forms.values():
        for trait in form.traits.values():
            if trait.action == move.owner:
                return f"needs the {form.label} stance, at {trait.level.capitalize()}"
    return "no form has it"


def _shield_option(codex: Codex, fighter: AnaxesFighter, move: Move) -> Option:
    ability, kit = move.ability, codex.kit(fighter)

    def tier_bar(tier: int) -> str:
        if tier > kit.top_shield_tier(ability, mastered=True):
            return f"above the rank of {kit.rank.label}"
        return "needs mastery" if tier > kit.top_shield_tier(ability, mastered=move.mastered) else ""

    picks = tuple(
        Pick(
            str(tier),
            f"+{strength}",
            price_text(codex, fighter, move, cost),
            barred=tier_bar(tier) or shortfall(codex, fighter, move, cost),
        )
        for tier, (strength, cost) in enumerate(zip(ability.strengths, codex.rules.tier_costs, strict=True), 1)
        if strength
    )
    usual = next((pick for pick in reversed(picks) if not pick.barred), picks[0])
    return Option(
        move.id,
        move.label,
        FREE,
        usual.cost,
        move_text(move),
        ability_bar(codex, fighter, move) or usual.barred or act_bar(fighter),
        params=(Param("tier", "Strength", picks=picks, default=usual.id),),
        free=True,
    )
