"""The dice in pasted or logged chat, and the lines that only look like dice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.core.names import without_world
from exchange.chat.lines import ChatLine, chat_lines
from exchange.chat.wordings import game_roll

YOU = "You"
"""The `roller` of the player's own roll, in every language."""


class ChatRoll(NamedTuple):
    who: str | None
    """None where the line gives no name."""
    span: range
    """The faces that it could have shown."""
    dice: tuple[int, ...]
    roller: str
    """What tells one person's rolls from another's: `who`, or else `YOU`, a Discord mention or nothing."""
    stamp: str
    line: int

    @property
    def sides(self) -> int | None:
        """None for a range that is no die, such as 0–999."""
        return len(self.span) if self.span.start == 1 else None


@dataclass
class ChatDice:
    rolls: list[ChatRoll] = field(default_factory=list)
    unread: list[ChatLine] = field(default_factory=list)
    """Lines that look like a roll, but gave no dice."""


_DIE = r"(?:🎲|:game_die:)"
_BOT = re.compile(r"(?:(?:APP|BOT) ?)?(?:Avrae|Dice Maiden) ?(?:APP|BOT)? ?: ")
_FACE = r"\d{1,9}!?(?: ?-> ?\d{1,9})*"
_FACES = rf"{_FACE}(?:, ?{_FACE})*"
_AVRAE_HEADER = re.compile(rf"(?:(?P<mention><@!?\d+>)|@(?P<who>.{{1,80}}?)) ?{_DIE}?")
_AVRAE_TOTAL = re.compile(r"Total ?: ?-?\d+")
_AVRAE_REPEATS = re.compile(r"(?:[^:]{1,200}: )?Rolling \d+ iterations(?:, DC \d+)?(?:\.\.\.)?")
_AVRAE_DICE = re.compile(rf"(?<!\w)(\d{{0,3}})d(\d{{1,9}})(?:[a-z<>][a-z<>\d]{{0,20}})? \(({_FACES})\)")
_AVRAE_REPEAT = re.compile(r"[^:]+ = -?\d+")
_REQUEST = r"Request: (?P<request>.{1,200}?)(?: Roll: (?P<rolled>\[.*))?"
# Only behind the bot's die can a colon be part of a nickname; elsewhere it follows a speaker.
_MAIDEN = re.compile(rf"(?:{_DIE} ?(?P<nickname>[^🎲]{{1,80}}?)|(?P<who>[^:]{{1,80}}?)) {_REQUEST}")
_MAIDEN_GOES_ON = re.compile(rf"{_REQUEST}|Set \d+: Roll: (?P<set>\[.*)")
_MAIDEN_TERM = re.compile(r"(?<![a-z\d])(\d{0,3})d(\d{1,9})", re.IGNORECASE)
# Dropped dice are printed again, in brackets that no operator leads to.
_MAIDEN_FACES = re.compile(rf"(?:^|[-+*/] ?)\[({_FACES})\]")
_SMF = re.compile(rf"Rolled (\d{{0,3}})d(\d{{1,9}})(?: ?[-+] ?\d+)? ?: ({_FACES})(?: ?[-+] ?\d+)?, total -?\d+\.?")
_LOOKS_ROLLED = re.compile(
    r"(?:\b(?:you roll|rolls|rolled|(?:ge)?würfel\w*|obtient|obtenez|lancer? d|tira|выбрасывает)\b"
    r"|\b(?:random ?!|roll:)|ダイス|[掷擲]出|주사위)\D{0,18}\d"
    r"|\d!? ?\((?:\d+ ?[-–] ?|(?-i:\d*D))\d|\b\d*d\d+\w* ?[(\[]\d",
    re.IGNORECASE,
)

_Thrown = tuple[str, str, str]
"""The count, sides and faces of one kind of dice, as they were written."""


class _Message(NamedTuple):
    """A bot's message that further lines may belong to."""

    who: str | None = None
    roller: str = ""
    stamp: str = ""
    request: str = ""
    repeats: bool = False


def read_chat(text: str) -> ChatDice:
    lines = [line._replace(text=_without_bot(line.text)) for line in chat_lines(text)]
    found, message = ChatDice(), _Message()
    for line, below in zip(lines, [*lines[1:], ChatLine(0, "")], strict=False):
        message, thrown = _bot_line(message, line, below)
        rolls = _game_rolls(line) or _bot_rolls(message, line, thrown)
        found.rolls += rolls
        if len(rolls) < len(thrown) or (not rolls and _LOOKS_ROLLED.search(line.text)):
            found.unread.append(line)
    return found


def _without_bot(text: str) -> str:
    """Discord's compact view puts the bot's name before its message."""
    bot = _BOT.match(text)
    return text[bot.end() :] if bot else text


def _game_rolls(line: ChatLine) -> list[ChatRoll]:
    if not (worded := game_roll(line.text)):
        return []
    who = without_world(worded.who) if worded.who and worded.may_have_world else worded.who
    return [ChatRoll(who, worded.span, worded.faces, who or YOU, line.stamp, line.number)]


def _bot_line(message: _Message, line: ChatLine, below: ChatLine) -> tuple[_Message, list[_Thrown]]:
    """The message that the line belongs to, and its dice."""
    text = line.text
    if header := _AVRAE_HEADER.fullmatch(text):
        return _Message(header["who"], header["who"] or header["mention"], line.stamp), []
    if match := _MAIDEN.fullmatch(text):
        who = match["nickname"] or match["who"]
        return _Message(who, who, line.stamp, match["request"]), _maiden_dice(match["request"], match["rolled"])
    if message.request and (match := _MAIDEN_GOES_ON.fullmatch(text)):
        message = message._replace(request=match["request"] or message.request)
        return message, _maiden_dice(message.request, match["set"] or match["rolled"])
    if message.request:
        message = _Message()
    if _AVRAE_REPEATS.fullmatch(text):
        return message._replace(repeats=True), []
    if message.repeats and _AVRAE_REPEAT.fullmatch(text):
        return message, _AVRAE_DICE.findall(text)
    if _AVRAE_TOTAL.fullmatch(below.text) and (thrown := _AVRAE_DICE.findall(text.partition(":")[2])):
        return message, thrown
    match = _SMF.fullmatch(text)
    return _Message(), [(match[1], match[2], match[3])] if match else []


def _maiden_dice(request: str, rolled: str | None) -> list[_Thrown]:
    terms, faces = _MAIDEN_TERM.findall(request), _MAIDEN_FACES.findall((rolled or "").partition("=")[0])
    return [(count, sides, each) for (count, sides), each in zip(terms, faces, strict=False)]


def _bot_rolls(message: _Message, line: ChatLine, thrown: Iterable[_Thrown]) -> list[ChatRoll]:
    rolls = []
    for count, sides, written in thrown:
        # After an arrow comes what a minimum made of the face.
        span = range(1, int(sides) + 1)
        dice = tuple(int(each.partition("->")[0].strip(" !")) for each in written.split(","))
        # Rerolls and explosions add faces; nothing takes one away.
        if len(dice) >= int(count or 1) and all(face in span for face in dice):
            rolls.append(ChatRoll(message.who, span, dice, message.roller, message.stamp or line.stamp, line.number))
    return rolls
