"""The numbers of a sheet that build up over a campaign. Each is the sum of the character's history."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from engine.core.data import Data, Raw

Amount = int | Fraction


class RunningTotal(Data, frozen=True):
    id: str
    """The dotted path to it on the sheet, as in `sheet_fields`."""
    label: str
    start: int = 0
    """On a blank sheet."""
    least: int = 0
    most: int = 10**9
    awarded: bool = True
    """Whether it is a kind of point, which the DM can award by its label or an alias."""
    aliases: tuple[str, ...] = ()
    pool: str = ""
    """The id of the fighter's pool that starts from it. What a fight spends of that stays spent."""
    exact: bool = False
    """It may be a fraction, and is stored as text: `13/10`."""

    def on(self, sheet: Raw) -> Amount | None:
        """None if the sheet has something there that is not such a number."""
        value: Any = sheet
        for key in self.id.split("."):
            if not isinstance(value, dict) or (value := value.get(key)) is None:
                return self.start
        if self.exact and isinstance(value, str):
            value = _fraction(value)
        elif type(value) is not int:
            return None
        return value if value is not None and self.least <= value <= self.most else None

    def put(self, sheet: Raw, amount: Amount) -> dict[str, Any]:
        return with_value(sheet, self.id.split("."), str(amount) if self.exact else amount)

    def bounded(self, amount: Amount) -> Amount:
        return min(max(amount, self.least), self.most)


def with_value(table: Raw, path: list[str], value: object) -> dict[str, Any]:
    key, *rest = path
    inner = table.get(key)
    return {**table, key: with_value(inner if isinstance(inner, Mapping) else {}, rest, value) if rest else value}


@lru_cache(maxsize=256)
def _fraction(text: str) -> Fraction | None:
    try:
        # An exponent could ask for a number of any size.
        return None if "e" in text.lower() else Fraction(text)
    except (ValueError, ZeroDivisionError):
        return None
