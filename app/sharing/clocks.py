"""When a merge takes the later clock, what only the earlier side knew of gets the time that it has missed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from app.book import Command
from app.clock import clock_text
from app.history import apply_change
from app.sharing.histories import Entries
from app.sharing.meeting import Meeting
from engine.core.errors import DuelbookError
from engine.core.views import SheetChange
from engine.history import MOMENT, derived_id
from engine.records import Campaign, Character, HistoryEntry
from exchange.rosters.writing import Difference


class _Due(NamedTuple):
    character: str
    change: SheetChange
    after: HistoryEntry


class CatchingUp:
    """`here` and `sent` are the two sides' campaigns, and `merged` is what becomes of them."""

    def __init__(self, meeting: Meeting, here: Campaign, sent: Campaign, merged: Campaign) -> None:
        self._meeting, self._campaign = meeting, merged
        self._since, self._until = sorted((here.clock, sent.clock))
        self._file_is_later = sent.clock > here.clock
        self._due: list[_Due] = []

    def plan(self, characters: Sequence[Character], histories: Mapping[str, Entries]) -> None:
        """Both are as the merge leaves them."""
        meeting = self._meeting
        if self._since == self._until or self._campaign.clock != self._until:
            return
        later = meeting.share.history if self._file_is_later else meeting.book.all(HistoryEntry)
        had_the_time = {entry.id for entry in later}
        for character in (each for each in characters if not each.archived):
            due = list(self._due_to(character, histories.get(character.id, []), had_the_time))
            self._due += due
            meeting.show_more(character.name, [Difference("Time passes", "", each.change.text) for each in due])

    def write(self, command: Command) -> None:
        book, until = self._meeting.book, self._until
        for character_id, change, last in self._due:
            # Two machines that merge each other's files write the same entry.
            apply_change(
                book,
                command,
                book.get(Character, character_id),
                change,
                id=derived_id("clock", last.id, change.system, until),
                at=last.at + MOMENT,
                reason=f"Caught up to {clock_text(until)}",
                clock_of=self._campaign.id,
            )

    def _due_to(self, character: Character, history: Entries, had_the_time: set[str]) -> Iterator[_Due]:
        for system_id in (each for each in self._campaign.systems if each in character.sheets):
            # An award neither needs time nor shows that any has passed.
            entries = [each for each in history if each.system == system_id and each.kind != "award"]
            system = self._meeting.views.system(system_id)
            if system is None or all(entry.id in had_the_time for entry in entries):
                continue
            since = max(self._since, *(entry.clock for entry in entries))
            try:
                sheet = system.sheet(character.sheets[system_id])
            except DuelbookError:
                continue
            if since < self._until and (change := system.pass_time(sheet, since, self._until, in_rounds=False)):
                yield _Due(character.id, change, history[-1])
