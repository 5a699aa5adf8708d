"""The rules reference and the printed sheet, with every number taken from the tables."""

from collections.abc import Iterable

from engine.core.views import Section, SheetEntry, turn_summary
from engine.core.words import counted
from engine.force_lock.moves import DEFENCES, MOVES
from engine.force_lock.rules import ForceLockRules, Power
from engine.force_lock.sheet import ForceLockSheet, days_to_heal, full_hp, injury_of, maximum_hp
from engine.force_lock.wording import dice_text, effect_text, marked, treatment_text, turns_text


def articles(rules: ForceLockRules) -> list[Section]:
    return [*_fighting(rules), *_powers(rules), _injuries(rules)]


def printed_sections(rules: ForceLockRules, sheet: ForceLockSheet) -> list[Section]:
    facts = [("Maximum HP", f"{maximum_hp(rules, sheet)} of {full_hp(rules, sheet)}")]
    facts.append(("Injuries", f"{injury_of(rules, sheet)} HP" if sheet.injury else "None"))
    if treatment := rules.treatments.get(sheet.treatment):
        facts.append(("Treatment", treatment_text(treatment)))
    if outlook := outlook_text(rules, sheet):
        facts.append(("Recovery", outlook))
    sections = [Section("", facts=tuple(facts), boxes=(("HP", maximum_hp(rules, sheet)),))]
    if known := [rules.powers[id_] for id_ in dict.fromkeys(sheet.powers) if id_ in rules.powers]:
        sections.append(Section("Powers", entries=tuple(_power_entry(rules, power) for power in known)))
    return [*sections, _turn(rules)]


def _turn(rules: ForceLockRules) -> Section:
    die = f"d{rules.die}"
    return turn_summary(
        SheetEntry("1. Act", die, "Strike or cast, or combine two at half a roll each. The roll is the damage."),
        SheetEntry("2. Defend", die, "Block or avoid with a higher roll. An equal block is a lock: both roll again."),
        SheetEntry("3. Cool down", "", "After a power, its cooldown in turns must pass before you use another."),
    )


def _power_entry(rules: ForceLockRules, power: Power) -> SheetEntry:
    return SheetEntry(
        power.label, dice_text(rules, power), f"{effect_text(power)}. Cooldown {rules.cooldown_of(power)}."
    )


def outlook_text(rules: ForceLockRules, sheet: ForceLockSheet) -> str:
    if not sheet.injury:
        return ""
    days = days_to_heal(rules, sheet)
    return "Needs treatment" if days is None else f"Healed in {counted(days, 'day')}"


def _power_table(
    rules: ForceLockRules, title: str, powers: Iterable[Power], text: str = "", group: str = ""
) -> Section:
    rows = tuple((marked(p), dice_text(rules, p), str(rules.cooldown_of(p)), effect_text(p)) for p in powers)
    return Section(title, text, columns=("Power", "Roll", "Cooldown", "Effect"), rows=rows, group=group)


def _fighting(rules: ForceLockRules) -> list[Section]:
    die, group = f"d{rules.die}", "Fighting"

    def rolls(count: int, halved: bool) -> str:
        if count > 1:
            return f"Two {die}, each halved"
        return f"{die} halved" if halved else die

    return [
        Section(
            "A fight",
            f"A fighter has {rules.hp} HP, less their injuries. Initiative is a d20†, or the DM's order. Each pair of "
            "fighters is in melee range or out of it, and starts in range†. An attack's score is its damage. A halved "
            "roll is rounded down before it is compared†.",
            group=group,
        ),
        Section(
            "Actions",
            "One a turn. A defence that opens the range does not stop the second half of a combine†. A heal that is "
            "part of a combine, an entry, an evasion or a defence goes to its caster†.",
            columns=("Action", "Roll", "What it does"),
            rows=(
                *((move.label, rolls(len(move.blows), move.halved), move.text) for move in MOVES.values()),
                ("Move", "None", "Into or out of range, of one fighter or several†."),
            ),
            group=group,
        ),
        Section(
            "Defences",
            "A defence must be higher than the attack; on equal rolls an avoidance fails. A power that blocks works "
            "like a weapon's block. A defence that cannot stop the attack fails with no roll. A return attack is "
            "answered by a plain defence only†, and a return strike needs melee range as the defence is chosen†.",
            columns=("Defence", "Roll", "What it does"),
            rows=tuple((d.label, rolls(2 if d.returns else 1, d.halved), d.text) for d in DEFENCES.values()),
            group=group,
        ),
        Section(
            "A lock",
            f"When a block equals the attack, both roll a full {die}†. The higher roll is dealt to the other, whoever "
            f"attacked, with no bonus or effect†. After {rules.lock_pairs} equal pairs in a row, counting the first†, "
            "both are knocked down unhurt and their powers end. Nobody loses a turn for it†.",
            group=group,
        ),
    ]


def _powers(rules: ForceLockRules) -> list[Section]:
    group = "Powers"
    return [
        Section(
            "Cooldown",
            f"After a power its caster has none, even in defence, until {turns_text(rules.cooldown)} of their own have "
            f"passed without one†: cast on turn 1, again on turn {rules.cooldown + 2}. Some powers set their own.",
            group=group,
        ),
        Section(
            "Held powers",
            "A power that gets through may be held, counting the cast as its first turn†. Holding takes the turn† and "
            "attacks again with a full roll†. It ends when it is defended† or loses a lock†, when its caster does "
            "anything else or is suppressed†, and when either fighter falls or leaves. The cooldown starts then. "
            "Whoever holds one without limit also lets go by striking or casting back.",
            group=group,
        ),
        _power_table(
            rules, "The powers", rules.powers.values(), "A campaign edits these and adds its own as house rules.", group
        ),
    ]


def _injuries(rules: ForceLockRules) -> Section:
    return Section(
        "Injuries and treatment",
        "When a fight ends, the HP that a fighter has left becomes their maximum, and healing in a later fight stops "
        "there. Only treatment raises it again, evenly through the day† as the campaign's clock runs. Someone whose "
        "maximum is 0 cannot start a fight†.",
        columns=("Treatment", "HP a day"),
        rows=tuple((marked(each), str(each.hp_a_day)) for each in rules.treatments.values()),
        group="Injuries",
    )
