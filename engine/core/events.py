"""What happened, resolved. A saved fight is shown from these, never by running its rules again."""

from typing import Literal

from engine.core.data import Data
from engine.core.dice import Dice
from engine.core.modifiers import EDGE_WORDS, Modifier, bonus_of, edge_of

Kind = Literal[
    "action", "choice", "roll", "verdict", "damage", "heal", "pool", "effect",
    "info", "lost-turn", "round", "dm", "warning", "end",
]  # fmt: skip

HP = "hp"
SOURCE_WORDS = {"app": "app's dice", "typed": "typed", "announced": "announced", "chat": "from chat"}


class RollRecord(Data, frozen=True, kw_only=True, omit_defaults=True):
    purpose: str
    dice: Dice
    faces: tuple[int, ...] = ()
    natural: int
    modifiers: tuple[Modifier, ...] = ()
    halved: bool = False
    total: int
    source: str = ""
    tallied: bool = True
    warning: str = ""

    def sum_text(self) -> str:
        """`17 = 12 (4, 12: advantage) + 3 Makashi Master + 2 single opponent`"""
        if self.source == "ruled":
            return "– no number given"
        terms = "".join(
            f" {'+' if modifier.amount > 0 else '−'} {abs(modifier.amount)} {modifier.source}"
            for modifier in self.modifiers
            if modifier.amount and not modifier.suppressed
        )
        if self.source == "announced":
            return f"{self.total} = {self.total - bonus_of(self.modifiers)}{terms}" if terms else str(self.total)
        edge = edge_of(self.modifiers)
        shown = ", ".join(map(str, self.faces)) + (f": {EDGE_WORDS[edge]}" if edge else "")
        dice = f"{self.natural} ({shown})" if len(self.faces) > 1 else str(self.natural)
        if not terms and not self.halved and (len(self.faces) <= 1 or self.total == self.natural):
            return dice
        return f"{self.total} = {dice}{terms}{', halved' if self.halved else ''}"

    def remarks(self) -> list[str]:
        """Where advantage came from, and what did not count and why."""
        return [
            f"{modifier.source} does not count: {modifier.suppressed}"
            if modifier.suppressed
            else f"{EDGE_WORDS[modifier.edge]} from {modifier.source}"
            for modifier in self.modifiers
            if modifier.suppressed or modifier.edge
        ]


def before_number(name: str) -> str:
    """`Guard 2: 14` rather than `Guard 2 14`."""
    return f"{name}:" if name[-1:].isdigit() else name


class VerdictRecord(Data, frozen=True, omit_defaults=True):
    """How a roll fared against the event's `who`."""

    by: str
    attack: int
    defence: int
    won: bool
    """Whether `by` prevailed."""
    words: str = ""
    """The rule's own name for it: `a critical hit`."""
    told: bool = False
    """Nobody gave the numbers, so `attack` and `defence` mean nothing."""
    alone: bool = False
    """The roll was read on a table, so `defence` means nothing."""


class GaugeChange(Data, frozen=True, omit_defaults=True):
    """What became of the HP or a pool of the event's `who`."""

    gauge: str
    """`HP`, or a pool's id."""
    amount: int
    """Negative for a loss. Damage counts in full, even past the last hit point."""
    left: int
    cause: str = ""
    fell: bool = False
    by: str | None = None
    """Who dealt it (empty for nobody), where the step's action and rolls do not show that."""


class EffectChange(Data, frozen=True, omit_defaults=True):
    id: str
    label: str
    ended: bool = False


class Event(Data, frozen=True, omit_defaults=True):
    kind: Kind
    text: str
    who: str = ""
    detail: str = ""
    """Numbers about `who` that a DM may keep from the players: `3 of 5 HP left`."""
    roll: RollRecord | None = None
    key: str = ""
    """The answer behind it, which a correction may replace."""
    verdict: VerdictRecord | None = None
    change: GaugeChange | None = None
    effect: EffectChange | None = None

    def facts(self) -> str:
        """What happened, free of its wording; empty for an event that is only words."""
        if self.roll:
            return f"{self.who}|{self.roll.purpose}|{self.roll.total}"
        if self.verdict:
            return f"{self.who}|{self.verdict.by}|{self.verdict.attack}|{self.verdict.defence}|{self.verdict.won}"
        if self.change:
            return f"{self.who}|{self.change.gauge}|{self.change.amount}"
        if self.effect:
            return f"{self.who}|{self.effect.id}|{self.effect.ended}"
        return ""

    def line(self) -> str:
        """The whole event as one line of plain text."""
        text = f"{self.text} ({self.detail})" if self.detail else self.text
        source = SOURCE_WORDS.get(self.roll.source) if self.roll else None
        return f"{text} [{source}]" if source else text
