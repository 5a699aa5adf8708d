"""The actions open to a character with a mana sheet."""

from engine.core.dice import MOST_DICE
from engine.core.options import Option, Param, Pick
from engine.mana import pool, ratio
from engine.mana.rules import ManaRules
from engine.mana.sheet import ALIGNMENTS, DARK, LIGHT, MOST_TYPED, POINTS, TAPS, Code, ManaSheet, code_of

GROUP = "Mana"
MOST_TIME = 10**12
_INTENT = Param(
    "intent", "Intent", picks=(Pick(LIGHT, "Light"), Pick(DARK, "Dark")), text="None: the power's or the user's side."
)


def _option(id_: str, label: str, text: str, *params: Param, barred: str = "", cost: str = "") -> Option:
    return Option(id_, label, GROUP, cost, text, barred, params=params, anytime=True)


def _needs(code: str, label: str) -> str:
    return "" if code_of(code) else f"no {label} dice code on the sheet"


def initial_code(sheet: ManaSheet) -> tuple[str, Code] | None:
    """The higher of Knowledge and Willpower, and which it is."""
    texts = {"Knowledge": sheet.knowledge, "Willpower": sheet.willpower}
    codes = [(label, code) for label, text in texts.items() if (code := code_of(text))]
    return max(codes, key=lambda each: each[1].doubled_mean, default=None)


def power_picks(rules: ManaRules, sheet: ManaSheet) -> tuple[Pick, ...]:
    """The sheet's own first."""
    return tuple(
        Pick(
            name,
            rules.power(name).label,
            sheet.skills.get(name, ""),
            rules.power(name).text,
            "" if sheet.may_use(name) else "it is not among the sheet's powers",
        )
        for name in dict.fromkeys([*sheet.powers, *rules.powers])
    )


def play_options(rules: ManaRules, sheet: ManaSheet) -> list[Option]:
    """What may come up in a fight as well as outside one."""
    trances = tuple(pick for pick in power_picks(rules, sheet) if rules.power(pick.id).trance)
    known_trance = next((pick.id for pick in trances if not pick.barred), None)
    kept = tuple(Pick(each.power, rules.power(each.power).label) for each in sheet.kept)
    dice = Param("d", "The skill's dice", "number", required=True, least=1, most=MOST_DICE)
    return [
        _use(rules, sheet),
        _option(
            "drop", "Drop a kept power", "It costs nothing more.",
            Param("power", "Power (none: all)", picks=kept), barred="" if kept else "nothing is kept up",
        ),
        _option(
            "force-point", "Force Point on a skill", "A skill that is not a power is paid for as if it were one.",
            Param("skill", "Skill", "text"), dice, _INTENT, cost=f"{rules.costs.skill_per_die} mana a die",
        ),
        _option("wake", "Leave the trance", "Recharge goes back to its usual rate.") if sheet.trance else _option(
            "trance", "Recharge in a trance", f"{rules.recharge.trance_rate}% a round, until a power is used.",
            Param("with", "With", picks=trances, default=known_trance),
            barred="" if known_trance else f"needs {' or '.join(pick.label for pick in trances) or 'a trance'}",
        ),
        _tap(rules, sheet),
        _option("award", "Award points", "DSP can bring about a fall.", *_point_params()),
        _option(
            "willpower", "Willpower check", "For a light character's dark use; the DM judges it.",
            Param("difficulty", "Difficulty", "number", least=1), barred=_needs(sheet.willpower, "Willpower"),
        ),
    ]  # fmt: skip


