"""Pasted rolls that wait for their fighter, and how they answer the rolls that come due."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from app.chat.names import ANY_NPC, ANYONE
from engine.core.answers import Thrown
from engine.core.data import Data
from engine.core.requests import Check
from engine.core.runner import Slot

_SHORT_NAMES = {ANY_NPC: "Any NPC", ANYONE: "Anyone"}


class Note(NamedTuple):
    """One line of what a paste did."""

    kind: Literal["flagged", "used", "info", "skipped", "agrees", "lapsed"]
    text: str


class Held(Data, frozen=True):
    fighter: str
    """Or a stand-in."""
    sides: int
    dice: tuple[int, ...]
    low: int = 1

    @property
    def span(self) -> range:
        return range(self.low, self.sides + 1)

    def __str__(self) -> str:
        return f"{_SHORT_NAMES.get(self.fighter, self.fighter)}: {dice_text(self.dice, self.span)}"


def dice_text(dice: Iterable[int], span: range) -> str:
    return f"{', '.join(map(str, dice))} ({_die_text(span)})"


def _die_text(span: range) -> str:
    return f"d{span[-1]}" if span.start == 1 else f"{span.start}–{span[-1]}"


class Dealer:
    """An answerer that gives each roll its fighter's oldest dice of the right size."""

    def __init__(self, held: Iterable[Held], npcs: set[str]) -> None:
        self._left = dict(enumerate(held))
        self._npcs = npcs
        self._passed_over: dict[int, Check] = {}
        self._used: list[Note] = []

    def __call__(self, slot: Slot) -> Thrown | None:
        check = slot.ask
        if not isinstance(check, Check):
            return None
        owners = (check.who, ANYONE, ANY_NPC) if check.who in self._npcs else (check.who, ANYONE)
        theirs = [(place, roll) for owner in owners for place, roll in self._left.items() if roll.fighter == owner]
        faces: tuple[int, ...] = ()
        taken = []
        for place, roll in theirs:
            if roll.span != check.dice.faces or len(faces) + len(roll.dice) > check.faces_needed:
                # A stand-in's roll may be meant for someone else.
                if roll.fighter == check.who:
                    self._passed_over.setdefault(place, check)
                continue
            faces += roll.dice
            taken.append(place)
            if len(faces) == check.faces_needed:
                for each in taken:
                    del self._left[each]
                purpose = check.purpose.replace("-", " ")
                self._used.append(Note("used", f"{check.who}'s {purpose}: {dice_text(faces, roll.span)}"))
                return Thrown(faces, source="chat")
        return None

    @property
    def has_dealt(self) -> bool:
        return bool(self._used)

    def outcome(self) -> tuple[tuple[Held, ...], list[Note]]:
        """What is still held, and what happened. Dice that did not fit when their turn came are let go."""
        wrong = [
            Note("flagged", f"{roll} is not used: their {check.purpose.replace('-', ' ')} takes {_needed(check)}")
            for place, roll in self._left.items()
            if (check := self._passed_over.get(place))
        ]
        return tuple(roll for place, roll in self._left.items() if place not in self._passed_over), self._used + wrong


def _needed(check: Check) -> str:
    die = _die_text(check.dice.faces)
    return f"one {die}" if check.faces_needed == 1 else f"{check.faces_needed} × {die}"
