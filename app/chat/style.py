"""How this machine talks to the game's chat."""

from collections.abc import Mapping
from typing import Literal

from app.book import Book
from engine.core.data import Data, read

Scope = Literal["new", "exchange", "turn", "all"]
SCOPES: Mapping[Scope, str] = {
    "new": "What is new since the last copy",
    "exchange": "The last exchange",
    "turn": "The turn's summary",
    "all": "The whole log",
}
_SETTING = "chat-style"


class Style(Data, frozen=True):
    chat: str = "ffxiv"
    scope: Scope = "new"
    hide_npcs: bool = True
    itemised: bool = False
    auto_copy: bool = False
    watch_clipboard: bool = False
    log_file: str = ""
    """The chat log that is followed, if any."""


def style_of(book: Book) -> Style:
    return read(book.setting(_SETTING, {}), Style)


def set_style(book: Book, style: Style) -> None:
    book.set_setting(_SETTING, style)
