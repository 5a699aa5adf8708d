"""Errors whose message is written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class DuelbookError(Exception):
    """Shown as it is: the message names the cause, and nothing has changed."""


class Invalid(DuelbookError):
    """The input makes no sense: an unknown word, a face that the die does not have."""


class Illegal(DuelbookError):
    """The input makes sense, but the rules forbid it now."""


class TooMany(Exception):
    """There are more cases than the budget allows, so the answer has to be estimated."""


def unknown(what: str, word: object, known: Iterable[str]) -> Invalid:
    """The error for a word that is not among `known`, with the nearest one that is."""
    nearest = get_close_matches(str(word), list(known), n=1, cutoff=0.5)
    hint = f"; did you mean '{nearest[0]}'?" if nearest else ""
    return Invalid(f"unknown {what} '{word}'{hint}")
