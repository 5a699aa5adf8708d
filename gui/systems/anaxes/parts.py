"""What the parts of the Anaxes tab share."""

from typing import TypeAlias

from engine.anaxes.sheet import AnaxesSheet
from engine.anaxes.system import Anaxes
from gui.roster.tabs import SheetTab

AnaxesSheetTab: TypeAlias = SheetTab[Anaxes, AnaxesSheet]
