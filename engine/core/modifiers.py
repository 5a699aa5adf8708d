"""Modifiers are records, so that a total and its explanation cannot disagree."""

from collections.abc import Iterable

from engine.core.data import Data

ADVANTAGE = 1
DISADVANTAGE = -1
EDGE_WORDS = {ADVANTAGE: "advantage", DISADVANTAGE: "disadvantage"}


class Modifier(Data, frozen=True, omit_defaults=True):
    source: str
    amount: int = 0
    edge: int = 0
    suppressed: str = ""
    """Why it does not count on this roll; empty if it does."""


def bonus_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers if not modifier.suppressed)


def edge_of(modifiers: Iterable[Modifier]) -> int:
    """Advantage and disadvantage cancel, and never stack."""
    return sum({modifier.edge for modifier in modifiers if not modifier.suppressed})


def signed(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"−{-amount}"
