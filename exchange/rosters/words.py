"""Words and numbers as people type them into cells."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from engine.core.errors import Invalid
from engine.core.names import folded

NAME_HEADINGS = ("Name", "Character", "Character name", "Char", "Char name", "IC name", "Full name", "Toon")

_ROMAN = {word: str(n) for n, word in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"), 1)}
_INVISIBLE = "\0\ufeff\u200b\u200e\u200f\u2060"
_NOTHING = {"-", "--", "–", "—", "n/a", "na", "none", "null", "nil", "no", "untrained", "0", "0.0"}
_YES = {"yes", "y", "true", "t", "x", "1", "1.0", "on", "known", "✓", "✔", "☑", "☒", "✅", "wahr", "ja", "vrai", "oui"}
_NO = {"", "n", "false", "f", "off", "☐", "❌", "falsch", "nein", "faux", "non", *_NOTHING}
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]{1,18}([.,][0-9]{0,18})?([eE][+-]?[0-9]{1,2})?")
_GROUPED_NUMBER = re.compile(r"([+-]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3}){0,4})([.,]0{1,2})?")


def tidy(cell: str) -> str:
    """Without the spaces and invisible marks around it, and with one kind of line break."""
    cell = cell.strip().strip(_INVISIBLE).strip()
    return cell if cell.isascii() and "\r" not in cell else unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", cell))


@lru_cache(maxsize=8192)
def word_key(text: str) -> str:
    """The same for `Djem-So` and `djem so`, and for `Form II` and `form 2`."""
    first, *rest = re.findall(r"[^\W_]+", folded(text)) or [""]
    return "".join([first, *(_ROMAN.get(word, word) for word in rest)])


def is_name_heading(cell: str) -> bool:
    return len(cell) < 40 and word_key(cell) in map(word_key, NAME_HEADINGS)


def means_nothing(text: str) -> bool:
    return not text or text.casefold() in _NOTHING


def tick_of(text: str) -> bool | None:
    """None if it is neither a yes nor a no."""
    word = text.casefold().removesuffix("\ufe0f")
    if word in _YES:
        return True
    return False if word in _NO else None


def whole_number(text: str) -> int:
    typed = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'").split()).lstrip("'")
    if grouped := _GROUPED_NUMBER.fullmatch(typed):
        digits, mark, decimals = grouped.groups()
        large = int(digits.replace(mark, ""))
        if mark in ",." and not decimals and digits.count(mark) == 1 and large % 1000 == 0:
            raise Invalid(f"'{text}' could be {large // 1000} or {large}; write one of those")
        return large
    if _PLAIN_NUMBER.fullmatch(typed) and (number := Decimal(typed.replace(",", "."))) == int(number):
        return int(number)
    raise Invalid(f"'{text[:60]}' is not a whole number")
