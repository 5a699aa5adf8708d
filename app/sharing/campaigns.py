"""A whole campaign that arrives in a share file."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.book import Book, Command
from app.history import history_of
from app.sharing.characters import match_characters, store_characters
from app.sharing.fights import standing_of, store_fight
from app.sharing.renaming import derived_id, renamed
from app.tournaments import stored
from engine.core.data import raw
from engine.core.errors import Invalid
from engine.history import explanations
from engine.records import Campaign, Character, Document, HistoryEntry
from engine.registry import catalogue_of
from exchange.share_files import ID, Share


def placed(book: Book, share: Share, campaign_id: str, *, copy: bool = False) -> Share:
    """With the ids that it has in this campaign. Ids are kept unless another campaign here has them."""
    ids = {} if copy else {match.sent.id: match.new.id for match in match_characters(book, campaign_id, share)}
    if share.campaign:
        ids[share.campaign.id] = campaign_id
    for record in share.records():
        if record.id not in ids and ID.fullmatch(record.id):
            local = book.find(type(record), record.id)
            if copy or (local and local.campaign != campaign_id):
                ids[record.id] = derived_id(campaign_id, record.id)
    return renamed(share, {old: new for old, new in ids.items() if old != new}, campaign_id)


def merge(book: Book, command: Command, share: Share, campaign_id: str) -> None:
    """Add and update from a `placed` share. Nothing is removed, and no fight loses a step."""
    matches = match_characters(book, campaign_id, share)
    store_characters(book, command, share, [match.new for match in matches if match.new != match.old])
    left, totals_of = set(), command.totals_of(campaign_id)
    for shared in share.fights:
        if standing_of(book, shared) in ("new", "ahead"):
            command.put(store_fight(book, share, shared, campaign_id))
        else:
            left.add(shared.fight.id)
    # An ending comes with the file's history, so it is not played again; one that is here already stands.
    for entry in share.history:
        if entry.fight not in left and not book.find(HistoryEntry, entry.id) and book.find(Character, entry.character):
            command.put(replace(entry, campaign=campaign_id, revision=0))
    for match in matches:
        for entry in explanations(match.new, history_of(book, match.new.id), totals_of, first_release=True):
            command.put(entry)
    for document in changed_documents(book, share, campaign_id):
        command.put(document)
    campaign = book.get(Campaign, campaign_id)
    used = dict.fromkeys((*campaign.systems, *(shared.fight.system for shared in share.fights)))
    known = catalogue_of(campaign.house_rules)
    if (systems := tuple(each for each in used if each in known or each in campaign.systems)) != campaign.systems:
        command.put(replace(campaign, systems=systems))


def changed_documents(book: Book, share: Share, campaign_id: str) -> Iterator[Document]:
    """As a merge would store them. A tournament keeps the results recorded here as well as the file's."""
    for sent in share.documents:
        local = book.find(Document, sent.id)
        if local and local.campaign != campaign_id:
            sent = replace(sent, id=derived_id(campaign_id, sent.id))
            local = book.find(Document, sent.id)
        if local and stored.KIND in (local.kind, sent.kind):
            if local.kind != sent.kind:
                raise Invalid("a tournament's id is also that of something else; the file was altered")
            ours, theirs = stored.read_tournament(local.body), stored.read_tournament(sent.body)
            sent = replace(sent, body=raw(stored.merged(ours, theirs)))
        if (document := replace(sent, campaign=campaign_id, revision=local.revision if local else 0)) != local:
            yield document
