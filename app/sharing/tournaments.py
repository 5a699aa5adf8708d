"""What a merge would change in a campaign's tournaments."""

from collections.abc import Iterable, Iterator

from app.book import Book
from app.tournaments.stored import FORMATS, KIND, read_tournament
from engine.records import Document
from exchange.rosters.writing import Difference


def tournament_groups(book: Book, documents: Iterable[Document]) -> Iterator[tuple[str, list[Difference]]]:
    for document in documents:
        if document.kind == KIND:
            local = book.find(Document, document.id)
            before, after = _facts(local) if local else {}, _facts(document)
            found = [Difference(label, before.get(label, ""), text) for label, text in after.items()]
            if changed := [each for each in found if each.before != each.after]:
                yield f"{after['Name']} ({'tournament' if local else 'new tournament'})", changed


def _facts(document: Document) -> dict[str, str]:
    tournament = read_tournament(document.body)
    return {
        "Name": tournament.name,
        "Format": FORMATS[tournament.format],
        "Entrants": ", ".join(tournament.names),
        "The DM's rulings": str(len(tournament.rulings) or ""),
    }
