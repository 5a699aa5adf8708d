"""Intensity's line-ups for the Lab."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.entrants import Entrant
from engine.core.setup import numbered_names

PARTY, ENEMIES = "Party", "Enemies"


def party_and_boss(players: int, boss_hp: int, mobs: int = 0) -> tuple[Entrant, ...]:
    """The mobs are listed before the boss, so that plain play clears them first."""
    return (
        *(Entrant(name, PARTY) for name in numbered_names("Player", players, ())),
        *(Entrant(name, ENEMIES, start={"trash": True}) for name in numbered_names("Mob", mobs, ())),
        Entrant("Boss", ENEMIES, start={"enemy": True}, hp=boss_hp),
    )


def as_party_and_enemies(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """Intensity has only these two sides. Whoever is not on the first player's side is an enemy."""
    players = [each for each in entrants if not (each.npc or each.start.get("enemy") or each.start.get("trash"))]
    party = [each for each in players if each.side == players[0].side]
    return tuple(
        replace(each, side=PARTY) if each in party else replace(each, side=ENEMIES, start={**each.start, "enemy": True})
        for each in entrants
    )
