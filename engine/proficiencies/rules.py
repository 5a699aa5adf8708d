"""The shape of the rule tables."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from engine.core.data import MARK_SIGNS, Data, Mark
from engine.core.dice import MOST_SIDES
from engine.core.readings import reading

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[str, ...] = get_args(Size)
PointBlank = Literal["penalty", "disadvantage", "none"]
Situation = Literal["always", "one-opponent", "several-opponents", "against-sabers", "against-ranged"]

MOST = 9999
MOST_BONUS = 99
Bonus = Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)]
Count = Annotated[int, Meta(ge=0, le=MOST)]
Positive = Annotated[int, Meta(ge=1, le=MOST)]
DiceText = Annotated[str, Meta(description="Dice, such as 2d8 or 3d6+1")]

EXOTIC = "exotic"
THROWN = "thrown"
POWERED = "powered"
UNARMED = "unarmed"


class Row(Data, frozen=True, kw_only=True):
    label: str
    text: str = ""
    mark: Mark = ""
    aliases: Annotated[tuple[str, ...], Meta(description="Other names that people type for it")] = ()

    @property
    def marked(self) -> str:
        return self.label + MARK_SIGNS[self.mark]


class Bands(Data, frozen=True):
    """One number for each range band, nearest first."""

    point_blank: int
    very_close: int
    short: int
    medium: int
    long: int


class Group(Row, frozen=True, kw_only=True):
    range: Annotated[str, Meta(description="Its row of the range table; none for melee weapons")] = ""
    energy: Annotated[bool, Meta(description="Its shots can be redirected")] = False


class Weapon(Data, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon that is no lightsaber. Sheets hold these too, so its ids are plain words."""

    group: Annotated[str, Meta(description="A weapon group, or exotic")] = "simple"
    size: str = "medium"
    damage: DiceText = "1d6"
    melee: Annotated[bool, Meta(description="A melee weapon, although its group has ranges")] = False
    range: Annotated[str, Meta(description="A row of the range table, in place of its group's")] = ""
    energy: Annotated[bool | None, Meta(description="Its shots can be redirected; unset follows the group")] = None
    reach: bool = False
    resistant: Annotated[bool, Meta(description="It survives blocking a lightsaber")] = False
    throwable: Annotated[bool, Meta(description="A melee weapon that is made for throwing too")] = False
    explosive: Annotated[bool, Meta(description="Strength adds nothing to its damage")] = False
    improvised: bool = False
    mounted: Annotated[bool, Meta(description="Its size does not matter")] = False


class ListedWeapon(Weapon, frozen=True, kw_only=True):
    label: str
    text: str = ""
    mark: Mark = ""


class SaberType(Row, frozen=True, kw_only=True):
    size: Size = "medium"
    damage: DiceText = "2d8"
    attack: Bonus = 0
    block: Bonus = 0
    riposte: Bonus = 0
    disarm: Bonus = 0
    against_disarm: Annotated[Bonus, Meta(description="Added to an opponent's roll to disarm its wielder")] = 0
    attack_in_form: Mapping[str, Bonus] = {}
    alone_or_with_shoto: Annotated[bool, Meta(description="Its bonuses are lost beside anything but a shoto")] = False
    shoto: bool = False
    double: Annotated[bool, Meta(description="With both blades lit it counts as two sabers")] = False
    reach: bool = False
    hands: Literal["by-size", "one", "two"] = "by-size"
    pairs: Annotated[bool, Meta(description="It can be wielded beside another weapon")] = True
    riposte_damage: DiceText = ""
    butt_damage: DiceText = ""
    slow_dc: Annotated[Count, Meta(description="The Dexterity save against being slowed; 0 for none")] = 0


class Bonuses(Data, frozen=True):
    when: Situation = "always"
    attack: Bonus = 0
    damage: Bonus = 0
    block: Bonus = 0
    deflect: Bonus = 0
    riposte: Bonus = 0
    disarm: Bonus = 0
    reflex: Bonus = 0


class Technique(Data, frozen=True):
    label: str = ""
    text: str = ""
    bonuses: Bonuses = Bonuses()


class Form(Row, frozen=True, kw_only=True):
    variant_of: Annotated[str, Meta(description="The form whose rank it shares")] = ""
    bonuses: Bonuses = Bonuses()
    technique: Technique = Technique()


