"""Characters that arrive in a share file."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from app.book import Book, Command, new_id
from app.campaigns import show_systems
from app.roster import free_name
from app.sharing.renaming import derived_id
from engine.core.names import clean_name, name_key
from engine.records import Character
from exchange.rosters.writing import Difference, Writer
from exchange.share_files import Share


@dataclass
class Match:
    sent: Character
    old: Character | None
    new: Character
    """What accepting would store."""

    def differences(self, writer: Writer) -> Iterator[Difference]:
        if self.new != self.old:
            yield from writer.differences(self.old, self.new)
        if (before := self.old.portrait if self.old else "") != self.new.portrait:
            yield Difference("Portrait", "a picture" if before else "", "a new picture")


def match_characters(book: Book, campaign_id: str, share: Share) -> list[Match]:
    """By id, which follows a change of name, or else by name."""
    roster = book.all(Character, campaign=campaign_id)
    by_id, by_name = {each.id: each for each in roster}, {name_key(each.name): each for each in roster}
    found = {s.id: by_id.get(s.id) or by_id.get(derived_id(campaign_id, s.id)) for s in share.characters}
    claimed = {old.id for old in found.values() if old}
    matches = []
    for sent in share.characters:
        name, namesake = clean_name(sent.name, "character"), by_name.get(name_key(sent.name))
        old = found[sent.id] or (namesake if namesake and namesake.id not in claimed else None)
        new = replace(sent, campaign=campaign_id, revision=0, name=name)
        if old:
            # What the sender does not keep, such as the DM's mana ledger or a portrait, stays.
            new = replace(new, id=old.id, revision=old.revision, sheets={**old.sheets, **sent.sheets})
            new = replace(new, name=old.name if namesake and namesake is not old else name)
            new = replace(new, portrait=sent.portrait or old.portrait)
        else:
            new = replace(new, id=derived_id(campaign_id, sent.id) if book.find(Character, sent.id) else sent.id)
            new = replace(new, name=free_name(book, campaign_id, name) if namesake else name)
        if share.kind == "character":
            new = replace(new, archived=bool(old and old.archived))
        matches.append(Match(sent, old, new))
    return matches


def store_characters(book: Book, command: Command, share: Share, characters: list[Character]) -> None:
    for character in characters:
        if character.portrait in share.blobs:
            book.store.put_blob(share.blobs[character.portrait])
        if share.kind == "campaign":
            command.put_explained(character)
        else:
            command.put(character)
    if characters:
        show_systems(book, characters[0].campaign, {id_ for c in characters for id_ in c.sheets})


def copy_of(book: Book, match: Match) -> Character:
    campaign_id = match.new.campaign
    name = free_name(book, campaign_id, clean_name(match.sent.name, "character"))
    return replace(match.sent, id=new_id(), campaign=campaign_id, revision=0, name=name, archived=False)
