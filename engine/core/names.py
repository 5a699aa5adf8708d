"""Whether two names are the same, which name a few typed letters mean, and how names sort."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.core.errors import Invalid

LONGEST_NAME = 120

_APOSTROPHES = "’‘ʼ`´′"
# Letters whose stroke or ligature Unicode does not count as an accent.
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_BEFORE_FOLDING = str.maketrans(dict.fromkeys(_APOSTROPHES, "'"))
_AFTER_FOLDING = str.maketrans(_PLAIN_LETTERS)
_ACCENTS = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"[0-9]+")
_NUMBER_WIDTH = 12
_ROLL = re.compile(r"[-+=*0-9]")
_MOST_NAMED = 4
_GLUED_WORLD = re.compile(r"(\S+ (\S*[^\sA-Z'’-]))([A-Z][a-z]{2,})")
_SURNAME_PARTICLES = ("Mc", "Mac", "De", "Del", "Di", "Du", "Fitz", "La", "Le", "St.", "Van", "Von")
# Only these tell Maren Van of Balmung from a Maren VanDyke.
_WORLDS = frozenset(
    """adamantoise aegis alexander alpha anima asura atomos bahamut balmung behemoth belias bismarck brynhildr cactuar
    carbuncle cerberus chocobo coeurl cuchulainn diabolos durandal excalibur exodus faerie famfrit fenrir garuda
    gilgamesh goblin golem gungnir hades halicarnassus hyperion ifrit ixion jenova kraken kujata lamia leviathan lich
    louisoix maduin malboro mandragora marilith masamune mateus midgardsormr moogle odin omega pandaemonium phantom
    phoenix rafflesia ragnarok raiden ramuh ravana ridill sagittarius sargatanas sephirot seraph shinryu shiva siren
    sophia spriggan tiamat titan tonberry twintania typhon ultima ultros unicorn valefor yojimbo zalera zeromus
    zodiark zurvan""".split()  # noqa: SIM905
)


def clean_name(name: str, what: str) -> str:
    """Without stray spaces or line breaks; refused if blank or too long."""
    name = " ".join(name.split())
    if not name:
        raise Invalid(f"A {what} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Invalid(f"A name has at most {LONGEST_NAME} characters; this one has {len(name)}.")
    return name


def name_key(name: str) -> str:
    """Identity: names that differ only in case or spacing are the same name. Rene and René are not."""
    return " ".join(name.split()).casefold()


def folded(text: str) -> str:
    """For comparing what was typed: without case, accents or the kind of apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    decomposed = unicodedata.normalize("NFKD", text.translate(_BEFORE_FOLDING).casefold())
    return _ACCENTS.sub("", decomposed).translate(_AFTER_FOLDING)


def sort_key(name: str) -> str:
    """The window's order: Élodie after Elias, and Guard 2 before Guard 10."""
    natural = folded(name)
    if not natural.isalpha():
        natural = _NUMBER.sub(lambda number: number[0].zfill(_NUMBER_WIDTH), natural)
    return f"{natural}\0{name}"


def in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=sort_key)


def search_words(typed: str) -> list[str]:
    return folded(typed).split()


def has_words(words: Sequence[str], text: str) -> bool:
    """Whether a search box that holds these `search_words` finds the text."""
    if not words:
        return True
    haystack = folded(text)
    return all(word in haystack for word in words)


def found(typed: str, names: Iterable[str]) -> list[str]:
    """The names that a search finds: an exact match first, the rest as they came."""
    words = search_words(typed)
    return sorted((name for name in names if has_words(words, name)), key=lambda name: closeness(typed, name))


def closeness(typed: str, name: str) -> int:
    """0 for the same name, 1 if only accents or apostrophes differ, else 2."""
    if name_key(typed) == name_key(name):
        return 0
    return 1 if search_words(typed) == search_words(name) else 2


def meant(typed: str, names: Iterable[str], *, loosely: bool = False, whole_words: bool = False) -> list[str]:
    """The names that fit best, as they came; more than one if it is ambiguous.

    `celine`, `rook` and `maren t.` fit by words. `loosely`, for a choice among few, `g2` is Guard 2 as well.
    With `whole_words`, for a pasted list that may hold strangers, `Al` is not Aldric.
    """
    candidates = list(names)
    for fits in _ways_to_fit(typed, loosely, whole_words):
        if fitting := [name for name in candidates if fits(name)]:
            return fitting
    return []


