"""Who is in an Intensity fight, and where the turn stands."""

from typing import TypeAlias

from engine.core.data import Data
from engine.core.scene import Scene
from engine.core.state import Effect, Fighter, State
from engine.intensity.rules import EnemyAction

SHIELD = "shield"
DYNAMIS = "dynamis"
REGENERATION = "regeneration"
COOLDOWN = "cooldown"

_DM_TURN = "until the DM turn ends"
_PLAYER_TURN = "this player turn"
STANCES = {
    "guard": Effect(id="guard", label="Guard", ends=_DM_TURN),
    "cover": Effect(id="cover", label="Cover", amount=1, ends=f"once, {_DM_TURN}"),
    "vigilance": Effect(id="vigilance", label="Vigilance", ends=_DM_TURN),
}
BUFFS = {
    "infuse": Effect(id="infuse", label="Infuse", ends=f"one roll {_PLAYER_TURN}"),
    "rewind": Effect(id="rewind", label="Rewind", ends=f"one roll {_PLAYER_TURN}"),
    "double": Effect(id="double", label="Double damage", ends=f"one attack {_PLAYER_TURN}"),
    "hasten": Effect(id="hasten", label="Hasten", ends=f"one more action {_PLAYER_TURN}"),
}
MASS_COOLDOWN = Effect(id=COOLDOWN, label="Mass cooldown", harmful=True, ends="no mass action for a player turn")


class IntensityFighter(Fighter, frozen=True, kw_only=True):
    enemy: bool = False
    dealt: int = 0
    """Damage this turn, for the tag."""
    taken: int = 0
    """HP lost this turn, for the summary."""
    sized_for: tuple[int, int] | None = None
    """A boss's level (0: the fight's) and expected turns, until the party is known and gives it its HP."""
    own_powers: tuple[tuple[str, EnemyAction], ...] = ()
    """Each after its id."""


class Deed(Data, frozen=True, omit_defaults=True):
    """A player's action in the open turn, with all that is needed to work it out again after a late buff."""

    actor: str
    do: str
    targets: tuple[str, ...] = ()
    level: int = 0
    natural: int = 0
    """The die that counts; 0 for an action without one."""
    bonus: int = 0
    """From effects and the DM."""
    buffs: tuple[str, ...] = ()
    worth: int = 0
    """What each target has had from it so far."""


class IntensityState(State[IntensityFighter], frozen=True, kw_only=True):
    dm_turn: bool = False
    party_level: int = 1
    enemy_level: int = 1
    level_at_zero: int = 1
    savage: bool = False
    ties_hit: bool = False
    deeds: tuple[Deed, ...] = ()

    def team(self, *, enemy: bool) -> tuple[IntensityFighter, ...]:
        return tuple(fighter for fighter in self.fighters if fighter.enemy == enemy)

    @property
    def players(self) -> tuple[IntensityFighter, ...]:
        return self.team(enemy=False)

    def active(self, *, enemy: bool) -> tuple[str, ...]:
        return tuple(fighter.name for fighter in self.fighters if fighter.enemy == enemy and fighter.active)

    def level(self, *, enemy: bool) -> int:
        return self.enemy_level if enemy else self.party_level

    def dice_level(self, *, enemy: bool) -> int:
        return self.level(enemy=enemy) or self.level_at_zero

    def deeds_of(self, name: str) -> list[Deed]:
        return [deed for deed in self.deeds if deed.actor == name]


def actions_allowed(player: IntensityFighter) -> int:
    return 2 if player.effect("hasten") else 1


IntensityScene: TypeAlias = Scene[IntensityState, IntensityFighter]
