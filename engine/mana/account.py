"""A fighter's mana sheet during play. It travels in `Fighter.ledger`, in a fight and out of one alike."""

from typing import Any

from engine.core.events import EffectChange, GaugeChange, Kind
from engine.core.outcomes import log_change, log_effect
from engine.core.scene import AnyScene
from engine.core.state import Fighter
from engine.mana import pool
from engine.mana.rules import ManaRules
from engine.mana.sheet import ManaSheet

MANA = "mana"
"""The id of the pool's gauge."""


def sheet_of(fighter: Fighter) -> ManaSheet:
    assert isinstance(fighter.ledger, ManaSheet)
    return fighter.ledger


class Account:
    """One fighter's sheet on a table, for the length of a step."""

    def __init__(self, rules: ManaRules, scene: AnyScene, name: str, *, in_fight: bool = False) -> None:
        self.rules = rules
        self.scene = scene
        self.name = name
        self.in_fight = in_fight

    @property
    def sheet(self) -> ManaSheet:
        return sheet_of(self.scene[self.name])

    def put(self, sheet: ManaSheet) -> None:
        self.scene.update(self.name, ledger=sheet)

    def change(self, **changes: Any) -> None:
        self.put(pool.changed(self.rules, self.sheet, **changes))

    def say(self, kind: Kind, text: str, detail: str = "") -> None:
        self.scene.say(kind, text, self.name, detail)

    def pool_detail(self) -> str:
        return f"{pool.pool_text(self.rules, self.sheet)} mana"

    def log_mana(self, text: str, before: ManaSheet, cause: str, detail: str | None = None) -> None:
        """Log what has become of the pool since `before`."""
        left = pool.whole(self.rules, self.sheet)
        change = GaugeChange(MANA, left - pool.whole(self.rules, before), left, cause)
        log_change(self.scene, self.name, text, change, self.pool_detail() if detail is None else detail)

    def log_state(self, deed: str, state: EffectChange, detail: str = "") -> None:
        """Log a state of the sheet beginning or ending: a kept power, a trance, a side."""
        log_effect(self.scene, self.name, f"{self.name} {deed}", state, detail)

    def pay(self, amount: int, cause: str, items: str = "") -> None:
        before = self.sheet
        paid = min(amount, pool.whole(self.rules, before))
        self.put(pool.spend(self.rules, before, amount))
        text = f"{self.name} pays {paid if paid == amount else f'{paid} of {amount}'} mana for {cause}"
        self.log_mana(f"{text}: {items}" if items else text, before, cause)
        if amount and self.sheet.exhausted and not pool.whole(self.rules, self.sheet):
            self.log_state("is exhausted", EffectChange("exhausted", "Exhausted"))
