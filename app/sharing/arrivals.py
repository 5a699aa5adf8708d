"""An opened share file: how it compares with what is here, and the ways to take it in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from app.backups import back_up
from app.book import Book, Command, new_id
from app.campaigns import FIRST_NAME, create_campaign, save_campaign, show_systems
from app.sharing.characters import copy_of
from app.sharing.checking import check_share
from app.sharing.fights import Standing, fight_copy, fight_facts, log_differences, standing_of, take_fight
from app.sharing.meeting import Dispute, Group
from app.sharing.merging import OFFER, Merge
from app.sharing.offers import rules_lacking
from app.sharing.stamps import Place
from app.sharing.summaries import contents
from engine.core.names import LONGEST_NAME, clean_name, name_key
from engine.core.words import counted
from engine.records import Campaign, Fight
from engine.registry import catalogue_of
from exchange.share_files import Share, within_memory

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
    title: str = ""
    text: str = ""
    groups: list[Group] = field(default_factory=list)
    accept: Way | None = None
    """The plain thing to do, if there is one. The command line does it."""
    others: list[Way] = field(default_factory=list)
    must_ask: bool = False
    remarks: list[str] = field(default_factory=list)
    """What `accept` leaves out."""
    disputes: list[Dispute] = field(default_factory=list)
    offered: list[str] = field(default_factory=list)
    """The names of house-made rules that the file uses and the campaign lacks."""
    choices: dict[Place, bool] = field(default_factory=dict)
    """To be set before a way is taken: whether to take the file's side of a dispute, or its `OFFER`."""


def arrival_of(book: Book, campaign_id: str, share: Share) -> Arrival:
    """`campaign_id` is "" if there is no campaign yet. Nothing is written until a way is taken."""
    with within_memory():
        check_share(share)
        receiver = _Receiver(book, campaign_id, share)
        kinds = {
            "character": receiver.characters,
            "fight": receiver.fight,
            "mission": receiver.mission,
            "house-rules": receiver.house_rules,
            "campaign": receiver.campaign,
        }
        kinds[share.kind]()
    return receiver.arrival


