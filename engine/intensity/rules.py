"""The shape of Intensity's tables."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data, Mark
from engine.core.dice import MOST_SIDES, Dice
from engine.core.errors import Invalid
from engine.core.readings import reading

END_TURN = "end-turn"
SET_INTENSITY = "intensity"
DYNAMIS_ACTION = "dynamis"
DYNAMIS_MOMENT = "dynamis-moment"
FREE_ACTION = "free"
ANYONES_ACTIONS = (DYNAMIS_ACTION, DYNAMIS_MOMENT, FREE_ACTION)
MOST_STRIKES = 10

Die = Literal["combat", "direct", "mass", "regeneration"]
Sides = Annotated[int, Meta(ge=2, le=MOST_SIDES, description="Sides of the die")]


class Level(Data, frozen=True):
    combat: Sides
    direct: Sides
    mass: Sides
    regeneration: Sides
    boss_hp: Annotated[int, Meta(ge=1, le=100, description="Boss HP per player and expected turn")]


class PlayerAction(Data, frozen=True):
    label: str
    text: str = ""
    also: Annotated[str, Meta(description="Its other name")] = ""
    effect: Annotated[
        Literal["none", "damage", "heal", "shield", "regenerate"], Meta(description="What the roll does")
    ] = "none"
    die: Die = "combat"
    halved: bool = False
    mass: Annotated[bool, Meta(description="Reaches any number of targets, and starts the cooldown")] = False
    stance: Literal["none", "guard", "cover", "vigilance"] = "none"
    buff: Literal["none", "infuse", "hasten", "rewind"] = "none"
    targets: Annotated[int, Meta(ge=1, le=99, description="The most targets, unless it is a mass action")] = 1
    mark: Mark = ""

    @property
    def rolls(self) -> bool:
        return self.effect != "none"

    @property
    def attacks(self) -> bool:
        return self.effect == "damage"

    @property
    def supports(self) -> bool:
        return self.rolls and not self.attacks


class EnemyAction(Data, frozen=True):
    label: str
    kind: Literal["attack", "pooled", "unavoidable", "flat", "summon"]
    text: str = ""
    dynamis: Annotated[int, Meta(ge=0, le=99, description="Dynamis actions that it uses")] = 0
    strikes: Annotated[int, Meta(ge=1, le=MOST_STRIKES, description="Attacks on each target")] = 1
    percent: Annotated[int, Meta(ge=0, le=1000, description="Damage, in per cent of the roll")] = 100
    mark: Mark = ""


class IntensityRules(Data, frozen=True):
    player_hp: Annotated[int, Meta(ge=1, le=9999)]
    trash_hp: Annotated[int, Meta(ge=1, le=9999)]
    expected_turns: Annotated[int, Meta(ge=1, le=99, description="Turns that a boss with no HP given should last")]
    player_dynamis: Annotated[int, Meta(ge=0, le=99, description="Dynamis Points a player starts with")]
    enemy_dynamis: Annotated[int, Meta(ge=0, le=99, description="Dynamis actions that the enemies share")]
    infuse_percent: Annotated[int, Meta(ge=0, le=1000, description="What Infuse adds, in per cent of the roll")]
    infuse_per_level: Annotated[int, Meta(ge=0, le=999, description="What Infuse adds to an attack, per intensity")]
    regeneration_heals: Annotated[int, Meta(ge=1, le=99, description="Heals in all, the first included")]
    level_at_zero: Annotated[int, Meta(ge=1, description="The level whose dice a side at intensity 0 rolls")]
    savage: bool
    ties_hit: Annotated[
        bool, reading("Who wins a tied defence?", "The player", "The enemy. A fight’s own setting overrides this")
    ]
    levels: dict[str, Level]
    actions: dict[str, PlayerAction]
    enemy_actions: dict[str, EnemyAction]

    def dice(self, level: int, die: Die = "combat") -> Dice:
        return Dice(1, getattr(self.levels[str(level)], die))

    def boss_hp(self, level: int, players: int, turns: int) -> int:
        return self.levels[str(level)].boss_hp * players * turns

    def is_trash(self, max_hp: int) -> bool:
        return max_hp <= self.trash_hp

    def check(self) -> None:
        if self.levels.keys() != {str(number) for number in range(1, len(self.levels) + 1)}:
            raise Invalid("levels: they must be numbered 1, 2, 3 and so on, without a gap")
        if self.level_at_zero > len(self.levels):
            raise Invalid(f"level-at-zero: there is no level {self.level_at_zero}")
        for place, ids in (("actions", self.actions), ("enemy-actions", self.enemy_actions)):
            for taken in ids:
                if taken in (END_TURN, SET_INTENSITY, *ANYONES_ACTIONS) or taken.startswith("dm-"):
                    raise Invalid(f"{place}.{taken}: that id belongs to a built-in action")
        for action_id, action in self.actions.items():
            if action.attacks and action.buff != "none":
                raise Invalid(f"actions.{action_id}: an attack is aimed at enemies, so it cannot give a buff")
        if not self.actions["attack"].attacks or self.enemy_actions["attack"].kind != "attack":
            raise Invalid("actions.attack and enemy-actions.attack must stay attacks")
