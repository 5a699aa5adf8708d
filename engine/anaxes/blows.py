"""One attack, described: what it is made with, and whether it can be made."""

from msgspec import Struct

from engine.anaxes.kit import Codex
from engine.anaxes.moves import Move
from engine.anaxes.state import AnaxesFighter, AnaxesState

_KIND_TAGS = {
    "saber": frozenset({"saber", "melee"}),
    "melee": frozenset({"melee"}),
    "unarmed": frozenset({"melee"}),
    "gun": frozenset({"blaster"}),
}


class Blow(Struct, frozen=True):
    attacker: str
    tags: frozenset[str]
    damage: int
    kind: str = ""
    """The kind of weapon; empty for an ability."""
    move: Move | None = None
    augment: Move | None = None
    """Declared for this roll, and paid for."""
    takes_augment: bool = False
    flat: int | None = None
    """Integration's number, which replaces all that the stance gives."""
    is_counter: bool = False

    @property
    def is_ability(self) -> bool:
        return not self.kind

    @property
    def is_rolled(self) -> bool:
        return self.move is None or self.move.action.roll != "none"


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
    tags, damage = _KIND_TAGS[weapon.kind], weapon.damage
    if weapon.kind == "gun" and weapon.energy:
        tags |= {"energy"}
    if weapon.kind == "unarmed" and (kicks := codex.kit(fighter).grants.get("unarmed")):
        damage = max(damage, kicks.amount)
    if move and move.use.damage is not None:
        damage = move.use.damage
    if move and move.does("disarmed"):
        tags |= {"disarm"}
    takes_augment = not is_counter and (move is None or takes_an_augment(move))
    return Blow(fighter.name, tags, damage, weapon.kind, move, augment, takes_augment, is_counter=is_counter)


def ability_blow(name: str, move: Move, *, is_counter: bool = False) -> Blow:
    tags = {"force"} if move.is_force else set()
    if move.does("disarmed"):
        tags.add("disarm")
    return Blow(name, frozenset(tags), move.use.damage or 0, move=move, is_counter=is_counter)


def takes_an_augment(move: Move) -> bool:
    return not move.action.active and move.action.roll == "usual"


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
