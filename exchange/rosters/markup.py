"""A post's lines without their BBCode or Markdown, but with what that said of each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exchange.rosters.words import tidy

_TAGS = "b|i|u|s|center|centre|left|right|justify|align|indent|color|colour|size|font|list|[uo]l|li|quote|spoiler|url"
_TAGS += "|code|table|tr|td|th|hr|h[1-6]|div|highlight|sub|sup|hide|nospaces"
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]{{0,300}})?\]|\[img[^\[\]]{{0,99}}\][^\[]{{0,999}}\[/img\]", re.I)
_BREAK_BEFORE = re.compile(r"\[br\]|(?<=\S) *(?=\[(?:\*|li|tr)\])", re.IGNORECASE)
_TITLED_SPOILER = re.compile(r'\[spoiler="?([^"\[\]\n]{1,40})"?\]', re.IGNORECASE)
_CELL_END = re.compile(r"\[/t[dh]\]", re.IGNORECASE)
_MARKDOWN_SIGN = re.compile(r"\*\*|__|^#{1,3} |`", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<!\\)(\*{1,3}|~~|\|\||`|(?<![^\W_])_{1,3})(?=\S)(.{0,300}?[^\s\\]) ?\1")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_QUOTE = re.compile(r"^(?:>{1,3} ?)+")
_BULLET = re.compile(r"^(?:\[\*\]|\[li\]|[-*+•·●▪►▸➤→]\s|[0-9]{1,2}[.)]\s)\s*", re.IGNORECASE)
_OWN_HEADING = re.compile(r"== .+ ==|\[b\]\[u\].+\[/u\]\[/b\]")
_STRESSED = re.compile(r"(?:\[[^\]]{1,40}\])*\[(?:b|u|h[1-6]|size=[^\]]*)\]|\*\*|__|#{1,6} |==", re.IGNORECASE)
_HEADING_SIGNS = re.compile(r"^#{1,6} |^== | ==$")
_RULED = re.compile(r"```\w*|[-=_*~─━═|: ]{3,}")
_ORIGINALS = str.maketrans({"［": "[", "］": "]", "\u200b": None})


class Line(NamedTuple):
    text: str
    """With its bullet, as a biography would keep it."""
    item: str
    """Without."""
    cells: tuple[str, ...] = ()
    """For a row of a table."""
    stressed: bool = False
    """It starts in bold, or as a heading."""
    level: int = 0
    """Of a heading, from 1 for the largest; 0 for any other line."""

    @property
    def bulleted(self) -> bool:
        return self.text != self.item


def plain_lines(text: str) -> Iterator[Line]:
    markdown = bool(_MARKDOWN_SIGN.search(text))

    def plain(marked: str) -> str:
        marked = _TAG.sub("", marked)
        if markdown:
            for _ in range(3):  # Bold within underlining within a spoiler.
                marked = _EMPHASIS.sub(r"\2", marked)
            marked = _ESCAPE.sub(r"\1", marked)
        return tidy(marked.translate(_ORIGINALS).replace("\xa0", " "))

    for found in _BREAK_BEFORE.sub("\n", _TITLED_SPOILER.sub(r"\n[b]\1[/b]\n", text)).splitlines():
        line = _QUOTE.sub("", tidy(found))
        if _RULED.fullmatch(line):
            continue
        item = _BULLET.sub("", line)
        cells = tuple(map(plain, _cells(item)))
        words = " ".join(cells) if cells else plain(_HEADING_SIGNS.sub("", item))
        bullet = line.removesuffix(item) if words else ""
        bullet = "- " if bullet.startswith("[") else bullet
        yield Line(bullet + words, words, cells, bool(_STRESSED.match(item)), _level(line))


def _level(line: str) -> int:
    if hashes := re.match("(#{1,6}) ", line):
        return len(hashes[1])
    return 2 if _OWN_HEADING.fullmatch(line) else 0


def _cells(line: str) -> list[str]:
    if line.startswith("| ") and line.endswith("|"):
        return re.split(r"(?<!\\)\|", line)[1:-1]
    return _CELL_END.split(line)[:-1]
