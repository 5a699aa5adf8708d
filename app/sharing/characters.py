"""Characters that arrive in a share file."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from app.book import Book, new_id
from app.roster import free_name, with_sheet
from app.sharing.histories import Entries, JoinedHistory, Kept, changes_to
from app.sharing.lineages import HISTORY, Views
from app.sharing.meeting import Meeting
from app.sharing.stamps import ABSENT, Pair, Place, Version, value_at
from app.sharing.wording import field_difference
from engine.core.data import raw, read
from engine.core.names import LONGEST_NAME, clean_name, name_key
from engine.core.progress import tracked
from engine.core.totals import with_value
from engine.history import by_character, explanations, in_time_order, outline, recounted
from engine.records import Campaign, Character, HistoryEntry
from engine.registry import catalogue_of
from exchange.rosters.fields import RosterFields
from exchange.rosters.writing import Difference, Writer
from exchange.share_files import Share

_MOST_DESCRIBED = 20
"""Further new characters are only named."""


def explained(share: Share, views: Views) -> Share:
    """With the entries that its numbers lack, as every file of version 1 does."""
    histories, added = by_character(share.history), []
    for character in share.characters:
        entries = histories.get(character.id, [])
        added += explanations(character, entries, views.totals_of, first_release=share.version == 1)
    return replace(share, history=(*share.history, *added))


def copy_of(book: Book, campaign_id: str, sent: Character) -> Character:
    name = free_name(book, campaign_id, clean_name(sent.name, "character"))
    return replace(sent, id=new_id(), campaign=campaign_id, revision=0, name=name, archived=False)


class CharacterMerge:
    def __init__(self, meeting: Meeting, namesakes: set[str], fights: Kept) -> None:
        self._meeting, self._namesakes, self._fights = meeting, namesakes, fights
        book, views = meeting.book, meeting.views
        sheeted = [id_ for id_, listing in catalogue_of(views.house_rules).items() if listing.has_sheet]
        self._writer = Writer(RosterFields(filter(None, map(views.system, sheeted))))
        self.known = {each.id: each for each in book.all(Character, campaign=meeting.campaign_id)}
        self._names = {name_key(each.name): each.id for each in self.known.values()}
        here = book.find(Campaign, meeting.campaign_id)
        self._rules_change = bool(here and here.house_rules != views.house_rules)
        self.merged: list[Character] = []
        ours = by_character(book.all(HistoryEntry, campaign=meeting.campaign_id))
        theirs = by_character(meeting.share.history)
        self.histories = dict(ours)
        """Everyone's, as the merge leaves them."""
        for sent in meeting.share.characters:
            if old := self.known.get(sent.id):
                self._names.pop(name_key(old.name), None)
        # Those who are here already have the first claim on their names.
        for sent in tracked(sorted(meeting.share.characters, key=self._is_newly_named), "Comparing characters"):
            sent = replace(sent, campaign=meeting.campaign_id, revision=0, name=clean_name(sent.name, "character"))
            self._merge(self.known.get(sent.id), sent, ours.get(sent.id, []), theirs.get(sent.id, []))

    @property
    def everyone(self) -> list[Character]:
        """As the merge leaves them."""
        return list((self.known | {each.id: each for each in self.merged}).values())

    def _is_newly_named(self, sent: Character) -> bool:
        return sent.id not in self.known or name_key(self.known[sent.id].name) != name_key(sent.name)

    def _merge(self, old: Character | None, sent: Character, stored: Entries, theirs: Entries) -> None:
        meeting, views, ours = self._meeting, self._meeting.views, stored
        if old is None:
            version = views.version(sent, outline(theirs, views.totals_of), meeting.sent_lineage(sent.id).stamps)
            new = self._freely_named(replace(sent, archived=sent.archived and meeting.share.kind != "character"))
            entries = theirs
            if new != sent:
                pair = Pair(Version(ABSENT, {}, version.blank), version, related=True)
                pair.left_open = {("archived",)} if new.archived != sent.archived else set()
                version = pair.joined(views.fields(new, version.fields[HISTORY]))
        else:
            if self._rules_change:  # The file's rules may count a number that was a plain field here.
                ours = in_time_order([*stored, *explanations(old, stored, views.totals_of)])
            pair = meeting.pair(old, sent, sent.id, (ours, theirs))
            new, entries, fields = old, ours, pair.ours.fields
            if fields != pair.theirs.fields:
                new, entries = self._joined(pair, old, sent, (ours, theirs))
            new = self._freely_named(new)
            if (new, entries) != (old, ours):
                fields = views.fields(new, outline(entries, views.totals_of))
            version = pair.joined(fields)
        meeting.keep(sent.id, old, new, version)
        history = changes_to(meeting, stored, entries)
        self.merged.append(new)
        self.histories[new.id] = entries
        if old:
            meeting.show(old.name, [*self._differences(old, new), *history])
        else:
            fields = self._differences(old, new) if len(meeting.groups) < _MOST_DESCRIBED else ()
            meeting.show(f"{new.name} (new)", fields, always=True)

    def _joined(
        self, pair: Pair, old: Character, sent: Character, sides: tuple[Entries, Entries]
    ) -> tuple[Character, Entries]:
        meeting, views, share = self._meeting, self._meeting.views, self._meeting.share
        strangers = old.id in self._namesakes or (share.version, share.kind) == (1, "character")
        pair.related = pair.related and not strangers
        if share.kind == "character":
            pair.left_open.add(("archived",))
        history = JoinedHistory(meeting, pair, old, sides, self._fights, strangers=strangers)
        fields = {
            key: pair.merged(partial(self._settle, old, history), place=(key,))
            for key in pair.ours.fields
            if key != HISTORY
        }
        # A sheet that stays one side's stays as that side stored it.
        for system_id, sheet in (sheets := dict(fields["sheets"])).items():
            for source, version in ((sent, pair.theirs), (old, pair.ours)):
                if sheet == value_at(version.fields, ("sheets", system_id)):
                    sheets[system_id] = source.sheets[system_id]
        new = read({**raw(old), **fields, "sheets": sheets}, Character)
        new = recounted(new, history.entries, views.totals_of)
        for (system_id, total), amount in history.totals.items():
            new = with_sheet(new, system_id, total.put(new.sheets.get(system_id, {}), amount))
        return new, in_time_order([*history.entries, *explanations(new, history.entries, views.totals_of)])

    def _settle(self, old: Character, history: JoinedHistory, place: Place, ours: Any, theirs: Any) -> Any:
        if side := history.by_clock.get(place[:3]):
            return ours if side == "ours" else theirs
        totals = self._meeting.views.totals_of(place[1]) if len(place) > 2 and place[0] == "sheets" else ()
        if any(total.id == ".".join(place[2:]) for total in totals):
            return theirs if ours in (ABSENT, None) else ours
        found = list(self._differences(*(_with(old, place, value) for value in (ours, theirs))))
        difference = found[0] if len(found) == 1 else field_difference(self._meeting.views, {}, place, ours, theirs)
        return self._meeting.choose((old.id, *place), old.name, difference, ours, theirs)

    def _freely_named(self, character: Character) -> Character:
        stem = character.name[: LONGEST_NAME - 6]
        names = (character.name if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(name for name in names if name_key(name) not in self._names)
        self._names[name_key(name)] = character.id
        if name != character.name:
            self._meeting.remarks.append(f"two characters would be named {character.name}, so one becomes {name}")
        return replace(character, name=name)

    def _differences(self, old: Character | None, new: Character) -> Iterator[Difference]:
        if new != old:
            yield from self._writer.differences(old, new)
        if (before := old.portrait if old else "") != new.portrait:
            yield Difference("Portrait", "a picture" if before else "", "a new picture" if new.portrait else "")


def _with(character: Character, place: Place, value: Any) -> Character:
    fields = raw(character)
    if value is not ABSENT:
        return read(with_value(fields, list(place), value), Character)
    if isinstance(holder := value_at(fields, place[:-1]), dict):
        holder.pop(place[-1], None)
    return read(fields, Character)
