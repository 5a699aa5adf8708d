"""An enemy's attack on players who defend: intercepts, perfect defences, cover, Savage and Vigilance."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.core.data import read
from engine.core.errors import Illegal, unknown
from engine.core.options import Action, Pick
from engine.core.requests import DECLINE, Choice, Contest, Gather, Opposition, Roll, Score, Step, Verdict, contest
from engine.intensity.harm import combat_check, strike
from engine.intensity.rules import IntensityRules
from engine.intensity.state import IntensityScene

INTERCEPT = "intercept"
COVER = "cover"
DEFENCE = "defence"
COUNTER = "counter"


class Defended(NamedTuple):
    held: bool
    amount: int
    """The attack's total if it hit; otherwise what Savage deals back."""
    perfect: bool = False


class Defence(Struct, frozen=True):
    top_face: int
    ties_hit: bool
    savage: bool

    def __call__(self, attack: Score, defence: Score) -> Verdict[Defended]:
        lead = defence.total - attack.total
        back = max(0, lead) if self.savage else 0
        if defence.natural == self.top_face:
            return Verdict(Defended(True, back, True), f"held with a {self.top_face}, a perfect defence", False)
        if lead > 0 or (lead == 0 and not self.ties_hit):
            return Verdict(Defended(True, back), "held" if lead else "held: a tie goes to the player", False)
        return Verdict(Defended(False, attack.total), "hit" if lead else "hit: a tie goes to the enemy", True)


class Covering(Struct, frozen=True):
    """A defence rolled against an attack that is already known. To meet it is enough, however ties are read."""

    judge: Defence

    def __call__(self, defence: Score, attack: Score) -> Verdict[Defended]:
        return self.judge(attack, defence)


class Hit(NamedTuple):
    roll: int
    victim: str


def waves(action: Action, strikes: int) -> list[tuple[str, ...]]:
    """The targets of each roll that the enemy makes."""
    targets = action.targets
    if len(set(targets)) < len(targets):
        return [(name,) for name in targets]
    groups: list[tuple[str, ...]] = [(name,) for name in targets] if action.params.get("each") else [targets]
    return groups * int(action.params.get("strikes", strikes))


