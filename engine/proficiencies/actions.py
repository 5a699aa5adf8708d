"""What each action does. Any of them may have been forced, so none takes its conditions for granted."""

from collections.abc import Callable, Sequence

from engine.core.checks import meets
from engine.core.effects import use_effects
from engine.core.errors import Illegal
from engine.core.events import EffectChange
from engine.core.modifiers import Modifier, signed
from engine.core.options import Action, spread
from engine.core.outcomes import log_effect
from engine.core.requests import Check, Opposition, Step, contest
from engine.core.state import Effect
from engine.proficiencies.attacks import ProficiencyAttack
from engine.proficiencies.menu import HANDS, SET_DISTANCE, cost_of, gear_id
from engine.proficiencies.referee import Referee
from engine.proficiencies.rules import THROWN, Weapon
from engine.proficiencies.state import BOONS, JAR_KAI, SABER_DEFENCE, TECHNIQUE, Dropped, ProficiencyScene, set_gap
from engine.proficiencies.weapons import (
    Arm,
    butt_of,
    can_pair,
    in_flight,
    ordinary_arm,
    squares_in,
    squares_text,
    with_damage,
)
from engine.proficiencies.wielder import telling


def perform_action(referee: Referee, scene: ProficiencyScene, action: Action) -> Step[None]:
    if action.do == SET_DISTANCE:
        _set_distance(referee, scene, action)
        return
    deed = _Deed(referee, scene, action)
    first_form = action.do == "change-form" and not deed.fighter.form
    if (cost := cost_of(deed.fighter, action.do)) and not action.late and not first_form:
        scene.update(action.actor, spent=deed.fighter.spent | {cost})
    if power := deed.fighter.power(action.do):
        yield from deed.clash.unleash(action.actor, action.targets, power)
    elif action.do in _ROLLED:
        yield from _ROLLED[action.do](deed)
    elif action.do in _CERTAIN:
        _CERTAIN[action.do](deed)


def _set_distance(referee: Referee, scene: ProficiencyScene, action: Action) -> None:
    params = action.params
    squares = squares_in(referee.rules, params["metres"]) if "metres" in params else params["squares"]
    if not action.targets:
        scene.set(distance=squares, gaps=())
        scene.say("dm", f"Everyone is {squares_text(squares)} apart")
        return
    first, *others = action.targets
    for other in others or [name for name in scene.state.names if name != first]:
        set_gap(scene, first, other, squares)
    scene.say("dm", f"{first} is {squares_text(squares)} from {', '.join(others) or 'everyone'}")


