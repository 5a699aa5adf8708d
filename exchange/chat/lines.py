"""Pasted chat as clean lines, each with its time and author where the client shows them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.errors import Invalid

LONGEST_PASTE = 5_000_000
_LONGEST_LINE = 4000
"""Twice what any chat allows."""

_TIME = r"(?P<hour>\d{1,2})[:.](?P<rest>\d\d(?::\d\d)?)(?: ?(?P<half>[ap])\.? ?m\b\.?)?"
_STAMP = re.compile(rf"(?P<bracket>\[)?{_TIME}(?(bracket)\] ?| )", re.IGNORECASE)
_DISCORD_HEADER = re.compile(rf"(?P<author>[^—:]{{0,80}}?) ?— (?:[\w/.,-]+ ){{0,3}}{_TIME}", re.IGNORECASE)
# Private-use characters are FFXIV's icons; the others are invisible marks that come along with copied text.
_UNSEEN = re.compile("[\0\ue000-\uf8ff\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_MARKDOWN = re.compile(r"\*\*|~~|`")


class ChatLine(NamedTuple):
    number: int
    text: str
    stamp: str = ""
    """`21:07`, however the client wrote it."""
    author: str = ""
    """From the Discord header above it."""


def chat_lines(text: str) -> Iterator[ChatLine]:
    if len(text) > LONGEST_PASTE:
        raise Invalid(f"is longer than the limit of {LONGEST_PASTE:,} characters")
    header_stamp = author = ""
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > _LONGEST_LINE:
            continue
        line = " ".join(_MARKDOWN.sub("", _UNSEEN.sub("", unicodedata.normalize("NFKC", raw))).split())
        if header := _DISCORD_HEADER.fullmatch(line):
            header_stamp, author = _clock(header), header["author"]
        elif stamp := _STAMP.match(line):
            yield ChatLine(number, line[stamp.end() :], _clock(stamp))
        elif line:
            yield ChatLine(number, line, header_stamp, author)


def _clock(time: re.Match[str]) -> str:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].lower() == "p" else 0)
    return f"{hour:02}:{time['rest']}"
