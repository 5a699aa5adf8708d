"""Dueling Ultimate: alternating attacks, with criticals, Clash and Retaliation."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.core.data import Raw
from engine.core.errors import Invalid
from engine.core.options import Action, Option, Param, Targets
from engine.core.requests import Contest, Gather, Opposition, Score, Step, Verdict, contest
from engine.core.scene import Scene
from engine.core.state import Fighter, State
from engine.core.views import Section
from engine.duels.common import Duel, DuelRules, Positive, higher


class UltimateRules(DuelRules, frozen=True):
    critical_damage: Positive
    retaliation_damage: Positive
    clash_damage: Positive
    clash_margin: Annotated[int, Meta(ge=0)]
    clash_rolls: Annotated[int, Meta(ge=1, le=7)]
    clash_wins: Positive
    clash: bool
    retaliation: bool


class UltimateState(State[Fighter], frozen=True, kw_only=True):
    clash: bool = True
    retaliation: bool = True


UltimateScene = Scene[UltimateState, Fighter]


class UltimateJudge(Struct, frozen=True):
    """The first row that fits."""

    top_face: int
    clash_margin: int | None
    retaliation: bool

    def __call__(self, attack: Score, defence: Score) -> Verdict[str]:
        lead = attack.total - defence.total
        if self.clash_margin is not None and abs(lead) <= self.clash_margin:
            return Verdict("clash", f"within {self.clash_margin}, a Clash", False)
        if lead > 0 and attack.natural == self.top_face:
            return Verdict("critical", "a critical hit", True)
        if lead > 0:
            return Verdict("hit", "hit", True)
        if lead < 0 and defence.natural == self.top_face and self.retaliation:
            return Verdict("retaliation", f"held with a {self.top_face}, Retaliation", False)
        return Verdict("held", "held" if lead else "held: with Clash off, a tie does nothing", False)


class Ultimate(Duel[UltimateRules, UltimateState]):
    id = "ultimate"
    label = "Dueling Ultimate"
    rules_type = UltimateRules
    state_type = UltimateState

    def check_rules(self) -> None:
        if not self.rules.clash_rolls / 2 < self.rules.clash_wins <= self.rules.clash_rolls:
            raise Invalid("clash-wins must be more than half of clash-rolls, and no more than all of them")

    def fight_params(self) -> tuple[Param, ...]:
        return (
            Param("clash", "Clash", "flag", default=self.rules.clash),
            Param("retaliation", "Retaliation", "flag", default=self.rules.retaliation),
        )

    def setup(self, fighters: tuple[Fighter, ...], settings: Raw) -> UltimateState:
        return UltimateState(fighters=fighters, clash=settings["clash"], retaliation=settings["retaliation"])

    def options(self, state: UltimateState, actor: str) -> list[Option]:
        if not actor:
            return []
        enemies = state.enemies(actor)
        text = f"{self.rules.damage} damage, or {self.rules.critical_damage} with a {self.rules.die}."
        return [
            Option("attack", "Attack", text=text, targets=Targets(enemies), barred="" if enemies else "no target"),
            Option("pass", "Pass", text="Give up the turn."),
        ]

    def plain_action(self, state: UltimateState) -> Action:
        actor = state.turns.current
        return Action("attack" if state.enemies(actor) else "pass", actor)

    def perform(self, scene: UltimateScene, action: Action) -> Step[None]:
        if action.do == "pass":
            return
        attacker, (defender,) = action.actor, action.targets
        rules, state = self.rules, scene.state
        judge = UltimateJudge(rules.die, rules.clash_margin if state.clash else None, state.retaliation)
        outcome = yield from contest(
            self.check(scene, attacker, "attack", "attack"),
            Opposition(defender, self.check(scene, defender, "defence", "defence"), judge),
        )
        if outcome == "clash":
            yield from self._clash(scene, attacker, defender)
        elif outcome == "retaliation":
            yield from self._retaliate(scene, attacker, defender)
        elif outcome != "held":
            scene.hurt(defender, rules.critical_damage if outcome == "critical" else rules.damage)

    def _pair(self, scene: UltimateScene, purpose: str, attacker: str, defender: str) -> Contest:
        attack = self.check(scene, attacker, purpose, "attack")
        return Contest(attack, (Opposition(defender, self.check(scene, defender, purpose, "defence"), higher),))

    def _retaliate(self, scene: UltimateScene, attacker: str, defender: str) -> Step[None]:
        (lead,) = yield self._pair(scene, "retaliation", defender, attacker)
        if lead > 0:
            scene.hurt(attacker, self.rules.retaliation_damage, "Retaliation")
        else:
            scene.say("info", "The Retaliation comes to nothing")

    def _clash(self, scene: UltimateScene, attacker: str, defender: str) -> Step[None]:
        pairs = yield Gather(
            tuple(self._pair(scene, "clash", attacker, defender) for _ in range(self.rules.clash_rolls))
        )
        for winner, loser, lead in ((attacker, defender, 1), (defender, attacker, -1)):
            if (won := pairs.count((lead,))) >= self.rules.clash_wins:
                scene.say("info", f"{winner} wins the Clash with {won} of {len(pairs)} rolls, and attacks next")
                scene.hurt(loser, self.rules.clash_damage, "the Clash")
                scene.keeps_turn = winner == attacker
                return
        scene.say("info", "The Clash breaks with no winner")

    def phase(self, state: UltimateState) -> str:
        return ", ".join(
            f"{name} off" for name, on in (("Clash", state.clash), ("Retaliation", state.retaliation)) if not on
        )

    def reference(self) -> list[Section]:
        r = self.rules
        return [
            Section(
                "An exchange",
                f"Each duellist has {r.hp} HP. Initiative is a d20, or a gift; ties are rolled again†. "
                f"Turns alternate, and each is a d{r.die} against a d{r.die}. The first row that fits decides†.",
                columns=("Rolls", "Result"),
                rows=(
                    (f"Within {r.clash_margin} of each other, even with a {r.die}†", "Clash"),
                    (f"The attacker is higher, with a {r.die}", f"{r.critical_damage} damage"),
                    ("The attacker is higher", f"{r.damage} damage"),
                    (f"The defender is higher, with a {r.die}", "Retaliation"),
                    ("Anything else, and a tie with Clash off†", "Nothing"),
                ),
            ),
            Section(
                "Retaliation",
                f"Both roll once more. If the defender is higher, the attacker takes {r.retaliation_damage}. "
                "This roll has no criticals and no Clash. It can be switched off for a duel.",
            ),
            Section(
                "Clash",
                f"Both roll {r.clash_rolls} times, always all of them†; a tied pair counts for no one. Whoever takes "
                f"{r.clash_wins} pairs deals {r.clash_damage} damage and attacks next. Otherwise the turn passes. "
                "It can be switched off for a duel.",
            ),
            Section("Healing", "Only where both agreed to it, so it is one of the DM's actions."),
        ]
