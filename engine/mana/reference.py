"""The rules reference, with every number taken from the tables."""

from engine.core.data import MARK_SIGNS
from engine.core.views import Section
from engine.mana.rules import ManaRules


def reference(rules: ManaRules) -> list[Section]:
    return [*_pool(rules), *_spending(rules), *_sides(rules)]


def _pool(rules: ManaRules) -> list[Section]:
    growth, rates = rules.growth, rules.recharge
    bands = sorted(rules.bands.values(), key=lambda band: band.least)
    return [
        Section(
            "Dice codes and difficulties",
            "A code such as 3D+2 is three six-sided dice plus two pips†. A roll passes when it equals the difficulty "
            "or better†. A band's name stands for its lowest number†.",
            columns=("Band", "From"),
            rows=tuple((band.label + MARK_SIGNS[band.mark], str(band.least)) for band in bands),
        ),
        Section(
            "Base mana",
            "A new character rolls Knowledge or Willpower, the higher of the two. Every promotion, and the first "
            f"Padawan trained, adds a Knowledge roll ÷ {growth.knowledge_divisor}. Character Points buy "
            f"{growth.upgrade_points} more† at the price below, rounded up† and never under "
            f"{growth.least_upgrade_cost}. The pool grows along with its maximum, except in "
            "exhaustion's empty ticks, and is cut off by a lower one†.",
            columns=("Rank", "Upgrade price†", "Tap difficulty", "Ratio applies"),
            rows=tuple(
                (
                    rank.label + MARK_SIGNS[rank.mark],
                    f"base ÷ {rank.upgrade_divisor}",
                    str(rank.tap_difficulty),
                    "yes" if rank.has_ratio else "no",
                )
                for rank in map(rules.rank, rules.ladder)
            ),
        ),
        Section(
            "Recharge and exhaustion",
            f"Time goes in ticks: a round of {rates.round_seconds} seconds in battle, otherwise {rates.tick_minutes} "
            "minutes. Upkeep comes first†, then recharge. Fractions add up, but only whole points can be spent†. "
            f"Less than 1 left† means exhaustion: {rates.exhausted_ticks} ticks bring nothing, and the slow rate "
            "holds until the pool is full. A trance is free†, and ends when a power is used†.",
            columns=("", "A tick", "A round in a trance"),
            rows=(
                ("Usual", f"{rates.rate}%", f"{rates.trance_rate}%"),
                ("Exhausted", f"{rates.exhausted_rate}%", f"{rates.exhausted_trance_rate}%"),
            ),
        ),
    ]


def _spending(rules: ManaRules) -> list[Section]:
    costs, period = rules.costs, "round" if rules.readings.upkeep_each_round else "tick"
    return [
        Section(
            "Spending mana",
            "A power may be raised with fewer dice than its skill. Pips cost nothing†, and there is no credit†. "
            "A failed roll is paid for all the same†. In any fight, each round is a tick.",
            columns=("Use", "Mana"),
            rows=(
                ("Raise a power", f"{costs.raise_per_die} a die"),
                ("Keep it up", f"{costs.upkeep_per_die} a die each {period}, or it drops†"),
                (f"Take {costs.lowered_by} off the difficulty", f"{costs.lowering}, as often as wanted†"),
                ("Force Point on a power", f"dice and cost × {costs.force_point_factor}"),
                ("Force Point on another skill", f"{costs.skill_per_die} for each die of the skill"),
            ),
        ),
        Section(
            "Powers",
            "A sheet may list any power, also one that is not here.",
            columns=("Power", "Side", "Notes"),
            rows=tuple(
                (power.label + MARK_SIGNS[power.mark], power.side or "as used", power.text)
                for power in rules.powers.values()
            ),
        ),
    ]


def _sides(rules: ManaRules) -> list[Section]:
    dark, tap = rules.dark, rules.tap
    needed = ", ".join([*(rules.power(power).label for power in tap.powers), f"{tap.willpower_dice}D Willpower"])
    return [
        Section(
            "The dark side",
            f"A dark character has {dark.mana_bonus}% more mana, rounded down†. Their powers are {dark.difficulty} "
            f"harder to use and to resist†, and offensive ones roll {dark.damage_dice}D more† for damage. A kill "
            f"with a power is worth {dark.dsp_for_a_kill} DSP or more. When a light character uses the dark side, "
            f"the DM judges a Willpower check. Someone with no Willpower resists with {dark.resist_dice}D‡.",
        ),
        Section(
            "The two taps",
            f"Both need {needed}, and a Willpower roll against the rank's tap difficulty, to which the dark side adds "
            "nothing†. They are free†, and last until the character is unconscious.",
            columns=("Tap", "For", "Effect"),
            rows=(
                (
                    "Living Force",
                    "light and grey",
                    f"+{dark.mana_bonus}% mana, difficulties +{dark.difficulty}, DSP earned × {tap.dsp_factor}",
                ),
                ("Unifying Force", "dark", "base mana and usual difficulties"),
            ),
        ),
        Section(
            "The Dark Side ratio",
            "A light character takes the highest row that DSP ÷ LSP reaches; DSP without LSP count as 1:1†. The row "
            f"changes the cost of raising a power†, though never to less than {rules.costs.least}†. Earning a DSP, "
            "or leaving the first rank, at "
            f"the last row is a fall†: the character turns dark and loses Tap Living Force†, or may roll Willpower "
            f"and turn grey on {dark.grey_difficulty} or more†. Until then they pay as in the row before†. "
            "Grey and dark† characters have no row. The DM decides "
            "who returns to the light.",
            columns=("From", "Light use", "Dark use", "Standing"),
            rows=tuple(
                (
                    row.label,
                    f"{row.surcharge} more" if row.surcharge else "",
                    f"{row.discount} less" if row.discount else "",
                    row.standing + MARK_SIGNS[row.mark],
                )
                for row in rules.rows
            ),
        ),
    ]
