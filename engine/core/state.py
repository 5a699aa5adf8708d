"""The state between steps: small, frozen and hashable. Each system extends `Fighter` and `State`."""

from typing import Generic, Literal, Self, TypeVar

from engine.core.data import Data, Sheet
from engine.core.errors import unknown

RollKind = Literal["attack", "defence", "both"]
"""A roll that is neither, such as a heal, is `both`: only effects on all rolls touch it."""


class Pool(Data, frozen=True):
    """A spendable number beside HP. The DM can set any of them."""

    id: str
    label: str
    value: int
    maximum: int | None = None
    carries: bool = False
    """Whether it lasts from one fight of a mission to the next."""


class Effect(Data, frozen=True, kw_only=True, omit_defaults=True):
    """Something that lasts. It ends when `uses` or `turns` runs out, or when its rule or the DM clears it."""

    id: str
    """The same id again renews the effect."""
    label: str
    amount: int = 0
    edge: int = 0
    rolls: Literal["none", "attack", "defence", "both"] = "none"
    uses: int = 0
    """Rolls left of the kind in `rolls`; 0 if it is not counted in rolls."""
    until: str = ""
    """The fighter whose turn, as it starts, counts `turns` down."""
    turns: int = 1
    through: str = ""
    """Once `turns` has run out, it still lasts until this fighter's turn ends."""
    longer: bool = False
    """It lasts for its rolls or for its turns, whichever is longer."""
    harmful: bool = False
    role: str = ""
    """What sort of effect its system takes it for."""
    tier: int = 0
    source: str = ""
    """The id of the rule that left it."""
    ends: str = ""
    """What ends it, in words, where that is neither rolls nor turns."""


class Fighter(Data, frozen=True, kw_only=True, cache_hash=True):
    name: str
    """Unique within the fight."""
    side: str
    hp: int
    max_hp: int
    pools: tuple[Pool, ...] = ()
    effects: tuple[Effect, ...] = ()
    away: bool = False
    npc: bool = False
    character: str = ""
    """The roster's id for them, if any."""
    ledger: Sheet | None = None
    """Their sheet in the side ledger (mana), which only it reads. `read_state` gives it its type again."""
    unseen: bool = False

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def active(self) -> bool:
        """Takes turns and can be targeted."""
        return self.standing and not self.away

    def brought_up_to_date(self) -> Self:
        """With whatever an earlier release stored in another way."""
        return self

    def pool(self, pool_id: str) -> int:
        return next((pool.value for pool in self.pools if pool.id == pool_id), 0)

    def effect(self, effect_id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == effect_id:
                return effect
        return None


class Turns(Data, frozen=True):
    order: tuple[str, ...] = ()
    current: str = ""
    acted: frozenset[str] = frozenset()
    interrupted: frozenset[str] = frozenset()
    """Their turn has begun, but the DM let someone else go first; it must not begin twice."""


class Result(Data, frozen=True):
    winner: str | None
    """A side, or None for a draw."""


F = TypeVar("F", bound=Fighter)


class State(Data, Generic[F], frozen=True, kw_only=True, cache_hash=True):
    fighters: tuple[F, ...]
    turns: Turns = Turns()
    started: bool = False
    called: Result | None = None
    """The DM's ruling that the fight is over."""

    def __getitem__(self, name: str) -> F:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise unknown("fighter", name, self.names)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([fighter.name for fighter in self.fighters])

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fighter.side for fighter in self.fighters))

    def enemies(self, name: str) -> tuple[str, ...]:
        """Those of other sides who are standing and present."""
        side = self[name].side
        return tuple([other.name for other in self.fighters if other.side != side and other.active])

    def allies(self, name: str) -> tuple[str, ...]:
        """The others of the same side who are standing and present."""
        side = self[name].side
        return tuple(o.name for o in self.fighters if o.side == side and o.active and o.name != name)
