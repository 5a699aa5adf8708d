"""What the players may see of a fight. Of an NPC that is what they do and how they look, never their numbers."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.core.cards import Card
from engine.core.events import Event, before_number
from engine.core.state import Fighter, State
from engine.core.system import AnySystem
from engine.core.views import Badge

_ABOUT_NUMBERS = ("pool", "warning")


def public_lines(events: Iterable[Event], state: State[Any]) -> Iterator[str]:
    """Whoever is not known to be a player counts as an NPC, such as one who has since left the fight."""
    players = {fighter.name for fighter in state.fighters if not fighter.npc}
    for event in events:
        if not event.who or event.who in players:
            yield event.line()
        elif event.roll:
            yield f"{before_number(event.who)} {event.roll.total}"
        elif event.verdict and not event.verdict.told:
            # If they did not roll, their number is one from their sheet.
            against = "" if event.verdict.by == event.who else f" against {event.who}"
            yield f"{event.verdict.attack}{against}: {event.verdict.words}"
        elif event.change and event.kind == "damage":
            # Its cause may tell of their armour, and a last blow's size of their HP.
            yield f"{event.who} falls" if event.change.fell else f"{event.who} takes {-event.change.amount} damage"
        elif event.kind not in _ABOUT_NUMBERS:
            yield event.text


def health_word(fighter: Fighter) -> str:
    if not fighter.standing:
        return "down"
    return "hurt" if fighter.hp < fighter.max_hp else "unhurt"


def standing_text(system: AnySystem, fighter: Fighter) -> str:
    """`3/5 HP` of a player who stands; otherwise only a word."""
    if fighter.npc or not (fighter.standing and system.health):
        return health_word(fighter)
    return f"{fighter.hp}/{fighter.max_hp} {system.health}"


def public_badges(card: Card) -> tuple[Badge, ...]:
    """An NPC shows only the harm that was done to them; the rest tells of their sheet."""
    if card.npc:
        return tuple(badge for badge in card.badges if badge.effect and badge.harmful)
    return card.badges
