"""How each fighter's dice and choices reach the table. These are habits, not moves, so undo leaves them alone."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace

from app.book import Book
from engine.core.data import Data, read
from engine.core.options import Action

DiceMode = Literal["app", "faces", "totals"]
DICE_MODES: Mapping[DiceMode, str] = {"app": "App rolls", "faces": "Typed dice", "totals": "Announced totals"}
Strength = Literal["plain", "bot", "best"]
PLAIN = "*"
"""As a standing answer: the plain one, whatever it is."""


class Seat(Data, frozen=True, omit_defaults=True):
    dice: DiceMode = "app"
    bot: bool = False
    """The app chooses for them, and rolls."""
    strength: Strength = "bot"
    """How well it chooses."""
    always: Mapping[str, str] = {}
    """Standing answers by a choice's purpose: "always defend this way"."""
    last_picks: Mapping[str, str] = {}
    last_action: Action | None = None

    @property
    def needs_thought(self) -> bool:
        """In a duel their choices take too long to make within a command, so the fight waits for an adviser."""
        return self.bot and self.strength == "best"

    @property
    def app_rolls(self) -> bool:
        return self.bot or self.dice == "app"


class Seats:
    def __init__(self, book: Book, fight_id: str) -> None:
        self._book = book
        self._key = f"seats:{fight_id}"
        self._seats = read(book.setting(self._key, {}), dict[str, Seat])

    def __getitem__(self, name: str) -> Seat:
        return self._seats.get(name, Seat())

    def change(self, *names: str, **changes: Any) -> None:
        seats = self._seats | {name: replace(self[name], **changes) for name in names}
        if seats != self._seats:
            self._book.set_setting(self._key, seats)
            self._seats = seats
