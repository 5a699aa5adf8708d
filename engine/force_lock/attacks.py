"""One attack and all that answers it: the defence, a lock, a return attack."""

from typing import NamedTuple

from engine.core.effects import use_effects
from engine.core.modifiers import Modifier
from engine.core.requests import DEFEND, Check, Choice, Opposition, Step, contest, roll
from engine.core.state import RollKind
from engine.force_lock.casting import drop_broken_holds, is_concentrating, keep_hold, let_go, spend_power, why_cut_off
from engine.force_lock.judges import LOCKED, HitOrMiss, lock
from engine.force_lock.menu import Menu, defence_for, why_futile
from engine.force_lock.moves import BLOCK, RETURN_POWER, Defence
from engine.force_lock.rules import ForceLockRules, Power
from engine.force_lock.state import ForceLockScene, set_range


class Attack(NamedTuple):
    attacker: str
    target: str
    power: str = ""
    """Empty for a weapon."""
    halved: bool = False
    is_return: bool = False


class ForceLockAttack:
    """The blows of one action."""

    def __init__(self, rules: ForceLockRules, scene: ForceLockScene, return_power: str = "") -> None:
        self.rules, self.scene = rules, scene
        self._return_power = return_power
        self._knocked_down = False

    def follow_up(self, attack: Attack) -> Step[None]:
        """A second blow, unless the first has left no room for it."""
        scene, name = self.scene, attack.attacker
        power = self.rules.powers.get(attack.power)
        heals = power is not None and power.use == "heal"
        if not scene[name].standing or not (heals or scene[attack.target].standing):
            return
        if power and (self._knocked_down or why_cut_off(self.rules, scene.state, name)):
            scene.say("info", f"{name}'s {power.label} is cancelled", name)
            return
        deed = f"{name} casts {power.label}" if power else f"{name} strikes"
        scene.say("info", f"{deed} back" if attack.is_return and not heals else deed, name)
        yield from self.deliver(attack)

    def deliver(self, attack: Attack) -> Step[None]:
        power = self.rules.powers.get(attack.power)
        if power and power.use == "heal":
            yield from self._heal(attack, power)
            return
        defender = attack.target
        defence, shield, answer = yield from self._choose_defence(attack, power)
        check = self._check(attack.attacker, "cast" if power else "attack", "attack", power, attack.halved)
        against: Check | int = 0
        if futile := why_futile(defence, power):
            self.scene.say("info", f"{defender}'s defence fails with no roll: {futile}", defender)
        else:
            against = self._check(defender, "defence", "defence", shield, defence.halved)
        harm = (power.deals_damage, power.bonus_damage) if power else (True, 0)
        judge = HitOrMiss(defence.guard != "avoidance", *harm, bool(futile))
        outcome = yield from contest(check, Opposition(defender, against, judge))
        if isinstance(outcome, int):
            self._land(attack, power, outcome)
        elif outcome == LOCKED:
            yield from self._lock(attack, power)
        else:
            self._fend_off(attack)
            if defence.opens_range:
                set_range(self.scene, defender, attack.attacker, melee=False)
        drop_broken_holds(self.rules, self.scene)
        if defence.returns:
            yield from self.follow_up(Attack(defender, attack.attacker, answer, halved=True, is_return=True))

    def _choose_defence(self, attack: Attack, power: Power | None) -> Step[tuple[Defence, Power | None, str]]:
        """With the power that it blocks with, and the id of the one that it casts back."""
        name, attacker, state = attack.target, attack.attacker, self.scene.state
        menu = Menu(self.rules, state, name)
        prompt = f"{name} defends against {attacker}'s {power.label if power else 'attack'}"
        chosen = yield Choice(
            name, DEFEND, prompt, lambda: menu.defences(attacker, power, plain_only=attack.is_return), BLOCK
        )
        defence, answer = defence_for(self.rules, chosen), ""
        if defence.returns and is_concentrating(self.rules, state[name]):
            let_go(self.rules, self.scene, name)
        if defence.guard == "power":
            spend_power(self.rules, self.scene, name, chosen)
        elif defence.returns == "cast":
            answer = yield from self._choose_power(menu, state.in_range(name, attacker))
            spend_power(self.rules, self.scene, name, answer)
        return defence, self.rules.powers.get(chosen), answer

    def _choose_power(self, menu: Menu, in_range: bool) -> Step[str]:
        picks = menu.answering_powers(in_range=in_range)
        plain = self._return_power or next(pick.id for pick in picks if not pick.barred)
        chosen: str = yield Choice(menu.name, RETURN_POWER, f"{menu.name} casts back", lambda: picks, plain)
        return chosen

    def _check(self, name: str, purpose: str, kind: RollKind, power: Power | None, halved: bool) -> Check:
        dice, flat = self.rules.dice_of(power)
        modifiers = use_effects(self.scene, name, kind)
        if power and flat:
            modifiers = (Modifier(power.label, flat), *modifiers)
        return Check(name, purpose, dice, modifiers, halved, tallied=kind != "both")

    def _heal(self, attack: Attack, power: Power) -> Step[None]:
        """A heal that is one half of a move goes to its caster."""
        name = attack.attacker
        patient = attack.target if self.scene[attack.target].side == self.scene[name].side else name
        score = yield from roll(self._check(name, "heal", "both", power, attack.halved))
        self.scene.heal(patient, max(0, score.total), power.label)

    def _land(self, attack: Attack, power: Power | None, damage: int) -> None:
        if damage or not power or power.deals_damage:
            self.scene.hurt(attack.target, damage, power.label if power else "")
        if power and power.moves:
            set_range(self.scene, attack.target, attack.attacker, melee=power.moves == "closer")
        if power and power.chains and self.scene[attack.target].standing:
            keep_hold(self.rules, self.scene, attack.attacker, attack.power, attack.target)

    def _fend_off(self, attack: Attack) -> None:
        if attack.power:
            let_go(self.rules, self.scene, attack.attacker)

    def _lock(self, attack: Attack, power: Power | None) -> Step[None]:
        scene, attacker, defender = self.scene, attack.attacker, attack.target
        first, second = (Check(name, "lock", self.rules.dice_of(None)[0]) for name in (attacker, defender))
        for _ in range(self.rules.lock_pairs - 1):
            damage = yield from contest(first, Opposition(defender, second, lock))
            if damage is None:
                continue
            scene.hurt(defender if damage > 0 else attacker, abs(damage), "the lock")
            if damage < 0:
                self._fend_off(attack)
            # A lock carries no effect, so it can keep a suppression going but not begin one.
            elif power and power.chains and (scene[attacker].held or not power.suppresses):
                keep_hold(self.rules, scene, attacker, attack.power, defender)
            return
        scene.say("info", f"The lock breaks: {attacker} and {defender} are knocked down, unhurt")
        self._knocked_down = True
        for name in (attacker, defender):
            let_go(self.rules, scene, name)
