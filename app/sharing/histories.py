"""Joining two copies of a character's history so that nothing is lost and nothing counts twice."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from app.sharing.lineages import HISTORY
from app.sharing.meeting import Meeting
from app.sharing.stamps import Pair, Place, Side
from engine.core.totals import Amount, RunningTotal
from engine.history import Bundle, added_by, bundle_of, in_time_order, total_after, total_set_by
from engine.records import Character, Fight, HistoryEntry
from exchange.rosters.writing import Difference

Entries = list[HistoryEntry]
Kept = Mapping[str, Side | Literal["each"]]
"""By a fight's id, whose version of it stands here, where the two differ."""


class JoinedHistory:
    """`strangers` have kept their numbers apart, so that either number may already hold the other's awards."""

    def __init__(
        self,
        meeting: Meeting,
        pair: Pair,
        character: Character,
        sides: tuple[Entries, Entries],
        fights: Kept,
        *,
        strangers: bool,
    ) -> None:
        self._meeting, self._pair, self._character, self._fights = meeting, pair, character, fights
        self._sides, self._strangers, self._totals_of = sides, strangers, meeting.views.totals_of
        self.totals: dict[tuple[str, RunningTotal], Amount] = {}
        """Numbers that were chosen outright, whatever the entries add up to."""
        self.by_clock: dict[Place, Side] = {}
        """The sheets' fields that both clocks changed, with the side whose clock counts."""
        ours, theirs = (self._bundles(entries) for entries in sides)
        self._chosen: Entries = []
        # Settings come last, since a dispute about one shows the total with all else counted.
        for key in sorted({**ours, **theirs}, key=lambda key: key[0] == "setting"):
            self._chosen += self._choose(key, ours.get(key, []), theirs.get(key, []))
        self.entries = _standing(self._chosen)

    def _bundles(self, entries: Entries) -> dict[tuple[Bundle, str], Entries]:
        bundles: dict[tuple[Bundle, str], Entries] = {}
        for entry in entries:
            bundles.setdefault(bundle_of(entry, self._totals_of), []).append(entry)
        return bundles

    def _choose(self, key: tuple[Bundle, str], ours: Entries, theirs: Entries) -> Entries:
        (bundle, name), place = key, (HISTORY, *key)
        if bundle == "fight" and name in self._fights:
            if self._fights[name] == "each":
                self._pair.left_open.add(place)
            return theirs if self._fights[name] == "theirs" else ours
        if _order(ours) == _order(theirs):
            return ours
        our_ids, their_ids = ({entry.id for entry in entries} for entries in (ours, theirs))
        # Without a common base, an earlier choice between two settings says nothing about this file.
        apart = not self._pair.related and our_ids - their_ids and their_ids - our_ids
        if bundle == "setting" and theirs and (self._strangers or apart):
            return self._settings(place, ours, theirs)
        lead = self._pair.lead(place) or self._longer(place, our_ids, their_ids)
        if bundle == "fight" and lead != "ours" and self._awaits_its_fight(name, ours, lead):
            self._pair.left_open.add(place)
            return ours
        if lead:
            return ours if lead == "ours" else theirs
        if bundle == "setting":
            return self._settings(place, ours, theirs)
        if bundle == "clock":
            return self._clocks(name, ours, theirs)
        return min(ours, theirs, key=lambda entries: (-len(entries), _order(entries)))

    def _awaits_its_fight(self, fight_id: str, ours: Entries, lead: Side | None) -> bool:
        """An ending that is here changes only with its fight, or the log and the sheets would tell two stories."""
        meeting = self._meeting
        fight = meeting.book.find(Fight, fight_id)
        if fight is None or any(shared.fight.id == fight_id for shared in meeting.share.fights):
            return False
        if lead and not (ours and fight.result):
            return False
        remark = f"“{fight.title}” ends another way in the file, and stays as it is here until that fight is sent too"
        if remark not in meeting.remarks:
            meeting.remarks.append(remark)
        return True

    def _longer(self, place: Place, our_ids: set[str], their_ids: set[str]) -> Side | None:
        """One side has only added to the other's entries, and stamps cannot tell since nothing was shared before."""
        if our_ids > their_ids and (not self._pair.related or self._pair.is_as_first_shared(place, "theirs")):
            return "ours"
        if their_ids > our_ids and (not self._pair.related or self._pair.is_as_first_shared(place, "ours")):
            return "theirs"
        return None

    def _clocks(self, system_id: str, ours: Entries, theirs: Entries) -> Entries:
        """Both have passed the same stretch of time, so only the side that got more out of it counts."""

        def effect(entries: Entries) -> tuple[Any, ...]:
            amounts = [_added(entries, total) for total in self._totals_of(system_id)]
            healed = sum(max(amount, -amount) for amount in amounts)
            return healed, max((entry.clock for entry in entries), default=0), _order(entries)

        side: Side = "ours" if effect(ours) > effect(theirs) else "theirs"
        shared = {entry.id for entry in ours} & {entry.id for entry in theirs}
        for entry in (each for each in (*ours, *theirs) if each.id not in shared):
            changed = (key for key, value in (entry.after or {}).items() if value != (entry.before or {}).get(key))
            self.by_clock |= {("sheets", system_id, key): side for key in changed}
        return ours if side == "ours" else theirs

    def _settings(self, place: Place, ours: Entries, theirs: Entries) -> Entries:
        sample = (ours or theirs)[0]
        system_id, total = sample.system, total_set_by(sample, self._totals_of)
        assert total
        our_total, their_total = (total_after(entries, system_id, total) for entries in self._sides)
        if _added(ours, total) == _added(theirs, total) or _last_value(ours, total) == _last_value(theirs, total):
            return min(ours, theirs, key=lambda entries: (abs(_added(entries, total)), -len(entries), _order(entries)))
        if not self._pair.related and our_total == their_total:
            self.totals[system_id, total] = our_total
            return ours
        if self._strangers and not ours and our_total == total.start:
            return theirs
        if not self._strangers:
            our_total, their_total = (
                total_after(_standing([*self._chosen, *entries]), system_id, total) for entries in (ours, theirs)
            )
        difference = Difference(total.label, str(our_total), str(their_total))
        file_wins = self._meeting.file_wins((self._character.id, *place), self._character.name, difference)
        if self._strangers:
            self.totals[system_id, total] = their_total if file_wins else our_total
            return ours
        return theirs if file_wins else ours


