"""All that follows from a sheet and a stance, worked out once."""

from functools import cached_property
from typing import Any, NamedTuple

from engine.anaxes.moves import Move, action_move, all_moves
from engine.anaxes.own_powers import own_move
from engine.anaxes.rules import Ability, AnaxesRules, Trait, Weapon, level_number
from engine.anaxes.sheet import (
    AnaxesSheet,
    form_title,
    highest_tier,
    known_forms,
    point_bonus,
    points_on,
    rank_of,
    track_of,
)
from engine.anaxes.state import UNARMED, AnaxesFighter, OwnPower
from engine.core.ledger import SideLedger

_WEAPON_KINDS = {
    "saber": {"saber"},
    "hand": {"unarmed"},
    "force": {"saber"},
    "trooper": {"gun", "melee"},
    "trooper-hand": {"unarmed"},
}
_MOST_KITS = 2000


class Held(NamedTuple):
    """A trait at the level at which a fighter has it."""

    trait: Trait
    amount: int
    form: str
    """The label of the form or style that it comes from."""


def held_traits(rules: AnaxesRules, form_id: str, level: int, points: int) -> list[Held]:
    form = rules.forms[form_id]
    traits = (trait for trait in form.traits.values() if trait.held_at(level, points))
    return [Held(trait, trait.amount_at(level), form.label or form_id) for trait in traits]


def lent_traits(rules: AnaxesRules, sheet: AnaxesSheet) -> dict[str, list[Held]]:
    """By form, the Intermediate traits that this character could borrow."""
    level = level_number("intermediate")
    lent = {
        id_: [held for held in held_traits(rules, id_, level, 0) if held.trait.level == "intermediate"]
        for id_, form in known_forms(rules, sheet).items()
        if form.family in ("saber", "hand")
        and sheet.level(id_) >= level
        and not any(trait.grants == "borrow" for trait in form.traits.values())
    }
    return {id_: traits for id_, traits in lent.items() if traits}


class Kit:
    def __init__(
        self, codex: "Codex", sheet: AnaxesSheet, stance: str, borrowed: tuple[str, ...], own: tuple[OwnPower, ...]
    ) -> None:
        rules = self._rules = codex.rules
        self._codex, self.sheet, self.stance = codex, sheet, stance
        self.rank = rank_of(rules, sheet)
        self.pool = track_of(rules, sheet).pool
        self.level = sheet.level(stance)
        self.form = rules.forms.get(stance) if self.level else None
        self.title = form_title(rules, sheet, stance) if self.form else "No stance"
        self.point_bonus = point_bonus(rules, sheet, stance) if self.form else 0
        held = held_traits(rules, stance, self.level, points_on(rules, sheet, stance)) if self.form else []
        self.borrows = max((each.amount for each in held if each.trait.grants == "borrow"), default=0)
        for form_id in borrowed[: self.borrows]:
            held += lent_traits(rules, sheet).get(form_id, [])
        self.grants = {each.trait.grants: each for each in held if each.trait.grants}
        if "style" in self.grants and (style := rules.styles.get(sheet.style)):
            held.append(Held(style, style.amount_at(self.level), style.label))
        self.traits = [each for each in held if not each.trait.grants and not each.trait.action]
        moves = (action_move(rules, each.trait.action) for each in held if each.trait.action)
        self.actions = {move.id: move for move in moves}
        self.watches = {word for each in self.traits for word in _circumstances(each.trait)}
        """The circumstances that matter to it, so that no others are worked out or remembered."""
        self.is_hand = bool(self.form and self.form.is_hand)
        self.needs_weapon = bool(self.form and self.form.family in ("saber", "trooper"))
        kinds = _WEAPON_KINDS[self.form.family] if self.form else set()
        if "unarmed" in self.grants:
            kinds = kinds | {"unarmed"}
        self.own_weapons = {
            id_ for id_, row in rules.weapons.items() if row.kind in kinds or (self.is_hand and row.form == stance)
        }
        """Those that the form's bonus counts with."""
        self._own_moves = [own_move(rules, power) for power in own]
        self.memo: dict[Any, Any] = {}

    @cached_property
    def abilities(self) -> dict[str, Move]:
        """Every use of every known ability that is open to them."""
        known, mastered = set(self.sheet.known), self.sheet.mastered
        return {move.id: move for move in self._own_moves} | {
            id_: self._codex.moves[move.owner in mastered][id_]
            for id_, move in self._codex.moves[False].items()
            if move.owner in known and (move.owner in mastered or not move.mode.mastered)
        }

    @cached_property
    def defences(self) -> list[Move]:
        return [move for move in self.abilities.values() if move.defence is not None]

    @cached_property
    def guards(self) -> list[Move]:
        return [move for move in self.defences if move.guards]

    @cached_property
    def attack_augments(self) -> list[Move]:
        return [move for move in self.abilities.values() if move.is_augment and move.attack is not None]

    @cached_property
    def last_stand(self) -> Move | None:
        return next((move for move in self.abilities.values() if move.ability.role == "last-stand"), None)

    @cached_property
    def integration(self) -> Held | None:
        """The hand form's extra strike, if both it and the stance are advanced enough."""
        for form_id in known_forms(self._rules, self.sheet):
            for held in held_traits(self._rules, form_id, self.sheet.level(form_id), 0):
                partnered = self.stance in held.trait.partners and self.level >= level_number(held.trait.level)
                if held.trait.grants == "integration" and partnered:
                    return held
        return None

    @cached_property
    def focus_rounds(self) -> int:
        """How many rounds of spending they could regain, in whichever stance allows it."""
        rules, sheet = self._rules, self.sheet
        for form_id in known_forms(rules, sheet):
            held = held_traits(rules, form_id, sheet.level(form_id), points_on(rules, sheet, form_id))
            if any(each.trait.action and rules.actions[each.trait.action].handler == "focus" for each in held):
                return max((each.amount for each in held if each.trait.grants == "long-focus"), default=1)
        return 0

    def top_shield_tier(self, shield: Ability, *, mastered: bool) -> int:
        top = max(highest_tier(self.rank, shield), shield.tier)
        if self._rules.readings.top_shield_needs_mastery and not mastered:
            return max(shield.tier, min(top, len(shield.strengths) - 1))
        return top

    def is_listed(self, ability_id: str, list_id: str) -> bool:
        listed = self._rules.lists[list_id]
        return ability_id in listed.abilities or (
            ability_id in listed.if_mastered and ability_id in self.sheet.mastered
        )

    def casts(self, list_id: str = "") -> list[Move]:
        """Their Force attacks, from one list if it is named."""
        moves = (move for move in self.abilities.values() if move.is_cast and move.is_force)
        return [move for move in moves if not list_id or self.is_listed(move.owner, list_id)]


