"""Who enters a fight, before a system has made a fighter of them."""

from collections.abc import Mapping
from typing import Any

from engine.core.data import Data

PARTY, ENEMIES = "Party", "Enemies"


class Entrant(Data, frozen=True, omit_defaults=True):
    name: str
    side: str = ""
    """Empty means a side of their own."""
    sheets: Mapping[str, Mapping[str, Any]] = {}
    """Raw sheets by system id. A missing one means that system's blank sheet."""
    start: Mapping[str, Any] = {}
    """Values for the system's `start_params`: the first stance, cover."""
    hp: int | None = None
    """Both current and maximum, in place of the rules' own."""
    carried: Mapping[str, Any] = {}
    """What `System.carry` kept from the mission's last fight."""
    powers: tuple[Mapping[str, Any], ...] = ()
    """Their one-off powers, each as values for the system's `power_params`."""
    npc: bool = False
    character: str = ""
    unseen: bool = False
    """Their real sheet is unknown, so no total of theirs is impossible."""
