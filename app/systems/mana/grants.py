"""Awarding mana's points, which may cause a fall."""

from collections.abc import Mapping
from typing import Any

from app.awards import Grant
from app.book import Book
from app.systems.mana.deeds import Deed
from engine.core.options import Action
from engine.core.totals import RunningTotal
from engine.mana import ratio
from engine.records import Character


class ManaGrant(Grant):
    def __init__(self, book: Book, character: Character, system_id: str, amounts: Mapping[RunningTotal, int]) -> None:
        super().__init__(book, character, system_id, amounts)
        gains = {total.id: amount for total, amount in amounts.items() if amount > 0}
        losses = {total.id: -amount for total, amount in amounts.items() if amount < 0}
        # Losses first, so that a fall is judged on the final ratio.
        actions = [Action(do, params=points) for do, points in (("deduct", losses), ("award", gains)) if points]
        self.deed = Deed(book, character, *actions)

    @property
    def text(self) -> str:
        return self.deed.text

    @property
    def news(self) -> str:
        before, after = (ratio.standing(self.deed.system.rules, sheet) for sheet in (self.deed.before, self.deed.after))
        return after if after != before or self.waiting else ""

    @property
    def waiting(self) -> bool:
        return self.deed.waiting is not None

    def save(self, character: Character, **more: Any) -> Character:
        self.deed.character = character
        return self.deed.save("Award points", **more)
