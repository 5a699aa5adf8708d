"""How a campaign reads the questions that its systems' sources leave open."""

from app.book import Book
from app.house_rules.draft import RuleDraft
from engine.core.readings import Reading, readings_of
from engine.records import Campaign


def questions(book: Book, campaign_id: str) -> dict[str, list[Reading]]:
    """By system, for those that the campaign shows."""
    shown = book.get(Campaign, campaign_id).systems
    built_in = (key for key, listing in book.catalogue(campaign_id).items() if key in shown and not listing.own)
    return {key: found for key in built_in if (found := readings_of(book.system(campaign_id, key).rules_type))}


def read_as(book: Book, campaign_id: str, system_id: str, reading: Reading, *, other: bool) -> RuleDraft:
    """The rules in force with this answer, ready to apply or to compare."""
    draft = RuleDraft(book, campaign_id, system_id)
    draft.set(reading.place, other)
    return draft
