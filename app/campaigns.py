"""Campaigns, and which one is open."""

from collections.abc import Iterable

from msgspec.structs import replace

from app.book import Book, new_id
from engine.core.errors import unknown
from engine.core.names import clean_name, name_key
from engine.profile import STANDARD_FIELDS, profile_fields
from engine.records import Campaign

FIRST_NAME = "My campaign"
_OPEN = "campaign"


def create_campaign(book: Book, name: str, systems: tuple[str, ...] | None = None) -> Campaign:
    campaign = Campaign(id=new_id(), name=clean_name(name, "campaign"))
    with book.change(f"Create {campaign.name}", None) as command:
        return command.put(campaign if systems is None else replace(campaign, systems=systems))


def save_campaign(book: Book, campaign: Campaign, label: str) -> Campaign:
    with book.change(label, campaign.id) as command:
        return command.put(replace(campaign, name=clean_name(campaign.name, "campaign")))


def show_systems(book: Book, campaign_id: str, system_ids: set[str]) -> None:
    """Add these to what the campaign shows, so that what was just brought in is not hidden."""
    campaign = book.get(Campaign, campaign_id)
    if added := sorted((system_ids & book.catalogue(campaign_id).keys()) - set(campaign.systems)):
        save_campaign(book, replace(campaign, systems=(*campaign.systems, *added)), "Show more systems")


def add_profile_fields(book: Book, campaign_id: str, names: Iterable[str]) -> None:
    """Those that it has already are passed over."""
    campaign = book.get(Campaign, campaign_id)
    fields = profile_fields((*campaign.profile_fields, *names))
    if (added := tuple(key for key in fields if key not in STANDARD_FIELDS)) != campaign.profile_fields:
        save_campaign(book, replace(campaign, profile_fields=added), "Add a profile field")


def set_open_campaign(book: Book, campaign_id: str) -> None:
    book.set_setting(_OPEN, campaign_id)


def open_campaign(book: Book, name: str | None = None) -> Campaign | None:
    """The one named; or else the one last open, or the first; None if there is none yet."""
    campaigns = book.all(Campaign)
    if name is not None:
        for campaign in campaigns:
            if name_key(campaign.name) == name_key(name):
                return campaign
        raise unknown("campaign", name, (campaign.name for campaign in campaigns))
    last = book.setting(_OPEN)
    return min(campaigns, key=lambda campaign: (campaign.id != last, campaign.archived), default=None)
