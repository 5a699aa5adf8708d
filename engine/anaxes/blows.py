"""One attack, described: what it is made with, and whether it can be made."""

from msgspec import Struct

from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.rules import Weapon
from engine.anaxes.state import ATTACK_LEFT, AnaxesFighter, AnaxesState
from engine.core.state import Effect

_KIND_TAGS = {
    "saber": frozenset({"saber", "melee"}),
    "melee": frozenset({"melee"}),
    "unarmed": frozenset({"melee"}),
    "gun": frozenset({"ranged"}),
}


class Blow(Struct, frozen=True):
    attacker: str
    tags: frozenset[str]
    damage: int
    weapon: str = ""
    """Empty for an ability."""
    move: Move | None = None
    augment: Move | None = None
    """Declared for this roll, and paid for."""
    takes_augment: bool = False
    flat: int | None = None
    """Integration's number, which replaces all that the stance gives."""
    is_counter: bool = False
    is_active: bool = False
    """It is a Master's active, or an ability cast within one."""

    @property
    def is_ability(self) -> bool:
        return not self.weapon

    @property
    def is_rolled(self) -> bool:
        return self.move is None or self.move.action.roll != "none"


def weapon_tags(weapon: Weapon) -> frozenset[str]:
    tags = _KIND_TAGS[weapon.kind]
    if weapon.kind == "gun" and weapon.blaster:
        tags |= {"blaster"}
    if weapon.kind == "gun" and weapon.energy:
        tags |= {"energy"}
    return tags


def weapon_blow(
    codex: Codex,
    fighter: AnaxesFighter,
    weapon_id: str,
    move: Move | None = None,
    augment: Move | None = None,
    *,
    is_counter: bool = False,
) -> Blow:
    weapon = codex.rules.weapons[weapon_id]
    tags, damage = _KIND_TAGS["gun"] if move and move.action.explosive else weapon_tags(weapon), weapon.damage
    if weapon.kind == "unarmed" and not fighter.has("disarmed") and (kicks := codex.kit(fighter).grants.get("unarmed")):
        damage = max(damage, kicks.amount)
    if move and move.use.damage is not None:
        damage = move.use.damage
    if move and move.does("disarmed"):
        tags |= {"disarm"}
    is_active = move is not None and move.action.active
    takes_augment = not is_counter and (move is None or takes_an_augment(move))
    return Blow(
        fighter.name, tags, damage, weapon_id, move, augment, takes_augment, is_counter=is_counter, is_active=is_active
    )


def ability_blow(name: str, move: Move, *, is_counter: bool = False) -> Blow:
    tags = {"force" if move.is_force else "ranged"}
    if move.does("disarmed"):
        tags.add("disarm")
    return Blow(name, frozenset(tags), move.use.damage or 0, move=move, is_counter=is_counter)


def takes_an_augment(move: Move) -> bool:
    return not move.action.active and move.action.roll == "usual"


def cast_takes_augment(codex: Codex, fighter: AnaxesFighter, move: Move) -> bool:
    form = codex.kit(fighter).form
    in_force_form = form is not None and form.family == "force"
    return codex.rules.readings.augmented_casts and in_force_form and move.is_cast and move.is_force


def is_unrolled(target: AnaxesFighter, blow: Blow, after: int = 0) -> bool:
    """Whether it would hit or fail with no roll, `after` so many strikes of the same action on them."""
    forfeit = target.effect("forfeit")
    if forfeit and forfeit.turns > after:
        return True
    return stopper_of(target, blow) is not None or target.has("helpless") or target.has("protected")


def stopper_of(target: AnaxesFighter, blow: Blow) -> Effect | None:
    """The Barrier of Blades or Circle of Shelter that it would fail against. Both need the weapon in hand."""
    return None if target.has("disarmed") else stopper_against(target, blow)


def stopper_against(target: AnaxesFighter, blow: Blow) -> Effect | None:
    if "blaster" in blow.tags:
        return target.effect("barrier") or target.effect("shelter")
    return target.effect("shelter") if "melee" in blow.tags else None


def other_action_bar(fighter: AnaxesFighter) -> str:
    """Why their action can be nothing but an attack."""
    return "only an attack is left this turn" if fighter.has(ATTACK_LEFT) else ""


def attack_bar(codex: Codex, fighter: AnaxesFighter) -> str:
    """Why they cannot attack at all; empty if they can."""
    if fighter.cover and (cover := codex.rules.covers[fighter.cover]).blocks_attacks:
        return f"no attacks from {cover.label.lower()}; leave it first"
    return act_bar(fighter)


def act_bar(fighter: AnaxesFighter) -> str:
    return "cannot act this round" if fighter.has("helpless") or fighter.has("protected") else ""


def weapon_bar(codex: Codex, fighter: AnaxesFighter, weapon_id: str) -> str:
    weapon = codex.rules.weapons[weapon_id]
    if weapon.kind != "unarmed" and fighter.has("disarmed"):
        return "disarmed"
    if weapon.shots and fighter.shots_fired(weapon_id) >= weapon.shots:
        return f"the {weapon.label} is empty; reload it"
    return ""


def can_affect(move: Move, target: AnaxesFighter) -> bool:
    only = move.ability.only
    return not only or (target.sheet.dark if only == "dark" else target.sheet.mechanical)


def open_to(state: AnaxesState, name: str, move: Move) -> tuple[str, ...]:
    """The enemies that it is of use against."""
    return tuple(enemy for enemy in state.enemies(name) if can_affect(move, state[enemy]))