def changes_to(meeting: Meeting, old: Entries, new: Entries) -> list[Difference]:
    """Has the history made what it is to be. Returns lines for the preview."""
    had, has = ({entry.id: entry for entry in entries} for entries in (old, new))
    gone = [entry for entry in old if entry.id not in has]
    meeting.removals += gone
    come = []
    for entry in new:
        revision = had[entry.id].revision if entry.id in had else 0
        if (entry := replace(entry, campaign=meeting.campaign_id, revision=revision)) != had.get(entry.id):
            come.append(entry)
    meeting.puts += come
    lost, gained = ({entry.text: entry for entry in entries} for entries in (gone, come))
    before, after = _lines([e for e in gone if e.text not in gained]), _lines([e for e in come if e.text not in lost])
    return [Difference("History", before, after)] if before or after else []


def _lines(entries: Entries) -> str:
    return "\n".join(f"{entry.text} · {entry.reason}" if entry.reason else entry.text for entry in entries)


def _standing(entries: Sequence[HistoryEntry]) -> Entries:
    """In order. An entry is reversed at most once, and only while it is there."""
    found = {entry.id: entry for entry in in_time_order(entries)}
    reversals = {entry.reverses: entry.id for entry in reversed(found.values()) if entry.reverses in found}
    return [entry for entry in found.values() if not entry.reverses or reversals.get(entry.reverses) == entry.id]


def _order(entries: Entries) -> list[tuple[float, str, str]]:
    """Breaks a tie the same way on both machines."""
    return [(entry.at, entry.text, entry.id) for entry in entries]


def _added(entries: Entries, total: RunningTotal) -> Amount:
    return sum(added_by(entry, total) for entry in entries)


def _last_value(entries: Entries, total: RunningTotal) -> Amount | None:
    return total.on(entries[-1].after or {}) if entries else None
