"""Where each system's hooks into the commands live. Each is imported on first use, which keeps start-up short."""

from importlib import import_module
from typing import Any


def load(location: str) -> Any:
    module, name = location.split(":")
    return getattr(import_module(module), name)
