"""What the two duels share."""

from typing import Annotated, TypeVar

from msgspec import Meta

from engine.core.data import Data, Raw, Sheet
from engine.core.dice import MOST_SIDES, Dice
from engine.core.effects import use_effects
from engine.core.entrants import Entrant
from engine.core.requests import Check, Score, Verdict
from engine.core.scene import S, Scene
from engine.core.state import Fighter, RollKind
from engine.core.system import System

Positive = Annotated[int, Meta(ge=1, le=9999)]


class DuelRules(Data, frozen=True):
    hp: Positive
    die: Annotated[int, Meta(ge=2, le=MOST_SIDES)]
    damage: Positive


R = TypeVar("R", bound=DuelRules)


class Duel(System[R, Sheet, S, Fighter]):
    sheet_type = Sheet
    most_fighters = 2

    def enlist(self, entrant: Entrant, sheet: Sheet, start: Raw) -> Fighter:
        return Fighter(name=entrant.name, side=entrant.side, hp=self.rules.hp, max_hp=self.rules.hp)

    def check(self, scene: Scene[S, Fighter], name: str, purpose: str, kind: RollKind) -> Check:
        return Check(name, purpose, Dice(1, self.rules.die), use_effects(scene, name, kind))


def higher(first: Score, second: Score) -> Verdict[int]:
    """1 if the first roll is higher, −1 if the second is, 0 for a tie."""
    lead = (first.total > second.total) - (first.total < second.total)
    return Verdict(lead, "" if lead else "a tie", lead > 0)
