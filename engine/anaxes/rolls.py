"""What goes into a roll, and who takes a tie."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.anaxes.blows import Blow
from engine.anaxes.kit import Codex, Held, Kit
from engine.anaxes.moves import Move
from engine.anaxes.rules import EDGES, Context, Trait, Weapon
from engine.anaxes.state import (
    STREAK,
    AnaxesFighter,
    AnaxesScene,
)
from engine.core.modifiers import Modifier
from engine.core.requests import Score, Verdict
from engine.core.state import RollKind

HIT, HELD, OPENING = "hit", "held", "opening"
_TIES = {"": 0, "win": 1, "lose": -1}


class Situation(NamedTuple):
    """All that a stance's part in a roll depends on."""

    kind: RollKind
    context: Context
    tags: frozenset[str]
    foe_stance: str
    weapon: str
    """For an attack with a weapon."""
    ability: str
    """For a roll with an ability."""
    disarmed: bool
    bonus_only: bool


class Share(NamedTuple):
    """The stance's part in a roll."""

    modifiers: tuple[Modifier, ...] = ()
    ties: int = 0
    tie_source: str = ""
    weapon_traits: bool = False
    """Whether the form's traits for weapon rolls count on it."""


class BlowJudge(Struct, frozen=True):
    tie_hits: bool
    tie_reason: str
    counter_total: int = 0
    """0 where no counter could follow, which keeps the outcomes few."""

    def __call__(self, attack: Score, defence: Score) -> Verdict[str]:
        lead = attack.total - defence.total
        hits = lead > 0 if lead else self.tie_hits
        held = OPENING if 0 < self.counter_total <= defence.total else HELD
        return _verdict(HIT if hits else held, "" if lead else self.tie_reason)


@lru_cache(maxsize=256)
def _verdict(outcome: str, tie_reason: str) -> Verdict[str]:
    """Odds judge every pair of faces, so the few verdicts are worded once."""
    reason = f": {tie_reason}" if tie_reason else ""
    if outcome == HIT:
        return Verdict(HIT, f"hit{reason}", True)
    opening = ", with an opening for a counter" if outcome == OPENING else ""
    return Verdict(outcome, f"held{reason}{opening}", False)


def tie_rule(attacker: Kit, attack: Share, defender: Kit, defence: Share) -> tuple[bool, str]:
    """Whether a tie hits, and why."""
    if pull := attack.ties - defence.ties:
        share, roll = (attack, "attack") if attack.ties else (defence, "defence")
        return pull > 0, f"{share.tie_source} {'wins' if share.ties > 0 else 'loses'} {roll} ties"
    cancelled = f"{attack.tie_source} and {defence.tie_source} cancel, so " if attack.ties else ""
    if attacker.rank.step > defender.rank.step:
        return True, f"{cancelled}a tie goes to the higher rank"
    return False, f"{cancelled}a tie goes to the defender"


def faces_several(fighter: AnaxesFighter, enemies: tuple[str, ...]) -> bool:
    return fighter.facing == "multiple" if fighter.facing else len(enemies) > 1


def stance_share(
    codex: Codex, scene: AnaxesScene, name: str, foe_name: str, blow: Blow, using: Move | None, *, armed: bool = False
) -> Share:
    """For the roll that `name` now makes against `foe_name`, with the standalone ability `using` or by stance."""
    fighter = scene[name]
    kit = codex.kit(fighter)
    if kit.form is None:
        return Share()
    foe, attacks = scene[foe_name], name == blow.attacker
    context: Context = "weapon"
    if using:
        context = "with-force" if using.is_force else "tech"
    elif blow.is_ability:
        context = "against-force" if "force" in blow.tags else "tech"
    situation = Situation(
        "attack" if attacks else "defence",
        context,
        _tags(codex, scene, kit, fighter, foe, blow),
        foe.stance,
        blow.weapon if attacks else "",
        using.owner if using else "",
        not armed and fighter.has("disarmed"),
        attacks and blow.move is not None and blow.move.action.roll == "bonus-only",
    )
    return share_in(kit, situation)


def share_in(kit: Kit, situation: Situation) -> Share:
    share: Share | None = kit.memo.get(situation)
    if share is None:
        share = kit.memo[situation] = _work_out(kit, situation)
    return share


def ability_modifiers(move: Move, kind: RollKind, suppressed: str = "") -> tuple[Modifier, ...]:
    number = move.attack if kind == "attack" else move.defence
    edge = EDGES[move.ability.mastered_edge] if move.mastered else 0
    return (Modifier(move.label, number or 0, edge, suppressed),)


def foe_tags(weapon: Weapon) -> frozenset[str]:
    """What the other roller holds."""
    if weapon.kind == "unarmed":
        return frozenset()
    if weapon.kind == "saber":
        return frozenset({"foe-armed", "foe-saber"})
    return frozenset({"foe-armed", "foe-blaster"} if weapon.kind == "gun" and weapon.blaster else {"foe-armed"})


