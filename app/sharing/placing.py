"""Finding the ids that a share file's records have here, and writing them wherever the file mentions its own."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from app.book import Book
from app.sharing.lineages import Lineages
from engine.core.names import clean_name, name_key
from engine.history import derived_id
from engine.records import Fight, Lineage
from exchange.share_files import ID, Share, SharedFight, SharedLineage, blob_key

T = TypeVar("T")


class Placed(NamedTuple):
    share: Share
    namesakes: set[str]
    """Characters who are known here by their name alone, and so have no past in common with the file's."""


def placed(book: Book, share: Share, lineages: Lineages, *, copy: bool = False) -> Placed:
    """Ids are kept, unless another campaign here has them: then they are derived, and are known when they come back."""
    home, sender = lineages.campaign_id, share.sender
    here = {id_ for id_, campaign in lineages.homes.items() if campaign == home}
    here |= lineages.stored.keys() | _mentioned(lineages.stored.values())
    sent = {record.id for record in share.records()} | _mentioned(share.lineages.values())
    sent |= {id_ for id_, lineage in share.lineages.items() if lineage.removed}
    unknown = {id_ for id_ in sent - here if ID.fullmatch(id_)}
    ids = _coming_back(here, sender, unknown)
    for id_ in unknown - ids.keys():
        if copy or id_ in lineages.homes or derived_id(home, id_) in here:
            ids[id_] = derived_id(home, id_)
    namesakes = _match_characters(book, share, lineages, ids)
    steps = []
    for shared in share.fights:
        if local := book.find(Fight, ids.get(shared.fight.id, shared.fight.id)):
            steps += [step.id for step in book.store.steps.chain(local.tip)] if ids else []
    sent_steps = {each.step.id for shared in share.fights for each in shared.steps}
    result = renamed(share, ids, home, _coming_back(steps, sender, sent_steps))
    known_as = dict(result.lineages)
    for character in share.characters:
        if character.id in ids and not copy:
            lineage = known_as.get(ids[character.id], SharedLineage())
            known_as[ids[character.id]] = replace(lineage, aliases=(*lineage.aliases, character.id))
    return Placed(replace(result, lineages=known_as), namesakes)


def renamed(share: Share, ids: Mapping[str, str], home: str, known_steps: Mapping[str, str] = {}) -> Share:
    """Steps never change once stored, so those of a fight that mentions one of `ids` get new ids too."""
    if not ids:
        return share
    steps: dict[str, str] = {}
    for shared in share.fights:
        if _swap(shared, SharedFight, ids) != shared:
            steps |= {each.step.id: derived_id(home, each.step.id) for each in shared.steps}
    ids = {**ids, **steps, **known_steps}
    blobs, fights = dict(share.blobs), []
    for shared in share.fights:
        setup = _swap_text(share.blob(shared.fight.setup), ids)
        blobs[blob_key(setup)] = setup
        fights.append(_swap(replace(shared, fight=replace(shared.fight, setup=blob_key(setup))), SharedFight, ids))
    return replace(_swap(replace(share, fights=(), blobs={}), Share, ids), fights=tuple(fights), blobs=blobs)


def _coming_back(ours: Iterable[str], sender: str, sent: set[str]) -> dict[str, str]:
    """Those of `sent` that the sender derived from one of ours."""
    return {there: id_ for id_ in ours if (there := derived_id(sender, id_)) in sent} if sent else {}


def _mentioned(lineages: Iterable[Lineage | SharedLineage]) -> set[str]:
    """Stamps are all that is left of an entry that was taken back."""
    return set(ID.findall(" ".join(pointer for lineage in lineages for pointer in lineage.stamps)))


def _match_characters(book: Book, share: Share, lineages: Lineages, ids: dict[str, str]) -> set[str]:
    """Adds to `ids` those who are here under another id. Returns the ones that only their name gave away."""
    roster = {row.id: name_key(row.name) for row in book.store.roster(lineages.campaign_id)}
    by_name = {key: id_ for id_, key in roster.items()}
    by_alias = {alias: id_ for id_ in roster for alias in (*lineages.aliases(id_), id_)}
    claimed = {id_ for each in share.characters if (id_ := ids.get(each.id, each.id)) in roster}
    strangers = []
    for sent in share.characters:
        if ids.get(sent.id, sent.id) not in roster:
            aliases = (sent.id, *share.lineages.get(sent.id, SharedLineage()).aliases)
            known = (by_alias[each] for each in aliases if each in by_alias)
            if found := next((id_ for id_ in known if id_ not in claimed), ""):
                ids[sent.id] = found
                claimed.add(found)
            else:
                strangers.append(sent)
    namesakes = set()
    for sent in strangers:
        found = by_name.get(name_key(clean_name(sent.name, "character")), "")
        if found and found not in claimed:
            ids[sent.id] = found
            namesakes.add(found)
    return namesakes


def _swap(value: T, kind: type[T], ids: Mapping[str, str]) -> T:
    return msgspec.json.decode(_swap_text(msgspec.json.encode(value), ids), type=kind)


def _swap_text(text: bytes, ids: Mapping[str, str]) -> bytes:
    return ID.sub(lambda found: ids.get(found[0], found[0]), text.decode()).encode()
