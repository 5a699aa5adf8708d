"""The campaign's own record as it arrives in a share file: its house rules, its clock and its settings."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from app.clock import clock_text
from app.sharing.lineages import Views
from app.sharing.meeting import Meeting
from app.sharing.stamps import Pair, Place, Version, value_at
from app.sharing.wording import RuleChanges, field_difference, field_differences, rule_groups
from engine.core.data import raw, read
from engine.records import Campaign
from engine.registry import catalogue_of
from exchange.rosters.writing import Difference
from resources.loader import standard_tables

_RULES = "house-rules"


def is_the_same(meeting: Meeting, here: Campaign, sent: Campaign) -> bool:
    """Whether the file's rules and clock count here: for the same campaign, or one with nothing to lose."""
    ours, theirs = {here.id, *meeting.lineages.aliases(here.id)}, {sent.id, *meeting.sent_lineage(sent.id).aliases}
    return bool(ours & theirs) or not (here.house_rules or meeting.book.store.roster(here.id))


def merge_campaign(meeting: Meeting, here: Campaign, sent: Campaign) -> Campaign:
    ours = meeting.lineages.now(meeting.views, here.id, here)
    theirs = meeting.views.version(sent, {}, meeting.sent_lineage(sent.id).stamps)
    pair = Pair(ours, theirs, related=meeting.share.version > 1)
    pair.left_open |= {("archived",)} if here.id == sent.id else {("archived",), ("name",)}
    new = _merged(meeting, pair, here)
    aliases = (sent.id, *meeting.sent_lineage(sent.id).aliases)
    meeting.puts += [new] if new != here else []
    meeting.puts += meeting.lineages.after(here.id, new, pair.joined(meeting.views.fields(new, {})), aliases)
    return new


def merge_rules(meeting: Meeting, here: Campaign) -> Campaign:
    """A file of house rules alone has no past in common with the campaign."""
    sent = replace(here, house_rules=meeting.share.house_rules, rank_limits=meeting.share.rank_limits)
    ours, theirs = (Version(meeting.views.fields(each, {}), {}) for each in (here, sent))
    new = _merged(meeting, Pair(ours, theirs, related=False), here)
    meeting.puts += [new] if new != here else []
    return new


def _merged(meeting: Meeting, pair: Pair, here: Campaign) -> Campaign:
    def merged(whole: list[Place]) -> Campaign:
        return read({**raw(here), **pair.merged(partial(_settle, meeting, pair, here), whole)}, Campaign)

    # Without a common base, the parts of two definitions of a guild's own system cannot be told apart.
    whole: list[Place] = [(_RULES, id_) for id_ in here.house_rules if not pair.related and not standard_tables(id_)]
    new = merged(whole)
    views = Views(new.house_rules)
    known = new.house_rules.keys() & catalogue_of(new.house_rules).keys()
    # Where the two sides' rules do not work together, it is one side's or the other's.
    if broken := [(_RULES, system_id) for system_id in known if not views.system(system_id)]:
        meeting.disputes.clear()
        new = merged([*whole, *broken])
    before, after = (meeting.views.fields(replace(each, house_rules={}, clock=0), {}) for each in (here, new))
    settings = list(field_differences(views, _labelled(here, before), _labelled(new, after)))
    if new.clock != here.clock:
        settings.append(Difference("Clock", clock_text(here.clock), clock_text(new.clock)))
    meeting.show(here.name, settings)
    for title, differences in rule_groups(views, here.house_rules, new.house_rules):
        meeting.show(title, differences)
    return new


def _labelled(campaign: Campaign, fields: dict[str, Any]) -> dict[str, Any]:
    return {**fields, "systems": [catalogue_of(campaign.house_rules).label(each) for each in campaign.systems]}


def _settle(meeting: Meeting, pair: Pair, here: Campaign, place: Place, ours: Any, theirs: Any) -> Any:
    if place == ("clock",):
        return max(ours, theirs)
    if len(place) == 1 and isinstance(ours, list):
        return list(dict.fromkeys([*ours, *theirs]))
    if len(place) == 1 and not pair.related and theirs == value_at(pair.theirs.blank, place):
        return ours  # A setting that the file's release did not have.
    if place[0] == _RULES and len(place) > 1:
        rules = here.house_rules.get(place[1], {})
        subject = catalogue_of(here.house_rules).label(place[1])
        difference = RuleChanges(meeting.views, place[1], rules, rules).at(place[2:], ours, theirs)
    else:
        subject, difference = here.name, field_difference(meeting.views, pair.ours.fields, place, ours, theirs)
    return meeting.choose((here.id, *place), subject, difference, ours, theirs)
