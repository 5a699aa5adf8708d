"""Whether a definition makes sense: every formula, every reference, and no value that depends on itself."""

from collections.abc import Iterable, Iterator, Mapping

from engine.core.dice import check_dice, parse_dice, parse_roll
from engine.core.errors import Invalid
from engine.core.events import HP
from engine.core.formula import Throw
from engine.core.names import LONGEST_NAME
from engine.core.overrides import PREFIX
from engine.custom.definition import ActionRule, Consequence, ListEntry, NamedPiece, SheetPart, StatusRule
from engine.custom.places import Flaw, Place, pieces
from engine.custom.rulebook import BadValue, Rulebook
from engine.custom.vocabulary import AMOUNT, NUMERIC, ROLL_WORDS, Spot, spots, word_key

LONGEST_CHAIN = 10
"""Derived values, each worked out from the last."""
LARGEST_UNFOLDED = 2000
"""The numbers and signs in a value once all that it depends on is written out."""
RESERVED_ACTIONS = ("pass", "initiative", "decline")
_NEEDS_AMOUNT = ("damage", "heal", "lose", "gain", "set")


def flaws(book: Rulebook) -> list[Flaw]:
    """What keeps it from being played; empty if nothing does."""
    found = [*_names(book), *_references(book)]
    all_spots = [spot for spot in spots(book.definition) if spot.written != ""]
    unreadable = [Flaw(spot.place, cause) for spot in all_spots if (cause := _unreadable(book, spot))]
    if unreadable:
        return [*found, *unreadable]
    try:
        rolled = _rolled_values(book)
    except BadValue as error:
        return [*found, Flaw(_place_of(book, error.key), str(error))]
    for spot in all_spots:
        thrown = [each.text for each in book.mentions(spot.written) if each.value_id in rolled]
        if not spot.dice and (thrown or book.formula(spot.written).has_dice):
            through = f", and {thrown[0]} has some" if thrown else ""
            found.append(Flaw(spot.place, f"no dice can be rolled here{through}"))
    terms = [(sign, term) for sign, term in book.formula(book.turns.initiative).terms() if term.has_dice]
    if len(terms) > 1 or not all(sign > 0 and isinstance(term, Throw) and not term.reroll for sign, term in terms):
        found.append(Flaw(("turns", "initiative"), "it must be one kind of dice plus numbers, like d20 + Speed"))
    return found


def _place_of(book: Rulebook, key: str) -> Place:
    if key not in book.sheet:
        return ("health", "most")
    return ("sheet", key, "formula") if book.sheet[key].formula != "" else ("sheet", key)


def _unreadable(book: Rulebook, spot: Spot) -> str:
    try:
        check_dice(book.formula(spot.written))
    except Invalid as error:
        return str(error)
    for mention in book.mentions(spot.written):
        if mention.meaning is None and mention.word not in spot.words:
            why = ": nothing has been rolled" if mention.word in ROLL_WORDS else ""
            return f"“{mention.text}” has no value here{why}"
    return ""


def _names(book: Rulebook) -> Iterator[Flaw]:
    if not 0 < len(book.definition.name.strip()) <= LONGEST_NAME:
        yield Flaw(("name",), f"the system needs a name of at most {LONGEST_NAME} characters")
    if book.has_health and not book.health.label.strip():
        yield Flaw(("health", "label"), "it needs a name")
    seen: set[tuple[Place, str]] = set()
    for place, piece in pieces(book.definition):
        if not isinstance(piece, NamedPiece):
            continue
        word, at = word_key(piece.label), (*place, "label")
        is_value = len(place) == 2 and place[0] in ("sheet", "settings")
        family = ("sheet",) if is_value else place[:-1]
        if not 0 < len(word) <= LONGEST_NAME or "[" in word or "]" in word:
            yield Flaw(at, f"it needs a name of at most {LONGEST_NAME} characters, without square brackets")
        elif (family, word) in seen or (is_value and book.has_health and word == word_key(book.health.label)):
            yield Flaw(at, f"something else is already called “{piece.label}”")
        elif is_value and (word in ROLL_WORDS or word == AMOUNT):
            yield Flaw(at, f"formulas use the word “{word}” for themselves; add a word, as in “Attack {word}”")
        seen.add((family, word))
    for key in book.actions:
        if key in RESERVED_ACTIONS or key.startswith(PREFIX):
            yield Flaw(("actions", key), f"Duelbook keeps the key '{key}' for itself")
    for key in book.sheet.keys() & {HP, "max-hp", *book.settings}:
        yield Flaw(("sheet", key), f"the key '{key}' already means health or a setting")


