"""A fight between steps."""

from typing import TypeAlias

from engine.core.data import Data
from engine.core.scene import Scene
from engine.core.state import Effect, Fighter, State
from engine.force_lock.rules import Power

COOLDOWN = "cooldown"
CUT_OFF = Effect(id="cut-off", label="Cut off from the Force", harmful=True, ends="no powers until the DM clears it")


class Hold(Data, frozen=True):
    power: str
    target: str
    left: int | None
    """The turns for which it can still be held; None without limit."""


class ForceLockFighter(Fighter, frozen=True, kw_only=True):
    powers: tuple[str, ...] = ()
    injury: int = 0
    """What they came in with."""
    held: Hold | None = None
    cast_this_turn: bool = False
    own_powers: tuple[tuple[str, Power], ...] = ()
    """Those of `powers` that the rules do not have, by id."""

    @property
    def cooldown(self) -> int:
        """It is an effect, so that the DM can clear it like any other."""
        effect = self.effect(COOLDOWN)
        return effect.turns if effect else 0


class ForceLockState(State[ForceLockFighter], frozen=True, kw_only=True):
    apart: tuple[tuple[str, str], ...] = ()
    """The pairs who are out of melee range, sorted."""

    def in_range(self, one: str, other: str) -> bool:
        return pair(one, other) not in self.apart

    def near(self, name: str) -> tuple[str, ...]:
        """The enemies in melee range."""
        return tuple(enemy for enemy in self.enemies(name) if self.in_range(name, enemy))

    def far(self, name: str) -> tuple[str, ...]:
        return tuple(enemy for enemy in self.enemies(name) if not self.in_range(name, enemy))


ForceLockScene: TypeAlias = Scene[ForceLockState, ForceLockFighter]


def pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)


def set_range(scene: ForceLockScene, one: str, other: str, *, melee: bool) -> None:
    if one != other and scene.state.in_range(one, other) != melee:
        scene.set(apart=tuple(sorted(set(scene.state.apart) ^ {pair(one, other)})))
        scene.say("info", f"{one} and {other} are {'in melee range' if melee else 'out of range'}", one)
