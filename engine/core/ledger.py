"""The seam through which mana joins any fight without a system importing it."""

from abc import ABC, abstractmethod
from typing import Any

from engine.core.data import Raw, Sheet
from engine.core.modifiers import Modifier
from engine.core.options import Action, Option
from engine.core.requests import Step
from engine.core.scene import AnyScene
from engine.core.state import Fighter, Pool, State
from engine.core.views import Badge, SheetChange


class SideLedger(ABC):
    """Keeps its sheet of a fighter in `Fighter.ledger`, and is asked only about those who have one."""

    id: str
    """The id of the system whose sheet it reads. Its actions' ids start with this and a hyphen."""
    offer_ids: frozenset[str] = frozenset()

    def claims(self, action_id: str) -> bool:
        return action_id.startswith(f"{self.id}-")

    @abstractmethod
    def open(self, sheet: Raw) -> Sheet:
        """The typed sheet, for a fighter who enters with it or was stored with it."""

    @abstractmethod
    def options(self, state: State[Any], actor: str) -> list[Option]: ...

    @abstractmethod
    def perform(self, scene: AnyScene, action: Action) -> Step[None]: ...

    @abstractmethod
    def tick(self, scene: AnyScene, name: str) -> None:
        """A round has passed."""

    @abstractmethod
    def knock_out(self, scene: AnyScene, name: str) -> None:
        """The fighter has just fallen."""

    @abstractmethod
    def price(self, fighter: Fighter, dice: int, *, dark: bool = False) -> tuple[int, str]:
        """What a power of that many dice costs, and why it cannot be paid (empty if it can)."""

    @abstractmethod
    def pay(self, scene: AnyScene, name: str, dice: int, cause: str, *, dark: bool = False) -> None: ...

    @abstractmethod
    def after_dark_use(self, scene: AnyScene, name: str) -> Step[None]:
        """They have paid for a dark use of the host system's."""

    @abstractmethod
    def resisting(self, scene: AnyScene, caster: str, resister: str, power: str) -> Step[tuple[Modifier, ...]]:
        """What the host system's defence gains against a power that `caster` has paid for here."""

    @abstractmethod
    def gauge(self, fighter: Fighter) -> Pool: ...

    @abstractmethod
    def set_gauge(self, scene: AnyScene, name: str, value: int) -> None: ...

    @abstractmethod
    def badges(self, fighter: Fighter) -> list[Badge]: ...

    @abstractmethod
    def aftermath(self, entered: Raw, fighter: Fighter, sheet: Raw) -> SheetChange | None:
        """What the fight did to the character, whose sheet was `entered` then and is `sheet` now."""