class _Deed:
    """One fighter's action; `fighter` and `wielder` are as they were when it began."""

    def __init__(self, referee: Referee, scene: ProficiencyScene, action: Action) -> None:
        self.referee, self.rules, self.scene, self.action = referee, referee.rules, scene, action
        self.name, self.params = action.actor, action.params
        self.fighter = scene[self.name]
        self.wielder = referee.wielder(scene.state, self.name)
        self.character = self.wielder.character
        self.clash = ProficiencyAttack(referee, scene)

    def _refuse(self, why: str) -> None:
        if why and not self.action.forced:
            raise Illegal(f"{self.name} cannot do that: {why}")

    def _check_aim(self, arm: Arm, target: str) -> None:
        self._refuse(self.wielder.unusable(arm) or self.referee.out_of_range(self.scene.state, self.name, target, arm))

    def _attack_with(self, arm: Arm) -> Step[None]:
        (target,) = self.action.targets
        self._check_aim(arm, target)
        arm = with_damage(arm, self.params["damage"]) if "damage" in self.params else arm
        yield from self.clash.attack(self.name, target, arm)

    def attack_main_hand(self) -> Step[None]:
        yield from self._attack_with(self.wielder.main)

    def attack_off_hand(self) -> Step[None]:
        yield from self._attack_with(self.wielder.held[-1] if self.wielder.held else self.wielder.main)

    def attack_unarmed(self) -> Step[None]:
        yield from self._attack_with(self.character.fists)

    def attack_with_butt(self) -> Step[None]:
        yield from self._attack_with(butt_of(self.wielder.main) or self.wielder.main)

    def attack_improvised(self) -> Step[None]:
        thrown = self.params["thrown"]
        stats = Weapon(
            group=self.params["group"], size="fine", melee=not thrown, range=THROWN, energy=False, improvised=True
        )
        yield from self._attack_with(ordinary_arm(self.rules, "improvised", "improvised weapon", stats))

    def attack_twice(self) -> Step[None]:
        pair = self.wielder.pair or (self.wielder.main,) * 2
        strikes = list(zip(pair, spread(self.action.targets, 2), strict=True))
        for arm, target in strikes:
            self._check_aim(arm, target)
        penalty = telling([Modifier("two weapons", self.character.two_weapon_penalty)])
        for arm, target in strikes:
            still_held = arm.unarmed or arm in self.referee.wielder(self.scene.state, self.name).held
            if still_held and self.scene[self.name].standing and self.scene[target].standing:
                yield from self.clash.attack(self.name, target, arm, penalty)

    def hurl(self) -> Step[None]:
        hands = [hand for hand, arm in enumerate(self.wielder.held) if not arm.range]
        if not hands:
            raise Illegal(f"{self.name} holds nothing to throw")
        hand = hands[-1] if self.params.get("hand") == "off" else hands[0]
        yield from self._attack_with(in_flight(self.wielder.held[hand]))
        self.clash.let_go(self.name, hand, near=self.action.targets[0])
        self.scene.say("info", f"The {self.wielder.held[hand].label} lies by {self.action.targets[0]}")

    def try_disarm(self) -> Step[None]:
        (target,), state = self.action.targets, self.scene.state
        arm = self.referee.melee_arm(state, self.name, target, or_fists=True) or self.character.fists
        self._check_aim(arm, target)
        self._refuse("" if state[target].held else f"{target} holds no weapon")
        yield from self.clash.disarm(self.name, target, arm, list(HANDS).index(self.params.get("hand", "main")))

    def recall_saber(self) -> Step[None]:
        lying = self.referee.recallable(self.scene.state, self.name) or self.fighter.dropped
        if not lying:
            raise Illegal(f"{self.name} has nothing to recall")
        modifiers = telling(
            [Modifier("Telekinesis", self.fighter.sheet.telekinesis), self.character.equipment("telekinesis")]
        )
        effects = use_effects(self.scene, self.name, "attack")
        check = Check(self.name, "telekinesis", modifiers=modifiers + effects, tallied=False)
        if (yield from contest(check, Opposition(self.name, self.rules.sabers.recall_dc, meets))):
            self._take_up(lying[0])

    def switch_form(self) -> Step[None]:
        form = self.params.get("stance")
        if form is None:
            raise Illegal(f"{self.name} has no other form to take")
        label, difficulty = self.rules.forms[form].label, self.rules.sabers.form_change_dc
        if self.fighter.form and not (yield from self.clash.dexterity_save(self.name, difficulty, f"for {label}")):
            return
        self.scene.update(self.name, form=form, changed_form=bool(self.fighter.form))
        log_effect(self.scene, self.name, f"{self.name} takes up {label}", EffectChange("form", f"in {label}"))
        for effect in (TECHNIQUE, JAR_KAI):
            self.scene.clear_effect(self.name, effect.id)

    def use_technique(self) -> None:
        if not self.wielder.technique_on:
            self.scene.change_pool(self.name, BOONS, -self.rules.sabers.technique_boons, "the technique")
        chosen, other = (JAR_KAI, TECHNIQUE) if self.action.do == JAR_KAI.id else (TECHNIQUE, JAR_KAI)
        self.scene.clear_effect(self.name, other.id, quiet=True)
        self.scene.add_effect(self.name, chosen)

    def defend_with_saber(self) -> None:
        amount = self.character.saber_defence
        effect = Effect(id=SABER_DEFENCE, label=f"Lightsaber Defence {signed(amount)}", amount=amount, until=self.name)
        self.scene.add_effect(self.name, effect)

    def switch_blades(self) -> None:
        self.scene.update(self.name, one_blade=not self.fighter.one_blade)
        lit = "both blades" if self.fighter.one_blade else "one blade"
        log_effect(self.scene, self.name, f"{self.name} has {lit} lit", EffectChange("blades", f"{lit} lit"))

    def move(self) -> None:
        speed = self.referee.speed(self.fighter)
        squares = self.params.get("squares", speed)
        self._refuse(f"their speed is {squares_text(speed)}" if squares > speed else "")
        for target in self.action.targets:
            gap = self.scene.state.gap(self.name, target)
            after = gap + squares if self.action.do == "withdraw" else max(gap - squares, min(gap, 1))
            set_gap(self.scene, self.name, target, after)
            self.scene.say("info", f"{self.name} is {squares_text(after)} from {target}", self.name)

    def pick_up(self) -> None:
        lying = self.scene.state.within_grasp(self.name) or self.fighter.dropped
        if not lying:
            raise Illegal(f"{self.name} has nothing to pick up")
        self._take_up(lying[0])

    def _take_up(self, dropped: Dropped) -> None:
        """Into a hand. What cannot be held beside it is put away."""
        arms = self.character.arms
        kept = [place for place in self.fighter.held if can_pair(arms[place], arms[dropped.arm])][:1]
        lying = tuple(each for each in self.fighter.dropped if each != dropped)
        self.scene.update(self.name, dropped=lying)
        self._hold(sorted([dropped.arm, *kept]))

    def draw(self) -> None:
        arms = self.character.arms
        places = {gear_id(arms, place): place for place in range(len(arms))}
        wanted = (self.params.get("weapon"), self.params.get("off-hand"))
        held = list(dict.fromkeys(places[id_] for id_ in wanted if id_ in places))
        if len(held) == 2 and not can_pair(arms[held[0]], arms[held[1]]):
            self._refuse(f"the {arms[held[0]].label} and the {arms[held[1]].label} cannot be wielded together")
        lying = tuple(each for each in self.fighter.dropped if each.arm not in held)
        self.scene.update(self.name, dropped=lying, destroyed=self.fighter.destroyed - set(held))
        self._hold(held)

    def _hold(self, held: Sequence[int]) -> None:
        self.scene.update(self.name, held=tuple(held))
        what = " and ".join(f"the {self.character.arms[place].label}" for place in held) or "no weapon"
        log_effect(self.scene, self.name, f"{self.name} holds {what}", EffectChange("held", f"holds {what}"))


_ROLLED: dict[str, Callable[[_Deed], Step[None]]] = {
    "attack": _Deed.attack_main_hand,
    "double-attack": _Deed.attack_twice,
    "off-hand-attack": _Deed.attack_off_hand,
    "butt-strike": _Deed.attack_with_butt,
    "unarmed-attack": _Deed.attack_unarmed,
    "improvised-attack": _Deed.attack_improvised,
    "throw": _Deed.hurl,
    "disarm": _Deed.try_disarm,
    "recall": _Deed.recall_saber,
    "change-form": _Deed.switch_form,
}
_CERTAIN: dict[str, Callable[[_Deed], None]] = {
    "close": _Deed.move,
    "withdraw": _Deed.move,
    "pick-up": _Deed.pick_up,
    "draw": _Deed.draw,
    SABER_DEFENCE: _Deed.defend_with_saber,
    "switch-blades": _Deed.switch_blades,
    TECHNIQUE.id: _Deed.use_technique,
    JAR_KAI.id: _Deed.use_technique,
}
