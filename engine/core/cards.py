"""A fighter as a card shows them, whatever the system."""

from typing import Any

from engine.core.data import Data
from engine.core.effects import badge_text, ending_text
from engine.core.state import Fighter, Pool, State
from engine.core.system import AnySystem
from engine.core.views import Badge


class Card(Data, frozen=True):
    name: str
    side: str
    subtitle: str
    gauges: tuple[Pool, ...]
    """HP first."""
    badges: tuple[Badge, ...]
    status: str
    """`due`, `acted`, `away`, `down`, or empty for someone yet to act."""
    npc: bool


def cards(system: AnySystem, state: State[Any]) -> list[Card]:
    """In the order of turns, once there is one."""
    due = () if not state.started or system.result(state) else system.due(state)
    return [_card(system, state, state[name], name in due) for name in state.turns.order or state.names]


def _card(system: AnySystem, state: State[Any], fighter: Fighter, due: bool) -> Card:
    gauges = [Pool("hp", "HP", fighter.hp, fighter.max_hp), *(() if fighter.unseen else fighter.pools)]
    badges = [
        *system.badges(state, fighter),
        *(Badge(badge_text(effect), ending_text(effect), effect.harmful, effect.id) for effect in fighter.effects),
    ]
    if system.ledger and fighter.ledger:
        gauges.append(system.ledger.gauge(fighter))
        badges += system.ledger.badges(fighter)
    statuses = {"away": fighter.away, "down": not fighter.standing, "due": due}
    status = next((word for word, holds in statuses.items() if holds), "acted" * (fighter.name in state.turns.acted))
    subtitle = system.subtitle(state, fighter)
    return Card(fighter.name, fighter.side, subtitle, tuple(gauges), tuple(badges), status, fighter.npc)
