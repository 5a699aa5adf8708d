"""The roll box's grammar, in every system: `[name] [action] [targets] [rolls]`, or dice for the app to roll."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from app.fights.feed import looks_like_dice
from engine.core.dice import parse_roll
from engine.core.errors import Invalid
from engine.core.names import Fit, ambiguous, leading, meant, search_words
from engine.core.state import State

EVERYONE = ("all", "everyone")
LONGEST_ENTRY = 2000
_COMMAND = re.compile(r"\s*[/!](?:roll|r)\b\s*", re.IGNORECASE)
_DICE = re.compile(r"\s*\(?(?:[0-9]*[dw][0-9%(]|[0-9]+[dw](?![a-z]))", re.IGNORECASE)
_MOST_DICE_WORDS = 40

ActionRank = Callable[[list[str]], int | None]
"""How well words name an action on offer: 0 for its whole name, None if they do not."""

Crowds = Mapping[str, Sequence[str]]
"""Several fighters, by the one word for them all."""
_NO_CROWDS: Crowds = MappingProxyType({})


class TypedDice(NamedTuple):
    dice: str
    label: str


class Typed(NamedTuple):
    words: list[str]
    """They search the actions."""
    aims: list[str]
    numbers: str


def read_dice(text: str) -> TypedDice | None:
    """`/roll 1d20+1 adv parry`: as many words as read as dice, and the rest as its label."""
    command = _COMMAND.match(text)
    if not command and not _DICE.match(text):
        return None
    dice, _, comment = text[command.end() if command else 0 :].partition("#")
    words = dice.split() or ["d20"]
    if command and words[0].isdecimal() and not _DICE.match("".join(words[:2])):
        words[0] = f"d{words[0]}"  # As the games take `/roll 20`.
    for count in range(min(len(words), _MOST_DICE_WORDS), 0, -1):
        dice, label = " ".join(words[:count]), " ".join(words[count:])
        if not re.match(r"[-+*/0-9]", label) and _is_dice(dice):
            return TypedDice(dice, " ".join([*words[count:], *comment.split()]))
    return TypedDice(" ".join(words), "")


def split_entry(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text[:LONGEST_ENTRY])


def name_at(words: Sequence[str], names: Sequence[str]) -> tuple[Fit, list[str]]:
    """The fighters that the first words may mean. Behind an @, or with a number, any letters of the name will do."""
    if not words:
        return Fit(), []
    first = words[0].removeprefix("@")
    fit, found = leading([first, *words[1:]], {name: (name,) for name in names}) if first else (Fit(), [])
    if not found and (first != words[0] or (first[:1].isalpha() and first[-1].isdigit())):
        found = meant(first, names, loosely=True)
        fit = Fit(len(found[:1]), 0)
    return fit, found


def read_who(text: str, names: Sequence[str], asked: Collection[str], action_rank: ActionRank) -> tuple[str, list[str]]:
    """The fighter whom the entry begins with, if any, and its other words.

    Letters that could begin an action or a name are the action, unless that fighter is being `asked` for a roll."""
    words = split_entry(text)
    fit, found = name_at(words, names)
    found = [name for name in found if name in asked] or found
    if len(found) != 1 or words[0].startswith("@"):
        return "", words
    as_action, goes_on = (action_rank(search_words(" ".join(words[:count]))) for count in (fit.words, fit.words + 1))
    is_name = as_action is None or (as_action > 0 and (fit.closeness > 1 or found[0] in asked))
    return (found[0], words[fit.words :]) if is_name and (goes_on is None or not words[fit.words :]) else ("", words)


def crowds_in(state: State[Any]) -> Crowds:
    """`party` for a side, and `guards` for Guard 1 to Guard 4. Only those who are in play."""
    crowds: dict[str, list[str]] = {}
    for fighter in filter(lambda each: each.active, state.fighters):
        *kind, number = search_words(fighter.name) or [""]
        plurals = [f"{kind[-1]}s", f"{kind[-1]}es"] if kind and number.isdecimal() else []
        for word in {_as_one_word(fighter.side), *plurals} - {""}:
            crowds.setdefault(word, []).append(fighter.name)
    return crowds


def read_rest(words: list[str], names: Sequence[str], action_rank: ActionRank, crowds: Crowds = _NO_CROWDS) -> Typed:
    """`sweep @g1 guard 2 14 9 3`"""
    search, aims, numbers = list[str](), list[str](), list[str]()
    while words:
        word, taken = words[0], name_at(words, names)[0].words
        marked = word.startswith("@")
        searches = not marked and action_rank([*search, *search_words(word)]) is not None
        is_aim = taken or word.lower() in EVERYONE or _as_one_word(word) in crowds
        if not marked and (looks_like_dice(word.lower()) or (numbers and not is_aim)):
            numbers.append(word)
            taken = 1
        elif marked or (is_aim and not searches):
            aims += filter(None, [" ".join(words[: taken or 1]).removeprefix("@")])
        else:
            search += search_words(word)
            taken = 1
        words = words[taken or 1 :]
    return Typed(search, aims, " ".join(numbers))


def targets_meant(aims: Sequence[str], candidates: Sequence[str], crowds: Crowds = _NO_CROWDS) -> list[str]:
    targets: list[str] = []
    for aim in aims:
        fitting = meant(aim, candidates, loosely=True)
        crowd = candidates if aim.lower() in EVERYONE else crowds.get(_as_one_word(aim), ())
        crowd = [name for name in crowd if name in candidates]
        if crowd and not meant(aim, candidates, whole_words=True):
            targets += crowd
        elif len(fitting) == 1:
            targets += fitting
        else:
            raise Invalid(ambiguous(aim, fitting) if fitting else f"No possible target matches @{aim}.")
    return targets


def _as_one_word(text: str) -> str:
    return "".join(search_words(text))


def _is_dice(text: str) -> bool:
    try:
        parse_roll(text)
    except Invalid:
        return False
    return True
