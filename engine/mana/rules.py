"""The shape of the rule tables."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data, Mark
from engine.core.errors import Invalid, unknown
from engine.core.readings import reading

Amount = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=100, description="Per cent of the maximum")]


class Costs(Data, frozen=True):
    raise_per_die: Amount
    least: Annotated[Amount, Meta(description="No discount takes the cost of raising a power below this")]
    upkeep_per_die: Amount
    lowering: Annotated[Amount, Meta(description="The cost of lowering the difficulty once")]
    lowered_by: Amount
    force_point_factor: Annotated[int, Meta(ge=1, le=5, description="A Force Point multiplies the dice by this")]
    skill_per_die: Annotated[Amount, Meta(description="For a Force Point on a skill that is not a power")]


class Recharge(Data, frozen=True):
    round_seconds: Annotated[int, Meta(ge=1, le=60)]
    tick_minutes: Annotated[Positive, Meta(description="The length of a tick outside battle")]
    rate: Percent
    trance_rate: Percent
    exhausted_ticks: Annotated[int, Meta(ge=0, le=100, description="Ticks without recharge after running dry")]
    exhausted_rate: Percent
    exhausted_trance_rate: Percent


class Growth(Data, frozen=True):
    knowledge_divisor: Annotated[Positive, Meta(description="A promotion adds a Knowledge roll divided by this")]
    least_upgrade_cost: Amount
    upgrade_points: Annotated[Positive, Meta(description="Base mana that one upgrade buys")]


class Dark(Data, frozen=True):
    mana_bonus: Annotated[Amount, Meta(description="Per cent of base mana; Tap Living Force gives it too")]
    difficulty: Annotated[Amount, Meta(description="Added to every power's difficulty along with the bonus")]
    damage_dice: Annotated[int, Meta(ge=0, le=20)]
    grey_difficulty: Positive
    dsp_for_a_kill: Amount
    resist_dice: Annotated[int, Meta(ge=1, le=20, description="For someone with no Willpower who resists a power")] = 3


class Tap(Data, frozen=True):
    powers: Annotated[tuple[str, ...], Meta(description="The powers that either tap needs")]
    willpower_dice: Amount
    dsp_factor: Annotated[int, Meta(ge=1, le=10, description="Tap Living Force multiplies each DSP by this")]


class Rank(Data, frozen=True):
    label: str
    order: Annotated[int, Meta(description="Promotions go from low to high")]
    upgrade_divisor: Positive
    tap_difficulty: Positive
    has_ratio: Annotated[bool, Meta(description="Whether the ratio applies, and with it the fall")] = True
    mark: Mark = ""


class Band(Data, frozen=True):
    label: str
    least: Positive
    mark: Mark = ""


class Row(Data, frozen=True):
    dsp: Positive
    lsp: Positive
    surcharge: Annotated[Amount, Meta(description="A light use costs this much more")] = 0
    discount: Annotated[Amount, Meta(description="A dark use costs this much less")] = 0
    standing: str = ""
    falls: bool = False
    mark: Mark = ""

    @property
    def share(self) -> Fraction:
        return Fraction(self.dsp, self.lsp)

    @property
    def label(self) -> str:
        return f"{self.dsp}:{self.lsp}"


class Power(Data, frozen=True):
    label: str
    text: str = ""
    side: Annotated[Literal["", "light", "dark"], Meta(description="Its side unless the player says otherwise")] = ""
    offensive: bool = False
    trance: Annotated[bool, Meta(description="Recharges by the round, as Emptiness does")] = False
    mark: Mark = ""


class Readings(Data, frozen=True):
    upkeep_each_round: Annotated[
        bool,
        reading(
            "How often is a kept power paid for outside battle?",
            "Every 10 minutes, as the pool recharges",
            "Every round of 6 seconds, as in battle",
        ),
    ] = False


class ManaRules(Data, frozen=True):
    costs: Costs
    recharge: Recharge
    growth: Growth
    dark: Dark
    tap: Tap
    ranks: Mapping[str, Rank]
    bands: Mapping[str, Band]
    ratio: Mapping[str, Row]
    powers: Mapping[str, Power]
    readings: Readings = Readings()

    @property
    def ladder(self) -> list[str]:
        """The ranks' ids, lowest first."""
        return sorted(self.ranks, key=lambda rank: self.ranks[rank].order)

    def promotions_to(self, rank: str) -> list[str]:
        """The ranks above the lowest, up to this one."""
        ladder = self.ladder
        return ladder[1 : ladder.index(rank) + 1] if rank in ladder else []

    @property
    def rows(self) -> list[Row]:
        return sorted(self.ratio.values(), key=lambda row: row.share)

    def rank(self, rank_id: str) -> Rank:
        """A rank that the rules do not know counts as the lowest."""
        return self.ranks.get(rank_id) or self.ranks[self.ladder[0]]

    def next_rank(self, rank_id: str) -> str | None:
        order = self.rank(rank_id).order
        return next((each for each in self.ladder if self.ranks[each].order > order), None)

    def power(self, name: str) -> Power:
        """Sheets may name powers that have no row."""
        if row := self.powers.get(name) or self.powers.get(slug(name)):
            return row
        return Power(name.replace("-", " ").title() if name == slug(name) else name)

    def difficulty(self, text: str) -> int:
        """A number, or the name of a band, which means its lowest number."""
        if text.strip().isdecimal() and len(text) < 10:
            return int(text)
        if slug(text) not in self.bands:
            raise unknown("difficulty", text, self.bands)
        return self.bands[slug(text)].least


def slug(name: str) -> str:
    return "-".join(name.casefold().split())


def check(rules: ManaRules) -> None:
    if not rules.ranks:
        raise Invalid("ranks: there must be at least one")
    if 60 % rules.recharge.round_seconds:
        raise Invalid("recharge.round-seconds: a minute must be a whole number of rounds")
    for power in set(rules.tap.powers) - rules.powers.keys():
        raise Invalid(f"tap.powers: {unknown('power', power, rules.powers)}")
    orders = Counter(rank.order for rank in rules.ranks.values())
    for rank_id, rank in rules.ranks.items():
        if orders[rank.order] > 1:
            raise Invalid(f"ranks.{rank_id}.order: another rank has {rank.order} too")
    shares = Counter(row.share for row in rules.ratio.values())
    for row_id, row in rules.ratio.items():
        if shares[row.share] > 1:
            raise Invalid(f"ratio.{row_id}: another row starts at {row.label} too")
