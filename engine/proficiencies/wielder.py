"""A character with weapons in hand: the one place where attack, damage and Reflex modifiers are worked out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from engine.core.dice import Dice, parse_dice
from engine.core.modifiers import DISADVANTAGE, Modifier
from engine.proficiencies.build import Build
from engine.proficiencies.rules import SIZES, THROWN, Bonuses, Technique
from engine.proficiencies.weapons import Arm

Use = Literal["attack", "riposte", "disarm", "hold", "block", "deflect"]
"""What an attack check is for. `hold` is the roll against a disarm."""
Grip = Literal["light", "one-handed", "two-handed", "too large", "mounted"]

_BONUSES_FOR: dict[Use, tuple[str, ...]] = {
    "attack": ("attack",),
    "riposte": ("attack", "riposte"),
    "disarm": ("attack", "disarm"),
    "hold": ("attack",),
    "block": ("block",),
    "deflect": ("block", "deflect"),
}
SITUATIONS = {
    "always": "",
    "one-opponent": "against a single opponent",
    "several-opponents": "against several opponents",
    "against-sabers": "against a lightsaber",
    "against-ranged": "against a ranged weapon",
}


def telling(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Without those that would add nothing."""
    return tuple(modifier for modifier in modifiers if modifier.amount or modifier.edge)


