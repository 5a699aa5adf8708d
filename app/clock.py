"""The campaign's clock: passing time for everyone, through each system's own rule."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from app.book import Book
from app.history import apply_change
from engine.core.data import Raw
from engine.core.errors import DuelbookError, Invalid, unknown
from engine.core.names import sort_key
from engine.core.system import AnySystem
from engine.core.views import SheetChange
from engine.records import Campaign, Character, HistoryEntry

MOST_UNITS = 99_999
ROUNDS = "rounds"
_ROUND_SECONDS = 6
_SECONDS = {"minutes": 60, "hours": 3600, "days": 86_400}
UNITS = (ROUNDS, *_SECONDS)


@dataclass
class Passage:
    """What a stretch of time would do. Nothing is saved yet."""

    campaign: Campaign
    span: str
    """`3 days`"""
    until: int
    changes: list[tuple[Character, list[SheetChange]]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Why a sheet was left as it is."""


def clock_text(seconds: int) -> str:
    """`Day 3, 14:20`, with the seconds once rounds have left some."""
    days, rest = divmod(seconds, _SECONDS["days"])
    return f"Day {days + 1}, {rest // 3600:02}:{rest // 60 % 60:02}" + (f":{rest % 60:02}" if rest % 60 else "")


def round_seconds(book: Book, campaign: Campaign) -> int:
    """By the first system shown whose rules say."""
    systems = (book.system_if_any(campaign.id, system_id) for system_id in campaign.systems)
    return next(filter(None, (system.round_seconds() for system in systems if system)), _ROUND_SECONDS)


def preview_time(book: Book, campaign_id: str, count: int, unit: str) -> Passage:
    """Archived characters are outside the story, and time leaves them alone."""
    if unit not in UNITS:
        raise unknown("unit of time", unit, UNITS)
    if not 1 <= count <= MOST_UNITS:
        raise Invalid(f"Pass 1 to {MOST_UNITS} {unit} at a time, not {count}.")
    campaign = book.get(Campaign, campaign_id)
    length = round_seconds(book, campaign) if unit == ROUNDS else _SECONDS[unit]
    passage = Passage(campaign, f"{count} {unit[:-1] if count == 1 else unit}", campaign.clock + count * length)
    for character in book.all(Character, campaign=campaign_id, archived=False):
        changes = []
        for system, sheet in book.sheets_shown(character):
            try:
                change = _time_on(book, character, system, sheet, passage, in_rounds=unit == ROUNDS)
            except DuelbookError as error:
                passage.skipped.append(f"{character.name}'s {system.label} sheet cannot be read: {error}")
            else:
                changes += [change] if change else []
        if changes:
            passage.changes.append((character, changes))
    passage.changes.sort(key=lambda each: sort_key(each[0].name))
    return passage


def _time_on(
    book: Book, character: Character, system: AnySystem, sheet: Raw, passage: Passage, *, in_rounds: bool
) -> SheetChange | None:
    """Someone who came from a co-DM whose clock is ahead has already had part of this time."""
    campaign, typed = passage.campaign, system.sheet(sheet)
    if (change := system.pass_time(typed, campaign.clock, passage.until, in_rounds=in_rounds)) is None:
        return None
    entries = book.all(HistoryEntry, character=character.id)
    since = max((each.clock for each in entries if (each.clock_of, each.system) == (campaign.id, system.id)), default=0)
    if since <= campaign.clock:
        return change
    return system.pass_time(typed, since, passage.until, in_rounds=in_rounds) if since < passage.until else None


def pass_time(book: Book, campaign_id: str, count: int, unit: str) -> Passage:
    """One undoable command, with an entry in the history of everyone whom it changes."""
    passage = preview_time(book, campaign_id, count, unit)
    reason = f"{passage.span} passed"
    with book.change(f"Pass {passage.span}", campaign_id) as command:
        command.put(replace(passage.campaign, clock=passage.until))
        for character, changes in passage.changes:
            for change in changes:
                character = apply_change(book, command, character, change, reason=reason, clock_of=campaign_id)
    return passage
