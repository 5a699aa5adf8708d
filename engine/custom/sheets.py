"""A sheet under a guild's own rules: its fields, its fighter and its warnings."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.events import HP
from engine.core.formula import Number, no_names
from engine.core.options import Param, Pick
from engine.core.setup import MOST_HP
from engine.core.state import Pool
from engine.custom.definition import ListEntry, SheetPart, ordered
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import action_sentence, gifts_text, sentence
from engine.custom.state import Counts, OwnFighter, OwnSheet, OwnState, with_count
from engine.custom.viewpoint import Viewpoint, has_role, written_value

ABILITIES = "abilities"
_FIELD_KINDS = {"number": "number", "list": "choice", "traits": "many", "flag": "flag", "dice": "dice", "text": "text"}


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


def refitted(book: Rulebook, fighter: OwnFighter, numbers: Counts, *, npc: bool) -> OwnFighter:
    """With the maxima of these settings and this role, where the DM and the mission have left the usual ones."""
    blank = replace(fighter, pools=())
    usual = at_full_strength(book, blank, usual_settings(book))
    fitted = at_full_strength(book, replace(blank, npc=npc), numbers)
    if (fighter.hp, fighter.max_hp) != (usual.hp, usual.max_hp):
        fitted = replace(fitted, hp=fighter.hp, max_hp=fighter.max_hp)
    carried = {pool.id: pool for pool in fighter.pools if pool not in usual.pools}
    return replace(fitted, pools=tuple(carried.get(pool.id, pool) for pool in fitted.pools))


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
