"""Building a Force Lock character, and rolling from their sheet."""

from collections.abc import Sequence

from engine.core.guide import BuildStep, Guide, SheetRoll, Starter
from engine.core.modifiers import Modifier
from engine.core.options import Param
from engine.core.requests import Check
from engine.force_lock.rules import ForceLockRules, Power
from engine.force_lock.sheet import ForceLockSheet

_STARTERS = (
    ("Jedi", "Keeps a foe at bay, blocks and heals.", ("force-push", "force-barrier", "force-heal")),
    ("Sith", "Holds a foe in pain for several turns.", ("force-lightning", "force-choke", "force-pull")),
    ("Hunter", "Smothers a foe's powers, then closes in.", ("force-suppression", "force-pull", "telekinesis")),
)


class ForceLockGuide(Guide[ForceLockSheet]):
    def __init__(self, fields: Sequence[Param], rules: ForceLockRules) -> None:
        super().__init__(fields)
        self._rules = rules

    def starters(self, sheet: ForceLockSheet) -> list[Starter]:
        return [
            Starter(label, text, {"powers": powers})
            for label, text, wanted in _STARTERS
            if (powers := [id_ for id_ in wanted if id_ in self._rules.powers])
        ]

    def steps(self, sheet: ForceLockSheet) -> list[BuildStep]:
        text = "Tick those that they know. After casting one they must wait some turns for the next."
        return [BuildStep("powers", "Powers", text, len(sheet.powers), 1)]

    def rolls(self, sheet: ForceLockSheet) -> list[SheetRoll]:
        powers = filter(None, map(self._rules.powers.get, sheet.powers))
        plain = SheetRoll("Weapon", "Attack, block or avoid", self._check(None))
        return [plain, *(SheetRoll("Powers", power.label, self._check(power)) for power in powers)]

    def _check(self, power: Power | None) -> Check:
        dice, flat = self._rules.dice_of(power)
        return Check("", "check", dice, (Modifier(power.label, flat),) if power else ())
