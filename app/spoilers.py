"""What the players may see of a fight. Of an NPC that is what they do and how they look, never their numbers."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.core.cards import Card
from engine.core.events import Event, before_number
from engine.core.state import Fighter, State
from engine.core.views import Badge

_ABOUT_NUMBERS = ("pool", "warning")


def players_in(states: Iterable[State[Any]]) -> set[str]:
    """Whoever is not among these counts as an NPC."""
    return {fighter.name for state in states for fighter in state.fighters if not fighter.npc}


def public_lines(events: Iterable[Event], players: set[str]) -> Iterator[str]:
    for event in events:
        if not event.who or event.who in players:
            yield event.line()
        elif event.roll:
            yield f"{before_number(event.who)} {event.roll.total}"
        elif event.kind not in _ABOUT_NUMBERS:
            yield event.text


def health_word(fighter: Fighter) -> str:
    if not fighter.standing:
        return "down"
    return "hurt" if fighter.hp < fighter.max_hp else "unhurt"


def public_badges(card: Card) -> tuple[Badge, ...]:
    """An NPC shows only the harm that was done to them; the rest tells of their sheet."""
    if card.npc:
        return tuple(badge for badge in card.badges if badge.effect and badge.harmful)
    return card.badges
