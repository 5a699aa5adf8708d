"""Making share files. What is shared is remembered, so that it can be merged when it comes back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from app import drafts
from app.book import Book
from app.fights.carry_over import fights_in_order
from app.fights.chain import setup_of
from app.fights.seats import Seats
from app.missions.plan import documents_of
from app.sharing.lineages import Lineages, Views
from app.sharing.offers import rules_used
from db.errors import StorageError
from engine.core.data import Raw
from engine.core.errors import Invalid
from engine.core.progress import tracked
from engine.history import by_character, recounted
from engine.records import Campaign, Character, Document, Fight, HistoryEntry, Lineage, Record
from exchange.share_files import Kind, Share, SharedFight, SharedLineage, SharedStep

R = TypeVar("R", bound=Record)


def character_share(book: Book, characters: Sequence[Character]) -> Share:
    """With their histories, and the house-made rules that they use."""
    fresh = [book.get(Character, character.id) for character in characters]
    return _share(book, "character", book.get(Campaign, fresh[0].campaign), fresh, [], [])


def fight_share(book: Book, fight: Fight) -> Share:
    """A mission goes with its fights, its plan and everyone of the roster who is in it."""
    campaign = book.get(Campaign, fight.campaign)
    if fight.is_mission:
        fights = [_with_steps(book, each) for each in (fight, *fights_in_order(book, fight.id))]
        ids = {each.get("character") for shared in fights for each in shared.steps[-1].checkpoint["fighters"]}
        party = [character for character in book.all(Character, campaign=campaign.id) if character.id in ids]
        return _share(book, "mission", campaign, party, fights, documents_of(book, fight.id))
    fight = replace(fight, stakes={})
    rules = rules_used(campaign.house_rules, [(fight.system, {})])
    return Share(kind="fight", house_rules=rules, fights=(_with_steps(book, fight),), blobs=_blobs(book, (), [fight]))


def house_rules_share(book: Book, campaign_id: str) -> Share:
    campaign = book.get(Campaign, campaign_id)
    if not any(campaign.house_rules.values()) and not any(campaign.rank_limits.values()):
        raise Invalid("This campaign has no house rules to share.")
    return Share(kind="house-rules", house_rules=campaign.house_rules, rank_limits=campaign.rank_limits)


def campaign_share(book: Book, campaign_id: str) -> Share:
    fights = [_with_steps(book, fight) for fight in tracked(book.all(Fight, campaign=campaign_id), "Packing fights")]
    documents = [each for each in book.all(Document, campaign=campaign_id) if each.kind != drafts.KIND]
    characters = book.all(Character, campaign=campaign_id)
    return _share(book, "campaign", book.get(Campaign, campaign_id), characters, fights, documents)


def _share(
    book: Book,
    kind: Kind,
    campaign: Campaign,
    characters: list[Character],
    fights: list[SharedFight],
    documents: list[Document],
) -> Share:
    ids = {character.id for character in characters}
    share = Share(
        kind=kind,
        characters=_loose(characters),
        history=_loose(entry for entry in book.all(HistoryEntry, campaign=campaign.id) if entry.character in ids),
        documents=_loose(documents),
        fights=tuple(fights),
        blobs=_blobs(book, characters, [shared.fight for shared in fights]),
    )
    if kind == "campaign":
        share = replace(share, campaign=replace(campaign, revision=0))
    else:
        share = replace(share, house_rules=rules_used(campaign.house_rules, _sheets_in(share)))
    share = replace(share, lineages=_remember(book, campaign, share))
    return _recounted(share, Views(campaign.house_rules)) if book.unreadable else share


def _recounted(share: Share, views: Views) -> Share:
    """What a damaged entry added is left out with it, or it would count on top of the other side's sound copy."""
    histories = by_character(share.history)
    characters = (recounted(each, histories.get(each.id, []), views.totals_of) for each in share.characters)
    return replace(share, characters=tuple(characters))


def _remember(book: Book, campaign: Campaign, share: Share) -> dict[str, SharedLineage]:
    lineages, views, histories = Lineages(book, campaign.id), Views(campaign.house_rules), by_character(share.history)
    fights = [shared.fight for shared in share.fights]
    records: dict[str, Record | None] = {each.id: each for each in (*share.characters, *fights, *share.documents)}
    if share.campaign:
        records |= {**dict.fromkeys(lineages.removed_documents()), campaign.id: campaign}
    shared, changed = {}, list[Lineage]()
    for id_, record in tracked(records.items(), "Packing"):
        version = lineages.now(views, id_, record, histories.get(id_, ()))
        changed += lineages.after(id_, record, version)
        if (lineage := lineages.to_share(id_, version)) != SharedLineage():
            shared[id_] = lineage
    # A file must still get out of a full disk. Forgetting it costs at worst a needless dispute.
    with suppress(StorageError), book.change(f"Share the {share.kind}", None) as command:
        for each in changed:
            command.put(each)
    return shared


def _sheets_in(share: Share) -> Iterator[tuple[str, Raw]]:
    for character in share.characters:
        yield from character.sheets.items()
    for shared in share.fights:
        yield from ((shared.fight.system, each) for each in ({}, *(document.body for document in share.documents)))


def _loose(records: Iterable[R]) -> tuple[R, ...]:
    """A revision means something only in its own database."""
    return tuple(replace(record, revision=0) for record in records)


def _with_steps(book: Book, fight: Fight) -> SharedFight:
    steps = book.store.steps
    shared = [SharedStep(step, msgspec.json.decode(steps.checkpoint(step.id))) for step in steps.chain(fight.tip)]
    seats, names = Seats(book, fight.id), [fighter["name"] for fighter in shared[-1].checkpoint["fighters"]]
    dice, bots = {name: seats[name].dice for name in names}, tuple(name for name in names if seats[name].bot)
    return SharedFight(replace(fight, revision=0), tuple(shared), dice, bots)


def _blobs(book: Book, characters: Iterable[Character], fights: Iterable[Fight]) -> dict[str, bytes]:
    keys = [character.portrait for character in characters if character.portrait]
    # A damaged portrait must not keep its character at home.
    keys = [key for key in keys if book.store.has_blob(key)]
    for fight in fights:
        keys += [fight.setup, setup_of(book, fight).rules, *fight.stakes.values()]
    return {key: book.store.blob(key) for key in dict.fromkeys(keys)}
