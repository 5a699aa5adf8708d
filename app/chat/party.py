"""What a system with party turns and emote tags offers the chat."""

from typing import Any, Protocol, runtime_checkable

from engine.core.state import State


@runtime_checkable
class HasTags(Protocol):
    def tags(self, state: State[Any]) -> dict[str, str]: ...

    def summary(self, state: State[Any]) -> str: ...
