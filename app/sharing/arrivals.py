"""An opened share file: how it compares with what is here, and the ways to take it in."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from app.backups import back_up
from app.book import Book, new_id
from app.campaigns import FIRST_NAME, create_campaign, save_campaign, show_systems
from app.fights.listing import status_text
from app.importing.vocabulary import roster_fields
from app.sharing.campaigns import changed_documents, merge, placed
from app.sharing.characters import Match, copy_of, match_characters, store_characters
from app.sharing.checking import check_share
from app.sharing.fights import Standing, fight_copy, standing_of, take_fight
from app.sharing.tournaments import tournament_groups
from engine.core.data import Raw, overlay
from engine.core.names import LONGEST_NAME, clean_name, name_key
from engine.core.words import counted
from engine.records import Campaign, Fight
from engine.registry import catalogue_of
from exchange.plain_json import json_text
from exchange.rosters.writing import Difference, Writer
from exchange.share_files import Share, SharedFight
from resources.loader import standard_tables

_STANDINGS: Mapping[Standing, str] = {
    "new": "This fight is new here. You can step through it and play on.",
    "same": "The fight here is already at this point.",
    "ahead": "The file continues the fight that is here.",
    "behind": "The fight here has gone further than the file.",
    "diverged": "The fight has gone one way here and another in the file.",
}


class Taken(NamedTuple):
    """What to say, and what to show."""

    message: str
    campaign: str
    character: str = ""
    fight: str = ""


class Way(NamedTuple):
    label: str
    take: Callable[[], Taken]


@dataclass
class Arrival:
    title: str
    text: str
    groups: list[tuple[str, list[Difference]]] = field(default_factory=list)
    accept: Way | None = None
    """The plain thing to do, if there is one. The command line does it."""
    others: list[Way] = field(default_factory=list)
    must_ask: bool = False
    remarks: list[str] = field(default_factory=list)
    """What `accept` leaves out."""


def arrival_of(book: Book, campaign_id: str, share: Share) -> Arrival:
    """`campaign_id` is "" if there is no campaign yet. Nothing is written until a way is taken."""
    check_share(share)
    receiver = _Receiver(book, campaign_id, share)
    kinds = {"character": receiver.characters, "fight": receiver.fight, "campaign": receiver.campaign}
    return kinds.get(share.kind, receiver.house_rules)()


class _Receiver:
    def __init__(self, book: Book, campaign_id: str, share: Share) -> None:
        self.book, self.campaign_id, self.share = book, campaign_id, share

    def characters(self) -> Arrival:
        matches = match_characters(self.book, self.campaign_id, self.share)
        who = matches[0].sent.name if len(matches) == 1 else f"{len(matches)} characters"
        arrival = Arrival(who, "Nothing differs from the roster.", self._character_groups(matches))
        known = any(match.old for match in matches)
        if arrival.groups:
            arrival.text = "This differs from the roster." if known else "New to the roster."
            label = "Accept changes" if known else "Add to the roster"
            arrival.accept = Way(label, partial(self._take_characters, matches, who))
        if known:
            arrival.others = [Way("Keep as a copy", partial(self._take_characters, matches, who, copy=True))]
        return arrival

    def fight(self) -> Arrival:
        shared = self.share.fights[0]
        standing = standing_of(self.book, shared)
        arrival = Arrival(shared.fight.title, _STANDINGS[standing], self._fight_groups(shared))
        if standing in ("new", "ahead"):
            arrival.accept = Way("Open the fight" if standing == "new" else "Continue the fight", self._take_fight)
        elif standing != "same":
            arrival.others.append(Way("Replace the fight here", self._take_fight))
        if standing != "new":
            arrival.others.append(Way("Keep as a copy", partial(self._take_fight, copy=True)))
        arrival.must_ask = standing == "diverged"
        return arrival

    def house_rules(self) -> Arrival:
        here = self.book.find(Campaign, self.campaign_id)
        groups = list(_rule_groups(here.house_rules if here else {}, self.share.house_rules))
        if not groups:
            return Arrival("House rules", "The campaign already plays by these rules.")
        text = "These replace the campaign's house rules. Fights that have begun keep theirs."
        return Arrival("House rules", text, groups, Way("Use these rules", self._take_rules))

    def campaign(self) -> Arrival:
        sent = self._sent_campaign
        holds = (
            f"It has {counted(len(self.share.characters), 'character')} and {counted(len(self.share.fights), 'fight')}."
        )
        here = self.book.find(Campaign, self.campaign_id)
        apart = Way("Open as a new campaign", self._take_campaign_apart)
        if here is None:
            return Arrival(sent.name, holds, self._character_groups(match_characters(self.book, "", self.share)), apart)
        share = placed(self.book, self.share, here.id)
        arrival = Arrival(sent.name, f"{holds} Merging makes these changes to {here.name}.", others=[apart])
        arrival.groups = self._character_groups(match_characters(self.book, here.id, share))
        for shared in share.fights:
            if (standing := standing_of(self.book, shared)) in ("new", "ahead"):
                arrival.groups += self._fight_groups(shared)[:1]
            elif standing == "diverged":
                arrival.remarks.append(f"“{shared.fight.title}” has gone another way here, and stays as it is")
        arrival.groups += tournament_groups(self.book, changed_documents(self.book, share, here.id))
        rules = list(_rule_groups(here.house_rules, sent.house_rules))
        if self._follows(here):
            arrival.groups += rules
        elif rules:
            arrival.remarks.append(f"the file's house rules differ, and {here.name} keeps its own")
        if not arrival.groups:
            arrival.text = f"{holds} They are as in {here.name}."
        arrival.accept = Way("Merge into this campaign", self._take_campaign)
        return arrival

    @property
    def _sent_campaign(self) -> Campaign:
        assert self.share.campaign
        return self.share.campaign

    def _follows(self, here: Campaign) -> bool:
        """Whether the file's rules and clock are taken too: by the same campaign, or one with nothing to lose."""
        return here.id == self._sent_campaign.id or not (here.house_rules or self.book.store.roster(here.id))

    def _character_groups(self, matches: list[Match]) -> list[tuple[str, list[Difference]]]:
        writer = Writer(roster_fields(self.book, self.campaign_id))
        found = [(match, list(match.differences(writer))) for match in matches]
        return [(m.old.name if m.old else f"{m.new.name} (new)", diffs) for m, diffs in found if diffs or not m.old]

    def _fight_groups(self, shared: SharedFight) -> list[tuple[str, list[Difference]]]:
        local = self.book.find(Fight, shared.fight.id)
        ours, theirs = self.book.store.steps.chain(local.tip) if local else [], [each.step for each in shared.steps]
        facts = [
            Difference("Steps", str(len(ours) - 1) if local else "", str(len(theirs) - 1)),
            Difference("Stands", status_text(local) if local else "", status_text(shared.fight)),
        ]
        steps = []
        for number in range(1, max(len(ours), len(theirs))):
            sides = [chain[number : number + 1] for chain in (ours, theirs)]
            if sides[0] != sides[1]:
                before, after = ("\n".join(e.line() for step in side for e in step.done.events) for side in sides)
                steps.append(Difference(f"Step {number}", before, after))
        return [(shared.fight.title, facts), *([("Log", steps)] if steps else [])]

    def _prepare(self) -> str:
        if self.campaign_id:
            back_up(self.book, "import")
        else:
            self.campaign_id = create_campaign(self.book, FIRST_NAME).id
        return self.campaign_id

    def _take_characters(self, matches: list[Match], who: str, *, copy: bool = False) -> Taken:
        campaign_id, stored = self._prepare(), []
        with self.book.change(f"{'Copy' if copy else 'Accept'} {who} from a file", campaign_id) as command:
            for match in matches:
                character = replace(copy_of(self.book, match) if copy else match.new, campaign=campaign_id)
                store_characters(self.book, command, self.share, [character])
                stored.append(character)
        verb = "Updated" if not copy and any(match.old for match in matches) else "Added"
        return Taken(f"{verb} {stored[0].name if len(stored) == 1 else who}.", campaign_id, stored[0].id)

    def _take_fight(self, *, copy: bool = False) -> Taken:
        campaign_id, share = self._prepare(), fight_copy(self.share) if copy else self.share
        local = self.book.find(Fight, share.fights[0].fight.id)
        with self.book.change("Take a fight from a file", local.id if local else campaign_id) as command:
            fight = take_fight(self.book, command, share, campaign_id)
            show_systems(self.book, fight.campaign, {fight.system})
        return Taken(f"{'Updated' if local else 'Added'} “{fight.title}”.", fight.campaign, fight=fight.id)

    def _take_rules(self) -> Taken:
        campaign = replace(self.book.get(Campaign, self._prepare()), house_rules=self.share.house_rules)
        save_campaign(self.book, campaign, "Take house rules from a file")
        return Taken(f"{campaign.name} now plays by these house rules.", campaign.id)

    def _take_campaign(self) -> Taken:
        here, sent = self.book.get(Campaign, self._prepare()), self._sent_campaign
        with self.book.change(f"Merge {sent.name} from a file", here.id) as command:
            if self._follows(here):
                command.put(replace(here, house_rules=sent.house_rules, clock=max(here.clock, sent.clock)))
            merge(self.book, command, placed(self.book, self.share, here.id), here.id)
        return Taken(f"Merged {sent.name} into {here.name}.", here.id)

    def _take_campaign_apart(self) -> Taken:
        sent, taken = self._sent_campaign, {name_key(campaign.name) for campaign in self.book.all(Campaign)}
        if taken:
            back_up(self.book, "import")
        wanted, copy = clean_name(sent.name, "campaign"), bool(self.book.find(Campaign, sent.id))
        names = (wanted if number == 1 else f"{wanted[: LONGEST_NAME - 6]} {number}" for number in count(1))
        name = next(name for name in names if name_key(name) not in taken)
        systems = tuple(each for each in sent.systems if each in catalogue_of(sent.house_rules))
        campaign = replace(sent, id=new_id() if copy else sent.id, revision=0, name=name, systems=systems)
        with self.book.change(f"Open {name} from a file", None) as command:
            command.put(replace(campaign, archived=False))
            merge(self.book, command, placed(self.book, self.share, campaign.id, copy=copy), campaign.id)
        return Taken(
            f"Added the campaign {name}, with {counted(len(self.share.characters), 'character')}.", campaign.id
        )


def _rule_groups(ours: Raw, theirs: Raw) -> Iterator[tuple[str, list[Difference]]]:
    for system_id in {**ours, **theirs}:
        standard = standard_tables(system_id)
        before, after = (dict(_leaves(overlay(standard, side.get(system_id, {})))) for side in (ours, theirs))
        found = [Difference(path, before.get(path, ""), after.get(path, "")) for path in {**before, **after}]
        if changed := [each for each in found if each.before != each.after]:
            yield catalogue_of({**ours, **theirs}).label(system_id), changed


def _leaves(table: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{above}{key} › ")
        else:
            yield f"{above}{key}", value if isinstance(value, str) else json_text(value)
