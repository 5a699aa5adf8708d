"""What a system says about a sheet, a fighter or its rules, as plain data for any screen, page or chat."""

from collections.abc import Mapping
from typing import Any

from engine.core.data import Data, Mark


class SheetEntry(Data, frozen=True):
    """A stance, move or ability on a sheet."""

    name: str
    tag: str = ""
    """Beside the name: what it costs."""
    text: str = ""
    totals: tuple[tuple[str, ...], ...] = ()
    """Ready rolls: a situation, then a roll for each of the section's `columns`."""


class Section(Data, frozen=True):
    """A block of a printed sheet, or an article of the rules reference. Any part may be empty."""

    title: str
    text: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    boxes: tuple[tuple[str, int], ...] = ()
    """Rows of boxes to tick: a label and how many."""
    group: str = ""
    mark: Mark = ""
    entries: tuple[SheetEntry, ...] = ()
    on_card: bool = True
    """Whether a sheet's section is also on the play card."""
    on_paper_only: bool = False

    def entry_facts(self) -> list[tuple[str, str]]:
        """The entries as labels and texts, for where they cannot be framed."""
        facts = []
        for entry in self.entries:
            totals = [
                f"{situation}: "
                + "; ".join(f"{a.lower()} {b}" for a, b in zip(self.columns, rolls, strict=False))
                + "."
                for situation, *rolls in entry.totals
            ]
            tag = f"({entry.tag})" if entry.tag else ""
            facts.append((entry.name, " ".join(filter(None, [tag, *totals, entry.text]))))
        return facts


def turn_summary(*steps: SheetEntry) -> Section:
    """The last section of a sheet: what a turn holds."""
    return Section("Your turn", entries=steps, on_paper_only=True)


class Badge(Data, frozen=True):
    label: str
    text: str = ""
    """What it does or what ends it."""
    harmful: bool = False
    effect: str = ""
    """The id of the effect, if the DM can clear it."""


class Fact(Data, frozen=True, array_like=True):
    """A cell of the roster."""

    text: str
    order: float = 0
    """Sorts before the text does."""
    filters: tuple[str, ...] = ()
    """The ids of the roster's filters that it passes."""


class SheetChange(Data, frozen=True):
    """What a fight or the clock does to a character, for their history."""

    system: str
    sheet: Mapping[str, Any]
    """The whole sheet afterwards."""
    kind: str
    text: str