class _Receiver:
    def __init__(self, book: Book, campaign_id: str, share: Share) -> None:
        self.book, self.share, self.arrival = book, share, Arrival()
        self.here = book.find(Campaign, campaign_id) or Campaign(id=new_id(), name=FIRST_NAME)
        self._previewed: Merge | None = None

    def characters(self) -> None:
        arrival, merge, sent = self.arrival, self._preview(), self.share.characters
        arrival.title = sent[0].name if len(sent) == 1 else f"{len(sent)} characters"
        known = any(each.id in merge.characters.known for each in merge.characters.merged)
        arrival.text = "The file has nothing that the roster lacks."
        if merge.changes_anything:
            arrival.text = "This differs from the roster." if known else "New to the roster."
            label = "Accept changes" if known else "Add to the roster"
            arrival.accept = Way(label, partial(self._take_characters, "Updated" if known else "Added"))
        if known:
            arrival.others = [Way("Keep as a copy", self._copy_characters)]

    def fight(self) -> None:
        arrival, shared = self.arrival, self.share.fights[0]
        standing = standing_of(self.book, shared)
        arrival.title, arrival.text = shared.fight.title, _STANDINGS[standing]
        arrival.groups = [(shared.fight.title, fight_facts(self.book, shared))]
        if steps := log_differences(self.book, shared):
            arrival.groups.append(("Log", steps))
        arrival.offered = rules_lacking(self.here.house_rules, self.share.house_rules)[1]
        if standing in ("new", "ahead"):
            arrival.accept = Way("Open the fight" if standing == "new" else "Continue the fight", self._take_fight)
        elif standing != "same":
            arrival.others.append(Way("Replace the fight here", self._take_fight))
        if standing != "new":
            arrival.others.append(Way("Keep as a copy", partial(self._take_fight, copy=True)))
        arrival.must_ask = standing == "diverged"

    def mission(self) -> None:
        arrival = self.arrival
        arrival.title, arrival.text = (
            self.share.fights[0].fight.title,
            "The file has nothing that the mission here lacks.",
        )
        if self._preview().changes_anything:
            arrival.text = (
                f"A mission, with its plan, its fights and its party. It makes these changes to {self.here.name}."
            )
            arrival.accept = Way("Merge the mission", self._take_mission)

    def house_rules(self) -> None:
        arrival = self.arrival
        arrival.title, arrival.text = "House rules", "The campaign already plays by these rules."
        if self._preview().changes_anything:
            arrival.text = "These join the campaign's house rules. Fights that have begun keep theirs."
            arrival.accept = Way("Use these rules", self._take_rules)
        if self.here.house_rules and self.here.house_rules != self.share.house_rules:
            arrival.others = [Way("Use only these", self._replace_rules)]

    def campaign(self) -> None:
        arrival, share = self.arrival, self.share
        assert share.campaign
        apart = Way("Open as a new campaign", partial(self._take_campaign_apart, share.campaign))
        arrival.title, arrival.text = share.campaign.name, f"It has {contents(share)}."
        if not self.here.revision:
            arrival.groups, arrival.accept = [(each.name, []) for each in share.characters], apart
            return
        if self._preview().changes_anything:
            arrival.text += f" Merging makes these changes to {self.here.name}."
        else:
            arrival.text += f" It has nothing that {self.here.name} lacks."
        arrival.accept, arrival.others = Way("Merge into this campaign", self._take_campaign), [apart]

    def _preview(self) -> Merge:
        merge = self._previewed = Merge(self.book, self.here, self.share, {})
        arrival, meeting = self.arrival, merge.meeting
        arrival.groups, arrival.remarks = meeting.groups, meeting.remarks
        arrival.disputes, arrival.offered = meeting.disputes, merge.offered
        return merge

    def _prepare(self) -> str:
        if self.here.revision:
            back_up(self.book, "import")
            self.here = self.book.get(Campaign, self.here.id)
        else:
            self.here, self._previewed = create_campaign(self.book, FIRST_NAME), None
        return self.here.id

    def _merge(self, label: str) -> Merge:
        campaign_id, merge, choices = self._prepare(), self._previewed, self.arrival.choices
        usual = {OFFER: True} | {dispute.key: dispute.file_wins for dispute in self.arrival.disputes}
        with within_memory(), self.book.change(label, campaign_id) as command:
            if merge is None or merge.version != self.book.version or usual | choices != usual:
                merge = Merge(self.book, self.here, self.share, choices)
            merge.write(command)
        return merge

    def _take_offer(self, command: Command) -> None:
        rules, offered = rules_lacking(self.here.house_rules, self.share.house_rules)
        if offered and self.arrival.choices.get(OFFER, True):
            command.put(replace(self.here, house_rules=rules))

    def _take_characters(self, verb: str) -> Taken:
        stored = self._merge(f"Accept {self.arrival.title} from a file").characters.merged
        return Taken(
            f"{verb} {stored[0].name if len(stored) == 1 else self.arrival.title}.", self.here.id, stored[0].id
        )

    def _copy_characters(self) -> Taken:
        campaign_id, stored = self._prepare(), []
        with self.book.change(f"Copy {self.arrival.title} from a file", campaign_id) as command:
            self._take_offer(command)
            for sent in self.share.characters:
                if sent.portrait in self.share.blobs:
                    self.book.store.put_blob(self.share.blob(sent.portrait))
                stored.append(command.put(copy_of(self.book, campaign_id, sent)))
            show_systems(self.book, campaign_id, {id_ for each in stored for id_ in each.sheets})
        return Taken(f"Added {stored[0].name if len(stored) == 1 else self.arrival.title}.", campaign_id, stored[0].id)

    def _take_fight(self, *, copy: bool = False) -> Taken:
        campaign_id, share = self._prepare(), fight_copy(self.share) if copy else self.share
        local = self.book.find(Fight, share.fights[0].fight.id)
        with self.book.change("Take a fight from a file", local.id if local else campaign_id) as command:
            self._take_offer(command)
            fight = take_fight(self.book, command, share, campaign_id)
            show_systems(self.book, fight.campaign, {fight.system})
        return Taken(f"{'Updated' if local else 'Added'} “{fight.title}”.", fight.campaign, fight=fight.id)

    def _take_mission(self) -> Taken:
        mission = self._merge(f"Merge {self.arrival.title} from a file").meeting.share.fights[0].fight
        return Taken(f"Merged “{mission.title}” into {self.here.name}.", self.here.id, fight=mission.id)

    def _take_rules(self) -> Taken:
        self._merge("Take house rules from a file")
        return Taken(f"{self.here.name} now plays by these house rules.", self.here.id)

    def _replace_rules(self) -> Taken:
        """A guild's own system stays, since its characters and fights would be lost without it."""
        self._prepare()
        own = {id_: rules for id_, rules in self.here.house_rules.items() if id_ not in catalogue_of({})}
        campaign = replace(self.here, house_rules={**own, **self.share.house_rules}, rank_limits=self.share.rank_limits)
        save_campaign(self.book, campaign, "Take house rules from a file")
        return Taken(f"{campaign.name} now plays by these house rules alone.", campaign.id)

    def _take_campaign(self) -> Taken:
        self._merge(f"Merge {self.arrival.title} from a file")
        return Taken(f"Merged {self.arrival.title} into {self.here.name}.", self.here.id)

    def _take_campaign_apart(self, sent: Campaign) -> Taken:
        book, taken = self.book, {name_key(campaign.name) for campaign in self.book.all(Campaign)}
        if taken:
            back_up(book, "import")
        wanted, copy = clean_name(sent.name, "campaign"), bool(book.find(Campaign, sent.id))
        names = (wanted if number == 1 else f"{wanted[: LONGEST_NAME - 6]} {number}" for number in count(1))
        name = next(name for name in names if name_key(name) not in taken)
        with within_memory(), book.change(f"Open {name} from a file", None) as command:
            empty = command.put(Campaign(id=new_id() if copy else sent.id, name="", systems=()))
            Merge(book, empty, self.share, {}, copy=copy).write(command)
            campaign = book.get(Campaign, empty.id)
            systems = tuple(each for each in campaign.systems if each in catalogue_of(campaign.house_rules))
            command.put(replace(campaign, name=name, systems=systems))
        return Taken(f"Added the campaign {name}, with {counted(len(self.share.characters), 'character')}.", empty.id)
