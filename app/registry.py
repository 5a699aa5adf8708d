"""Where each system's hooks into the commands live. Each is imported on first use, which keeps start-up short."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

CHAT_HOOKS: Mapping[str, str] = {"intensity": "app.systems.intensity.chat:IntensityChat"}
"""Subclasses of `app.chat.hooks.ChatHooks`."""


def load(location: str) -> Any:
    module, name = location.split(":")
    return getattr(import_module(module), name)