def _references(book: Rulebook) -> Iterator[Flaw]:
    gauges = {*book.pools, *([HP] if book.has_health else [])}
    receivers = gauges | {key for key, part in book.sheet.items() if part.kind in NUMERIC}
    for place, piece in pieces(book.definition):
        wanted: Mapping[str, tuple[Iterable[str], Iterable[str], str]] = {}
        if isinstance(piece, Consequence):
            yield from _consequence(book, place, piece)
        elif isinstance(piece, ListEntry | StatusRule):
            wanted = {"gives": (piece.gives, receivers, "a number or pool of the sheet")}
        elif isinstance(piece, ActionRule):
            defences = [key for key, each in book.actions.items() if each.timing == "defence"]
            wanted = {"cost": (piece.cost, gauges, "a pool"), "defences": (piece.defences, defences, "a defence")}
            if piece.roll == "" and (piece.against != "" or piece.defences):
                yield Flaw((*place, "roll"), "there is something to roll against, but nothing to roll")
        elif isinstance(piece, SheetPart):
            numbers = [key for key, each in book.sheet.items() if each.kind in ("number", "derived")]
            wanted = {"among": (piece.among, numbers, "a number of the sheet")}
            yield from _sheet_part(place, piece)
        for key, (given, known, what) in wanted.items():
            for missing in set(given) - set(known):
                yield Flaw((*place, key), f"“{missing}” is not {what}")
    for key, setting in book.settings.items():
        if setting.kind == "number" and not setting.least <= setting.default <= setting.most:
            yield Flaw(("settings", key, "default"), f"it must be from {setting.least} to {setting.most}")


def _sheet_part(place: Place, part: SheetPart) -> Iterator[Flaw]:
    at = (*place, "default")
    if part.kind == "number" and part.least > part.most:
        yield Flaw((*place, "most"), "it is below the minimum")
    if part.rolled:
        try:
            parse_dice(part.rolled)
        except Invalid as error:
            yield Flaw((*place, "rolled"), str(error))
    if part.default == "":
        return
    if part.kind in ("number", "flag") and not isinstance(part.default, int):
        yield Flaw(at, "this must be a whole number")
    elif part.kind == "list" and part.default not in part.entries:
        yield Flaw(at, f"“{part.default}” is not one of its entries")
    elif part.kind == "dice" and isinstance(part.default, str) and not part.default.isdecimal():
        try:
            parse_roll(part.default)
        except Invalid as error:
            yield Flaw(at, str(error))


def _consequence(book: Rulebook, place: Place, effect: Consequence) -> Iterator[Flaw]:
    kind, what = effect.kind, (*place, "what")
    if kind in _NEEDS_AMOUNT and effect.amount == "":
        yield Flaw((*place, "amount"), "say how much")
    if kind in _NEEDS_AMOUNT:
        part = book.sheet.get(effect.what)
        on_health = kind in ("damage", "heal") or effect.what in ("", HP)
        if on_health and not book.has_health:
            yield Flaw(what, "this system has no health; give it some, or change a pool instead")
        elif not on_health and effect.what not in book.settings and not (part and part.kind in ("pool", "tally")):
            yield Flaw(what, f"“{effect.what}” is not a pool, a tally or a setting")
    elif kind in ("add-status", "clear-status") and effect.what not in book.statuses:
        if effect.what or kind == "add-status":
            yield Flaw(what, f"“{effect.what}” is not a status" if effect.what else "pick a status")
    elif kind == "use" and effect.what not in book.actions:
        yield Flaw(what, f"“{effect.what}” is not an action" if effect.what else "pick an action")
    elif kind in ("choose", "offer") and not (effect.among and book.actions.keys() >= set(effect.among)):
        missing = [key for key in effect.among if key not in book.actions]
        yield Flaw((*place, "among"), f"“{missing[0]}” is not an action" if missing else "pick some actions")
    elif kind == "roll-again" and (place[0] != "actions" or book.actions[str(place[1])].roll == ""):
        yield Flaw((*place, "kind"), "there is no roll here to make again")


def _rolled_values(book: Rulebook) -> set[str]:
    """The values that may hold dice. Raises `BadValue` for one that depends on itself, or on too much."""
    sources, reads = book.sources, book.reads
    rolled = {key for key, part in book.sheet.items() if part.kind == "dice"}
    depth, size = dict[str, int](), dict[str, int]()
    for key in book.values_in_order:
        formulas = [book.formula(written) for written in sources[key]]
        depth[key] = 1 + max((depth[read] for read in reads[key]), default=0)
        size[key] = sum(len(list(each.walk())) for each in formulas) + sum(size[read] for read in reads[key])
        if depth[key] > LONGEST_CHAIN or size[key] > LARGEST_UNFOLDED:
            limits = f"{LONGEST_CHAIN} values deep and {LARGEST_UNFOLDED} terms long"
            raise BadValue(key, f"{book.label_of(key)} depends on too much: the limit is {limits}")
        if any(each.has_dice for each in formulas) or rolled.intersection(reads[key]):
            rolled.add(key)
            if key == HP or key in book.pools:
                name = book.label_of(key)
                advice = f"name a number of the sheet, such as Starting {name}, and give the dice to that"
                raise BadValue(key, f"the maximum of {name} cannot be rolled; {advice}")
    return rolled
