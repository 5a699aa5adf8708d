"""Pasted chat as clean lines, each with its time and author where the client shows them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.errors import Invalid

LONGEST_PASTE = 5_000_000
_LONGEST_LINE = 4000
"""Twice what any chat allows."""

_TIME = r"(?P<hour>\d{1,2})[:.](?P<rest>\d\d(?::\d\d)?)(?: ?(?P<half>[apAP])\.? ?[mM]\b\.?)?"
_DATE = r"\d{4}-\d\d-\d\d"
_ZONE = r"(?:\.\d+)?(?:Z|[-+]\d{1,2}(?::?\d\d)?)?"
# What stands before the chat's own words. Any wording of a roll may follow any of these.
_PREFIXES = {
    "ACT and IINACT": rf"00\|{_DATE}T{_TIME}{_ZONE}\|(?P<channel>\w{{4}})\|(?P<name>[^|]*)\|(?P<text>.*?)(?:\|\w*)?",
    "Gobchat": rf"(?P<channel>\w+) \[{_DATE} {_TIME}{_ZONE}\] ?(?P<name>[^:]*): ?(?P<text>.*)",
    "Snooper": rf"\[{_DATE} {_TIME}{_ZONE}(?: [A-Z]{{2,4}})?\] ?(?P<text>.*)",
    "WoW's log": rf"\d{{1,2}}/\d{{1,2}}(?:/\d{{4}})? {_TIME}{_ZONE} (?P<text>.*)",
    "a chat window": rf"(?P<bracket>\[)?{_TIME}(?(bracket)\] ?| )(?P<text>.*)",
}
_PREFIXED = [re.compile(pattern) for pattern in _PREFIXES.values()]
# FFXIV's channels, as ACT numbers them and Gobchat names them.
_GAMES_OWN = re.compile(r"\w\w4A|Random", re.IGNORECASE)
_HAS_DICE = re.compile(r"00(?:0[EF]|1[0-8]|2[45]|6[5-9AB])|\w*(?:Party|Alliance|Guild|Company|Linkshell)\w*", re.I)
_ACT_COMBAT = re.compile(rf"(?!00\|)\d{{2,3}}\|{_DATE}T")
_DISCORD_HEADER = re.compile(rf"(?P<author>[^—:]{{0,80}}?) ?— (?:[\w/.,-]+ ){{0,3}}{_TIME}", re.IGNORECASE)
# Private-use characters are FFXIV's icons; the others are invisible marks that come along with copied text.
_UNSEEN = re.compile("[\0\ue000-\uf8ff\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
# Discord's markdown, then WoW's icons and colours.
_MARKUP = re.compile(r"\*\*|~~|`|\|T[^|]*\\[^|]*\|t|\|c[0-9a-fA-F]{8}(?![0-9a-f]{7}$)|\|r\b")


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
        if len(raw) > _LONGEST_LINE or _ACT_COMBAT.match(raw):
            continue
        line = " ".join(_MARKUP.sub("", _UNSEEN.sub("", unicodedata.normalize("NFKC", raw))).split())
        if header := _DISCORD_HEADER.fullmatch(line):
            header_stamp, author = _clock(header), header["author"]
        elif prefixed := next(filter(None, (pattern.fullmatch(line) for pattern in _PREFIXED)), None):
            yield ChatLine(number, _as_shown(prefixed.groupdict()), _clock(prefixed))
        elif line:
            yield ChatLine(number, line, header_stamp, author)


def _as_shown(logged: dict[str, str]) -> str:
    """A log's line as the chat window has it, where the speaker's name marks what was typed."""
    channel, name, text = logged.get("channel"), logged.get("name", "").strip(), logged["text"].strip()
    if channel is None or _GAMES_OWN.fullmatch(channel):
        return text
    return f"({name}) {text}" if _HAS_DICE.fullmatch(channel) else f"{name}: {text}"


def _clock(time: re.Match[str]) -> str:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].lower() == "p" else 0)
    return f"{hour:02}:{time['rest']}"
