"""Where each system's hooks into the commands live. Each is imported on first use, which keeps start-up short."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

CHAT_HOOKS: Mapping[str, str] = {"intensity": "app.systems.intensity.chat:IntensityChat"}
"""Subclasses of `app.chat.hooks.ChatHooks`."""
GRANTS: Mapping[str, str] = {"mana": "app.systems.mana.grants:ManaGrant"}
"""Subclasses of `app.awards.Grant`, for systems with rules about their points."""
SPARRING_PARTNERS: Mapping[str, str] = {
    "anaxes": "app.systems.anaxes.partners:partners",
    "force-lock": "app.systems.force_lock.partners:partners",
}
"""Functions of the rules and the player's sheet, which give each ready-made opponent's name, summary and sheet."""
FOLLOW_FIGHTS = "app.fights.carry_over:follow_fights"
"""The book calls it whenever a mission's fight ends, changes its ending or loses it."""

IMPORT_SYSTEM = "app.systems.custom.library:import_system"


def load(location: str) -> Any:
    module, name = location.split(":")
    return getattr(import_module(module), name)
