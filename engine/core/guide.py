"""How a system helps someone to build a character, and what can be rolled from the finished sheet."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from engine.core.data import Data, Raw, Sheet, raw
from engine.core.options import Param
from engine.core.requests import Check, Judge

H = TypeVar("H", bound=Sheet)
Limits = Mapping[str, Mapping[str, int]]
"""What an officer allows in one system: by rank, and by the id of a `BuildStep`."""
EVERYONE = ""
"""The only rank of a system that has none."""


class Starter(Data, frozen=True):
    """A ready build. Its keys replace the sheet's; it leaves out what is earned in play."""

    label: str
    text: str
    keys: Raw


class BuildStep(Data, frozen=True):
    """One thing to choose, and how far the sheet has come with it."""

    id: str
    """Stored in an officer's limits."""
    label: str
    text: str
    """What to choose and why, in a sentence."""
    count: int
    least: int = 0
    """The character is not finished with fewer."""
    most: int | None = None
    """The rules' own allowance, of which `sheet_warnings` warns; or an officer's."""
    can_limit: bool = True
    only_if_limited: bool = False
    """It is nothing to do by itself, so the guide shows it only where an officer has limited it."""

    @property
    def missing(self) -> bool:
        return self.count < (self.least if self.most is None else min(self.least, self.most))

    @property
    def left(self) -> int:
        """Negative past the allowance."""
        return 0 if self.most is None else self.most - self.count


class SheetRoll(NamedTuple):
    group: str
    label: str
    check: Check
    judge: Judge | None = None
    """Against a difficulty. Without one, meeting it passes."""
    difficulty: int | None = None


class Guide(Generic[H]):
    """By itself, it works from the sheet's fields alone. A system overrides what it knows better."""

    def __init__(self, fields: Sequence[Param]) -> None:
        self.fields = fields
        self.rank_field = next((field for field in fields if field.id == "rank" and field.kind == "choice"), None)

    def starters(self, sheet: H) -> list[Starter]:
        """Legal for the sheet's rank, each with its most important choices first."""
        return []

    def steps(self, sheet: H) -> list[BuildStep]:
        values = raw(sheet)
        return [
            BuildStep(field.id, field.label, field.text, len(values.get(field.id) or ()))
            for field in self.fields
            if field.kind == "many"
        ]

    def rolls(self, sheet: H) -> list[SheetRoll]:
        return []

    def rolled_fields(self) -> dict[str, str]:
        """The dice that a new character rolls for a number, by the id of its field."""
        return {}

    def flags_for_others(self, sheet: H) -> dict[str, str]:
        """The flags that the character's other sheets should have, by id, each with why: `has fallen`."""
        return {}

    def cut_down(self, keys: Raw, step_id: str) -> Raw:
        """A starter's keys with one choice fewer in that step; as they are, if none can go."""
        chosen = keys.get(step_id)
        return {**keys, step_id: chosen[:-1]} if isinstance(chosen, list | tuple) else keys

    def ranks(self) -> dict[str, str]:
        if self.rank_field is None:
            return {EVERYONE: "Everyone"}
        return {pick.id: pick.label for pick in self.rank_field.picks}

    def rank_of(self, sheet: H) -> str:
        if self.rank_field is None:
            return EVERYONE
        return str(raw(sheet).get(self.rank_field.id, self.rank_field.default))

    def limited_steps(self, sheet: H, limits: Limits) -> list[BuildStep]:
        allowed = limits.get(self.rank_of(sheet), {})
        return [
            replace(step, most=allowed[step.id]) if step.can_limit and step.id in allowed else step
            for step in self.steps(sheet)
        ]

    def past_limits(self, sheet: H, limits: Limits) -> list[BuildStep]:
        if not limits:
            return []
        allowed = limits.get(self.rank_of(sheet), {})
        return [step for step in self.limited_steps(sheet, limits) if step.id in allowed and step.left < 0]

    def limit_warnings(self, sheet: H, limits: Limits) -> list[str]:
        whom = ""
        if self.rank_field and limits:
            whom = f" at the rank of {self.ranks().get(self.rank_of(sheet), self.rank_of(sheet))}"
        return [
            f"{step.label}: the guild allows {step.most or 'none'}{whom}, not {step.count}"
            for step in self.past_limits(sheet, limits)
        ]
