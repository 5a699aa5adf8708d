"""What all parts of one merge share: the two sides, the user's choices, and what is to be written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.book import Book
from app.sharing.lineages import Lineages, Views
from app.sharing.stamps import Pair, Place, Version
from app.texts import both_texts
from engine.history import outline
from engine.profile import BIOGRAPHY
from engine.records import HistoryEntry, Record
from exchange.rosters.writing import Difference
from exchange.share_files import Share, SharedLineage

Group = tuple[str, list[Difference]]
"""What changes in one record, under its name."""
_PROSE = ("notes", "story", BIOGRAPHY)


class Dispute(NamedTuple):
    """Something that both sides have changed, each in its own way."""

    key: Place
    subject: str
    difference: Difference
    file_wins: bool
    """Unless the user says otherwise."""
    both: Place = ()
    """For prose, the key among the choices that keeps both sides' words."""


@dataclass
class Meeting:
    book: Book
    share: Share
    """With the ids that its records have here."""
    lineages: Lineages
    views: Views
    choices: Mapping[Place, bool]
    """Whether to take the file's side, by a dispute's key."""
    disputes: list[Dispute] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    puts: list[Record] = field(default_factory=list)
    removals: list[Record] = field(default_factory=list)

    @property
    def campaign_id(self) -> str:
        return self.lineages.campaign_id

    def sent_lineage(self, record_id: str) -> SharedLineage:
        return self.share.lineages.get(record_id, SharedLineage())

    def pair(
        self,
        ours: Record | None,
        theirs: Record | None,
        record_id: str,
        histories: tuple[Iterable[HistoryEntry], Iterable[HistoryEntry]] = ((), ()),
    ) -> Pair:
        entries = outline(histories[1], self.views.totals_of)
        return Pair(
            self.lineages.now(self.views, record_id, ours, histories[0]),
            self.views.version(theirs, entries, self.sent_lineage(record_id).stamps),
            related=self.share.version > 1,
        )

    def file_wins(self, key: Place, subject: str, difference: Difference, *, usually: bool = True) -> bool:
        self.disputes.append(Dispute(key, subject, difference, usually))
        return self.choices.get(key, usually)

    def choose(self, key: Place, subject: str, difference: Difference, ours: Any, theirs: Any) -> Any:
        is_prose = key[-1] in _PROSE and all(isinstance(text, str) and text.strip() for text in (ours, theirs))
        both = (*key, "both") if is_prose else ()
        self.disputes.append(Dispute(key, subject, difference, True, both))
        if self.choices.get(both):
            return both_texts(ours, theirs)
        return theirs if self.choices.get(key, True) else ours

    def keep(self, record_id: str, old: Record | None, new: Record | None, version: Version) -> None:
        """Have `new` stored in place of `old`, with its lineage."""
        if new and new != old:
            self.puts.append(new)
        elif old and not new:
            self.removals.append(old)
        self.puts += self.lineages.after(record_id, new, version, self.sent_lineage(record_id).aliases)

    def show(self, title: str, differences: Iterable[Difference], *, always: bool = False) -> None:
        """What is in dispute is shown apart."""
        disputed = {each.difference.label for each in self.disputes if each.subject == title}
        if (shown := [each for each in differences if each.label not in disputed]) or always:
            self.groups.append((title, shown))

    def show_more(self, name: str, differences: list[Difference]) -> None:
        """Under the character's heading, if they have one already."""
        for title, shown in self.groups if differences else ():
            if title in (name, f"{name} (new)"):
                shown += differences
                return
        self.show(name, differences)
