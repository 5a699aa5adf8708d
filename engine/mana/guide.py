"""Building a mana sheet, the meaning of its terms, and rolling from it."""

from collections.abc import Sequence

from engine.core.guide import BuildStep, Guide, SheetRoll, Starter
from engine.core.options import Param
from engine.mana.rolls import code_check
from engine.mana.rules import ManaRules
from engine.mana.sheet import DARK, ManaSheet, code_of

TERMS = {
    "rank": "Rank sets the price of more mana, and whether Dark Side Points can bring a fall.",
    "alignment": "The light pay more as their Dark Side Points grow; the dark have more mana and harder rolls.",
    "willpower": "Willpower, in six-sided dice such as 3D+1, is rolled to resist a fall and to tap the Force.",
    "knowledge": "Knowledge, in six-sided dice such as 3D+1, is rolled for more mana at each promotion.",
    "mana": "Base mana is the pool that pays for powers. It starts as a roll of Willpower or Knowledge.",
    "character-points": "Character Points are earned in play, and buy more base mana.",
    "ratio": "Dark Side Points (DSP) against Light Side Points (LSP): the more DSP, the dearer the light.",
    "dice": "Each die put into a power costs mana, and makes its roll better.",
    "intent": "A light use and a dark use have different prices, and a dark one earns a Dark Side Point.",
    "difficulty": "What the dice must reach. Leave it empty to pay without rolling.",
    "lower": "Extra mana lowers the difficulty; the cost shows by how much.",
    "keep": "The power stays on, and costs mana at every tick: a round in battle, or some minutes at ease.",
    "force-point": "Spending a Force Point multiplies the dice, and their cost with them.",
    "damage": "Also roll the damage that the power deals.",
    "kills": "Killing with the Force earns a Dark Side Point.",
}
_STARTERS = (
    ("Blade", "Strong-willed, and guides the saber.", "4D", "2D", ("lightsaber-combat", "sense-force", "telekinesis")),
    ("Sage", "Gains the most mana, and heals.", "2D", "4D", ("healing", "emptiness", "sense-force")),
    ("Seer", "Learns what tapping the Force needs.", "4D", "3D", ("sense-force", "concentration", "emptiness")),
)


class ManaGuide(Guide[ManaSheet]):
    def __init__(self, fields: Sequence[Param], rules: ManaRules) -> None:
        super().__init__(fields)
        self._rules = rules

    def starters(self, sheet: ManaSheet) -> list[Starter]:
        starters = []
        for label, text, willpower, knowledge, wanted in _STARTERS:
            powers = [id_ for id_ in wanted if id_ in self._rules.powers]
            starters.append(Starter(label, text, {"willpower": willpower, "knowledge": knowledge, "powers": powers}))
        return starters

    def steps(self, sheet: ManaSheet) -> list[BuildStep]:
        given = sum(code_of(code) is not None for code in (sheet.willpower, sheet.knowledge))
        codes = "Willpower and Knowledge, in six-sided dice such as 3D+1. The higher is rolled for the first mana."
        pool = "The pool that pays for powers. Type it, or roll it: each rank above the lowest adds more."
        return [
            BuildStep("willpower", "Dice codes", codes, given, int(not sheet.mana), can_limit=False),
            BuildStep("mana", "Base mana", pool, sheet.mana, 1),
            BuildStep("powers", "Powers", "Tick those that they know; with none, any may be used.", len(sheet.powers)),
        ]

    def rolls(self, sheet: ManaSheet) -> list[SheetRoll]:
        """A power is rolled where it is paid for."""
        codes = {"Willpower": code_of(sheet.willpower), "Knowledge": code_of(sheet.knowledge)}
        return [SheetRoll("Checks", label, code_check("", "check", code)) for label, code in codes.items() if code]

    def flags_for_others(self, sheet: ManaSheet) -> dict[str, str]:
        return {"dark": "has fallen"} if sheet.alignment == DARK else {}
