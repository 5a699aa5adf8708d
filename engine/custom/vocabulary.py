"""What each name in a formula means, and which formulas a definition has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from engine.core.events import HP
from engine.core.names import folded, name_key
from engine.custom.definition import (
    ActionRule,
    CheckRule,
    Consequence,
    Definition,
    HealthRule,
    ListEntry,
    OutcomeRow,
    Piece,
    SheetPart,
    StatusRule,
    TriggerRule,
    TurnRule,
    Written,
    ordered,
)
from engine.custom.places import Place, pieces

AMOUNT = "amount"
ROLL_WORDS = {
    "roll": "the roll’s total",
    "natural": "what the dice alone show",
    "against": "the total or number that it is against",
    "margin": "the roll less what it is against",
    "highest": "the highest face",
    "lowest": "the lowest face",
    "matches": "how many dice show the same face: 2 for doubles",
}
FACE_WORDS = frozenset({"highest", "lowest", "matches"})
FIGHT_WORDS = {
    "round": "the number of this round",
    "allies": "how many allies are standing",
    "enemies": "how many enemies are standing",
    "friendly": "1 if the target is on the same side",
    "npc": "1 for one of the DM’s fighters",
}
PASSING_WORDS = {
    AMOUNT: "the amount picked, passed on or taken",
    "value": "the number being bought",
    "stat": "the stat or skill being checked",
    "difficulty": "the DM’s difficulty",
}
OWNERS: Mapping[str, Literal["actor", "target"]] = {
    **dict.fromkeys(("target", "defender", "enemy", "opponent", "foe"), "target"),
    **dict.fromkeys(("attacker", "actor", "user", "self"), "actor"),
}
NUMERIC = ("number", "flag", "dice", "derived")
"""The kinds of part that picks and statuses can add to, besides a pool's maximum."""


class Meaning(NamedTuple):
    kind: Literal["part", "health", "maximum", "setting", "status", "entry", "ability", "fight"]
    id: str
    entry: str = ""
    label: str = ""


class Spot(NamedTuple):
    """A formula, and what it may hold."""

    place: Place
    written: Written
    words: tuple[str, ...] = ()
    """The roll's and the passing words that have a value here."""
    dice: bool = False


def word_key(words: str) -> str:
    return folded(name_key(words))


class Vocabulary:
    def __init__(self, definition: Definition) -> None:
        self.offered: list[Meaning] = []
        """In the order in which to offer them."""
        self._ranked: defaultdict[str, list[tuple[int, Meaning]]] = defaultdict(list)
        gauges = {HP: definition.health.label} if definition.health.most != "" else {}
        for key, part in ordered(definition.sheet).items():
            if part.kind not in ("text", "budget"):
                self._add(Meaning("part", key, label=part.label), 0)
            if part.kind == "pool":
                gauges[key] = part.label
        for key, label in gauges.items():
            if key == HP:
                self._add(Meaning("health", HP, label=label), 0)
            self._add(Meaning("maximum", key, label=f"max {label}"), 1, f"maximum {label}", f"max {key}")
        for key, setting in ordered(definition.settings).items():
            self._add(Meaning("setting", key, label=setting.label), 0)
        for key, status in ordered(definition.statuses).items():
            self._add(Meaning("status", key, label=status.label), 1)
        for key, part in ordered(definition.sheet).items():
            for entry_id, entry in ordered(part.entries).items():
                self._add(Meaning("entry", key, entry_id, entry.label), 2)
        for key, action in ordered(definition.actions).items():
            if action.learned:
                self._add(Meaning("ability", key, label=action.label), 3)
        for word in FIGHT_WORDS:
            self._add(Meaning("fight", word, label=word), 4)

    def _add(self, meaning: Meaning, rank: int, *aliases: str) -> None:
        self.offered.append(meaning)
        self._ranked[word_key(meaning.label)].append((rank, meaning))
        # An id is a name of last resort, so that a formula outlives a renaming that another DM made meanwhile.
        for alias in aliases or [(meaning.entry or meaning.id).replace("-", " ")]:
            self._ranked[word_key(alias)].append((rank + 10, meaning))

    def meanings(self, words: str) -> list[Meaning]:
        """The best; more than one if the name is ambiguous."""
        ranked = self._ranked.get(word_key(words), [])
        best = min((rank for rank, _ in ranked), default=0)
        return [meaning for rank, meaning in ranked if rank == best]

    def entry_of(self, part_id: str, words: str) -> Meaning | None:
        ranked = sorted(self._ranked.get(word_key(words), []))
        return next((each for _, each in ranked if each.kind == "entry" and each.id == part_id), None)


_PLAIN_KEYS: Mapping[type[Piece], tuple[str, ...]] = {
    Definition: ("most_abilities",),
    HealthRule: ("most", "enemies"),
    TurnRule: ("actions", "out_when", "wins_when"),
    SheetPart: ("start",),
    ActionRule: ("has", "charges", "least", "most", "targets"),
    StatusRule: ("rolls",),
}
_AMOUNT_KEYS: Mapping[type[Piece], tuple[str, ...]] = {ActionRule: ("requires", "cooldown"), TriggerRule: ("when",)}
_ROLLED_KEYS: Mapping[type[Piece], tuple[str, ...]] = {
    HealthRule: ("soak",),
    ActionRule: ("roll", "against", "times"),
    StatusRule: ("turns", "amount", "soak"),
}


def spots(definition: Definition) -> Iterator[Spot]:
    """Every place where a formula may stand, filled or not."""
    for place, piece in pieces(definition):
        kinds = [(key, (), False) for key in _PLAIN_KEYS.get(type(piece), ())]
        others = [(key, (AMOUNT,), False) for key in _AMOUNT_KEYS.get(type(piece), ())]
        rolled = [(key, (AMOUNT,), True) for key in _ROLLED_KEYS.get(type(piece), ())]
        for key, words, dice in [*kinds, *others, *rolled, *_special_keys(definition, place, piece)]:
            yield Spot((*place, key.replace("_", "-")), getattr(piece, key), words, dice)
        if isinstance(piece, ActionRule):
            yield from (Spot((*place, "cost", key), cost, (AMOUNT,)) for key, cost in piece.cost.items())
        elif isinstance(piece, ListEntry | StatusRule):
            words = (AMOUNT,) if isinstance(piece, StatusRule) else ()
            yield from (Spot((*place, "gives", key), gift, words, True) for key, gift in piece.gives.items())


def _special_keys(definition: Definition, place: Place, piece: Piece) -> list[tuple[str, tuple[str, ...], bool]]:
    if isinstance(piece, OutcomeRow | Consequence):
        rolls = place[0] == "actions" and definition.actions[str(place[1])].roll != ""
        words = (AMOUNT, *ROLL_WORDS) if rolls else (AMOUNT,)
        if isinstance(piece, OutcomeRow):
            return [("when", words, False)]
        return [("when", words, True), ("amount", words, True), ("turns", words, True)]
    if isinstance(piece, SheetPart):
        return [("formula", (), piece.kind == "derived"), ("regain", (), True), ("price", ("value",), False)]
    if isinstance(piece, TurnRule):
        return [("initiative", (), True)]
    if isinstance(piece, CheckRule):
        return [("roll", ("stat", "difficulty"), True), ("passes", ("stat", "difficulty", *ROLL_WORDS), False)]
    return []
