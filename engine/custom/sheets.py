"""A sheet under a guild's own rules: its fields, its fighter, its warnings and its printed page."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from engine.core.events import HP
from engine.core.formula import Formula, Number, no_names
from engine.core.options import Param, Pick
from engine.core.requests import Check
from engine.core.rolling import plain_check
from engine.core.setup import MOST_HP
from engine.core.state import Pool
from engine.core.views import Fact, Section
from engine.custom.definition import ListEntry, SheetPart, ordered
from engine.custom.listing import ON_ROSTER, column_id
from engine.custom.readiness import cost_text, has_action
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import action_sentence, gifts_text, sentence
from engine.custom.stage import itemised
from engine.custom.state import Counts, OwnFighter, OwnSheet, OwnState, with_count
from engine.custom.viewpoint import Viewpoint, has_role, picked_in, written_value
from engine.custom.vocabulary import NUMERIC

ABILITIES = "abilities"
_FIELD_KINDS = {"number": "number", "list": "choice", "traits": "many", "flag": "flag", "dice": "dice", "text": "text"}
_MOST_BOXES = 60


def field_id(key: str) -> str:
    return f"values.{key}"


def sheet_fields(book: Rulebook) -> tuple[Param, ...]:
    fields = [_field(book, key, part) for key, part in book.sheet.items() if part.kind in _FIELD_KINDS]
    if book.learned:
        picks = tuple(Pick(key, rule.label, text=action_sentence(book, rule)) for key, rule in book.learned.items())
        fields.append(Param(ABILITIES, "Abilities", "many", picks))
    return tuple(fields)


def _field(book: Rulebook, key: str, part: SheetPart) -> Param:
    default: object = part.default if part.default != "" else None
    if part.kind in ("number", "flag"):
        default = int(part.default or 0) if part.kind == "number" else bool(part.default)
    elif default is not None:
        default = str(default)
    return Param(
        field_id(key),
        part.label,
        _FIELD_KINDS[part.kind],  # type: ignore[arg-type]
        tuple(Pick(entry_id, e.label, text=entry_text(book, e)) for entry_id, e in ordered(part.entries).items()),
        default,
        # A number past the rules' range is warned of, never refused.
        least=min(part.least, -999) if part.least < 0 else 0,
        most=max(part.most, 9999),
        text=part.text,
        group=part.group or ("For enemies" if part.only == "enemies" else ""),
    )


def entry_text(book: Rulebook, entry: ListEntry) -> str:
    return " ".join(filter(None, [entry.text, sentence(gifts_text(book, entry.gives))]))


def usual_settings(book: Rulebook) -> Counts:
    numbers: Counts = ()
    for key, setting in book.settings.items():
        numbers = with_count(numbers, key, setting.default)
    return numbers


def at_full_strength(book: Rulebook, fighter: OwnFighter, numbers: Counts) -> OwnFighter:
    def view() -> Viewpoint:
        return Viewpoint(book, OwnState(fighters=(fighter,), numbers=numbers), fighter, fighter, fighter)

    # A maximum may read another, so each is worked out after those that it depends on.
    for key in book.gauges_in_order:
        if key == HP:
            most = max(1, min(view().part(HP).value(no_names), MOST_HP))
            fighter = replace(fighter, hp=most, max_hp=most)
            continue
        part = book.pools[key]
        maximum = max(0, min(view().part(key).value(no_names), MOST_HP))
        limited = part.formula != "" or maximum > 0
        start = maximum if part.start == "" else max(0, min(view().number(part.start), maximum if limited else MOST_HP))
        pool = Pool(key, part.label, start, maximum if limited else None, part.carries)
        if has_role(fighter, part.only):
            fighter = replace(fighter, pools=(*fighter.pools, pool))
    places = list(book.pools)
    return replace(fighter, pools=tuple(sorted(fighter.pools, key=lambda pool: places.index(pool.id))))


def under_settings(book: Rulebook, fighter: OwnFighter, numbers: Counts) -> OwnFighter:
    """With the maxima that these settings give, where the DM and the mission have left the usual ones."""
    blank = replace(fighter, pools=())
    usual, agreed = at_full_strength(book, blank, usual_settings(book)), at_full_strength(book, blank, numbers)
    if (fighter.hp, fighter.max_hp) == (usual.hp, usual.max_hp):
        fighter = replace(fighter, hp=agreed.hp, max_hp=agreed.max_hp)
    pools = zip(fighter.pools, usual.pools, agreed.pools, strict=False)
    return replace(fighter, pools=tuple(new if own == old else own for own, old, new in pools))


def sheet_view(book: Rulebook, sheet: OwnSheet, *, npc: bool = False) -> Viewpoint:
    """The sheet as it stands outside any fight."""
    numbers = usual_settings(book)
    blank = OwnFighter(name="", side="", hp=1, max_hp=1, sheet=sheet, npc=npc)
    fighter = at_full_strength(book, blank, numbers)
    return Viewpoint(book, OwnState(fighters=(fighter,), numbers=numbers), fighter, fighter, fighter)


def own_number(book: Rulebook, sheet: OwnSheet, key: str) -> int:
    """As it is written, before anything is added to it."""
    value = sheet.values.get(key)
    written = written_value(book.sheet[key].default if value is None else value)
    return written.number if isinstance(written, Number) else 0


def budget(view: Viewpoint, part: SheetPart) -> tuple[int, int]:
    """The points spent, and those to spend."""
    values = [own_number(view.book, view.me.sheet, key) for key in part.among]
    spent = sum(value if part.price == "" else view.knowing(value=value).number(part.price) for value in values)
    return spent, view.number(part.formula)


def sheet_warnings(view: Viewpoint) -> Iterator[str]:
    book, sheet = view.book, view.me.sheet
    for key, part in book.sheet.items():
        value = sheet.values.get(key)
        if part.kind == "budget":
            spent, points = budget(view, part)
            if spent > points:
                yield f"{part.label}: {spent} spent, of {points}"
        elif value is None or value == "":
            continue
        elif part.kind == "number" and not (isinstance(value, int) and part.least <= value <= part.most):
            yield f"{part.label} is {value}, and should be from {part.least} to {part.most}"
        elif part.kind == "dice" and written_value(value) == Number(0) and str(value) != "0":
            yield f"{part.label}: “{value}” is not dice, and counts as 0"
        elif key in book.lists:
            picks = value if isinstance(value, tuple) else (value,)
            yield from (f"{part.label} no longer has “{pick}”" for pick in picks if pick not in part.entries)
            if part.formula != "" and len(picks) > (most := view.number(part.formula)):
                yield f"{part.label}: {len(picks)} picked, of {most}"
    for key in sheet.abilities:
        if key not in book.learned:
            yield f"These rules have no ability “{key}” to learn"
        elif not view.holds(book.learned[key].has):
            yield f"{book.learned[key].label} is only for those with: {book.learned[key].has}"
    if book.definition.most_abilities != "" and len(sheet.abilities) > (
        most := view.number(book.definition.most_abilities)
    ):
        yield f"Abilities: {len(sheet.abilities)} learned, of {most}"


def value_text(view: Viewpoint, key: str) -> str:
    part, sheet = view.book.sheet[key], view.me.sheet
    if key in view.book.lists:
        return ", ".join(entry.label for entry in picked_in(part, key, sheet).values())
    if part.kind == "text":
        return str(sheet.values.get(key) or part.default)
    if part.kind == "budget":
        return "{} of {}".format(*budget(view, part))
    value = view.part(key)
    if part.kind == "flag":
        return "Yes" if value.value(no_names) else "No"
    if value.has_dice:
        return _dice_text(value)
    total = value.value(no_names)
    return f"{total} ({itemised(value)})" if len(value.terms()) > 1 else str(total)


def _dice_text(value: Formula) -> str:
    check = plain_check(value, Check("", ""))
    return check.instruction().replace(", +", " + ").replace(", −", " − ") if check else itemised(value)


def sheet_sections(view: Viewpoint) -> list[Section]:
    book, me = view.book, view.me
    gauges = [(book.health.label, me.max_hp)] if book.has_health else []
    gauges += [(pool.label, pool.maximum or pool.value) for pool in me.pools if pool.maximum or pool.value]
    sections = [
        Section(
            "In a fight",
            facts=tuple((label, str(most)) for label, most in gauges),
            boxes=tuple((label, most) for label, most in gauges if most <= _MOST_BOXES),
        )
    ]
    shown = [
        (part.group or "Sheet", part.label, value_text(view, key))
        for key, part in book.sheet.items()
        if part.kind not in ("pool", "tally") and (part.only != "enemies" or key in me.sheet.values)
    ]
    groups = list(dict.fromkeys(group for group, _, _ in shown))
    for group, lines in groupby(sorted(shown, key=lambda line: groups.index(line[0])), key=lambda line: line[0]):
        sections.append(Section(group, facts=tuple((label, text) for _, label, text in lines)))
    rows = tuple(
        (rule.label, _roll_text(view, key), cost_text(view.knowing(amount=1), key), action_sentence(book, rule))
        for key, rule in book.actions.items()
        if rule.timing != "follow-up" and has_action(view, key)
    )
    sections.append(Section("Actions", columns=("Action", "Roll", "Cost", "What it does"), rows=rows))
    return [section for section in sections if section.facts or section.rows]


def _roll_text(view: Viewpoint, key: str) -> str:
    rule = view.book.actions[key]
    formula = view.bound(rule.roll)
    return _dice_text(formula) if formula.has_dice and rule.rolled_by == "self" else ""


def roster_facts(view: Viewpoint) -> dict[str, Fact]:
    book, facts = view.book, {}
    for key, part in book.sheet.items():
        if part.kind in ON_ROSTER:
            value = view.part(key) if part.kind in NUMERIC else None
            number = value.value(no_names) if value and not value.has_dice else None
            fact = Fact(value_text(view, key)) if number is None else Fact(str(number), number)
            facts[column_id(book.definition.id, key)] = fact
    return facts
