"""What a playable definition has probably overlooked. None of it keeps a system from being applied."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from engine.core.formula import Operation
from engine.core.formula_parser import range_as_dice
from engine.custom.chances import TableChances, facing, table_chances
from engine.custom.definition import ActionRule, Consequence
from engine.custom.outcomes import NO_ROW
from engine.custom.places import Flaw, pieces
from engine.custom.readiness import is_own_turn
from engine.custom.rulebook import Mention, Rulebook
from engine.custom.sentences import listed, shown
from engine.custom.state import OwnSheet
from engine.custom.vocabulary import ROLL_WORDS, spots

_MOST_RANGES = 3


def gaps(book: Rulebook) -> list[Flaw]:
    """Besides those of `table_gaps`."""
    effects = [piece for _, piece in pieces(book.definition) if isinstance(piece, Consequence)]
    found = [*_subtracted_ranges(book), *_read_after_paying(book), *_endless(book, effects)]
    called = {key for effect in effects for key in (effect.what, *effect.among)}
    called.update(key for rule in book.actions.values() for key in rule.defences)
    for key, rule in book.actions.items():
        if rule.timing in ("follow-up", "defence") and key not in called:
            found.append(Flaw(("actions", key), "no other rule calls for it, so it is never used"))
        if (
            rule.timing == "free"
            and rule.outcomes
            and not rule.cost
            and rule.charges == rule.cooldown == rule.requires == ""
        ):
            found.append(Flaw(("actions", key), "it is free and has no limit, so it can be used endlessly in one turn"))
    return found


def _subtracted_ranges(book: Rulebook) -> Iterator[Flaw]:
    for spot in spots(book.definition):
        if (dice := range_as_dice(str(spot.written))) != str(spot.written):
            advice = f"for a range, write {dice}" if spot.dice else "a range cannot be rolled here"
            yield Flaw(spot.place, f"“{spot.written}” is read as a subtraction; {advice}")


def _read_after_paying(book: Rulebook) -> Iterator[Flaw]:
    """A roll compared with the very pool that pays for it, as in a test of luck."""
    for key, rule in book.actions.items():
        for number, row in enumerate(rule.outcomes):
            test = book.formula(row.when)
            sides = [part for part in test.parts if isinstance(part, Mention)] if isinstance(test, Operation) else []
            if not any(side.word in ROLL_WORDS for side in sides):
                continue
            for side in sides:
                is_current = side.meaning and side.meaning.kind != "maximum" and side.whose != "target"
                if is_current and side.value_id in rule.cost:
                    before = f"{side.text} + {shown(rule.cost[side.value_id])}"
                    cause = f"the cost is paid before the roll; for {side.text} as it was, write {before}"
                    yield Flaw(("actions", key, "outcomes", number, "when"), cause)


def _endless(book: Rulebook, effects: list[Consequence]) -> Iterator[Flaw]:
    if not any(map(is_own_turn, book.actions.values())):
        yield Flaw(("actions",), "nobody has anything to do on their turn, so a fight cannot end")
        return
    harms = [
        e for e in effects if e.kind in ("damage", "defeat") or (e.kind in ("lose", "set") and e.what in ("", "hp"))
    ]
    if not harms and book.turns.out_when == book.turns.wins_when == "":
        yield Flaw(("turns",), "a fight cannot end: nothing deals damage or puts anyone out, and nothing wins it")


def table_gaps(book: Rulebook, key: str) -> list[Flaw]:
    """Rolls that no row covers and rows that no roll reaches, between the usual, the weakest and the strongest."""
    rule, place = book.actions[key], ("actions", key, "outcomes")
    last = next((number for number, row in enumerate(rule.outcomes) if row.when == ""), len(rule.outcomes))
    found = [
        Flaw((*place, number), "it can never apply, since a row above it takes everything")
        for number in range(last + 1, len(rule.outcomes))
    ]
    if rule.roll == "" or rule.timing in ("defence", "reroll"):
        return found
    usual, weak, strong = _samples(book)
    formulas = [rule.roll, rule.against, *(row.when for row in rule.outcomes)]
    varies = rule.defences or any(each.meaning for written in formulas for each in book.mentions(written))
    pairs = [(usual, usual), (weak, strong), (strong, weak)] if varies else [(usual, usual)]
    tables = [table for pair in pairs if (table := table_chances(facing(book, key, *pair), key))]
    if uncovered := next((table for table in tables if table.rows.get(NO_ROW)), None):
        found.append(Flaw(place, f"no row covers {_uncovered(rule, uncovered)}, so nothing happens then"))
    for number, row in enumerate(rule.outcomes[: last + 1]):
        if not all(each.word in ROLL_WORDS for each in book.mentions(row.when)):
            break
        if len(tables) == len(pairs) and not any(table.rows.get(number) for table in tables):
            cause = "the rows above it take all its rolls, or the dice cannot give them"
            found.append(Flaw((*place, number), f"it can never apply: {cause}"))
    return found


def _samples(book: Rulebook) -> tuple[OwnSheet, OwnSheet, OwnSheet]:
    numbers = {key: part for key, part in book.sheet.items() if part.kind == "number"}
    usual = OwnSheet()

    def with_picks(values: dict[str, int], place: int) -> OwnSheet:
        picks = {key: list(part.entries)[place] for key, part in book.lists.items() if part.entries}
        return replace(usual, values={**values, **picks})

    weak = with_picks({key: part.least for key, part in numbers.items()}, 0)
    return usual, weak, with_picks({key: min(part.most, part.least + 20) for key, part in numbers.items()}, -1)


def _uncovered(rule: ActionRule, table: TableChances) -> str:
    if rule.against == "" and not rule.defences:
        return f"a total of {_ranges(roll.total for roll, _ in table.uncovered)}"
    margins = {roll.total - against.total for roll, against in table.uncovered}
    if margins == {0}:
        return "a tie"
    return f"a margin of {_ranges(margins)}{' (0 is a tie)' if 0 in margins else ''}"


def _ranges(numbers: Iterable[int]) -> str:
    """`1 to 9 or 15`"""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])]
    texts = [str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    return listed(texts if len(texts) <= _MOST_RANGES else [*texts[:_MOST_RANGES], "others"], "or").replace("-", "−")
