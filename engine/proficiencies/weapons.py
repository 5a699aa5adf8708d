"""Weapons of every kind in one shape, and the range table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from msgspec.structs import astuple

from engine.core.data import MARK_SIGNS, Mark
from engine.core.dice import Dice, parse_dice
from engine.core.errors import Invalid, unknown
from engine.core.modifiers import DISADVANTAGE, Modifier
from engine.core.words import counted
from engine.proficiencies.rules import EXOTIC, SIZES, THROWN, UNARMED, ProficiencyRules, SaberType, Unarmed, Weapon

BANDS = ("point-blank", "very close", "short", "medium", "long")


@dataclass(frozen=True)
class Arm:
    """A weapon with everything looked up."""

    id: str
    label: str
    dice: Dice
    flat: int = 0
    stats: Weapon = Weapon()  # noqa: RUF009 (frozen)
    range: str = ""
    """Its row of the range table; empty in melee."""
    energy: bool = False
    saber: SaberType | None = None
    blade: bool = False
    """It cuts as a lightsaber does, which a pike's butt does not."""
    mark: Mark = ""

    @property
    def marked(self) -> str:
        return self.label + MARK_SIGNS[self.mark]

    @property
    def short_label(self) -> str:
        return self.label.removesuffix(" Lightsaber") if self.saber else self.label

    @property
    def unarmed(self) -> bool:
        return self.id == UNARMED

    def answers_to(self, name: str) -> bool:
        names = (self.id, self.label, *(self.saber.aliases if self.saber else ()))
        return _plain(name) in map(_plain, names)


class Band(NamedTuple):
    name: str
    first: int
    last: int
    modifier: Modifier

    @property
    def squares(self) -> str:
        return f"{self.first}–{self.last}"


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def check_weapon(rules: ProficiencyRules, stats: Weapon) -> None:
    if stats.group != EXOTIC and stats.group not in rules.groups:
        raise unknown("weapon group", stats.group, [*rules.groups, EXOTIC])
    if stats.size not in SIZES:
        raise unknown("size", stats.size, SIZES)
    if stats.range and stats.range not in rules.ranges:
        raise unknown("range", stats.range, rules.ranges)
    parse_dice(stats.damage)


def ordinary_arm(rules: ProficiencyRules, id_: str, label: str, stats: Weapon, mark: Mark = "") -> Arm:
    """Raises `Invalid` if the rules cannot make sense of it."""
    check_weapon(rules, stats)
    group = rules.groups.get(stats.group)
    ranged = "" if stats.melee else stats.range or (group.range if group else "")
    energy = bool(group and group.energy) if stats.energy is None else stats.energy
    return Arm(id_, label, *parse_dice(stats.damage), stats, ranged, energy, mark=mark)


def unarmed_arm(skill: Unarmed) -> Arm:
    return Arm(UNARMED, "Unarmed", *parse_dice(skill.damage), Weapon(group=UNARMED, size=SIZES[0]))


def listed_arms(rules: ProficiencyRules) -> Iterator[Arm]:
    for id_, saber in rules.saber_types.items():
        stats = Weapon(group="", size=saber.size, reach=saber.reach, resistant=True)
        yield Arm(id_, saber.label, *parse_dice(saber.damage), stats, saber=saber, blade=True, mark=saber.mark)
    for id_, row in rules.weapons.items():
        yield ordinary_arm(rules, id_, row.label, row, row.mark)


def butt_of(arm: Arm) -> Arm | None:
    """The blunt end of a lightpike: no blade, and no Reach."""
    if not (arm.saber and arm.saber.butt_damage):
        return None
    stats = Weapon(group="", size=arm.stats.size, resistant=True)
    return replace(with_damage(arm, arm.saber.butt_damage), blade=False, stats=stats)


def with_damage(arm: Arm, damage: str) -> Arm:
    dice, flat = parse_dice(damage)
    return replace(arm, dice=dice, flat=flat)


def in_flight(arm: Arm) -> Arm:
    """A melee weapon as it is when thrown."""
    if arm.saber:
        return replace(arm, range=THROWN)
    made_for_it = arm.stats.throwable
    group = THROWN if made_for_it and arm.stats.group != EXOTIC else arm.stats.group
    stats = Weapon(group=group, size=arm.stats.size, improvised=arm.stats.improvised or not made_for_it)
    return replace(arm, range=THROWN, stats=stats, energy=False)


def can_pair(first: Arm, second: Arm) -> bool:
    return all(arm.saber is None or arm.saber.pairs for arm in (first, second))


def furthest(rules: ProficiencyRules, arm: Arm) -> int:
    """The greatest distance at which it can attack."""
    if arm.range:
        return rules.ranges[arm.range].long
    return rules.house.reach if arm.stats.reach else 1


def bands(rules: ProficiencyRules, range_id: str, point_blank: str) -> list[Band]:
    lasts = astuple(rules.ranges[range_id])
    modifiers = [Modifier(f"{name} range", amount) for name, amount in zip(BANDS, astuple(rules.bands), strict=True)]
    modifiers[0] = Modifier(
        "point-blank",
        rules.bands.point_blank if point_blank == "penalty" else 0,
        DISADVANTAGE if point_blank == "disadvantage" else 0,
    )
    firsts = (0, *(last + 1 for last in lasts[:-1]))
    return [Band(*each) for each in zip(BANDS, firsts, lasts, modifiers, strict=True)]


def band_at(rules: ProficiencyRules, range_id: str, point_blank: str, squares: int) -> Band:
    """Beyond the table, where only the DM can allow a shot, the last band holds."""
    every = bands(rules, range_id, point_blank)
    return next((band for band in every if squares <= band.last), every[-1])


def squares_in(rules: ProficiencyRules, metres: int) -> int:
    return ceil(round(metres / rules.square_metres, 6))


def squares_text(squares: int) -> str:
    return counted(squares, "square")


def weapon_problem(rules: ProficiencyRules, stats: Weapon) -> str:
    try:
        check_weapon(rules, stats)
    except Invalid as error:
        return str(error)
    return ""
