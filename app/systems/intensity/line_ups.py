"""Intensity's line-ups for the Lab."""

from engine.core.entrants import ENEMIES, PARTY, Entrant
from engine.core.setup import numbered_names


def party_and_boss(players: int, boss_hp: int, mobs: int = 0) -> tuple[Entrant, ...]:
    """The mobs are listed before the boss, so that plain play clears them first."""
    return (
        *(Entrant(name, PARTY) for name in numbered_names("Player", players, ())),
        *(Entrant(name, ENEMIES, start={"trash": True}) for name in numbered_names("Mob", mobs, ())),
        Entrant("Boss", ENEMIES, start={"enemy": True}, hp=boss_hp),
    )
