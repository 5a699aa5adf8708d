"""Making share files."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from app.book import Book
from app.fights.chain import setup_of
from app.fights.seats import Seats
from engine.core.errors import Invalid
from engine.records import Campaign, Character, Document, Fight, HistoryEntry, Record
from exchange.share_files import Share, SharedFight, SharedStep

R = TypeVar("R", bound=Record)


def character_share(book: Book, characters: Sequence[Character]) -> Share:
    """Sheets and portraits, without their history."""
    return Share(kind="character", characters=_loose(characters), blobs=_blobs(book, characters, ()))


def fight_share(book: Book, fight: Fight) -> Share:
    fight = replace(fight, stakes={})
    return Share(kind="fight", fights=(_with_steps(book, fight),), blobs=_blobs(book, (), [fight]))


def house_rules_share(book: Book, campaign_id: str) -> Share:
    rules = book.get(Campaign, campaign_id).house_rules
    if not any(rules.values()):
        raise Invalid("This campaign has no house rules to share.")
    return Share(kind="house-rules", house_rules=rules)


def campaign_share(book: Book, campaign_id: str) -> Share:
    characters, fights = book.all(Character, campaign=campaign_id), book.all(Fight, campaign=campaign_id)
    ids = {character.id for character in characters}
    return Share(
        kind="campaign",
        campaign=replace(book.get(Campaign, campaign_id), revision=0),
        characters=_loose(characters),
        history=_loose(entry for entry in book.all(HistoryEntry, campaign=campaign_id) if entry.character in ids),
        documents=_loose(book.all(Document, campaign=campaign_id)),
        fights=tuple(_with_steps(book, fight) for fight in fights),
        blobs=_blobs(book, characters, fights),
    )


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
    for fight in fights:
        keys += [fight.setup, setup_of(book, fight).rules, *fight.stakes.values()]
    return {key: book.store.blob(key) for key in dict.fromkeys(keys)}
