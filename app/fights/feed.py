"""What the user has typed or picked, and how it answers a step's requests."""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from app.fights.seats import PLAIN, Seats
from engine.core.answers import Answer, Picked, Thrown, ruled, throw, with_ruling
from engine.core.dice import Roller
from engine.core.errors import Invalid
from engine.core.requests import Check, Choice
from engine.core.runner import Answerer, Slot

_ENTRY = re.compile(r"(?:(\*)|(=?)(-?[0-9]{1,6}))?((?:[+-][0-9]{1,4})*)(adv|dis|)")
_VERDICTS = {"hit": True, "miss": False}
_EDGES = {"adv": 1, "dis": -1, "": 0}
SYNTAX = "17 is a die, =17 an announced total, * the app's roll; 17+2, 17adv and 17dis add the DM's ruling"


@dataclass(frozen=True)
class Entry:
    """One word of the roll box."""

    number: int | None
    """None lets the app roll."""
    is_total: bool = False
    bonus: int = 0
    edge: int = 0
    hit: bool | None = None
    """The word `hit` or `miss`, in place of a number."""


def looks_like_dice(text: str) -> bool:
    return text in _VERDICTS or bool(re.match(r"\s*[-+=*0-9]", text))


def parse_entries(text: str) -> tuple[Entry, ...]:
    entries = []
    for word in re.findall(r"[^\s,;]+", text.lower().replace("−", "-")):
        if word in _VERDICTS:
            entries.append(Entry(None, hit=_VERDICTS[word]))
            continue
        match = _ENTRY.fullmatch(word)
        if not match:
            raise Invalid(f"'{word}' is not a roll. {SYNTAX}.")
        bonus = sum(int(term) for term in re.findall(r"[+-][0-9]+", match[4]))
        entries.append(Entry(int(match[3]) if match[3] else None, bool(match[2]), bonus, _EDGES[match[5]]))
    return tuple(entries)


@dataclass(frozen=True)
class Feed:
    entries: tuple[Entry, ...] = ()
    """Typed numbers, for the rolls in the order in which they are asked. While some remain, choices are plain."""
    answers: Mapping[str, Answer] = field(default_factory=dict)
    """By slot key. These replace what the open step has been given before."""
    rulings: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """The DM's modifier and edge, by slot key."""
    source: Answerer | None = None
    """Asked before the typed numbers and the app's dice: pasted chat, a grid of cells."""
    overrules_app: bool = False
    """The typed numbers also stand for fighters whose dice the app would roll."""


class Feeder:
    """An answerer from a feed, the fighters' seats and the app's dice."""

    def __init__(self, feed: Feed, seats: Seats, roller: Roller) -> None:
        self._feed = feed
        self._seats = seats
        self._roller = roller
        self._entries = deque(feed.entries)
        self._attack_was_told = False

    def __call__(self, slot: Slot) -> Answer | None:
        if self._feed.source and (answer := self._feed.source(slot)):
            return answer
        return self._choose(slot, slot.ask) if isinstance(slot.ask, Choice) else self._throw(slot, slot.ask)

    def check_used_up(self) -> None:
        if self._entries:
            spare = ", ".join("*" if entry.number is None else str(entry.number) for entry in self._entries)
            raise Invalid(f"Too many numbers: no roll is due for {spare}.")

    def _choose(self, slot: Slot, choice: Choice) -> Picked | None:
        standing = self._seats[slot.who].always.get(choice.purpose)
        if standing and not slot.misfit(Picked(standing)):
            return Picked(standing)
        return Picked(choice.default) if self._entries or standing == PLAIN else None

    def _throw(self, slot: Slot, check: Check) -> Thrown | None:
        seat = self._seats[slot.who]
        bonus, edge = self._feed.rulings.get(slot.key, (0, 0))
        if slot.attacks is False and self._attack_was_told and not self._entries:
            return ruled(wins=None)
        if not self._entries or (seat.app_rolls and not self._feed.overrules_app):
            return throw(check, self._roller, bonus, edge) if seat.app_rolls else None
        entry = self._entries.popleft()
        self._attack_was_told = entry.hit is not None
        if entry.hit is not None and slot.attacks is not None:
            return ruled(wins=entry.hit == slot.attacks)
        return read_entry(check, entry, self._entries, seat.dice == "totals", self._roller, bonus, edge)


def read_entry(
    check: Check, entry: Entry, rest: deque[Entry], totals: bool, roller: Roller, bonus: int = 0, edge: int = 0
) -> Thrown:
    """The answer that begins with `entry`; a roll of several dice takes its other faces from `rest`."""
    if entry.hit is not None:
        raise Invalid(f"{check.who}'s {check.purpose} needs a number.")
    answer = Thrown(bonus=bonus + entry.bonus, edge=entry.edge or edge)
    if entry.number is None:
        return throw(check, roller, answer.bonus, answer.edge)
    if entry.is_total or totals:
        return replace(answer, total=entry.number, source="announced")
    faces = [entry.number]
    while len(faces) < with_ruling(check, 0, answer.edge).faces_needed and rest and rest[0].number is not None:
        entry = rest.popleft()
        faces.append(entry.number or 0)
        answer = replace(answer, bonus=answer.bonus + entry.bonus, edge=entry.edge or answer.edge)
    return replace(answer, faces=tuple(faces))


def entry_text(answer: Thrown) -> str:
    """What would be typed to give this answer again."""
    if answer.source == "ruled":
        return ""
    first, *others = [f"={answer.total}"] if answer.total is not None else map(str, answer.faces)
    ruling = (f"{answer.bonus:+}" if answer.bonus else "") + next(
        word for word in _EDGES if _EDGES[word] == answer.edge
    )
    return " ".join([first + ruling, *others])