@dataclass(frozen=True)
class Wielder:
    character: Build
    held: tuple[Arm, ...]
    form: str = ""
    technique_paid: bool = False
    jar_kai: bool = False
    one_blade: bool = False
    one_hand: bool = False
    grappled: bool = False
    opponents: int = 1

    @property
    def main(self) -> Arm:
        return self.held[0] if self.held else self.character.fists

    @property
    def has_saber(self) -> bool:
        return any(arm.saber for arm in self.held)

    @property
    def pair(self) -> tuple[Arm, Arm] | None:
        """The two weapons, or the two blades, that give two attacks."""
        if len(self.held) == 2:
            return self.held[0], self.held[1]
        saber = self.main.saber
        return (self.main, self.main) if saber and saber.double and not self.one_blade else None

    @property
    def can_jar_kai(self) -> bool:
        return self.character.two_weapon_fighter and self.pair is not None and all(arm.saber for arm in self.pair)

    @property
    def technique_on(self) -> bool:
        return self.technique_paid or self.jar_kai or self.character.focuses_on_form(self.form)

    def technique(self) -> tuple[str, Technique] | None:
        """The technique in force, with its name."""
        rules = self.character.rules
        if self.form not in rules.forms or not self.technique_on:
            return None
        if self.jar_kai and self.can_jar_kai:
            return rules.jar_kai.label or "Jar'Kai", rules.jar_kai
        form = rules.forms[self.form]
        return form.technique.label or f"{form.label} technique", form.technique

    def grip(self, arm: Arm) -> Grip:
        if arm.stats.mounted:
            return "mounted"
        larger = SIZES.index(arm.stats.size) - self.character.size
        hands = arm.saber.hands if arm.saber else "by-size"
        if larger > 1:
            return "too large"
        if hands == "two" or (larger == 1 and hands != "one"):
            return "two-handed"
        return "light" if larger < 0 or arm.unarmed else "one-handed"

    def unusable(self, arm: Arm) -> str:
        grip = self.grip(arm)
        if grip == "too large":
            return f"the {arm.label} is too large for a {SIZES[self.character.size]} wielder"
        return f"the {arm.label} is not light enough for a grapple" if self.grappled and grip != "light" else ""

    def check(self, arm: Arm, use: Use = "attack", foe: Arm | None = None) -> tuple[Modifier, ...]:
        """Everything on an attack check but range and lasting effects. `foe` is the opponent's weapon."""
        character = self.character
        cramped = self.grip(arm) == "two-handed" and (self.one_hand or len(self.held) > 1)
        modifiers = [
            self._rank(arm),
            *self._attribute(arm),
            Modifier("Weapon Focus", character.rules.weapon_focus.attack * character.focuses_on(arm)),
            character.armour_penalty(),
            character.equipment("attack"),
            Modifier("a two-handed weapon in one hand", edge=DISADVANTAGE * cramped),
            Modifier("an improvised weapon", edge=DISADVANTAGE * arm.stats.improvised),
        ]
        if arm.saber:
            modifiers += self._type_bonuses(arm, _BONUSES_FOR[use])
            modifiers += self.form_bonuses(_BONUSES_FOR[use], foe)
        return telling(modifiers)

    def against_disarm(self, arm: Arm) -> Modifier:
        """What `arm` does to the roll of an opponent who would take it."""
        saber = arm.saber
        both_lit = saber is not None and saber.double and not self.one_blade
        amount = saber.against_disarm if saber else 0
        return Modifier(f"against a {arm.label}", amount, suppressed="both blades are lit" if both_lit else "")

    def damage(
        self, arm: Arm, foe: Arm | None = None, *, riposte: bool = False
    ) -> list[tuple[Dice, tuple[Modifier, ...]]]:
        """The rolls that make up a hit's damage: the weapon's, then the crystal's, then the riposte's."""
        character, dice = self.character, arm.dice
        modifiers, extras = [Modifier(arm.label, arm.flat)], []
        if arm.range in ("", THROWN) and not arm.stats.explosive:
            modifiers.append(Modifier("Strength", character.strength))
        modifiers.append(Modifier("Weapon Focus", character.rules.weapon_focus.damage * character.focuses_on(arm)))
        if arm.saber:
            modifiers += self.form_bonuses(("damage",), foe)
        if arm.blade and (crystal := character.crystal):
            dice = Dice(dice.count, crystal.die or dice.sides, dice.keep)
            modifiers.append(Modifier(crystal.label, crystal.bonus))
            extras.append((crystal.label, crystal.extra_damage))
        if riposte and arm.saber:
            extras.append((arm.label, arm.saber.riposte_damage))
        rolls = [(dice, telling(modifiers))]
        for source, text in extras:
            if text:
                extra, flat = parse_dice(text)
                rolls.append((extra, telling([Modifier(source, flat)])))
        return rolls

    def form_bonuses(self, kinds: tuple[str, ...], foe: Arm | None) -> Iterator[Modifier]:
        """From the form and its technique, which need a saber in hand and a rank in the form."""
        form = self.character.rules.forms.get(self.form)
        if not (form and self.has_saber and self.character.form_rank(self.form)):
            return
        sources = [(form.label, form.bonuses)]
        if technique := self.technique():
            sources.append((technique[0], technique[1].bonuses))
        for source, bonuses in sources:
            why_not = "" if self._holds(bonuses, foe) else f"only {SITUATIONS[bonuses.when]}"
            yield Modifier(source, sum(getattr(bonuses, kind) for kind in kinds), suppressed=why_not)

    def _holds(self, bonuses: Bonuses, foe: Arm | None) -> bool:
        return {
            "always": True,
            "one-opponent": self.opponents == 1,
            "several-opponents": self.opponents > 1,
            "against-sabers": bool(foe and foe.saber),
            "against-ranged": bool(foe and foe.range),
        }[bonuses.when]

    def _rank(self, arm: Arm) -> Modifier:
        character = self.character
        if not arm.saber:
            group = character.rules.groups.get(arm.stats.group)
            return Modifier(f"{group.label if group else arm.label} rank", character.weapon_rank(arm))
        form = character.rules.forms.get(self.form)
        untrained = "" if arm.id in character.sheet.saber_types else f"not proficient with the {arm.label}"
        return Modifier(f"{form.label if form else 'form'} rank", character.form_rank(self.form), suppressed=untrained)

    def _attribute(self, arm: Arm) -> list[Modifier]:
        character, sheet = self.character, self.character.sheet
        best = Modifier("Dexterity", sheet.dexterity) if arm.range else Modifier("Strength", character.strength)
        if character.finesse and self.grip(arm) == "light" and sheet.dexterity > best.amount:
            best = Modifier("Dexterity (Finesse)", sheet.dexterity)
        if not arm.saber or sheet.spirit <= best.amount:
            return [best]
        if sheet.force_sensitive and (sheet.bonded or character.rules.readings.unbonded_spirit):
            return [Modifier("Spirit", sheet.spirit)]
        why = "the crystal is not bonded" if sheet.force_sensitive else "not Force-sensitive"
        return [best, Modifier("Spirit", sheet.spirit, suppressed=why)]

    def _type_bonuses(self, arm: Arm, kinds: tuple[str, ...]) -> Iterator[Modifier]:
        saber = arm.saber
        assert saber
        shotos = sum(bool(other.saber and other.saber.shoto) for other in self.held)
        crowded = saber.alone_or_with_shoto and len(self.held) > 1 and shotos <= saber.shoto
        amount = sum(getattr(saber, kind) for kind in kinds if kind != "deflect")
        yield Modifier(arm.label, amount, suppressed="the other weapon is not a shoto" if crowded else "")
        if "attack" in kinds:
            forms = self.character.rules.forms
            for form_id, bonus in saber.attack_in_form.items():
                label = forms[form_id].label
                yield Modifier(
                    f"{arm.label} in {label}", bonus, suppressed="" if form_id == self.form else f"not in {label}"
                )
