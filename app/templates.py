"""NPC templates: fighters kept for later that never enter the roster."""

from msgspec.structs import replace

from app.book import Book, new_id
from engine.core.data import Data, raw, read
from engine.core.entrants import Entrant
from engine.records import Document

KIND = "npc-template"


class Template(Data, frozen=True):
    system: str
    entrant: Entrant


def _stored(book: Book, campaign_id: str, system_id: str) -> dict[str, tuple[Document, Entrant]]:
    found = [(each, read(each.body, Template)) for each in book.all(Document, campaign=campaign_id, kind=KIND)]
    return {t.entrant.name: (document, t.entrant) for document, t in found if t.system == system_id}


def templates(book: Book, campaign_id: str, system_id: str) -> list[Entrant]:
    return [entrant for _, entrant in _stored(book, campaign_id, system_id).values()]


def save_template(book: Book, campaign_id: str, system_id: str, entrant: Entrant) -> None:
    """Replaces one of the same name."""
    body = raw(Template(system_id, replace(entrant, character="", npc=True)))
    old = _stored(book, campaign_id, system_id).get(entrant.name)
    document = replace(old[0], body=body) if old else Document(id=new_id(), campaign=campaign_id, kind=KIND, body=body)
    with book.change(f"Save the template {entrant.name}", campaign_id) as command:
        command.put(document)


def remove_template(book: Book, campaign_id: str, system_id: str, name: str) -> None:
    with book.change(f"Remove the template {name}", campaign_id) as command:
        command.remove(_stored(book, campaign_id, system_id)[name][0])
