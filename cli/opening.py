"""Opening the data for one command."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.book import Book
from db.damage import listed
from db.errors import Damaged

_ADVICE = "Open Duelbook's window to mend it."


@contextmanager
def opened_book() -> Iterator[Book]:
    """Afterwards it says what the command has had to do without."""
    try:
        book = Book()
    except Damaged as error:
        raise Damaged(f"{error}. {_ADVICE}") from None
    with closing(book):
        try:
            yield book
        finally:
            if book.unreadable:
                left_out = listed(book.unreadable, most=50)
                print(
                    f"duelbook: damaged, so it cannot be read and is left out: {left_out}. {_ADVICE}", file=sys.stderr
                )
