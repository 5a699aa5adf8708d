"""The columns that a campaign's rules give, and the words that its guild has taught Duelbook."""

from msgspec.structs import replace

from app.book import Book, Command, new_id
from engine.core.data import Data, raw, read
from engine.records import Campaign, Document
from exchange.rosters.fields import RosterFields
from exchange.rosters.picks import own_key
from resources.loader import load_system

KIND = "import-words"


class Remembered(Data, frozen=True):
    headings: dict[str, str] = {}
    words: dict[str, dict[str, str]] = {}


def roster_fields(book: Book, campaign_id: str) -> RosterFields:
    """Of every system, shown or not. With no campaign yet, under the standard rules."""
    ids = [system_id for system_id, listing in book.catalogue(campaign_id).items() if listing.has_sheet]
    campaign = book.find(Campaign, campaign_id) or Campaign(id="", name="")
    systems = (book.system(campaign_id, each) if campaign_id else load_system(each) for each in ids)
    return RosterFields(systems, campaign.systems, campaign.profile_fields)


def remembered(book: Book, campaign_id: str) -> Remembered:
    documents = book.all(Document, campaign=campaign_id, kind=KIND)
    stored = read(documents[0].body if documents else {}, Remembered)
    # Keys that an earlier release stored may still have their ø or æ.
    words = {vocabulary: _keyed_again(known) for vocabulary, known in stored.words.items()}
    return Remembered(_keyed_again(stored.headings), words)


def _keyed_again(known: dict[str, str]) -> dict[str, str]:
    return {own_key(key): meaning for key, meaning in known.items()}


def remember(book: Book, command: Command, campaign_id: str, words: Remembered) -> None:
    if words != remembered(book, campaign_id):
        documents = book.all(Document, campaign=campaign_id, kind=KIND)
        document = documents[0] if documents else Document(id=new_id(), campaign=campaign_id, kind=KIND)
        command.put(replace(document, body=raw(words)))
