"""Starter builds for a guild's own rules, worked out from the points that its sheet shares out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.guide import Starter
from engine.custom.definition import SheetPart, ordered
from engine.custom.rulebook import Rulebook
from engine.custom.sheets import budget, sheet_view, sheet_warnings
from engine.custom.state import OwnSheet
from engine.custom.viewpoint import picked_in

_MOST_SPECIALISTS = 6
_MOST_RAISES = 200
"""Of one budget, since a guild's price may be nothing."""


def starters(book: Rulebook, sheet: OwnSheet) -> Iterator[Starter]:
    """An even spread, and a specialist in each stat of the first budget. Lists already picked from stay."""
    budgets = [part for part in book.sheet.values() if part.kind == "budget" and part.only != "enemies"]
    picked = with_first_entries(book, sheet)
    builds = {"": ("All-rounder", "Spreads the points evenly.")}
    if not budgets:
        builds = {"": ("Plain", "Takes the first of each list.")} if _lists(book) else {}
    for key in budgets[0].among[:_MOST_SPECIALISTS] if budgets else ():
        builds[key] = book.label_of(key), f"Puts all it can into {book.label_of(key)}."
    allowed, seen = set(sheet_warnings(sheet_view(book, sheet))), []
    for favourite, (label, text) in builds.items():
        built = picked
        for part in budgets:
            built = _spent(book, built, part, favourite)
        if built not in seen and allowed.issuperset(sheet_warnings(sheet_view(book, built))):
            seen.append(built)
            yield Starter(label, text, {"values": dict(built.values)})


def _lists(book: Rulebook) -> dict[str, SheetPart]:
    return {key: part for key, part in book.lists.items() if part.kind == "list" and part.only != "enemies"}


def with_first_entries(book: Rulebook, sheet: OwnSheet) -> OwnSheet:
    unpicked = {key: part for key, part in _lists(book).items() if part.entries and not picked_in(part, key, sheet)}
    firsts = {key: next(iter(ordered(part.entries))) for key, part in unpicked.items()}
    return replace(sheet, values={**sheet.values, **firsts})


def _spent(book: Rulebook, sheet: OwnSheet, part: SheetPart, favourite: str) -> OwnSheet:
    """The favourite is raised while it can be, and then whichever stat is lowest."""
    among = [key for key in part.among if book.sheet[key].kind == "number"]
    numbers = {key: book.sheet[key].least for key in among}

    def sheet_with(values: dict[str, int]) -> OwnSheet:
        return replace(sheet, values={**sheet.values, **values})

    def first_affordable(keys: Sequence[str]) -> str:
        for key in (key for key in keys if numbers[key] < book.sheet[key].most):
            spent, points = budget(sheet_view(book, sheet_with({**numbers, key: numbers[key] + 1})), part)
            if spent <= points:
                return key
        return ""

    for _ in range(_MOST_RAISES):
        if not (raised := first_affordable(sorted(among, key=lambda key: (key != favourite, numbers[key])))):
            break
        numbers[raised] += 1
    return sheet_with(numbers)
