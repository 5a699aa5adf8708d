"""A campaign's fights and missions as a list, and what can be done to one without opening it."""

import time

from msgspec.structs import replace

from app.book import Book
from app.fights.endings import result_text
from engine.core.names import clean_name
from engine.core.words import counted
from engine.records import Fight


def fights_of(book: Book, campaign_id: str) -> list[Fight]:
    """Unfinished first, then the most recently played."""
    return sorted(book.all(Fight, campaign=campaign_id), key=lambda fight: (fight.result is not None, -fight.updated))


def status_text(fight: Fight) -> str:
    """`Aria due for 3 days`"""
    if fight.is_mission:
        return "Ended" if fight.result else "Open"
    if fight.result:
        return result_text(fight.result)
    now = time.time()
    if not fight.due:
        return f"Waiting for {_span(now - fight.updated)}" if fight.updated > fight.created else "Ready to start"
    who = ", ".join(fight.due) if len(fight.due) < 3 else f"{len(fight.due)} fighters"
    return f"{who} due for {_span(now - fight.updated)}"


def rename(book: Book, fight: Fight, title: str) -> None:
    with book.change(f"Rename {fight.title}", None) as command:
        command.put(replace(fight, title=clean_name(title, "fight")))


def set_archived(book: Book, fight: Fight, archived: bool) -> None:
    """An archived fight keeps nobody from another one. Restored, it still writes its ending to their sheets."""
    with book.change(f"{'Archive' if archived else 'Restore'} {fight.title}", None) as command:
        command.put(replace(fight, archived=archived))


def _span(seconds: float) -> str:
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if (count := int(seconds // size)) >= 1:
            return counted(count, unit)
    return "under a minute"