def career_options(rules: ManaRules, sheet: ManaSheet) -> list[Option]:
    """What happens between fights."""
    above, knowledge = rules.next_rank(sheet.rank), _needs(sheet.knowledge, "Knowledge")
    gain = f"Adds a Knowledge roll ÷ {rules.growth.knowledge_divisor} to base mana."
    price, have = pool.upgrade_cost(rules, sheet), sheet.character_points
    no_code = "" if initial_code(sheet) else "no Knowledge or Willpower dice code on the sheet"
    no_first_roll = "base mana is already set" if sheet.mana else no_code
    sides = tuple(Pick(side, label) for side, label in ALIGNMENTS.items() if side != DARK)
    return [
        _option(
            "initial-roll", "Roll initial mana", "The higher of Knowledge and Willpower.",
            barred=no_first_roll,
        ),
        _option(
            "roll-to-rank", f"Roll mana up to {rules.rank(sheet.rank).label}",
            "The initial roll, and then what each promotion so far has added.",
            barred=no_first_roll,
        ),
        _option(
            "promote", f"Promote to {rules.ranks[above].label}" if above else "Promote", gain,
            barred=knowledge if above else f"{rules.rank(sheet.rank).label} is the highest rank",
        ),
        _option(
            "padawan", "First Padawan trained", gain,
            barred="only the first Padawan counts" if sheet.padawan else knowledge,
        ),
        _option(
            "upgrade", f"Buy +{rules.growth.upgrade_points} mana", "Paid in Character Points.", cost=f"{price} CP",
            barred=f"needs {price} Character Points, has {have}" if price > have else "",
        ),
        _option("deduct", "Take points away", "Never below 0.", *_point_params()),
        _option(
            "fall", "Face the fall", "For someone who stands at the last row without having earned a DSP there.",
            barred="" if ratio.must_fall(rules, sheet) else "the ratio does not call for a fall",
        ),
        _option(
            "return", "Return to the light", "The DM's call. DSP and LSP stay as they are.",
            Param("to", "To", picks=sides, default=LIGHT), barred="already light" if sheet.alignment == LIGHT else "",
        ),
        _option(
            "unconscious", "Fall unconscious", "Ends the tap, the trance and every kept power.",
            barred="" if sheet.tap or sheet.trance or sheet.kept else "nothing is up that it would end",
        ),
        _option(
            "set", "Set current mana", "The DM's number.",
            Param("value", "To", "number", required=True, most=10**10),
        ),
    ]  # fmt: skip


def time_options(rules: ManaRules) -> list[Option]:
    trances = tuple(Pick(name, power.label) for name, power in rules.powers.items() if power.trance)
    params = (Param("count", "How many", "number", default=1, most=MOST_TIME), Param("with", "With", picks=trances))
    return [
        _option("rounds", "Pass rounds", "In battle, each is a tick.", *params),
        _option("minutes", "Pass minutes", f"Outside battle, {rules.recharge.tick_minutes} are a tick.", *params),
    ]


def _point_params() -> list[Param]:
    return [Param(key, label, "number", default=0, most=MOST_TYPED) for key, label in POINTS.items()]


def _use(rules: ManaRules, sheet: ManaSheet) -> Option:
    costs, bands = rules.costs, ", ".join(f"{band.label} {band.least}" for band in rules.bands.values())
    lower = f"Each time costs {costs.lowering} and takes {costs.lowered_by} off."
    return _option(
        "use",
        "Use a power",
        f"{pool.pool_text(rules, sheet)} mana. {ratio.row_text(rules, sheet)}.",
        Param("power", "Power", picks=power_picks(rules, sheet), default=next(iter(sheet.powers), None)),
        Param("d", "Dice", "number", least=1, most=MOST_DICE, text="None: the power's dice code."),
        _INTENT,
        Param("keep", "Keep it up", "flag", default=False),
        Param("force-point", "Force Point", "flag", default=False),
        Param("difficulty", "Difficulty (none: no roll)", "number", least=1, text=bands),
        Param("lower", "Lower the difficulty", "number", default=0, most=99, text=lower),
        Param("resist", "Resisted with", "dice", text="The target's dice code, if they roll against it."),
        Param("damage", "Roll damage", "flag", default=False),
        Param(
            "kills", "It kills", "flag", default=False, text=f"A dark use that earns {rules.dark.dsp_for_a_kill} DSP."
        ),
        Param("name", "Or a power by name", "text"),
        cost=f"{costs.raise_per_die} mana a die",
        barred=f"has {pool.whole(rules, sheet)} mana" if pool.whole(rules, sheet) < costs.least else "",
    )


def _tap(rules: ManaRules, sheet: ManaSheet) -> Option:
    missing = [rules.power(power).label for power in rules.tap.powers if not sheet.lists(power)]
    willpower = code_of(sheet.willpower)
    if not willpower or willpower.dice < rules.tap.willpower_dice:
        missing.append(f"{rules.tap.willpower_dice}D Willpower")
    if sheet.alignment == DARK:
        effect = "Base mana and usual difficulties"
    else:
        effect = f"+{rules.dark.mana_bonus}% mana, difficulties +{rules.dark.difficulty}, DSP ×{rules.tap.dsp_factor}"
    barred = f"needs {', '.join(missing)}" if missing else ""
    return _option(
        "tap",
        TAPS[sheet.fitting_tap],
        f"Willpower against {rules.rank(sheet.rank).tap_difficulty}. {effect}, until unconscious.",
        barred="it is already up" if sheet.tapping else barred,
    )
