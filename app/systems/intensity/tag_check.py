"""Players' pasted tags against the fight's own numbers."""

from collections.abc import Collection
from typing import Any, Protocol, runtime_checkable

from app.chat.held import Note
from app.chat.names import Names
from app.fights.session import Session
from app.systems.intensity.tags import Tag, tag_numbers
from engine.core.state import State


@runtime_checkable
class HasTags(Protocol):
    """A system with party turns and emote tags."""

    def tags(self, state: State[Any]) -> dict[str, str]: ...


def check_tags(session: Session, tags: list[Tag], waiting: Collection[str] = ()) -> list[Note]:
    """Each player's last tag. Those `waiting` have a roll that is not entered yet, so theirs may still come right."""
    if not tags or not isinstance(session.system, HasTags):
        return []
    names, ours = Names(session), session.system.tags(session.shown_state)
    latest, notes = {}, []
    for tag in tags:
        if player := next((name for name in map(names.place, tag.speakers) if name and name in ours), None):
            latest[player] = tag
        else:
            notes.append(Note("skipped", f"{tag.text} is from no player in this fight"))
    for player, tag in latest.items():
        actual = tag_numbers(ours[player])
        if actual and tag.numbers.agree_with(actual):
            notes.append(Note("agrees", f"{player} {tag.text}"))
        elif player in waiting:
            notes.append(Note("info", f"{player}'s tag {tag.text} is checked once their roll is used"))
        else:
            notes.append(Note("flagged", f"{player} wrote {tag.text}; the grid has {ours[player]}"))
    return notes