class Crystal(Row, frozen=True, kw_only=True):
    bonus: Bonus = 0
    extra_damage: DiceText = ""
    die: Annotated[int, Meta(ge=2, le=MOST_SIDES, description="The blade's dice get this many sides")] | None = None
    damage_type: str = ""


class Unarmed(Data, frozen=True):
    rank: Count
    damage: DiceText


class Perk(Row, frozen=True, kw_only=True):
    requires: str = ""
    finesse: bool = False
    unarmed: Annotated[Unarmed | None, Meta(description="Unarmed attacks use this, and do not provoke")] = None
    two_weapon_penalty: Bonus | None = None
    defence: Annotated[Count, Meta(description="The Reflex that Lightsaber Defence gives")] = 0


class Path(Row, frozen=True, kw_only=True):
    sabers: Literal["once-trained", "by-level", "never"] = "once-trained"
    level: Count = 0
    only_types: tuple[str, ...] = ()
    only_forms: tuple[str, ...] = ()


class ArmourClass(Row, frozen=True, kw_only=True):
    attack_untrained: Bonus = 0
    attack_trained: Bonus = 0
    skills_untrained: Bonus = 0
    skills_trained: Bonus = 0
    powered_strength: Bonus = 0


class Armour(Data, frozen=True, kw_only=True, omit_defaults=True):
    weight: str = field(default="", name="class")
    soak: Count = 0
    fortitude: Bonus = 0
    resistant: Annotated[bool, Meta(description="Its Soak counts against lightsabers")] = False
    powered: bool = False
    equipment: Annotated[
        Mapping[str, Bonus], Meta(description="Fights use attack, reflex, initiative and telekinesis")
    ] = {}


class Suit(Armour, frozen=True, kw_only=True):
    label: str
    text: str = ""
    mark: Mark = ""


class House(Data, frozen=True):
    hp: Positive
    reflex: Count
    fortitude: Count
    threshold: Positive
    speed: Count
    reach: Positive
    riposte_margin: Count
    two_weapon_penalty: Bonus
    improvised_damage: DiceText


class WeaponFocus(Data, frozen=True):
    attack: Bonus
    damage: Bonus
    threshold: Count


class SaberRules(Data, frozen=True):
    form_change_dc: Count
    technique_boons: Count
    defence: Count
    recall_dc: Count
    recall_squares: Count


class Readings(Data, frozen=True):
    unbonded_spirit: Annotated[
        bool,
        reading(
            "What does a saber attack with Spirit need?",
            "Force sensitivity and a bonded crystal",
            "Force sensitivity alone",
        ),
    ] = False
    powered_score: Annotated[
        bool,
        reading(
            "What does powered armour’s +2 Strength raise?",
            "The modifier, by 2",
            "The score, and so the modifier by 1",
        ),
    ] = False


class ProficiencyRules(Data, frozen=True):
    most_rank: Annotated[int, Meta(ge=1, le=10)]
    square_metres: Annotated[float, Meta(ge=0.1, le=100)]
    least_damage: Count
    point_blank: PointBlank
    house: House
    unarmed: Unarmed
    weapon_focus: WeaponFocus
    sabers: SaberRules
    bands: Annotated[Bands, Meta(description="The attack modifier in each band")]
    ranges: Annotated[Mapping[str, Bands], Meta(description="The last square of each band")]
    groups: Mapping[str, Group]
    weapons: Mapping[str, ListedWeapon]
    saber_types: Mapping[str, SaberType]
    forms: Mapping[str, Form]
    jar_kai: Technique
    crystals: Mapping[str, Crystal]
    perks: Mapping[str, Perk]
    paths: Mapping[str, Path]
    armour_skills: tuple[str, ...]
    armour_classes: Mapping[str, ArmourClass]
    suits: Mapping[str, Suit]
    readings: Readings = Readings()

    def powered_strength(self, worn: ArmourClass) -> int:
        """What a powered suit adds to the Strength modifier."""
        return worn.powered_strength // 2 if self.readings.powered_score else worn.powered_strength

    @property
    def ranked_forms(self) -> dict[str, Form]:
        """The forms that have ranks of their own."""
        return {id_: form for id_, form in self.forms.items() if not form.variant_of}

    @property
    def armour_ranks(self) -> dict[str, str]:
        """The labels of what a rank of Armour Proficiency can buy. The first must be bought first."""
        return {**{id_: row.label for id_, row in self.armour_classes.items()}, POWERED: "Powered"}
