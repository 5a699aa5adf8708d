"""What a campaign consists of, as plain types that the database and the share files both use."""

from collections.abc import Mapping
from typing import Any

from engine.core.data import Data
from engine.core.entrants import Entrant
from engine.core.guide import Limits
from engine.core.replay import Done, Draft
from engine.core.state import Result
from engine.registry import SHOWN_AT_FIRST


class Record(Data, frozen=True, kw_only=True):
    id: str
    revision: int = 0
    """As it was read; a write is refused if the stored record has moved on. 0 for a new record."""


class Campaign(Record, frozen=True, kw_only=True):
    name: str
    systems: tuple[str, ...] = SHOWN_AT_FIRST
    """Those that it shows."""
    house_rules: Mapping[str, Mapping[str, Any]] = {}
    """Differences from the standard tables, by system id."""
    clock: int = 0
    """Seconds of the story's own time."""
    rank_limits: Mapping[str, Limits] = {}
    """By system id."""
    profile_fields: tuple[str, ...] = ()
    """The names of the fields that it adds to every character's profile."""
    suggests: bool = True
    """Whether its fights offer Suggest."""
    archived: bool = False


class Owned(Record, frozen=True, kw_only=True):
    campaign: str


class Character(Owned, frozen=True, kw_only=True):
    name: str
    player: str = ""
    tags: tuple[str, ...] = ()
    notes: str = ""
    portrait: str = ""
    """The key of a blob: a square picture, already cropped."""
    profile: Mapping[str, str] = {}
    """By the keys of `engine.profile`. A blank field is left out."""
    archived: bool = False
    sheets: Mapping[str, Mapping[str, Any]] = {}
    """Raw, by system id, so that nothing unknown is ever dropped."""


class HistoryEntry(Owned, frozen=True, kw_only=True):
    """One line of a character's history."""

    character: str
    at: float
    """Real time, in seconds since 1970."""
    clock: int = 0
    kind: str
    text: str
    reason: str = ""
    amounts: Mapping[str, int] = {}
    """What it adds, by name: `dsp`, `wins`."""
    system: str = ""
    before: Mapping[str, Any] | None = None
    after: Mapping[str, Any] | None = None
    """With `before`, that system's sheet around the change, from which it can be reversed.

    The difference between them is what the entry adds to each running total. A key that both lack did not change.
    """
    fight: str = ""
    reverses: str = ""
    """The id of the entry that this one takes back."""
    mission: str = ""
    """The mission for which it was given."""
    clock_of: str = ""
    """The id of the campaign whose clock wrote it, if one did."""


class Document(Owned, frozen=True, kw_only=True):
    """Anything else that a campaign keeps: NPC templates, tournaments, remembered words."""

    kind: str
    body: Mapping[str, Any] = {}


class Lineage(Owned, frozen=True, kw_only=True):
    """What a record was when it was last shared or merged, and the changes that had led there."""

    record: str
    body: Mapping[str, Any] | None = None
    """None once the record has been removed."""
    entries: Mapping[str, Any] = {}
    """A character's history, as `engine.history.outline` gives it."""
    stamps: Mapping[str, tuple[str, ...]] = {}
    """By a field's path, one for each value that it has had. A field that has had only one is left out."""
    aliases: tuple[str, ...] = ()
    """The record's ids on other machines."""


class FightSetup(Data, frozen=True):
    """A fight's fighters and rules as they were. It never changes, and is stored as a blob."""

    rules: str
    """The key of the blob of rule tables."""
    entrants: tuple[Entrant, ...]
    settings: Mapping[str, Any] = {}


class Fight(Owned, frozen=True, kw_only=True):
    """Where a fight stands. Its steps are a chain that ends at `tip`, so undo only moves that pointer."""

    title: str
    system: str
    setup: str
    """The key of its `FightSetup` blob."""
    is_mission: bool = False
    """A mission's party screen and log are a fight that never starts."""
    mission: str = ""
    encounter: str = ""
    """Its key in the mission's plan, if it was planned."""
    tournament: str = ""
    stakes: Mapping[str, str] = {}
    """The characters whose sheets the ending changes, each with the blob of the sheets that they entered with."""
    practice: bool = False
    """Its ending records nothing at all."""
    tip: str
    drafts: tuple[Draft, ...] = ()
    """Open steps. The last is being played; those below it wait for it."""
    open_lines: tuple[str, ...] = ()
    """The open step's log as it was last shown."""
    open_facts: tuple[str, ...] | None = None
    """The same without its wording, as `Event.facts` gives it; None in a fight of format 1."""
    parked: tuple[Draft, ...] = ()
    """Steps that were set aside."""
    due: tuple[str, ...] = ()
    result: Result | None = None
    created: float = 0
    updated: float = 0
    ended: float = 0
    """When it first ended, which is its place in histories. 0 if it has not, or did so in the first release."""
    archived: bool = False


class FightStep(Data, frozen=True):
    """One link of a fight's chain. Number 0 is the set-up. Each has a checkpoint, which is read apart."""

    id: str
    parent: str
    number: int
    round: int
    """The round in which the fight stands after it."""
    done: Done
