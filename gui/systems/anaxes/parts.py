"""What the parts of the Anaxes tab share."""

from typing import Protocol, TypeAlias

from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import AnaxesSheet
from engine.anaxes.system import Anaxes
from gui.roster.tabs import SheetTab
from gui.widgets.fields import Combo

AnaxesSheetTab: TypeAlias = SheetTab[Anaxes, AnaxesSheet]


class Part(Protocol):
    def show_sheet(self, rules: AnaxesRules, sheet: AnaxesSheet) -> None: ...

    def setFocus(self) -> None: ...


def offer_choices(combo: Combo, labels: dict[str, str], value: str) -> None:
    """An id that the rules do not know stays on show."""
    combo.fill(labels if value in labels else {**labels, value: value}, value)
