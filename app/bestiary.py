"""The bestiary: NPCs kept for later, who never enter the roster."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from app.book import Book, new_id
from app.roster import set_archived
from engine.core.data import Data, raw, read
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.names import LONGEST_NAME, clean_name, name_key, sort_key
from engine.records import Character, Document

KIND = "npc-template"


class Npc(Data, frozen=True):
    system: str
    entrant: Entrant
    villain: bool = False
    """One of a kind, and always an enemy. The others are templates, of which a fight takes any number."""
    notes: str = ""
    """For the DM alone."""

    @property
    def name(self) -> str:
        return self.entrant.name

    def fits(self, system_id: str) -> bool:
        """A villain may turn up under any rules."""
        return self.villain or self.system == system_id

    def entrant_in(self, system_id: str) -> Entrant:
        """HP, powers and how they start mean something only in their own system."""
        if system_id == self.system:
            return self.entrant
        return Entrant(self.name, sheets=self.entrant.sheets, npc=True)


def npcs_of(book: Book, campaign_id: str, system_id: str = "") -> dict[str, Npc]:
    """By id, the villains first; with a system, only those who can fight in it."""
    found = [(each.id, read(each.body, Npc)) for each in book.all(Document, campaign=campaign_id, kind=KIND)]
    found.sort(key=lambda pair: (not pair[1].villain, sort_key(pair[1].name)))
    return {npc_id: npc for npc_id, npc in found if not system_id or npc.fits(system_id)}


def notes_on(book: Book, campaign_id: str, system_id: str, names: Sequence[str]) -> list[str]:
    """The private notes on these NPCs, each under its entry's name. Guard 2 has Guard's."""
    keys = {name_key(each) for name in names for each in (name, name.rstrip("0123456789").rstrip())}
    entries = npcs_of(book, campaign_id, system_id).values() if keys else ()
    return [f"{npc.name}: {npc.notes.strip()}" for npc in entries if npc.notes.strip() and name_key(npc.name) in keys]


def find_npc(book: Book, npc_id: str) -> Npc | None:
    document = book.find(Document, npc_id)
    return read(document.body, Npc) if document and document.kind == KIND else None


def save_npc(book: Book, campaign_id: str, npc: Npc, npc_id: str = "") -> str:
    """Returns its id. Without one, it is a new entry."""
    entrant = replace(npc.entrant, name=clean_name(npc.name, "bestiary entry"), side="", character="", npc=True)
    npc, before = replace(npc, entrant=entrant), find_npc(book, npc_id)
    # A merge may bring a namesake, which must not lock both against editing.
    keeps_name = before and (name_key(before.name), before.system) == (name_key(npc.name), npc.system)
    if not keeps_name and _namesake(book, campaign_id, npc):
        raise Invalid(f"The bestiary already has {npc.name}.")
    document = book.find(Document, npc_id) or Document(id=new_id(), campaign=campaign_id, kind=KIND)
    with book.change(f"Change {before.name}" if before else f"Add {npc.name} to the bestiary", campaign_id) as command:
        return command.put(replace(document, body=raw(npc))).id


def add_npc(book: Book, campaign_id: str, npc: Npc) -> str:
    """Under its name, or else the first of `Guard 2`, `Guard 3` that is free."""
    for number in count(1):
        name = npc.name if number == 1 else f"{npc.name[: LONGEST_NAME - 6]} {number}"
        renamed = replace(npc, entrant=replace(npc.entrant, name=name))
        if not _namesake(book, campaign_id, renamed):
            break
    return save_npc(book, campaign_id, renamed)


def keep_npc(book: Book, campaign_id: str, system_id: str, entrant: Entrant) -> str:
    """Someone made up for one fight. An entry of the same name takes their numbers, and keeps its notes."""
    npc = Npc(system_id, entrant)
    npc_id = _namesake(book, campaign_id, npc)
    known = find_npc(book, npc_id)
    return save_npc(book, campaign_id, replace(known, entrant=entrant) if known else npc, npc_id)


def remove_npc(book: Book, npc_id: str) -> None:
    """Encounters that were planned with them keep a copy."""
    document = book.get(Document, npc_id)
    with book.change(f"Remove {read(document.body, Npc).name} from the bestiary", document.campaign) as command:
        command.remove(document)


def make_villain(book: Book, character: Character, system_id: str) -> str:
    """The character is archived, so that their history is kept."""
    npc = Npc(system_id, Entrant(character.name, sheets=character.sheets), villain=True, notes=character.notes)
    with book.change(f"Make {character.name} a villain", character.campaign):
        set_archived(book, [character], True)
        return save_npc(book, character.campaign, npc)


def _namesake(book: Book, campaign_id: str, npc: Npc) -> str:
    """The id of the entry that has this name in this system, if any."""
    for npc_id, other in npcs_of(book, campaign_id).items():
        if (name_key(other.name), other.system) == (name_key(npc.name), npc.system):
            return npc_id
    return ""
