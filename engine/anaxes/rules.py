"""The shape of the tables, and the vocabulary from which forms, abilities and weapons are written."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from engine.anaxes.readings import Readings
from engine.core.data import Data, Mark
from engine.core.modifiers import ADVANTAGE, DISADVANTAGE

Level = Literal["beginner", "intermediate", "expert", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)
Family = Literal["saber", "hand", "force", "trooper", "trooper-hand"]
WeaponKind = Literal["saber", "melee", "gun", "unarmed"]
Rolls = Literal["attack", "defence", "both"]
Edge = Literal["", "advantage", "disadvantage"]
EDGES = {"": 0, "advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}

Context = Literal["weapon", "against-force", "with-force", "tech"]
"""The sort of roll: weapon against stance, stance against a Force ability, with one, or either for a non-Force one."""
Circumstance = Literal[
    "single", "multiple", "one-on-one", "melee-crowd", "within-limit", "streak", "basic",
    "saber", "melee", "ranged", "blaster", "energy", "force", "disarm",
    "foe-saber", "foe-blaster", "foe-armed",
]  # fmt: skip
"""The roller's position, then what the attack is, then what the other roller holds."""
Grant = Literal[
    "", "unarmed", "counter", "borrow", "style", "integration", "spare-allies",
    "refund", "long-focus", "empower", "reflect", "ability-counter",
]  # fmt: skip
Outcome = Literal[
    "modifier", "augment", "force-boost", "purge", "heal", "regain", "revitalize", "return-shot", "return-force",
    "lose-action", "forfeit", "disarmed", "helpless", "lingering",
    "shelter", "barrier", "halved", "force-immune", "protected", "steadfast", "gathered",
]  # fmt: skip

Bonus = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Tier = Annotated[int, Meta(ge=1, le=4)]
Most = Annotated[int, Meta(ge=0, le=100, description="How many it can catch; 0 is any number.")]
ByLevel = Annotated[tuple[Bonus, ...], Meta(min_length=4, max_length=4, description="Beginner to Master.")]


class Row(Data, frozen=True, kw_only=True):
    label: str = ""
    text: str = ""
    mark: Mark = ""


class Track(Row, frozen=True, kw_only=True):
    pool: str
    weapon: str
    source: Literal["force", "tech"]


class Rank(Row, frozen=True, kw_only=True):
    track: str = "jedi"
    step: Annotated[int, Meta(ge=1, le=99, description="The higher step wins ties.")]
    hp: Positive
    fp: Count
    tier: Tier
    tech_tier: Annotated[int, Meta(ge=0, le=4, description="A higher limit for non-Force abilities.")] = 0
    points: Count = 0
    points_per_form: Count = 0
    aliases: tuple[str, ...] = ()


class Trait(Row, frozen=True, kw_only=True):
    """A modifier on some rolls; or else it names an `action`, or `grants` a rule whose number is its amount."""

    level: Level = "beginner"
    until: Annotated[Level | Literal[""], Meta(description="The level at which it ends.")] = ""
    points: Annotated[int, Meta(ge=0, le=99, description="The Combat Points that unlock it.")] = 0
    until_points: Annotated[int, Meta(ge=0, le=99, description="The Combat Points that end it.")] = 0
    rolls: Rolls = "both"
    counts: tuple[Context, ...] = ("weapon",)
    when: Annotated[tuple[Circumstance, ...], Meta(description="All of these must hold.")] = ()
    any_of: tuple[Circumstance, ...] = ()
    unless: tuple[Circumstance, ...] = ()
    foe_stance: str = ""
    unless_foe_stance: str = ""
    ability_list: str = ""
    amount: Bonus = 0
    by_level: ByLevel | None = None
    read_late: Annotated[ByLevel | None, Meta(description="In place of those, where +2 is read as a Master's.")] = None
    edge: Edge = ""
    ties: Literal["", "win", "lose"] = ""
    action: str = ""
    grants: Grant = ""
    cost: Count = 0
    hp_cost: Count = 0
    damage: Count = 0
    partners: Annotated[tuple[str, ...], Meta(description="The forms that integration works from.")] = ()

    def amount_at(self, level: int) -> int:
        return self.by_level[level - 1] if self.by_level else self.amount

    def held_at(self, level: int, points: int) -> bool:
        ended = (self.until and level >= level_number(self.until)) or 0 < self.until_points <= points
        return level >= level_number(self.level) and points >= self.points and not ended


