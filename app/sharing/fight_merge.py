"""The fights and missions of a merge. A fight is always one side's version of it, and so is its ending."""

from collections.abc import Collection
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from app.book import Command
from app.fights.carry_over import follow_fights
from app.fights.chain import state_at, system_of
from app.fights.endings import write_ending
from app.fights.listing import status_text
from app.sharing.fights import checked_result, standing_of, store_fight
from app.sharing.lineages import PLAY
from app.sharing.meeting import Group, Meeting
from app.sharing.stamps import Pair, Place, Side
from app.sharing.summaries import fight_group
from app.sharing.wording import field_difference
from engine.core.data import raw, read
from engine.core.progress import tracked
from engine.core.words import counted
from engine.records import Fight
from exchange.rosters.writing import Difference
from exchange.share_files import SharedFight


class FightMerge:
    def __init__(self, meeting: Meeting) -> None:
        self._meeting = meeting
        self.kept: dict[str, Side | Literal["each"]] = {}
        """Whose version stands, for the fights whose steps differ."""
        self.groups: list[Group] = []
        self._taken: list[SharedFight] = []
        for shared in tracked(meeting.share.fights, "Comparing fights"):
            self._merge(shared)

    def store_steps(self) -> None:
        for shared in tracked(self._taken, "Storing fights"):
            store_fight(self._meeting.book, self._meeting.share, shared)
        for shared in self._meeting.share.fights:
            for key in shared.fight.stakes.values():
                self._meeting.book.store.put_blob(self._meeting.share.blob(key))

    def follow_up(self, command: Command, were_here: Collection[str]) -> None:
        """Write the endings that neither side's histories had, and let the missions follow their fights."""
        book, share = self._meeting.book, self._meeting.share
        sent = {character.id for character in share.characters}
        for shared in (each for each in share.fights if each.fight.id in self.kept):
            fight = book.get(Fight, shared.fight.id)
            system = system_of(book, fight)
            state = state_at(book, system, fight.tip)
            fighters = {fighter.character for fighter in state.fighters}
            if self.kept[fight.id] == "theirs":
                lacking = fighters.intersection(were_here) - sent
                lacking |= fight.stakes.keys() - shared.fight.stakes.keys()
            else:
                lacking = (fighters & sent).difference(were_here)
            if lacking:
                command.put(write_ending(book, command, fight, system, state, lacking))
        for mission_id in {each.fight.id if each.fight.is_mission else each.fight.mission for each in share.fights}:
            follow_fights(book, command, mission_id)

    def _merge(self, shared: SharedFight) -> None:
        meeting = self._meeting
        sent = replace(
            shared.fight, campaign=meeting.campaign_id, revision=0, result=checked_result(meeting.share, shared)
        )
        old = meeting.book.find(Fight, sent.id)
        if old is None:
            side: Side | Literal["each"] = "theirs"
            new, version = sent, meeting.views.version(sent, {}, meeting.sent_lineage(sent.id).stamps)
        else:
            pair = meeting.pair(old, sent, sent.id)
            side = self._whose_play(pair, old, shared)
            if side == "each":
                pair.left_open.add((PLAY,))
            about = {
                key: pair.merged(partial(self._settle, old), place=(key,)) for key in pair.ours.fields if key != PLAY
            }
            new = read({**raw(sent if side == "theirs" else old), **about, "revision": old.revision}, Fight)
            version = pair.joined(meeting.views.fields(new, {}))
        if old is None or old.tip != sent.tip:
            self.kept[sent.id] = side
        if side == "theirs":
            self._taken.append(shared)
        if side == "theirs" and (old is None or old.tip != sent.tip):
            self.groups.append(fight_group(meeting.book, meeting.share, shared, new.title))
        elif old and (old.title, old.archived) != (new.title, new.archived):
            self.groups.append((old.title, [Difference("Listed as", _listed(old), _listed(new))]))
        meeting.keep(sent.id, old, new, version)

    def _whose_play(self, pair: Pair, old: Fight, shared: SharedFight) -> Side | Literal["each"]:
        if pair.ours.fields[PLAY] == pair.theirs.fields[PLAY]:
            return "ours"
        if pair.related and (lead := pair.lead((PLAY,))):
            return lead
        standing = standing_of(self._meeting.book, shared)
        if standing == "same":
            return "theirs" if (shared.fight.updated, shared.fight.tip) > (old.updated, old.tip) else "ours"
        if standing != "diverged":
            return "theirs" if standing == "ahead" else "ours"
        steps = self._meeting.book.store.steps.get(old.tip).number, len(shared.steps) - 1
        ours, theirs = (
            f"{status_text(f)}, after {counted(n, 'step')}" for f, n in zip((old, shared.fight), steps, strict=True)
        )
        difference = Difference("Has gone two ways", ours, theirs)
        return "theirs" if self._meeting.file_wins((old.id, PLAY), old.title, difference, usually=False) else "each"

    def _settle(self, old: Fight, place: Place, ours: Any, theirs: Any) -> Any:
        if place[0] == "stakes":
            return ours or theirs
        difference = field_difference(self._meeting.views, {}, place, ours, theirs)
        return self._meeting.choose((old.id, *place), old.title, difference, ours, theirs)


def _listed(fight: Fight) -> str:
    return f"{fight.title}, archived" if fight.archived else fight.title
