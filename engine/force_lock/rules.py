"""The shape of the rule tables."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.core.data import Data, Mark
from engine.core.dice import MOST_SIDES, Dice, parse_dice
from engine.core.errors import Invalid
from engine.core.readings import reading
from engine.force_lock.moves import DEFENCES, GUARDS, Guard

MOST_HP = 9999
Turns = Annotated[int, Meta(ge=0, le=99)]


class Power(Data, frozen=True):
    label: str
    text: Annotated[str, Meta(description="What it looks like")] = ""
    use: Annotated[Literal["attack", "heal", "block"], Meta(description="A block is cast as a defence")] = "attack"
    dice: Annotated[str | None, Meta(description="Such as d12 or 2d10+1; empty for the usual die")] = None
    cooldown: Annotated[Turns | None, Meta(description="In its caster's turns; – for the usual")] = None
    touch: Annotated[bool, Meta(description="It needs melee range")] = False
    deals_damage: Annotated[bool, Meta(description="Its roll is dealt as damage")] = True
    bonus_damage: Annotated[int, Meta(ge=0, le=999, description="Added to a hit, not to the roll")] = 0
    stopped_by: Annotated[tuple[Guard, ...], Meta(description="Any other defence fails with no roll")] = GUARDS
    grips: Annotated[bool, Meta(description="The reading on Force Choke decides whether a weapon blocks it")] = False
    moves: Annotated[Literal["", "away", "closer"], Meta(description="Where a hit puts the target")] = ""
    turns: Annotated[int, Meta(ge=1, le=99, description="It can be held for this many, counting the cast")] = 1
    held_without_limit: bool = False
    suppresses: Annotated[bool, Meta(description="While it is held, the target casts nothing")] = False
    aliases: Annotated[tuple[str, ...], Meta(description="Other names that a spreadsheet may use")] = ()
    mark: Mark = ""

    @property
    def chains(self) -> bool:
        return self.use == "attack" and (self.held_without_limit or self.turns > 1)


class Treatment(Data, frozen=True):
    label: str
    hp_a_day: Annotated[int, Meta(ge=1, le=MOST_HP, description="Maximum HP restored in a day")]
    mark: Mark = ""


class Readings(Data, frozen=True):
    unblockable_choke: Annotated[
        bool, reading("Can a weapon block Force Choke?", "Yes", "No: it must be avoided, or met with a power")
    ] = False


class ForceLockRules(Data, frozen=True):
    hp: Annotated[int, Meta(ge=1, le=MOST_HP, description="Of someone with no injuries")]
    die: Annotated[int, Meta(ge=2, le=MOST_SIDES, description="For every roll but initiative")]
    cooldown: Annotated[Turns, Meta(description="A caster's own turns that must pass without a power")]
    lock_pairs: Annotated[int, Meta(ge=2, le=9, description="Equal pairs that break a lock, counting the first")]
    powers: Mapping[str, Power]
    treatments: Mapping[str, Treatment]
    readings: Readings = Readings()

    def as_read(self) -> "ForceLockRules":
        """With the table's reading worked into the powers."""
        if not self.readings.unblockable_choke:
            return self
        grips = {
            id_: replace(power, stopped_by=tuple(guard for guard in power.stopped_by if guard != "weapon"))
            for id_, power in self.powers.items()
            if power.grips
        }
        return replace(self, powers={**self.powers, **grips})

    def dice_of(self, power: Power | None) -> tuple[Dice, int]:
        """With their flat bonus. None stands for a weapon, or a dodge."""
        return parse_dice(power.dice) if power and power.dice else (Dice(1, self.die), 0)

    def cooldown_of(self, power: Power) -> int:
        return self.cooldown if power.cooldown is None else power.cooldown


def check_tables(rules: ForceLockRules) -> None:
    for table in (rules.powers, rules.treatments):
        for id_ in (id_ for id_, row in table.items() if not row.label.strip()):
            raise Invalid(f"'{id_}' needs a name")
    if all(power.use == "block" for power in rules.powers.values()):
        raise Invalid("at least one power must attack or heal")
    for id_, power in rules.powers.items():
        if id_ in DEFENCES:
            raise Invalid(f"a power cannot be called '{id_}', which is a defence")
        if power.suppresses and power.use == "attack" and not power.chains:
            raise Invalid(f"{power.label} suppresses only while it is held, so it needs more than one turn")
        try:
            rules.dice_of(power)
        except Invalid as error:
            raise Invalid(f"{power.label}: {error}") from None