class Form(Row, frozen=True, kw_only=True):
    family: Family
    attack: ByLevel
    defence: ByLevel
    first_level: Level = "beginner"
    force_only: Annotated[bool, Meta(description="Its bonuses count only with or against the Force.")] = False
    traits: dict[str, Trait] = {}
    gear: Annotated[tuple[str, ...], Meta(description="What it unlocks besides weapons.")] = ()
    aliases: tuple[str, ...] = ()

    @property
    def is_hand(self) -> bool:
        return self.family in ("hand", "trooper-hand")

    @property
    def is_military(self) -> bool:
        return self.family in ("trooper", "trooper-hand")


class Rider(Data, frozen=True, kw_only=True):
    """One thing that an action or ability does besides damage."""

    does: Outcome = "modifier"
    to: Literal["target", "enemy", "user", "allies", "enemies"] = "target"
    when: Literal["success", "always"] = "success"
    needs: Literal["", "mastered", "unmastered"] = ""
    declared: Annotated[Rolls, Meta(description="For an augment: the roll that it was declared on.")] = "both"
    count: Annotated[int, Meta(ge=1, le=100, description="How many allies or enemies.")] = 1
    mastered_count: Count = 0
    amount: Bonus = 0
    edge: Edge = ""
    rolls: Rolls = "both"
    mastered_rolls: Rolls | None = None
    uses: Annotated[int, Meta(ge=0, le=99, description="It lasts this many rolls.")] = 0
    mastered_uses: Count = 0
    rounds: Count = 0
    longer: Annotated[bool, Meta(description="With both rolls and rounds, it lasts for the longer.")] = False


class Use(Row, frozen=True, kw_only=True):
    aim: Literal["enemy", "self", "friend", "allies"] = "enemy"
    most: Most = 1
    mastered_most: Most | None = None
    friendly_fire: Literal["no", "yes", "unless-mastered"] = "no"
    damage: Annotated[Count | None, Meta(description="If empty: none, but a form's action deals the weapon's.")] = None
    damages_first_only: bool = False
    saber_damage: Annotated[int, Meta(ge=-99, le=99, description="Added to one's own hit, taken off a foe's.")] = 0
    effects: dict[str, Rider] = {}


class FormAction(Use, frozen=True, kw_only=True):
    known_as: Annotated[str, Meta(description="Its id in a fight, where two forms share a name.")] = ""
    active: bool = False
    cost: Count = 0
    strikes: Annotated[int, Meta(ge=1, le=12)] = 1
    one_target: Annotated[bool, Meta(description="Its strikes cannot be split between enemies.")] = False
    explosive: Annotated[bool, Meta(description="Whatever the weapon, it is ranged and no blaster fire.")] = False
    roll: Literal["usual", "bonus-only", "none"] = "usual"
    unarmed: bool = False
    as_multiple: bool = False
    needs_multiple: bool = False
    free: bool = False
    handler: Literal["", "swarm", "combination", "double-cast", "focus"] = ""
    ability_list: str = ""


class Mode(Use, frozen=True, kw_only=True):
    """Another way to use an ability, with the same numbers and its own effects."""

    mastered: bool = False
    bonus: Bonus = 0
    extra_cost: Count = 0
    unpaid: bool = False
    attack_only: bool = False
    needs_gathering: bool = False


