"""A campaign's own systems: adding one from a template or a file, and taking one away."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from app.book import Book
from app.campaigns import FIRST_NAME, create_campaign, save_campaign
from engine.core.data import Raw, raw
from engine.core.errors import Invalid
from engine.core.names import clean_name, name_key
from engine.custom.reading import OWN_PREFIX, key_for
from engine.custom.system import own_system
from engine.records import Campaign
from exchange.system_files import read_system
from resources.loader import resource_path


@cache
def templates() -> list[dict[str, Any]]:
    return [read_system(path.read_text(encoding="utf-8")) for path in sorted(resource_path("systems").glob("*.toml"))]


def check_name(book: Book, campaign_id: str, name: str, system_id: str = "") -> None:
    for other, listing in book.catalogue(campaign_id).items():
        if other != system_id and name_key(listing.label) == name_key(name):
            raise Invalid(f"This campaign already has a system called {listing.label}.")


def create_system(book: Book, campaign_id: str, tables: Raw, name: str) -> str:
    """A new system under that name, ready to play. Returns its id."""
    name = clean_name(name, "system")
    check_name(book, campaign_id, name)
    taken = {each.removeprefix(OWN_PREFIX) for each in book.catalogue(campaign_id)}
    system_id = OWN_PREFIX + key_for(name, taken)
    put_system(book, campaign_id, {**tables, "id": system_id, "name": name}, f"Create {name}")
    return system_id


def put_system(book: Book, campaign_id: str, tables: Raw, label: str) -> None:
    """In force from now on, and shown. Refused if it cannot be played."""
    own_system(tables)
    campaign, system_id = book.get(Campaign, campaign_id), tables["id"]
    check_name(book, campaign_id, tables["name"], system_id)
    shown = campaign.systems if system_id in campaign.systems else (*campaign.systems, system_id)
    rules = {**campaign.house_rules, system_id: raw(tables)}
    save_campaign(book, replace(campaign, systems=shown, house_rules=rules), label)


def import_system(book: Book, campaign_id: str, tables: Raw) -> tuple[str, str]:
    """The campaign's id, which is new if there was none, and what to tell the user. It can be undone."""
    name = tables["name"]
    with book.change(f"Import {name}", campaign_id or None):
        campaign_id = campaign_id or create_campaign(book, FIRST_NAME).id
        before = book.get(Campaign, campaign_id).house_rules.get(tables["id"])
        put_system(book, campaign_id, tables, f"Import {name}")
    if before is None:
        return campaign_id, f"Added the system {name}."
    return campaign_id, f"{name} is already here, unchanged." if before == raw(
        tables
    ) else f"Updated the system {name}."


def remove_system(book: Book, campaign_id: str, system_id: str) -> None:
    """Sheets keep their numbers, and fights their rules."""
    campaign = book.get(Campaign, campaign_id)
    shown = tuple(each for each in campaign.systems if each != system_id) or Campaign(id="", name="").systems
    rules = {key: tables for key, tables in campaign.house_rules.items() if key != system_id}
    label = f"Remove {book.catalogue(campaign_id).label(system_id)}"
    save_campaign(book, replace(campaign, systems=shown, house_rules=rules), label)
