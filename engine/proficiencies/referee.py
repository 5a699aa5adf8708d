"""Questions about a fight that both the menu and the actions ask."""

from engine.core.modifiers import Modifier
from engine.proficiencies.build import Build
from engine.proficiencies.rules import ProficiencyRules
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.state import (
    BITING,
    FLAT_FOOTED,
    GRAPPLED,
    JAR_KAI,
    ONE_HAND,
    SABER_DEFENCE,
    SLOWED,
    TECHNIQUE,
    Dropped,
    ProficiencyFighter,
    ProficiencyState,
)
from engine.proficiencies.weapons import Arm, band_at, furthest, squares_text
from engine.proficiencies.wielder import Wielder, telling

_MOST_REMEMBERED = 512


class Referee:
    def __init__(self, rules: ProficiencyRules) -> None:
        self.rules = rules
        self._characters: dict[ProficiencySheet, Build] = {}

    def character(self, sheet: ProficiencySheet) -> Build:
        if (character := self._characters.get(sheet)) is None:
            if len(self._characters) >= _MOST_REMEMBERED:
                self._characters.clear()
            character = self._characters[sheet] = Build(self.rules, sheet)
        return character

    def wielder(self, state: ProficiencyState, name: str) -> Wielder:
        fighter = state[name]
        character = self.character(fighter.sheet)
        effects = {effect.id for effect in fighter.effects}
        return Wielder(
            character,
            tuple(character.arms[place] for place in fighter.held),
            fighter.form,
            technique_paid=TECHNIQUE.id in effects,
            jar_kai=JAR_KAI.id in effects,
            one_blade=fighter.one_blade,
            one_hand=ONE_HAND.id in effects,
            grappled=GRAPPLED.id in effects,
            opponents=len(state.enemies(name)),
        )

    def is_slowed(self, fighter: ProficiencyFighter) -> bool:
        slowed = fighter.effect(SLOWED.id)
        return slowed is not None and (slowed.turns == 1 or slowed.role == BITING)

    def speed(self, fighter: ProficiencyFighter) -> int:
        return self.character(fighter.sheet).number("speed") // (2 if self.is_slowed(fighter) else 1)

    def out_of_range(self, state: ProficiencyState, name: str, target: str, arm: Arm) -> str:
        gap, most = state.gap(name, target), furthest(self.rules, arm)
        return f"{target} is {squares_text(gap)} away, and the limit is {most}" if gap > most else ""

    def range_modifiers(self, state: ProficiencyState, name: str, target: str, arm: Arm) -> tuple[Modifier, ...]:
        if not arm.range:
            return ()
        return telling([band_at(self.rules, arm.range, state.point_blank, state.gap(name, target)).modifier])

    def reflex_modifiers(self, state: ProficiencyState, name: str, foe: Arm | None = None) -> tuple[Modifier, ...]:
        fighter, wielder = state[name], self.wielder(state, name)
        modifiers = [wielder.character.equipment("reflex"), *wielder.form_bonuses(("reflex",), foe)]
        if defence := fighter.effect(SABER_DEFENCE):
            why_not = "" if wielder.has_saber else "no saber in hand"
            if fighter.has(FLAT_FOOTED):
                why_not = "flat-footed"
            modifiers.append(Modifier("Lightsaber Defence", defence.amount, suppressed=why_not))
        return telling(modifiers)

    def recallable(self, state: ProficiencyState, name: str) -> list[Dropped]:
        arms = self.character(state[name].sheet).arms
        thrown = (each for each in state[name].dropped if each.near and arms[each.arm].saber)
        return [each for each in thrown if state.gap_to_weapon(name, each) <= self.rules.sabers.recall_squares]

    def melee_arm(self, state: ProficiencyState, name: str, target: str, *, or_fists: bool) -> Arm | None:
        """The first weapon in hand that can strike `target` in melee."""
        wielder = self.wielder(state, name)
        arms = [*wielder.held, wielder.character.fists] if or_fists else wielder.held
        usable = (arm for arm in arms if not arm.range and not wielder.unusable(arm))
        return next((arm for arm in usable if not self.out_of_range(state, name, target, arm)), None)