def _tags(
    codex: Codex, scene: AnaxesScene, kit: Kit, fighter: AnaxesFighter, foe: AnaxesFighter, blow: Blow
) -> frozenset[str]:
    state, name, watches = scene.state, fighter.name, kit.watches
    enemies = state.enemies(name)
    move = blow.move if name == blow.attacker else None
    several = faces_several(fighter, enemies)
    tags = ["multiple" if several or (move and move.action.as_multiple) else "single"]
    if move is None:
        tags.append("basic")
    if "one-on-one" in watches and not several and (fighter.facing or not state.allies(name)):
        tags.append("one-on-one")
    in_melee = (enemy for enemy in enemies if codex.wielded(state[enemy]).kind in ("saber", "melee"))
    if "melee-crowd" in watches and several and len(list(in_melee)) > 1:
        tags.append("melee-crowd")
    if "within-limit" in watches and _meet(scene, fighter, foe, len(enemies), codex.rules.enemy_limit):
        tags.append("within-limit")
    if fighter.has(STREAK):
        tags.append(STREAK)
    if foe.name == blow.attacker and not blow.is_ability:
        tags += foe_tags(codex.rules.weapons[blow.weapon])
    return blow.tags.union(tags, foe_tags(codex.wielded(foe)))


def _meet(scene: AnaxesScene, fighter: AnaxesFighter, foe: AnaxesFighter, enemies: int, limit: int) -> bool:
    """Whether `foe` is among the first few that they roll against this round."""
    if foe.name in fighter.met or foe.side == fighter.side or (enemies <= limit and not fighter.met):
        return True
    if len(fighter.met) >= limit:
        return False
    scene.update(fighter.name, met=tuple(sorted([*fighter.met, foe.name])))
    return True


def _work_out(kit: Kit, at: Situation) -> Share:
    assert kit.form is not None
    bonus = (kit.form.attack if at.kind == "attack" else kit.form.defence)[kit.level - 1]
    whole_bar = _form_bar(kit, at)
    bonus_bar = whole_bar or _bonus_bar(kit, at)
    own = (Modifier(kit.title, bonus, 0, bonus_bar), Modifier("Combat Points", kit.point_bonus, 0, bonus_bar))
    modifiers = [modifier for modifier in own if modifier.amount]
    ties, tie_source = 0, ""
    for held in kit.traits:
        trait = held.trait
        if trait.rolls not in (at.kind, "both") or not _holds(kit, trait, at):
            continue
        bar = whole_bar or _trait_bar(trait, at)
        if bar and ("weapon" not in trait.counts or at.ability or whole_bar):
            continue
        if held.amount or trait.edge:
            modifiers.append(Modifier(_source(held), held.amount, EDGES[trait.edge], bar))
        if trait.ties and not bar:
            ties, tie_source = ties + _TIES[trait.ties], held.form
    weapon_traits = at.context == "weapon" and not whole_bar and not at.bonus_only
    return Share(tuple(modifiers), (ties > 0) - (ties < 0), tie_source, weapon_traits)


def _form_bar(kit: Kit, at: Situation) -> str:
    """Why nothing of the form counts."""
    if at.disarmed and kit.needs_weapon:
        return "disarmed"
    if at.weapon and at.weapon not in kit.own_weapons and kit.form and kit.form.family != "force":
        return "not this form's kind of weapon"
    return ""


def _bonus_bar(kit: Kit, at: Situation) -> str:
    if kit.form and kit.form.force_only:
        return "" if at.context in ("with-force", "against-force") else "only with or against the Force"
    if at.ability:
        return "a standalone ability replaces the form"
    return "not this form's kind of weapon" if at.weapon and at.weapon not in kit.own_weapons else ""


def _trait_bar(trait: Trait, at: Situation) -> str:
    resists_disarming = "disarm" in trait.when and at.kind == "defence" and not at.ability
    if at.context not in trait.counts and not resists_disarming:
        return "traits do not count against abilities"
    return "only the attack bonus counts" if at.bonus_only else ""


def _holds(kit: Kit, trait: Trait, at: Situation) -> bool:
    return (
        at.tags.issuperset(trait.when)
        and (not trait.any_of or not at.tags.isdisjoint(trait.any_of))
        and at.tags.isdisjoint(trait.unless)
        and trait.foe_stance in ("", at.foe_stance)
        and not (trait.unless_foe_stance and trait.unless_foe_stance == at.foe_stance)
        and (not trait.ability_list or kit.is_listed(at.ability, trait.ability_list))
    )


def _source(held: Held) -> str:
    label = held.trait.label
    if held.amount or label == held.form:
        return label or held.form
    return f"{held.form}, {label}" if label else held.form