def damage_of(rules: IntensityRules, action: Action, rolled: int) -> int:
    """A share of a roll is at least 1."""
    percent = rules.enemy_actions[action.do].percent
    return int(action.params.get("damage", max(1, rolled * percent // 100) if percent else 0))


def explain_damage(scene: IntensityScene, rules: IntensityRules, action: Action, rolled: int) -> None:
    damage, percent = damage_of(rules, action, rolled), rules.enemy_actions[action.do].percent
    why = {50: f"half of {rolled}", 100: "one roll in full"}.get(percent, f"{percent}% of {rolled}")
    if "damage" in action.params:
        why = "as the DM set it"
    elif damage > rolled * percent // 100:
        why += ", but at least 1"
    scene.say("info", f"A hit deals {damage}", detail=why)


@dataclass
class IntensityAttack:
    scene: IntensityScene
    rules: IntensityRules
    action: Action
    hits: list[Hit] = field(default_factory=list)
    wins: list[tuple[str, Defended]] = field(default_factory=list)

    def play(self) -> Step[None]:
        intercepts, covers = self._named(INTERCEPT), self._named(COVER)
        for name in covers:
            if not self.scene[name].effect(COVER):
                raise Illegal(f"{name} has no Cover ready")
        announced = {name: ally for name, ally in intercepts.items() if name not in self.action.targets}
        for name, ally in announced.items():
            if ally not in self.action.targets:
                raise Illegal(f"{name} cannot intercept for {ally}, who is not attacked")
            self.scene.say("info", f"{name} intercepts for {ally}", name)
        yield from self._defend(announced)
        yield from self._perfect_defences({name: ally for name, ally in intercepts.items() if name not in announced})
        yield from self._covers(covers)
        for rolled in dict.fromkeys(hit.roll for hit in self.hits):
            explain_damage(self.scene, self.rules, self.action, rolled)
        for hit in self.hits:
            strike(self.scene, self.action.actor, hit.victim, damage_of(self.rules, self.action, hit.roll))
        yield from self._strike_back()

    def _named(self, key: str) -> dict[str, str]:
        """The protectors that the action itself names, each with their ally."""
        named = read(self.action.params.get(key, {}), dict[str, str], key)
        state = self.scene.state
        for name, ally in named.items():
            for each in (name, ally):
                if each not in state.names:
                    raise unknown("fighter", each, state.names)
                if state[each].enemy or not state[each].active:
                    raise Illegal(f"{name} cannot {key} for {ally}: {each} is not a standing player")
            if name == ally:
                raise Illegal(f"{name} can only {key} for someone else")
        return named

    def _judge(self) -> Defence:
        state = self.scene.state
        top_face = self.rules.dice(state.dice_level(enemy=False)).sides
        return Defence(top_face, state.ties_hit, state.savage and state.party_level > 0)

    def _defend(self, announced: dict[str, str]) -> Step[None]:
        scene, rules, judge = self.scene, self.rules, self._judge()
        contests, waiting = [], dict(announced)
        for targets in waves(self.action, rules.enemy_actions[self.action.do].strikes):
            stepping_in = [name for name, ally in waiting.items() if ally in targets]
            waiting = {name: ally for name, ally in waiting.items() if ally not in targets}
            attack = combat_check(scene, rules, self.action.actor, "attack", "attack")
            oppositions = tuple(
                Opposition(name, combat_check(scene, rules, name, DEFENCE, "defence"), judge)
                for name in (*targets, *stepping_in)
            )
            contests.append(Contest(attack, oppositions))
        results = yield Gather(tuple(contests))
        for each, outcomes in zip(contests, results, strict=True):
            rolled = {opposition.who: outcome for opposition, outcome in zip(each.oppositions, outcomes, strict=True)}
            saved = {announced[name] for name, outcome in rolled.items() if name in announced and outcome.held}
            for name, outcome in rolled.items():
                if outcome.held:
                    self.wins.append((name, outcome))
                elif name in saved:
                    scene.say("info", f"The intercept spares {name}", name)
                else:
                    self.hits.append(Hit(outcome.amount, name))

    def _perfect_defences(self, named: dict[str, str]) -> Step[None]:
        perfect = [name for name, outcome in self.wins if outcome.perfect]
        for name in named:
            if name not in perfect:
                raise Illegal(f"{name} is attacked too, so can intercept only with the die's highest face")
        for name in perfect:
            hit = yield from self._take_hit(name, INTERCEPT, f"{name}'s perfect defence spares whom?", named)
            if hit:
                self.scene.say("info", f"{name}'s perfect defence cancels the hit on {hit.victim}", name)

    def _covers(self, named: dict[str, str]) -> Step[None]:
        scene = self.scene
        for name in scene.state.active(enemy=False):
            while ready := scene[name].effect(COVER):
                hit = yield from self._take_hit(name, COVER, f"Whom does {name} cover?", named)
                if hit is None:
                    break
                scene.clear_effect(name, COVER, quiet=True)
                if ready.amount > 1:
                    scene.add_effect(name, replace(ready, amount=ready.amount - 1), quiet=True)
                scene.say("info", f"{name} covers {hit.victim}", name)
                check = combat_check(scene, self.rules, name, "cover-roll", "defence")
                judge = Covering(replace(self._judge(), ties_hit=False))
                outcome = yield from contest(check, Opposition(name, hit.roll, judge))
                if outcome.held:
                    self.wins.append((name, outcome))
                else:
                    self.hits.append(Hit(hit.roll, name))

    def _take_hit(self, name: str, purpose: str, prompt: str, named: dict[str, str]) -> Step[Hit | None]:
        """Lift the heaviest hit off the ally whom `name` picks."""
        heaviest = {hit.victim: hit for hit in sorted(self.hits) if hit.victim != name}
        if not heaviest:
            return None

        def picks() -> list[Pick]:
            allies = [each for each in self.scene.state.players if each.name in heaviest]
            costs = [damage_of(self.rules, self.action, heaviest[each.name].roll) for each in allies]
            return [
                Pick(DECLINE, "Nobody"),
                *(
                    Pick(each.name, each.name, text=f"{cost} damage, with {each.hp} HP")
                    for each, cost in zip(allies, costs, strict=True)
                ),
            ]

        ally = named.pop(name) if name in named else (yield Choice(name, purpose, prompt, picks, DECLINE))
        if ally not in heaviest:
            return None
        self.hits.remove(heaviest[ally])
        return heaviest[ally]

    def _strike_back(self) -> Step[None]:
        scene, enemy = self.scene, self.action.actor
        for name, outcome in self.wins:
            if outcome.amount:
                strike(scene, name, enemy, outcome.amount, f"{name}'s retaliation")
        vigilant = [name for name, _ in self.wins if scene[name].effect("vigilance")]
        if vigilant and not scene.state.party_level:
            scene.say("info", "At intensity 0 the party cannot counter")
        elif vigilant:
            checks = [combat_check(scene, self.rules, name, COUNTER, "attack", halved=True) for name in vigilant]
            scores = yield Gather(tuple(Roll(check) for check in checks))
            for name, score in zip(vigilant, scores, strict=True):
                strike(scene, name, enemy, score.total, f"{name}'s Vigilance")
