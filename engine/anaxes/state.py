"""A fighter's state, and the conditions that can lie on them."""

from typing import NamedTuple, Self

from msgspec.structs import replace

from engine.anaxes.sheet import AnaxesSheet
from engine.core.data import Data
from engine.core.scene import Scene
from engine.core.state import Effect, Fighter, State

FP = "fp"
COVER = "cover"
NONE = "none"
SABER = "lightsaber"
UNARMED = "unarmed"

ATTACK = "attack"
PUNCH = "unarmed-attack"
PASS = "pass"
RELOAD = "reload"
RECOVER = "recover"
TAKE_COVER = "take-cover"
LEAVE_COVER = "leave-cover"
STANCE = "stance"
WEAPON = "weapon"
VARIANT = "variant"
BORROW = "borrow"
CHECK = "ability-check"
FACING = "facing"
INTEGRATION = "integration"
BASIC_IDS = (
    ATTACK, PUNCH, PASS, RELOAD, RECOVER, TAKE_COVER, LEAVE_COVER, WEAPON, VARIANT, BORROW, CHECK, FACING, INTEGRATION,
)  # fmt: skip

# The roles of effects. Those without one are plain buffs, debuffs and conditions.
AUGMENT = "augment"
FORCE_BOOST = "force-boost"
SHIELD = "shield"
ORDER = "order"
"""An ally's augment, such as Command."""
WEAPON_TRAIT, FORCE_TRAIT = "weapon-trait", "force-trait"
"""Press and Mastery Surge: they count where their form's traits do, and end with the stance."""
PRICE = "price"
"""A turn lost to one's own action, which nothing purges."""

LOST_TURNS = ("lose-action", "forfeit")
ATTACK_LEFT = "attack-left"
STREAK = "streak"
LAST_STAND = "last-stand"


class Condition(NamedTuple):
    label: str
    """`{}` stands for its amount."""
    text: str
    harmful: bool = False
    ends: str = ""


CONDITIONS = {
    "lose-action": Condition("Loses next action", "loses the next action", True, "until a turn is lost"),
    "forfeit": Condition(
        "Loses next attack or defence", "loses the next attack or defence", True, "whichever comes first"
    ),
    "disarmed": Condition("Disarmed", "is disarmed", True, "until an action recovers the weapon"),
    "helpless": Condition("Cannot attack or defend", "cannot attack or defend", True),
    "lingering": Condition("{} damage to come", "takes {} more as their turn starts", True, "as their turn starts"),
    "shelter": Condition("Sheltered", "stops every blaster and melee attack"),
    "barrier": Condition("Returns {} shots", "stops up to {} shots and sends them back"),
    "halved": Condition("Takes half damage", "takes half damage, rounded up"),
    "force-immune": Condition("Immune to the Force", "is immune to Force abilities"),
    "protected": Condition("Protected", "is immune to everything but cannot act"),
    "steadfast": Condition("Immune to debuffs", "is immune to debuffs and conditions"),
    "gathered": Condition("Power gathered", "can unleash it"),
    ATTACK_LEFT: Condition("May still attack", "", False, "this turn"),
    STREAK: Condition("Defence streak", "", False, "until a defence is lost"),
    LAST_STAND: Condition("Standing at 0 HP", "", False, "while the upkeep is paid"),
}


def condition(id_: str, amount: int = 0, until: str = "", turns: int = 1) -> Effect:
    row = CONDITIONS[id_]
    label = row.label.format(amount)
    return Effect(id=id_, label=label, amount=amount, until=until, turns=turns, harmful=row.harmful, ends=row.ends)


def _with_role(effect: Effect) -> Effect:
    """Format 1 kept an effect's role, source and tier only in its id."""
    head, _, tail = effect.id.partition(":")
    if effect.role or effect.source:
        return effect
    if head == SHIELD and tail.isdecimal():
        return replace(effect, role=SHIELD, tier=int(tail))
    if head in (AUGMENT, FORCE_BOOST):
        return replace(effect, role=FORCE_TRAIT if tail == "mastery-surge" else head, source=tail)
    return replace(effect, role=WEAPON_TRAIT, source=head) if head == "press" else effect


class OwnPower(Data, frozen=True):
    name: str
    attack: int
    damage: int
    targets: int
    penalty: int
    cost: int


class AnaxesFighter(Fighter, frozen=True, kw_only=True):
    sheet: AnaxesSheet
    stance: str = ""
    weapon: str = SABER
    arms: tuple[str, ...] = ()
    """The weapons that they can swap between."""
    variant: str = ""
    borrowed: tuple[str, ...] = ()
    cover: str = ""
    """Its HP is the pool of the same name."""
    facing: str = ""
    """The DM's ruling of `single` or `multiple`."""
    fired: tuple[tuple[str, int], ...] = ()
    met: tuple[str, ...] = ()
    """The first enemies rolled against this round, kept only where a limited trait could run out."""
    spent: tuple[int, ...] = ()
    """FP spent since their turn began, then in each round before; kept only while Channel can regain it."""
    focused: bool = False
    revitalized: int = 0
    own_powers: tuple[OwnPower, ...] = ()

    @property
    def standing(self) -> bool:
        return self.hp > 0 or self.has(LAST_STAND)

    def brought_up_to_date(self) -> Self:
        return replace(self, effects=tuple(map(_with_role, self.effects)))

    def has(self, effect_id: str) -> bool:
        return bool(self.effects) and self.effect(effect_id) is not None

    def shots_fired(self, weapon_id: str) -> int:
        return dict(self.fired).get(weapon_id, 0)


class AnaxesState(State[AnaxesFighter], frozen=True, kw_only=True):
    pass


AnaxesScene = Scene[AnaxesState, AnaxesFighter]
