"""A fighter as a card shows them, whatever the system."""

from typing import Any

from engine.core.data import Data
from engine.core.effect_text import badge_text, ending_text, which_rolls
from engine.core.state import Fighter, Pool, State
from engine.core.system import AnySystem
from engine.core.views import Badge


class Card(Data, frozen=True):
    name: str
    side: str
    subtitle: str
    gauges: tuple[Pool, ...]
    """HP first, in a system that has them. Never empty."""
    badges: tuple[Badge, ...]
    status: str
    """`due`, `acted`, `away`, `down`, `won`, or empty for someone yet to act."""
    npc: bool


def cards(system: AnySystem, state: State[Any]) -> list[Card]:
    """In the order of turns, once there is one."""
    result = system.result(state) if state.started else None
    if result:
        marks = {each.name: "won" if each.side == result.winner else "" for each in state.fighters}
    else:
        marks = dict.fromkeys(state.turns.acted, "acted") | dict.fromkeys(
            system.due(state) if state.started else (), "due"
        )
    return [_card(system, state, state[name], marks.get(name, "")) for name in state.turns.order or state.names]


def _card(system: AnySystem, state: State[Any], fighter: Fighter, mark: str) -> Card:
    gauges = [
        Pool("hp", system.health or "Life", fighter.hp, fighter.max_hp),
        *(() if fighter.unseen else fighter.pools),
    ]
    if not system.health and len(gauges) > 1:
        del gauges[0]
    badges = [
        *system.badges(state, fighter),
        *(
            Badge(badge_text(each) + which_rolls(fighter, each.id), ending_text(each), each.harmful, each.id)
            for each in fighter.effects
        ),
    ]
    if system.ledger and fighter.ledger:
        gauges.append(system.ledger.gauge(fighter))
        badges += system.ledger.badges(fighter)
    status = mark if fighter.standing else "down"
    if fighter.away:
        status = "away"
    subtitle = system.subtitle(state, fighter)
    return Card(fighter.name, fighter.side, subtitle, tuple(gauges), tuple(badges), status, fighter.npc)
