"""A fight between steps."""

from typing import Literal, TypeAlias

from engine.core.data import Data
from engine.core.dice import Dice
from engine.core.scene import Scene
from engine.core.state import Effect, Fighter, State
from engine.proficiencies.rules import MOST
from engine.proficiencies.sheet import ProficiencySheet

Cost = Literal["standard", "move", "swift"]
COSTS: tuple[Cost, ...] = ("standard", "move", "swift")
BOONS = "boons"

FLAT_FOOTED = Effect(id="flat-footed", label="Flat-footed", harmful=True)
GRAPPLED = Effect(id="grappled", label="Grappled", harmful=True)
ONE_HAND = Effect(id="one-hand", label="One hand only", harmful=True)
REACTED = Effect(id="reaction-spent", label="Reaction spent", harmful=True, ends="until the round ends")
SLOWED = Effect(id="slowed", label="Slowed", harmful=True, ends="half speed on their next turn")
TECHNIQUE = Effect(id="technique", label="Technique", ends="until the form changes")
JAR_KAI = Effect(id="jar-kai", label="Jar'Kai", ends="until the form changes")
BITING = "biting"
"""The role of a Slowed that was renewed during the very turn that it slows."""
SABER_DEFENCE = "lightsaber-defence"


class Dropped(Data, frozen=True):
    arm: int
    near: str = ""
    """Whom it was thrown at; empty if it lies at its owner's feet."""


class OwnPower(Data, frozen=True):
    id: str
    name: str
    attack: int
    dice: Dice
    damage: int
    targets: int
    ranged: bool


class ProficiencyFighter(Fighter, frozen=True, kw_only=True):
    sheet: ProficiencySheet
    form: str = ""
    held: tuple[int, ...] = ()
    """Places in `Character.arms`, the main hand first."""
    dropped: tuple[Dropped, ...] = ()
    destroyed: frozenset[int] = frozenset()
    one_blade: bool = False
    spent: frozenset[Cost] = frozenset()
    changed_form: bool = False
    """In this round."""
    own_powers: tuple[OwnPower, ...] = ()

    def power(self, do: str) -> OwnPower | None:
        return next((each for each in self.own_powers if each.id == do), None)

    def has(self, effect: Effect) -> bool:
        return self.effect(effect.id) is not None


class ProficiencyState(State[ProficiencyFighter], frozen=True, kw_only=True):
    distance: int = 1
    """Between any two fighters who have no entry in `gaps`."""
    gaps: tuple[tuple[str, str, int], ...] = ()
    point_blank: str = "penalty"

    def gap(self, one: str, other: str) -> int:
        pair = (one, other) if one < other else (other, one)
        return next((gap[2] for gap in self.gaps if gap[:2] == pair), self.distance)

    def nearest_enemies(self, name: str) -> list[str]:
        return sorted(self.enemies(name), key=lambda enemy: self.gap(name, enemy))

    def gap_to_weapon(self, owner: str, dropped: Dropped) -> int:
        return self.gap(owner, dropped.near) if dropped.near else 0

    def within_grasp(self, name: str) -> list[Dropped]:
        return [each for each in self[name].dropped if self.gap_to_weapon(name, each) <= 1]


ProficiencyScene: TypeAlias = Scene[ProficiencyState, ProficiencyFighter]


def set_gap(scene: ProficiencyScene, one: str, other: str, squares: int) -> None:
    first, second = sorted((one, other))
    gaps = [gap for gap in scene.state.gaps if gap[:2] != (first, second)]
    if squares != scene.state.distance:
        gaps.append((first, second, min(squares, MOST)))
    scene.set(gaps=tuple(sorted(gaps)))