class Ability(Use, frozen=True, kw_only=True):
    tier: Tier
    source: Literal["force", "tech", "either"] = "force"
    role: Literal["standalone", "augment", "shield", "last-stand"] = "standalone"
    attack: Bonus | None = None
    defence: Bonus | None = None
    defence_needs_mastery: bool = False
    mastered_bonus: Bonus = 0
    mastered_edge: Edge = ""
    mastered_against_dark: Bonus = 0
    only: Literal["", "dark", "mechanical"] = ""
    stops: Annotated[tuple[Circumstance, ...], Meta(description="It defends only against these.")] = ()
    mastered_stops: tuple[Circumstance, ...] = ()
    guards: Annotated[int, Meta(ge=0, le=100, description="How many it covers when rolled for allies.")] = 0
    mastered_guards: Count = 0
    mind: Annotated[bool, Meta(description="Mind shields resist it.")] = False
    as_saber: bool = False
    quick_when_mastered: Annotated[bool, Meta(description="On one reading, an attack may follow it.")] = False
    cost_per_extra_target: Count = 0
    upkeep: Count = 0
    strengths: Annotated[ByLevel, Meta(description="A mind shield's number at each tier.")] = (0, 0, 0, 0)
    charges: Positive = 1
    modes: dict[str, Mode] = {}


class AbilityList(Row, frozen=True, kw_only=True):
    abilities: tuple[str, ...] = ()
    if_mastered: tuple[str, ...] = ()


class Weapon(Row, frozen=True, kw_only=True):
    kind: WeaponKind
    damage: Count
    blaster: Annotated[bool, Meta(description="A gun that fires bolts or slugs, unlike flame or a grenade.")] = True
    energy: bool = False
    area: bool = False
    shots: Annotated[int, Meta(ge=0, le=999, description="Turns of fire before a reload; 0 never runs dry.")] = 0
    form: Annotated[str, Meta(description="The form that unlocks it.")] = ""


class Cover(Row, frozen=True, kw_only=True):
    hp: Positive
    blocks_attacks: bool = False


class Variant(Row, frozen=True, kw_only=True):
    forms: tuple[str, ...] = ()


class AnaxesRules(Data, frozen=True, kw_only=True):
    mana_powered: Annotated[
        bool, Meta(description="‡ Those with a mana sheet pay for Force abilities in mana instead of FP.")
    ]
    first_rank: str
    counter_total: Annotated[int, Meta(ge=1, le=999, description="† The defence total that allows a counter.")]
    enemy_limit: Annotated[int, Meta(ge=1, le=99, description="Limited traits hold against so many a round.")]
    augmented_unarmed_damage: Count
    progression_per_point: Count
    tier_costs: Annotated[tuple[Count, ...], Meta(min_length=4, max_length=4)]
    mastery_discount: Count
    discount_from_tier: Tier
    check_difficulty: Annotated[int, Meta(ge=1, le=100, description="‡ What a d100 check must reach.")]
    tracks: dict[str, Track]
    ranks: dict[str, Rank]
    forms: dict[str, Form]
    actions: dict[str, FormAction]
    styles: dict[str, Trait]
    variants: dict[str, Variant]
    abilities: dict[str, Ability]
    lists: dict[str, AbilityList]
    weapons: dict[str, Weapon]
    covers: dict[str, Cover]
    readings: Readings = Readings()

    def as_read(self) -> "AnaxesRules":
        """With the reading that moves a form's numbers worked in."""
        if not self.readings.late_bonuses:
            return self

        def late(form: Form) -> Form:
            traits = {key: replace(each, by_level=each.read_late or each.by_level) for key, each in form.traits.items()}
            return replace(form, traits=traits)

        return replace(self, forms={id_: late(form) for id_, form in self.forms.items()})


def level_number(level: str) -> int:
    """1 for Beginner to 4 for Master; 0 for anything else."""
    return LEVELS.index(level) + 1 if level in LEVELS else 0
