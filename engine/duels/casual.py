"""Dueling Casual: both roll, and the lower roll is hurt."""

from engine.core.effects import expire_effects
from engine.core.options import Action, Option
from engine.core.requests import Opposition, Step, contest
from engine.core.scene import Scene
from engine.core.state import Fighter, State
from engine.core.turns import next_round
from engine.core.views import Section
from engine.duels.common import Duel, DuelRules, higher


class CasualState(State[Fighter], frozen=True):
    pass


class Casual(Duel[DuelRules, CasualState]):
    id = "casual"
    label = "Dueling Casual"
    rules_type = DuelRules
    state_type = CasualState
    takes_turns = False

    def options(self, state: CasualState, actor: str) -> list[Option]:
        if actor:
            return []
        barred = "" if sum(fighter.active for fighter in state.fighters) == 2 else "it takes two"
        return [Option("roll", "Both roll", text=f"The lower roll takes {self.rules.damage}.", barred=barred)]

    def plain_action(self, state: CasualState) -> Action:
        return Action("roll")

    def perform(self, scene: Scene[CasualState, Fighter], action: Action) -> Step[None]:
        first, second = scene.state.names
        lead = 0
        while not lead:
            lead = yield from contest(
                self.check(scene, first, "attack", "attack"),
                Opposition(second, self.check(scene, second, "attack", "attack"), higher),
            )
        scene.hurt(second if lead > 0 else first, self.rules.damage)
        if self.result(scene.state) is None:
            for name in (first, second):
                expire_effects(scene, name)
            yield from next_round(scene, self)

    def reference(self) -> list[Section]:
        rules = self.rules
        text = (
            f"Each duellist has {rules.hp} HP, and there is no initiative, turn or healing. Both roll a d{rules.die}†. "
            f"A tie is rolled again; otherwise the lower roll takes {rules.damage}†."
        )
        return [Section("An exchange", text)]
