"""The dice in pasted chat. A pattern must match a whole line, so that a roll typed into /say is not one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.names import without_world
from exchange.chat.lines import ChatLine, chat_lines

YOU = "You"
"""The `roller` of the player's own roll, in every language."""


class ChatRoll(NamedTuple):
    who: str | None
    """None where the line gives no name."""
    sides: int | None
    """None for a range that is no die, such as 0–999."""
    dice: tuple[int, ...]
    roller: str
    """What tells one person's rolls from another's: `who`, or else `YOU`, a Discord mention or nothing."""
    stamp: str
    line: int


_WORD = r"[^\W\d_][\w'’.-]{0,40}"
_PARTS = {
    "NAME": rf"[★●▲♦♥♠♣]?(?P<who>{_WORD}(?: {_WORD})?)",
    "FACE": r"(?P<face>\d{1,9})",
    "TOP": r"(?P<top>\d{1,9})",
    "RANGE": r"\((?P<bottom>\d{1,9}) ?[-–] ?(?P<top>\d{1,9})\)",
    "ONE_WORD": rf"(?P<who>{_WORD})",
}


def _patterns(*templates: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], each)) for each in templates)


_FFXIV_DICE = r" ?(?:Random|Würfeln|Lancer de dés?|ダイス) ?! ?(?:(?:\(1 ?[-–] ?|MAX ?)TOP(?:\) ?| ))?FACE"
_FFXIV = _patterns(
    r"Random! ?(?:You roll|NAME rolls) an? ?FACE(?: \(out of TOP\))?\.?",
    r"(?:Du würfelst|NAME würfelt) eine ?FACE[.!]?",
    r"(?:Du hast|NAME hat) mit dem TOP-seitigen Würfel eine ?FACE gewürfelt[.!]?",
    r"(?:Vous jetez les dés et obtenez|NAME jette les dés et obtient) ?FACE ?!?",
    r"Lancer d['’]un dé TOP ?! ?(?:Vous obtenez|NAME obtient) un ?FACE ?!?",
    r"(?:TOP面)?ダイス! ?NAMEは、 ?FACEを出した!?",
    r"\( ?NAME\)" + _FFXIV_DICE,
    r"\(\( ?NAME\)\)" + _FFXIV_DICE,
    r"\[\w{1,8}\] ?< ?NAME>" + _FFXIV_DICE,
)
_FFXIV_WITHOUT_A_DIE = range(1000)
_SWTOR_AND_WOW = _patterns(
    r"\[Random\]:? ?NAME rolls RANGE: ?FACE\.?",
    r"ONE_WORD rolls FACE RANGE\.?",
    r"ONE_WORD würfelt\. Ergebnis: FACE RANGE\.?",
)

_DIE = r"(?:🎲|:game_die:)"
_BOT = re.compile(r"(?:(?:APP|BOT) ?)?(?:Avrae|Dice Maiden) ?(?:APP|BOT)? ?: ")
_FACES = r"\d{1,9}!?(?:, ?\d{1,9}!?)*"
_AVRAE_HEADER = re.compile(rf"(?:(?P<mention><@!?\d+>)|@(?P<who>.{{1,80}}?)) ?{_DIE}?")
_AVRAE_TOTAL = re.compile(r"Total ?: ?-?\d+")
_AVRAE_DICE = re.compile(rf"(?<!\w)(\d{{0,3}})d(\d{{1,9}})(?:[a-z<>][a-z<>\d]{{0,20}})? \(({_FACES})\)")
_MAIDEN = re.compile(rf"(?:{_DIE} ?)?(?P<who>[^:]{{1,80}}?) Request: (?P<request>.{{1,200}}?) Roll: (?P<rolled>\[.*)")
_MAIDEN_TERM = re.compile(r"(?<![a-z\d])(\d{0,3})d(\d{1,9})", re.IGNORECASE)
# Dropped dice are printed again, in brackets that no operator leads to.
_MAIDEN_FACES = re.compile(rf"(?:^|[-+*/] ?)\[({_FACES})\]")
_SMF = re.compile(rf"Rolled (\d{{0,3}})d(\d{{1,9}})(?: ?[-+] ?\d+)? ?: ({_FACES})(?: ?[-+] ?\d+)?, total -?\d+\.?")

_Thrown = tuple[str, str, str]
"""The count, sides and faces of one kind of dice, as they were written."""


def find_rolls(text: str) -> list[ChatRoll]:
    lines = [line._replace(text=_without_bot(line.text)) for line in chat_lines(text)]
    edge = ChatLine(0, "")
    return [
        roll
        for above, line, below in zip([edge, *lines], lines, [*lines[1:], edge], strict=False)
        for roll in (*_game_roll(line), *_bot_rolls(above, line, below))
    ]


def _without_bot(text: str) -> str:
    """Discord's compact view puts the bot's name before its message."""
    bot = _BOT.match(text)
    return text[bot.end() :] if bot else text


def _game_roll(line: ChatLine) -> Iterator[ChatRoll]:
    for pattern in (*_FFXIV, *_SWTOR_AND_WOW):
        if match := pattern.fullmatch(line.text):
            face, who = int(match["face"]), match["who"]
            top = match.groupdict().get("top")
            faces = range(int(match.groupdict().get("bottom", 1)), int(top) + 1) if top else _FFXIV_WITHOUT_A_DIE
            if who and pattern in _FFXIV:
                who = without_world(who)
            if face in faces:
                sides = len(faces) if faces.start == 1 else None
                yield ChatRoll(who, sides, (face,), who or YOU, line.stamp, line.number)
            return


def _bot_rolls(above: ChatLine, line: ChatLine, below: ChatLine) -> Iterator[ChatRoll]:
    who, roller, stamp = None, "", line.stamp
    thrown: list[_Thrown] = []
    if match := _MAIDEN.fullmatch(line.text):
        who = roller = match["who"]
        terms, faces = _MAIDEN_TERM.findall(match["request"]), _MAIDEN_FACES.findall(match["rolled"].partition("=")[0])
        thrown = [(count, sides, each) for (count, sides), each in zip(terms, faces, strict=False)]
    elif match := _SMF.fullmatch(line.text):
        thrown = [(match[1], match[2], match[3])]
    elif _AVRAE_TOTAL.fullmatch(below.text):
        thrown = _AVRAE_DICE.findall(line.text.partition(":")[2])
        if header := _AVRAE_HEADER.fullmatch(above.text):
            who, roller, stamp = header["who"], header["who"] or header["mention"], above.stamp
    for count, sides, written in thrown:
        dice = tuple(map(int, re.findall(r"\d+", written)))
        # Rerolls and explosions add faces; nothing takes one away.
        if len(dice) >= int(count or 1) and all(1 <= face <= int(sides) for face in dice):
            yield ChatRoll(who, int(sides), dice, roller, stamp, line.number)
