"""An attack and all that may follow from it: reactions, ripostes and damage."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.checks import meets
from engine.core.dice import Dice
from engine.core.effects import use_effects
from engine.core.events import EffectChange
from engine.core.modifiers import Modifier, bonus_of, signed
from engine.core.options import Pick
from engine.core.outcomes import log_effect
from engine.core.requests import DEFEND, Check, Choice, Gather, Opposition, Roll, Step, contest, offer
from engine.proficiencies.judges import MeetsReflex, Parries, disarms
from engine.proficiencies.own_powers import as_blow
from engine.proficiencies.referee import Referee
from engine.proficiencies.state import BITING, FLAT_FOOTED, REACTED, SLOWED, Dropped, OwnPower, ProficiencyScene
from engine.proficiencies.weapons import Arm
from engine.proficiencies.wielder import Use, telling

NO_REACTION = "none"
OPPORTUNITY, RIPOSTE, REDIRECT = "opportunity", "riposte", "redirect"
_PARRIES: dict[Use, str] = {"block": "blocked", "deflect": "deflected"}


class ProficiencyAttack:
    """The blows of one step."""

    def __init__(self, referee: Referee, scene: ProficiencyScene) -> None:
        self.referee, self.rules, self.scene = referee, referee.rules, scene
        self._reacted: set[str] = set()

    def attack(self, name: str, target: str, arm: Arm, extra: Sequence[Modifier] = ()) -> Step[None]:
        """An attack on one's own turn."""
        if (yield from self._survives_opening(name, target, arm)):
            ranged = self.referee.range_modifiers(self.scene.state, name, target, arm)
            yield from self._strike(name, target, arm, "attack", (*ranged, *extra))

    def unleash(self, name: str, targets: Sequence[str], power: OwnPower) -> Step[None]:
        """An attack check for each target, until a riposte or a redirect fells its owner."""
        scene, blow = self.scene, as_blow(power)
        for target in targets:
            if scene[name].standing and scene[target].standing:
                modifiers = (*telling([Modifier(power.name, power.attack)]), *use_effects(scene, name, "attack"))
                if (yield from self._lands(Check(name, "attack", modifiers=modifiers), target, blow)):
                    yield from self._wound(name, target, blow, _own_damage(blow))

    def disarm(self, name: str, target: str, arm: Arm, hand: int) -> Step[None]:
        scene = self.scene
        if not (yield from self._survives_opening(name, target, arm)):
            return
        holder = self.referee.wielder(scene.state, target)
        if not holder.held:
            scene.say("info", f"{target} holds nothing to take")
            return
        hand = min(hand, len(holder.held) - 1)
        prize = holder.held[hand]
        mine = self.referee.wielder(scene.state, name).check(arm, "disarm", prize)
        mine += (*telling([holder.against_disarm(prize)]), *use_effects(scene, name, "attack"))
        theirs = (*holder.check(prize, "hold", arm), *use_effects(scene, target, "defence"))
        against = Opposition(target, Check(target, "hold", modifiers=theirs), disarms)
        if (yield from contest(Check(name, "disarm", modifiers=mine), against)):
            self.let_go(target, hand)
            dropped = EffectChange("dropped", f"{prize.label} dropped")
            log_effect(scene, target, f"{target} drops the {prize.label}", dropped)

    def let_go(self, name: str, hand: int, near: str = "") -> None:
        fighter = self.scene[name]
        place = fighter.held[hand]
        dropped = sorted([*fighter.dropped, Dropped(place, near)], key=lambda each: each.arm)
        self.scene.update(name, held=tuple(each for each in fighter.held if each != place), dropped=tuple(dropped))

    def dexterity_save(self, name: str, difficulty: int, why: str) -> Step[bool]:
        self.scene.say("info", f"{name} makes a DC {difficulty} Dexterity save {why}", name)
        dexterity = telling([Modifier("Dexterity", self.scene[name].sheet.dexterity)])
        check = Check(name, "save", modifiers=dexterity + use_effects(self.scene, name, "defence"), tallied=False)
        return (yield from contest(check, Opposition(name, difficulty, meets)))

    def _survives_opening(self, name: str, target: str, arm: Arm) -> Step[bool]:
        """Fighting bare-handed without Martial Arts lets the target strike first."""
        scene = self.scene
        provokes = arm.unarmed and not self.referee.character(scene[name].sheet).martial_artist
        if provokes and not self._cannot_react(target):
            answer = self.referee.melee_arm(scene.state, target, name, or_fists=True)
            pick = Pick(OPPORTUNITY, "Attack of opportunity", "reaction", f"A melee attack before {name}'s lands.")
            if answer and (yield from offer(target, f"{name} attacks unarmed. Strike first?", pick)):
                self._spend_reaction(target)
                yield from self._strike(target, name, answer, "attack", purpose=OPPORTUNITY)
        return scene[name].standing and scene[target].standing

    def _strike(
        self,
        name: str,
        target: str,
        arm: Arm,
        use: Use,
        extra: Sequence[Modifier] = (),
        *,
        purpose: str = "",
        shot: Arm | None = None,
    ) -> Step[None]:
        """One attack check with `arm`. What lands is `shot`, if a shot is being sent back."""
        scene, referee = self.scene, self.referee
        wielder, foe = referee.wielder(scene.state, name), referee.wielder(scene.state, target).main
        modifiers = (*wielder.check(arm, use, foe), *extra, *use_effects(scene, name, "attack"))
        if not (yield from self._lands(Check(name, purpose or use, modifiers=modifiers), target, shot or arm)):
            return
        if shot:
            yield from self._wound(name, target, shot, _own_damage(shot))
        else:
            rolls = wielder.damage(arm, foe, riposte=use == "riposte")
            yield from self._wound(name, target, arm, rolls, focused=wielder.character.focuses_on(arm))

    def _lands(self, check: Check, target: str, blow: Arm) -> Step[bool]:
        # Reflex stands where other systems roll a defence, so effects on defences count on it.
        effects = use_effects(self.scene, target, "defence")
        reflex = self._reflex(target, blow, effects)
        judge = MeetsReflex(any(not self._cannot_parry(target, parry, blow) for parry in _PARRIES))
        total = yield from contest(check, Opposition(target, reflex, judge))
        return total is not None and not (yield from self._parried(target, check.who, blow, total, effects))

    def _reflex(self, name: str, blow: Arm, effects: tuple[Modifier, ...]) -> int:
        base = self.referee.character(self.scene[name].sheet).number("reflex")
        modifiers = (*self.referee.reflex_modifiers(self.scene.state, name, blow), *(m for m in effects if m.amount))
        if modifiers:
            terms = (
                f"no {each.source}: {each.suppressed}" if each.suppressed else f"{signed(each.amount)} {each.source}"
                for each in modifiers
            )
            self.scene.say("info", f"{name}'s Reflex: {', '.join(terms)}", name)
        return base + bonus_of(modifiers)

    def _cannot_react(self, name: str) -> str:
        fighter = self.scene[name]
        if fighter.has(REACTED):
            return "the reaction is spent"
        return "flat-footed" if fighter.has(FLAT_FOOTED) else ""

    def _spend_reaction(self, name: str) -> None:
        self._reacted.add(name)
        self.scene.add_effect(name, REACTED, quiet=True)

    def _parrying_arm(self, name: str, use: Use, blow: Arm) -> Arm | None:
        """The best weapon in hand for it, and one that will survive if there is a choice."""
        wielder = self.referee.wielder(self.scene.state, name)
        fit = [arm for arm in wielder.held if (arm.saber if use == "deflect" else not arm.range)]
        return max(
            (arm for arm in fit if not wielder.unusable(arm)),
            key=lambda arm: (not _cuts_through(blow, arm), bonus_of(wielder.check(arm, use, blow))),
            default=None,
        )

    def _cannot_parry(self, name: str, use: Use, blow: Arm) -> str:
        if (use == "deflect") != bool(blow.range):
            return f"only against a {'ranged' if use == 'deflect' else 'melee'} hit"
        if why := self._cannot_react(name):
            return why
        if self._parrying_arm(name, use, blow) is None:
            return f"no usable {'lightsaber' if use == 'deflect' else 'melee weapon'} in hand"
        return ""

    def _reactions(self, name: str, blow: Arm) -> list[Pick]:
        picks = [Pick(NO_REACTION, "Take the hit")]
        for use in _PARRIES:
            text, barred = "", self._cannot_parry(name, use, blow)
            if not barred and (arm := self._parrying_arm(name, use, blow)):
                bonus = bonus_of(self.referee.wielder(self.scene.state, name).check(arm, use, blow))
                text = f"{arm.label} {signed(bonus)}."
                if _cuts_through(blow, arm):
                    text += " The lightsaber will destroy it."
            picks.append(Pick(use, f"{use.capitalize()}", "reaction", text, barred))
        return picks

    def _parried(self, name: str, attacker: str, blow: Arm, total: int, effects: tuple[Modifier, ...]) -> Step[bool]:
        scene = self.scene
        if name in self._reacted:
            return False
        prompt = f"{attacker} hits {name} with {total}. React?"
        answer = yield Choice(name, DEFEND, prompt, lambda: self._reactions(name, blow), NO_REACTION)
        if answer == NO_REACTION:
            return False
        use: Use = "deflect" if answer == "deflect" else "block"
        self._spend_reaction(name)
        wielder = self.referee.wielder(scene.state, name)
        arm = self._parrying_arm(name, use, blow) or wielder.main
        check = Check(name, use, modifiers=(*wielder.check(arm, use, blow), *effects))
        judge = Parries(_PARRIES[use], self.rules.house.riposte_margin)
        outcome = yield from contest(check, Opposition(name, total, judge))
        if outcome == "through":
            return False
        if use == "block" and _cuts_through(arm, blow):
            self._destroy(attacker, blow)
        if _cuts_through(blow, arm):
            self._destroy(name, arm)
        elif outcome == "opening":
            yield from self._answer(name, attacker, arm, blow)
        return True

    def _destroy(self, name: str, arm: Arm) -> None:
        """Only a weapon in hand: a fist or a makeshift one leaves nothing to strike off the sheet."""
        fighter = self.scene[name]
        arms = self.referee.character(fighter.sheet).arms
        place = next((place for place in fighter.held if arms[place].id == arm.id), None)
        if place is None:
            return
        held = tuple(each for each in fighter.held if each != place)
        self.scene.update(name, held=held, destroyed=fighter.destroyed | {place})
        destroyed = EffectChange("destroyed", f"{arm.label} destroyed")
        log_effect(self.scene, name, f"The lightsaber destroys {name}'s {arm.label}", destroyed)

    def _answer(self, name: str, attacker: str, parrying: Arm, blow: Arm) -> Step[None]:
        """The riposte or redirect that a wide parry earns."""
        if not blow.range:
            arm = self.referee.melee_arm(self.scene.state, name, attacker, or_fists=False)
            if arm is None:
                self.scene.say("info", f"{attacker} is out of reach of a riposte")
            elif (yield from offer(name, f"Riposte against {attacker}?", Pick(RIPOSTE, "Riposte", text=arm.label))):
                yield from self._strike(name, attacker, arm, "riposte")
        elif not blow.energy:
            self.scene.say("info", "Only an energy shot can be redirected")
        elif (yield from offer(name, f"Send the shot back at {attacker}?", Pick(REDIRECT, "Redirect"))):
            yield from self._strike(name, attacker, parrying, "riposte", purpose=REDIRECT, shot=blow)

    def _wound(
        self, name: str, target: str, arm: Arm, rolls: list[tuple[Dice, tuple[Modifier, ...]]], *, focused: bool = False
    ) -> Step[None]:
        scene, rules = self.scene, self.rules
        scores = yield Gather(tuple(Roll(Check(name, "damage", *each, tallied=False)) for each in rolls))
        victim = self.referee.character(scene[target].sheet)
        soak, notes = victim.armour.soak, []
        if arm.blade and (crystal := self.referee.character(scene[name].sheet).crystal) and crystal.damage_type:
            notes.append(crystal.damage_type)
        if soak and arm.blade and not victim.armour.resistant:
            soak = 0
            notes.append("ignoring Soak")
        elif soak:
            notes.append(f"after Soak {soak}")
        damage = max(rules.least_damage, sum(score.total for score in scores) - soak)
        cause = "an unarmed blow" if arm.unarmed else f"the {arm.label}"
        scene.hurt(target, damage, f"{cause} ({', '.join(notes)})" if notes else cause)
        if not scene[target].standing:
            return
        threshold = victim.number("threshold") - rules.weapon_focus.threshold * focused
        if damage >= threshold:
            detail = f"{threshold}, lowered by Weapon Focus" if focused else str(threshold)
            scene.say("warning", f"That meets {target}'s Damage Threshold: the DM rules what follows", target, detail)
        slow_dc = arm.saber.slow_dc if arm.saber and arm.blade else 0
        if slow_dc and not (yield from self.dexterity_save(target, slow_dc, f"against the {arm.label}")):
            # It counts down to 1 as their next turn starts, and only then does it bite.
            biting = self.referee.is_slowed(scene[target]) and scene.state.turns.current == target
            scene.add_effect(target, replace(SLOWED, until=target, turns=2, role=BITING if biting else ""))


def _own_damage(blow: Arm) -> list[tuple[Dice, tuple[Modifier, ...]]]:
    """With nothing from whoever sends it."""
    return [(blow.dice, telling([Modifier(blow.label, blow.flat)]))]


def _cuts_through(arm: Arm, other: Arm) -> bool:
    return arm.blade and not other.stats.resistant
