"""Lines of text as messages for one chat: inert, and split to its limit."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.core.words import left_to_right
from exchange.chat import inert


class Said(NamedTuple):
    text: str
    strong: bool = False


def _bytes(text: str) -> int:
    return len(text.encode(errors="replace"))


def _characters(text: str) -> int:
    """As the strictest client counts them: an emoji is two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


@dataclass(frozen=True)
class Chat:
    label: str
    escape: Callable[[str], str]
    limit: int | None
    size: Callable[[str], int] = _characters
    bold: str = ""
    """How it marks a strong line. A chat without markup is a game's, and has no line breaks either."""

    def fits(self, message: str) -> bool:
        return self.limit is None or self.size(_not_a_command(message)) <= self.limit

    def write(self, said: Said) -> str:
        # The games' fonts would show the direction marks as boxes.
        text = left_to_right(self.escape(said.text)) if self.bold else self.escape(said.text)
        return self.bold.format(text) if said.strong and self.bold else text


CHATS: Mapping[str, Chat] = {
    "ffxiv": Chat("FFXIV", inert.for_ffxiv, 500, _bytes),
    "swtor": Chat("SWTOR", inert.for_swtor, 255),
    "wow": Chat("WoW", inert.for_wow, 255, _bytes),
    "discord": Chat("Discord", inert.for_markdown, 2000, bold="**{}**"),
    "bbcode": Chat("BBCode", inert.for_bbcode, None, bold="[b]{}[/b]"),
}


def messages(lines: Iterable[Said], chat: Chat, *, one_line: bool = False) -> list[str]:
    """As few as will do. A line is cut only if it is too long for a message of its own."""
    one_line = one_line or not chat.bold
    between = " " if one_line else "\n"
    pieces = [piece for line in lines for piece in _pieces(line, chat, one_line)]
    if chat.limit is None:
        return [between.join(pieces)] if pieces else []
    packed: list[str] = []
    for piece in pieces:
        if packed and chat.fits(joined := packed[-1] + between + piece):
            packed[-1] = joined
        else:
            packed.append(piece)
    return [_not_a_command(message) for message in packed]


def split_up(text: str, chat: Chat) -> list[str]:
    """Text that is already written for this chat, cut between its lines where it is too long for one message."""
    packed = [""]
    for line in text.splitlines(keepends=True):
        for piece in [line] if chat.fits(line) else re.findall(r"\S{1,100}\s*|\s+", line):
            if chat.fits(packed[-1] + piece):
                packed[-1] += piece
            else:
                packed[-1:] = _with_its_heading(packed[-1], piece, chat)
    return packed


def _with_its_heading(full: str, piece: str, chat: Chat) -> list[str]:
    """A full message and the start of the next, which takes along a Markdown heading that would end the first."""
    heading = re.search(r"(?<=\n)#+ .*\n+\Z", full)
    if heading and chat.fits(heading[0] + piece):
        return [full[: heading.start()], heading[0] + piece]
    return [full, piece]


def _not_a_command(message: str) -> str:
    return f"'{message}" if message.startswith("/") else message


def _pieces(line: Said, chat: Chat, as_sentence: bool) -> Iterator[str]:
    """Cut before escaping, so that no cut falls inside an escape."""
    rest = inert.one_line(line.text)
    if rest and as_sentence and rest[-1] not in ".!?:":
        rest += "."

    def written(length: int) -> str:
        return chat.write(Said(rest[:length].rstrip(), line.strong))

    while rest:
        longest = min(len(rest), chat.limit or len(rest))
        cut = longest
        if not chat.fits(written(longest)):
            cut = bisect_right(range(1, longest), False, key=lambda length: not chat.fits(written(length)))
        if cut < len(rest):
            breaks = (rest.rfind(", ", cut // 2, cut + 1) + 1, rest.rfind(" ", 0, cut + 1), cut)
            cut = next(place for place in breaks if place > 0)
        yield written(cut)
        rest = rest[cut:].lstrip()