class Codex:
    """The rules, the mana ledger if there is one, and what has been worked out from them."""

    def __init__(self, rules: AnaxesRules, ledger: SideLedger | None = None) -> None:
        self.rules = rules
        self.ledger = ledger
        self._kits: dict[tuple[AnaxesSheet, str, tuple[str, ...], tuple[OwnPower, ...]], Kit] = {}

    @cached_property
    def moves(self) -> dict[bool, dict[str, Move]]:
        """Every ability's uses, unmastered and mastered."""
        return {mastered: all_moves(self.rules, mastered=mastered) for mastered in (False, True)}

    def kit(self, fighter: AnaxesFighter) -> Kit:
        key = (fighter.sheet, fighter.stance, fighter.borrowed, fighter.own_powers)
        return self._kits.get(key) or self.kit_for(*key)

    def kit_for(
        self, sheet: AnaxesSheet, stance: str, borrowed: tuple[str, ...] = (), own: tuple[OwnPower, ...] = ()
    ) -> Kit:
        key = (sheet, stance, borrowed, own)
        kit = self._kits.get(key)
        if kit is None:
            if len(self._kits) >= _MOST_KITS:
                self._kits.clear()
            kit = self._kits[key] = Kit(self, *key)
        return kit

    def move(self, fighter: AnaxesFighter, move_id: str) -> Move | None:
        """Also one that they do not have, since the DM may allow it."""
        kit = self.kit(fighter)
        if move := kit.actions.get(move_id) or kit.abilities.get(move_id):
            return move
        return action_move(self.rules, move_id) if move_id in self.rules.actions else self.moves[False].get(move_id)

    def drawn(self, fighter: AnaxesFighter) -> str:
        """What their attack would use: in a hand form, no weapon but the form's own."""
        kit = self.kit(fighter)
        if kit.is_hand and (fighter.weapon not in kit.own_weapons or fighter.has("disarmed")):
            return UNARMED
        return fighter.weapon

    def wielded(self, fighter: AnaxesFighter) -> Weapon:
        """What others see in their hands."""
        return self.rules.weapons[UNARMED if fighter.has("disarmed") else self.drawn(fighter)]


def _circumstances(trait: Trait) -> tuple[str, ...]:
    return (*trait.when, *trait.any_of, *trait.unless)
