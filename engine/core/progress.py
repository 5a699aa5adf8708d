"""Long loops say how far they are, to whoever is watching. The watcher stops them by raising `Cancelled`."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from engine.core.errors import DuelbookError

T = TypeVar("T")
Watcher = Callable[[str, int, int], None]
"""Is told what is being done, how many items are finished, and how many there are (0 if that is not known)."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_TOLD_EVERY = 20


class Cancelled(DuelbookError):
    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tracked(items: Iterable[T], doing: str, total: int = 0) -> Iterator[T]:
    """Use it only where stopping leaves nothing half done: in a transaction, or before anything is written."""
    watcher = _watcher.get()
    total = len(items) if isinstance(items, Sized) else total
    for done, item in enumerate(items, 1):
        yield item
        if watcher and done % _TOLD_EVERY == 0:
            watcher(doing, done, total)
