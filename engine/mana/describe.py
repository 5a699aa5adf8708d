"""A sheet as forms, warnings, print, roster cells and badges show it."""

from msgspec.structs import replace

from engine.core.errors import Invalid, unknown
from engine.core.options import Param, Pick
from engine.core.views import Badge, Fact, Section
from engine.core.words import counted
from engine.mana import pool, ratio, recharge
from engine.mana.costs import quote_power
from engine.mana.rules import ManaRules
from engine.mana.sheet import ALIGNMENTS, DARK, GREY, LIGHT, MOST_TYPED, TAPS, ManaSheet, read_code

DARK_SIDE = "Dark side"
"""On a badge, where "Fallen" would read as knocked out."""
_SIDE_ALIASES = {LIGHT: ("light side", "ls"), GREY: ("gray", "grey side", "gray side"), DARK: ("dark side", "ds")}
_PRINTED_DICE = range(1, 9)


def fields(rules: ManaRules) -> tuple[Param, ...]:
    def number(id_: str, label: str, *aliases: str) -> Param:
        return Param(id_, label, "number", default=0, most=MOST_TYPED, aliases=aliases)

    ranks = tuple(Pick(rank, rules.ranks[rank].label) for rank in rules.ladder)
    sides = tuple(Pick(side, label, aliases=_SIDE_ALIASES[side]) for side, label in ALIGNMENTS.items())
    powers = tuple(Pick(name, power.label, text=power.text) for name, power in rules.powers.items())
    return (
        Param("rank", "Mana rank", picks=ranks, default="student", aliases=("Praxeum rank",)),
        Param("alignment", "Alignment", picks=sides, default=LIGHT, aliases=("Force side", "Force alignment")),
        number("mana", "Mana", "Base mana", "MP", "Mana points"),
        number("dsp", "DSP", "Dark Side Points", "DSPs"),
        number("lsp", "LSP", "Light Side Points", "LSPs"),
        number("character-points", "Character Points"),
        Param("willpower", "Willpower", "dice", aliases=("Will",)),
        Param("knowledge", "Knowledge", "dice", aliases=("Know", "KNO")),
        Param("powers", "Mana powers", "many", powers),
        *(Param(f"skills.{pick.id}", f"{pick.label} dice", "dice") for pick in powers),
        Param("padawan", "First Padawan trained", "flag", default=False),
        *(
            replace(field, kept_by_play=True)
            for field in (
                Param("spent", "Mana spent", "text", default="0"),
                Param("kept", "Powers kept up", "json"),
                Param("exhausted", "Mana exhausted", "flag", default=False),
                Param("drained", "Ticks without recharge", "number", default=0, most=100),
                Param("tap", "Tap", picks=tuple(Pick(*item) for item in TAPS.items())),
                Param("trance", "Trance", picks=tuple(pick for pick in powers if rules.powers[pick.id].trance)),
                number("idle", "Seconds towards a tick"),
            )
        ),
    )


def faults(rules: ManaRules, sheet: ManaSheet) -> list[str]:
    """What cannot be read: an error in a scenario, a warning on a sheet."""
    found = []
    if sheet.rank not in rules.ranks:
        found.append(str(unknown("mana rank", sheet.rank, rules.ranks)))
    if sheet.alignment not in ALIGNMENTS:
        found.append(str(unknown("alignment", sheet.alignment, ALIGNMENTS)))
    if sheet.tap and sheet.tap not in TAPS:
        found.append(str(unknown("tap", sheet.tap, TAPS)))
    if sheet.trance and not rules.power(sheet.trance).trance:
        found.append(f"{rules.power(sheet.trance).label} is not a trance")
    skills = {rules.power(power).label: code for power, code in sheet.skills.items()}
    for label, text in {"Willpower": sheet.willpower, "Knowledge": sheet.knowledge, **skills}.items():
        try:
            if text:
                read_code(text)
        except Invalid as error:
            found.append(f"{label}: {error}")
    return found


def warnings(rules: ManaRules, sheet: ManaSheet) -> list[str]:
    found = [fault[0].upper() + fault[1:] for fault in faults(rules, sheet)]
    if sheet.tap in TAPS and not sheet.tapping:
        found.append(f"{TAPS[sheet.tap]} does nothing for a {sheet.alignment} character")
    if ratio.must_fall(rules, sheet):
        found.append(f"Still light at {sheet.dsp} DSP to {sheet.lsp} LSP: the next DSP brings the fall")
    return found


def facts(rules: ManaRules, sheet: ManaSheet) -> dict[str, Fact]:
    share = float(ratio.share(sheet.dsp, sheet.lsp))
    row = ratio.row_of(rules, sheet)
    depth = {GREY: 1000.0, DARK: 1001.0}.get(sheet.alignment, float(row.share) if row else 0)
    return {
        "mana": Fact(pool.pool_text(rules, sheet), pool.maximum(rules, sheet)),
        "ratio": Fact(f"{sheet.dsp}:{sheet.lsp}", share),
        "standing": Fact(ratio.standing(rules, sheet), depth, _filters(rules, sheet)),
    }