def in_chat(said: str, names: Iterable[str]) -> list[str]:
    """The names that a game's chat may mean: `Maren T.`, `M. Tollwick`, a first name, or one with its world or realm.

    Strangers roll too, so a word is cut short only with a full stop."""
    candidates = list(names)
    if same := [name for name in candidates if closeness(said, name) < 2]:
        return [name for name in same if closeness(said, name) == 0] or same
    spellings = [search_words(each) for each in (said, without_world(said), said.partition("-")[0])]
    return [name for name in candidates if any(_shortened(words, search_words(name)) for words in spellings)]


def without_world(name: str) -> str:
    """FFXIV allows no capital inside a surname, so one that is there begins the player's home world."""
    glued = _GLUED_WORLD.fullmatch(name)
    if not glued:
        return name
    if glued[2] in _SURNAME_PARTICLES and glued[3].lower() not in _WORLDS:
        return name
    return glued[1]


class Fit(NamedTuple):
    """How well a phrase fits the first of some typed words. The greater is the better."""

    words: int = 0
    closeness: int = 0
    """4 for the whole phrase, 2 or 3 for whole words of it, and 1 more where it is the phrase's start."""


def leading(typed: Sequence[str], phrases: Mapping[str, Sequence[str]]) -> tuple[Fit, list[str]]:
    """Which keys the first typed words mean, each key by any of its phrases: `guard 2 17` begins with Guard 2."""
    # A number is a die unless it follows the start of a name, and `=2` or `2+1` always is.
    if not typed or _ROLL.match(typed[0]):
        return Fit(), []
    words = [word if _ROLL.match(word) else "".join(bare_words(word)) for word in typed]
    fits = {key: max(_fit(words, phrase) for phrase in spellings) for key, spellings in phrases.items()}
    best = max(fits.values(), default=Fit())
    return best, [key for key, fit in fits.items() if fit == best and fit.words]


def ambiguous(typed: str, fitting: Sequence[str]) -> str:
    others = " or others" if len(fitting) > _MOST_NAMED else ""
    return f"“{typed}” could be {' or '.join(fitting[:_MOST_NAMED])}{others}."


def bare_words(text: str) -> list[str]:
    """Folded words without their punctuation, unless it is all that a word has: `Sgt. D'Arro` is `sgt darro`."""
    return ["".join(filter(str.isalnum, word)) or word for word in search_words(text)]


def _ways_to_fit(typed: str, loosely: bool, whole_words: bool) -> Iterator[Callable[[str], bool]]:
    words = bare_words(typed)
    if not words:
        return
    letters = "".join(words)
    yield lambda name: closeness(typed, name) == 0
    yield lambda name: closeness(typed, name) == 1
    yield lambda name: "".join(bare_words(name)) == letters
    yield lambda name: any(run == words for run in _runs(name, len(words)))
    if whole_words:
        return
    yield lambda name: any(_begins(words, run) for run in _runs(name, len(words))[:1])
    yield lambda name: any(_begins(words, run) for run in _runs(name, len(words)))
    if loosely:
        yield lambda name: "".join(bare_words(name)).startswith(letters)
        yield lambda name: letters in "".join(bare_words(name))
        yield lambda name: _numbers_agree(typed, name) and _among(letters, "".join(bare_words(name)))
        yield lambda name: _among(letters, "".join(bare_words(name)))


def _runs(name: str, length: int) -> list[list[str]]:
    words = bare_words(name)
    return [words[start : start + length] for start in range(len(words) - length + 1)]


def _begins(typed: list[str], words: list[str]) -> bool:
    """A number must be typed whole, or `guard 1` would be Guard 10."""
    return all(
        word == start if start.isdigit() else word.startswith(start) for start, word in zip(typed, words, strict=True)
    )


def _numbers_agree(typed: str, name: str) -> bool:
    return _NUMBER.findall(typed) in ([], _NUMBER.findall(name))


def _among(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _shortened(said: list[str], own: list[str]) -> bool:
    pairs = list(zip(said, own, strict=False))
    if len(said) != len(own):
        return bool(pairs) and all(word == other for word, other in pairs)
    return all(word in (other, f"{other[0]}.") for word, other in pairs)


def _fit(words: list[str], phrase: str) -> Fit:
    parts, best = bare_words(phrase), Fit()
    for start in range(len(parts)):
        count = 0
        while count < min(len(words), len(parts) - start) and _begins([words[count]], [parts[start + count]]):
            count += 1
        whole_words = words[:count] == parts[start : start + count]
        if whole_words and count == len(parts):
            best = max(best, Fit(count, 4))
        elif count:
            best = max(best, Fit(count, 2 * whole_words + (start == 0)))
    return best
