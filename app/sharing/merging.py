"""Merging a share file into a campaign: all of it is worked out first, and then written as one command."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.book import Book, Command
from app.campaigns import show_systems
from app.sharing.campaigns import is_the_same, merge_campaign, merge_rules
from app.sharing.characters import CharacterMerge, explained
from app.sharing.clocks import CatchingUp
from app.sharing.documents import merge_documents
from app.sharing.fight_merge import FightMerge
from app.sharing.lineages import Lineages, Views
from app.sharing.meeting import Meeting
from app.sharing.offers import rules_lacking
from app.sharing.placing import placed
from app.sharing.stamps import Place
from engine.core.progress import tracked
from engine.records import Campaign, Character, Fight, Lineage
from exchange.share_files import Share

OFFER: Place = ("offer",)
"""Among the choices: whether to add the house-made rules that the file offers."""


class Merge:
    """`here` may be a campaign that is not stored yet. With `copy`, every record gets another id."""

    def __init__(
        self, book: Book, here: Campaign, share: Share, choices: Mapping[Place, bool], *, copy: bool = False
    ) -> None:
        self.here = here
        self.version = book.version
        """It holds only while the book stays at this."""
        lineages = Lineages(book, here.id)
        sent_rules = share.campaign.house_rules if share.campaign else share.house_rules
        share = explained(share, Views({**here.house_rules, **sent_rules}))
        share, namesakes = placed(book, share, lineages, copy=copy)
        self.meeting = meeting = Meeting(book, share, lineages, Views(here.house_rules), choices)
        self.offered: list[str] = []
        self._follows = bool(share.campaign and is_the_same(meeting, here, share.campaign))
        if share.campaign and self._follows:
            campaign = merge_campaign(meeting, here, share.campaign)
        elif share.kind == "house-rules":
            campaign = merge_rules(meeting, here)
        else:
            campaign = self._with_offer(sent_rules)
        meeting.views = Views(campaign.house_rules)
        self._fights = FightMerge(meeting)
        self.characters = CharacterMerge(meeting, namesakes, self._fights.kept)
        sent = share.campaign if share.campaign and self._follows else here
        self._time = CatchingUp(meeting, here, sent, campaign)
        self._time.plan(self.characters.everyone, self.characters.histories)
        meeting.groups += self._fights.groups
        merge_documents(meeting)

    @property
    def changes_anything(self) -> bool:
        meeting = self.meeting
        written = any(not isinstance(record, Lineage) for record in meeting.puts)
        return written or bool(meeting.removals or meeting.disputes or self.offered)

    def write(self, command: Command) -> None:
        meeting, book = self.meeting, self.meeting.book
        self._fights.store_steps()
        for record in meeting.removals:
            command.remove(record)
        for record in tracked(meeting.puts, "Merging"):
            if isinstance(record, Character) and record.portrait in meeting.share.blobs:
                book.store.put_blob(meeting.share.blobs[record.portrait])
            command.put_explained(record)
        self._time.write(command)
        self._fights.follow_up(command, self.characters.known.keys())
        if not self._follows:
            shown = {record.system for record in meeting.puts if isinstance(record, Fight)}
            shown |= {id_ for record in meeting.puts if isinstance(record, Character) for id_ in record.sheets}
            show_systems(book, self.here.id, shown)

    def _with_offer(self, offered: Mapping[str, Mapping[str, object]]) -> Campaign:
        meeting, here = self.meeting, self.here
        rules, self.offered = rules_lacking(here.house_rules, offered)
        if meeting.share.campaign and rules != offered:
            meeting.remarks.append(f"the file's house rules differ, and {here.name} keeps its own")
        if not self.offered or not meeting.choices.get(OFFER, True):
            return here
        meeting.puts.append(campaign := replace(here, house_rules=rules))
        return campaign
