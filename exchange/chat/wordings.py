"""How each game, in each language, words a roll. A wording must match a whole line, so one typed into /say is none."""

import re
from typing import NamedTuple

_WORD = r"[^\W\d_][\w'’.-]{0,40}"
_PARTS = {
    "LONG_NAME": rf"(?P<who>@?{_WORD}(?: [\"“]?{_WORD}[\"”]?){{0,4}})",
    # Addons put a roleplay name into WoW's line. A small letter would begin an emote.
    "TITLED": rf"(?P<who>{_WORD}(?: (?![a-zа-я]){_WORD}){{0,3}})",
    "NAME": rf"[★●▲♦♥♠♣]?(?P<who>{_WORD}(?: {_WORD})?)",
    "ONE_WORD": rf"(?P<who>{_WORD})",
    "FACES": r"(?P<faces>\d{1,9}!?(?:(?:,|,? and) \d{1,9}!?)+)",
    "FACE": r"(?P<faces>\d{1,9})",
    # One die with its modifier already added.
    "TOTAL": r"(?P<total>-?\d{1,9})",
    "MODIFIER": r"(?: ?(?P<sign>[-+]|plus|minus|moins) ?(?P<modifier>\d{1,9}))?",
    "TOP": r"(?P<top>\d{1,9})",
    "RANGE": r"(?P<bottom>\d{1,9}) ?[-–] ?(?P<top>\d{1,9})",
}

_FFXIV_RANDOM = (
    r"Random! ?(?:You roll|NAME rolls) an? ?FACE(?: \(out of TOP\))?\.?",
    r"(?:Du würfelst|NAME würfelt) eine ?FACE[.!]?",
    r"(?:Du hast|NAME hat) mit dem TOP-seitigen Würfel eine ?FACE gewürfelt[.!]?",
    r"(?:Vous jetez les dés et obtenez|NAME jette les dés et obtient) ?FACE ?!?",
    r"Lancer d['’]un dé TOP ?! ?(?:Vous obtenez|NAME obtient) un ?FACE ?!?",
    r"(?:TOP面)?ダイス! ?NAMEは、 ?FACEを出した!?",
    r"(?:你|NAME)掷出了 ?FACE点!?",
)
_FFXIV_CHANNELS = (r"\*?\( ?NAME\) ?", r"\(\( ?NAME\)\) ?", r"\[\w{1,8}\] ?< ?NAME> ?")
_FFXIV_DICE = (
    r"(?:Random|Würfeln|Lancer de dés?|ダイス) ?! ?(?:(?:\(1 ?[-–] ?|MAX ?)TOP(?:\) ?| ))?FACE",
    r"Lancer d['’]un dé TOP ?! ?FACE",
)
# Typed words have their speaker and a colon before them, and an emote can be made to read like a roll.
_SWTOR = (r"(?:\[Random\]:?|\[(?!Emote\])[^\[\]]{1,30}\]) ?NAME rolls \(RANGE\): ?FACE\.?",)
_WOW = (
    r"TITLED (?:rolls|würfelt\. Ergebnis:|obtient un|tira(?: los dados y obtiene)?|выбрасывает) FACE \(RANGE\)\.?",
    r"ONE_WORD ?님이 주사위를 굴려 FACE(?:이|가|이\(가\)) 나왔습니다\. ?\(RANGE\)",
    r"ONE_WORD ?[掷擲]出 ?FACE ?\(RANGE\)",
)
_DICEMASTER = (
    r"(?:\([^()]{1,40}\) )?(?:You roll|NAME rolls) TOTAL!? \(1?[Dd]TOPMODIFIER\)",
    r"(?:\([^()]{1,40}\) )?(?:You roll|NAME rolls) FACES = -?\d+!? \(\d{1,3}[Dd]TOPMODIFIER\)",
)
_TOTAL_RP = (r"(?:Rolled|LONG_NAME rolled) 1x dTOPMODIFIER and got TOTAL\.?",)
_ESO = (
    r"LONG_NAME (?:rolls|würfelt eine|lance) FACE (?:out of|von|sur) RANGE\.?",
    r"LONG_NAME rolls TOTAL with 1 x TOP-sided dieMODIFIER\.?",
    r"LONG_NAME hat mit 1 TOP-seitigen WürfelMODIFIER TOTAL gewürfelt\.?",
    r"LONG_NAME obtient TOTAL avec 1 dé à TOP facesMODIFIER\.?",
)
_FFXIV_WITHOUT_A_DIE = range(1000)


class Worded(NamedTuple):
    who: str | None
    """None for the player's own roll."""
    span: range
    """The faces that it could have shown."""
    faces: tuple[int, ...]
    may_have_world: bool


def _compiled(*templates: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], each)) for each in templates)


_FFXIV = _compiled(*_FFXIV_RANDOM, *(channel + dice for channel in _FFXIV_CHANNELS for dice in _FFXIV_DICE))
_OTHERS = _compiled(*_SWTOR, *_WOW, *_DICEMASTER, *_TOTAL_RP, *_ESO)


def game_roll(text: str) -> Worded | None:
    match = next(filter(None, (pattern.fullmatch(text) for pattern in (*_FFXIV, *_OTHERS))), None)
    if match is None:
        return None
    found = match.groupdict()
    span = range(int(found.get("bottom", 1)), int(found["top"]) + 1) if found.get("top") else _FFXIV_WITHOUT_A_DIE
    if "total" in found:
        modifier = int(found["modifier"] or 0)
        faces: tuple[int, ...] = (int(found["total"]) - (modifier if found["sign"] in ("+", "plus") else -modifier),)
    else:
        faces = tuple(map(int, re.findall(r"\d+", found["faces"])))
    return Worded(found["who"], span, faces, match.re in _FFXIV) if all(face in span for face in faces) else None
