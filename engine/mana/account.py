"""A fighter's mana sheet during play. It travels in `Fighter.ledger`, in a fight and out of one alike."""

from functools import lru_cache
from typing import Any

import msgspec

from engine.core.events import Kind
from engine.core.scene import AnyScene
from engine.core.state import Fighter
from engine.mana import pool
from engine.mana.rules import ManaRules
from engine.mana.sheet import ManaSheet


def record_of(sheet: ManaSheet) -> str:
    return msgspec.json.encode(sheet, order="deterministic").decode()


@lru_cache(maxsize=1024)
def _decode(record: str) -> ManaSheet:
    return msgspec.json.decode(record, type=ManaSheet)


def sheet_of(fighter: Fighter) -> ManaSheet:
    return _decode(fighter.ledger)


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
        self.scene.update(self.name, ledger=record_of(sheet))

    def change(self, **changes: Any) -> None:
        self.put(pool.changed(self.rules, self.sheet, **changes))

    def say(self, kind: Kind, text: str, detail: str = "") -> None:
        self.scene.say(kind, text, self.name, detail)

    def tell(self, kind: Kind, deed: str) -> None:
        """Log what they do, with the pool as it leaves it."""
        self.say(kind, f"{self.name} {deed}", f"{pool.pool_text(self.rules, self.sheet)} mana")

    def pay(self, amount: int, cause: str) -> None:
        paid = min(amount, pool.whole(self.rules, self.sheet))
        self.put(pool.spend(self.rules, self.sheet, amount))
        self.tell("pool", f"pays {paid if paid == amount else f'{paid} of {amount}'} mana for {cause}")
        if amount and self.sheet.exhausted and not pool.whole(self.rules, self.sheet):
            self.say("effect", f"{self.name} is exhausted")