def _filters(rules: ManaRules, sheet: ManaSheet) -> tuple[str, ...]:
    if sheet.alignment == DARK:
        return ("fallen",)
    row = ratio.row_of(rules, sheet)
    return ("tainted",) if row and (row.standing or row.falls) else ()


def maximum_text(rules: ManaRules, sheet: ManaSheet) -> str:
    """`Base 20 + 25% (dark)`"""
    cause = TAPS.get(sheet.tapping, "dark")
    return f"Base {sheet.mana}" + (f" + {rules.dark.mana_bonus}% ({cause})" if pool.swollen(sheet) else "")


def recharge_text(rules: ManaRules, sheet: ManaSheet) -> str:
    if sheet.drained:
        return f"No recharge for {counted(sheet.drained, 'more tick')}"
    rate = recharge.rate(rules, sheet)
    period = "a round" if sheet.trance else f"a round, or in {rules.recharge.tick_minutes} minutes at ease"
    return f"Regains {pool.maximum(rules, sheet) * rate / 100:g} ({rate}%) {period}"


def badges(rules: ManaRules, sheet: ManaSheet) -> list[Badge]:
    found = []
    if sheet.alignment == DARK:
        found.append(Badge(DARK_SIDE, maximum_text(rules, sheet)))
    elif (row := ratio.row_of(rules, sheet)) and row.standing:
        found.append(Badge(ratio.standing(rules, sheet), ratio.row_text(rules, sheet), harmful=True))
    return [*found, *state_badges(rules, sheet), *kept_badges(rules, sheet)]


def state_badges(rules: ManaRules, sheet: ManaSheet) -> list[Badge]:
    found = []
    if sheet.exhausted:
        found.append(Badge("Exhausted", f"{recharge_text(rules, sheet)}; ends when the pool is full", harmful=True))
    if sheet.tapping:
        found.append(Badge(TAPS[sheet.tap], "until unconscious"))
    if sheet.trance:
        found.append(Badge(rules.power(sheet.trance).label, recharge_text(rules, sheet)))
    return found


def kept_badges(rules: ManaRules, sheet: ManaSheet) -> list[Badge]:
    per_die = rules.costs.upkeep_per_die
    return [
        Badge(f"{rules.power(kept.power).label} {kept.dice}D", f"kept up for {kept.dice * per_die} mana a tick")
        for kept in sheet.kept
    ]


def sections(rules: ManaRules, sheet: ManaSheet) -> list[Section]:
    def costs(intent: str) -> tuple[str, ...]:
        return tuple(str(quote_power(rules, sheet, {"d": dice, "intent": intent}).total) for dice in _PRINTED_DICE)

    extra = pool.extra_difficulty(rules, sheet)
    overview = {
        "Rank": rules.ranks[sheet.rank].label if sheet.rank in rules.ranks else sheet.rank,
        "Side": ALIGNMENTS.get(sheet.alignment, sheet.alignment),
        "Mana": pool.pool_text(rules, sheet),
        "Maximum": maximum_text(rules, sheet),
        "Recharge": recharge_text(rules, sheet),
        "Difficulties": f"+{extra}" if extra else "",
        "Willpower": sheet.willpower,
        "Knowledge": sheet.knowledge,
        "Character Points": str(sheet.character_points),
        "Next upgrade": f"{pool.upgrade_cost(rules, sheet)} CP",
        "Powers": ", ".join(f"{rules.power(p).label} {sheet.skills.get(p, '')}".strip() for p in sheet.powers),
        "Now": ", ".join(badge.label for badge in badges(rules, sheet)),
    }
    upkeep = tuple(str(dice * rules.costs.upkeep_per_die) for dice in _PRINTED_DICE)
    return [
        Section(
            "Mana",
            facts=tuple((label, text) for label, text in overview.items() if text),
            boxes=(("Mana", pool.maximum(rules, sheet)),),
        ),
        Section(
            "Mana costs",
            columns=("Dice", *(f"{dice}D" for dice in _PRINTED_DICE)),
            rows=(("Light use", *costs(LIGHT)), ("Dark use", *costs(DARK)), ("Upkeep", *upkeep)),
        ),
        Section(
            "Dark Side ratio",
            f"{ratio.row_text(rules, sheet)}. {ratio.distance_text(rules, sheet)}".strip(),
            (("DSP", str(sheet.dsp)), ("LSP", str(sheet.lsp)), ("Standing", ratio.standing(rules, sheet))),
        ),
    ]
