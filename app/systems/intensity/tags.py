"""The `[12dmg, 50HP+5]` with which an Intensity player ends an emote."""

import re
from typing import NamedTuple

from app.chat.hooks import Claim
from engine.core.names import without_world
from exchange.chat.lines import chat_lines

_TAG = re.compile(
    r"\[ ?(?:(?P<damage>\d{1,7}) ?(?:dmg|damage) ?[,;/|]? ?)?"
    r"(?P<hp>\d{1,7})(?:/\d{1,7})? ?hp ?(?:\+ ?(?P<shield>\d{1,7}) ?)?\]",
    re.IGNORECASE,
)
# The speaker is in brackets, before a colon, or else the first words of an emote.
_SPEAKER = re.compile(r"(?:\[[^\]]{1,20}\] ?(?=[<\[]|[^:]{1,40}:))?[(<\[ ★●▲♦♥♠♣]*(?P<words>[^:)>\]\[]{1,120})")
_MOST_WORDS = 4


class Numbers(NamedTuple):
    damage: int | None
    hp: int
    shield: int

    def agree_with(self, actual: "Numbers") -> bool:
        """A tag that leaves its damage out claims nothing about it."""
        return (self.hp, self.shield) == (actual.hp, actual.shield) and self.damage in (None, actual.damage)


def tag_numbers(text: str) -> Numbers:
    tag = _TAG.fullmatch(text)
    assert tag
    return Numbers(int(tag["damage"]) if tag["damage"] else None, int(tag["hp"]), int(tag["shield"] or 0))


def find_tags(text: str) -> list[Claim]:
    """A line with several tags is the DM's own summary, and is passed over."""
    tags = []
    for line in chat_lines(text):
        found = list(_TAG.finditer(line.text))
        if len(found) == 1:
            speaker = _SPEAKER.match(line.text[: found[0].start()])
            words = speaker["words"].split()[:_MOST_WORDS] if speaker else []
            openings = (without_world(" ".join(words[:count])) for count in range(len(words), 0, -1))
            tags.append(Claim(tuple(filter(None, (line.author, *openings))), found[0][0]))
    return tags
