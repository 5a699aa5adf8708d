"""A character's mana sheet, and the dice codes on it."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta

from engine.core.data import Data, Sheet
from engine.core.dice import Dice, parse_dice
from engine.core.errors import Invalid
from engine.mana.rules import slug

LIGHT, GREY, DARK = "light", "grey", "dark"
ALIGNMENTS = {LIGHT: "Light", GREY: "Grey", DARK: "Dark"}
LIVING, UNIFYING = "living-force", "unifying-force"
TAPS = {LIVING: "Tap Living Force", UNIFYING: "Tap Unifying Force"}
POINTS = {"dsp": "DSP", "lsp": "LSP", "character-points": "Character Points"}
MOST_TYPED = 99_999

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Kept(Data, frozen=True):
    power: str
    dice: Count


class ManaSheet(Sheet, frozen=True):
    rank: str = "student"
    alignment: str = LIGHT
    mana: Count = 0
    """Base mana. The maximum follows from it."""
    dsp: Count = 0
    lsp: Count = 0
    character_points: Count = 0
    willpower: str = ""
    knowledge: str = ""
    powers: tuple[str, ...] = ()
    skills: Mapping[str, str] = {}
    """Dice codes by power, for those that have one."""
    padawan: bool = False
    """Whether the first Padawan has been trained."""
    spent: Annotated[str, Meta(pattern=r"^[0-9]{1,18}(/[1-9][0-9]{0,8}|\.[0-9]{1,6})?$")] = "0"
    """How far the pool is below its maximum, exactly: `13/10`."""
    kept: tuple[Kept, ...] = ()
    exhausted: bool = False
    drained: Annotated[int, Meta(ge=0, le=100)] = 0
    """Ticks still to pass before an exhausted pool recharges at all."""
    tap: str = ""
    trance: str = ""
    """The power, such as Emptiness, with which they are recharging."""
    idle: Count = 0
    """Seconds outside battle that count towards the next tick."""

    def lists(self, power: str) -> bool:
        return slug(power) in map(slug, self.powers)

    def may_use(self, power: str) -> bool:
        """A sheet that lists no powers does not keep track of them."""
        return not self.powers or self.lists(power)

    @property
    def fitting_tap(self) -> str:
        return UNIFYING if self.alignment == DARK else LIVING

    @property
    def tapping(self) -> str:
        """The tap that is up. One left over from the other side does nothing."""
        return self.tap if self.tap == self.fitting_tap else ""


class Code(NamedTuple):
    """A D6 dice code."""

    dice: int
    pips: int = 0

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    @property
    def doubled_mean(self) -> int:
        return self.dice * 7 + self.pips * 2


def read_code(text: str) -> Code:
    try:
        dice, pips = parse_dice(text)
    except Invalid as error:
        if "out of range" in str(error):
            raise
        raise Invalid(f"'{text}' is not a dice code; write it like 4D or 3D+2") from None
    if dice != Dice(dice.count, 6):
        raise Invalid(f"'{text}' is not a dice code: a code adds up six-sided dice, like 4D or 3D+2")
    return Code(dice.count, pips)


def code_of(text: str) -> Code | None:
    """None for a blank or unreadable code, of which the sheet warns."""
    try:
        return read_code(text)
    except Invalid:
        return None
