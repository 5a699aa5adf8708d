"""From entrants to the state before the first roll, and what fighters take with them afterwards."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError, Invalid
from engine.core.names import LONGEST_NAME, name_key
from engine.core.options import complete_params
from engine.core.powers import complete_power
from engine.core.state import Fighter, State
from engine.core.system import AnySystem

MOST_HP = 1_000_000


def new_state(
    system: AnySystem, entrants: Sequence[Entrant], settings: Raw, *, may_be_empty: bool = False
) -> State[Any]:
    if not entrants and not may_be_empty:
        raise Invalid("a fight needs fighters")
    if len(entrants) > system.most_fighters:
        raise Invalid(f"{system.label} takes at most {system.most_fighters} fighters, not {len(entrants)}")
    for name, count in Counter(entrant.name for entrant in entrants).items():
        if count > 1:
            raise Invalid(f"two fighters are named {name}")
    fighters = tuple(new_fighter(system, entrant) for entrant in entrants)
    state: State[Any] = system.setup(fighters, complete_params(system.fight_params(), settings))
    return state


def new_fighter(system: AnySystem, entrant: Entrant) -> Fighter:
    if not entrant.name.strip():
        raise Invalid("a fighter needs a name")
    if len(entrant.name) > LONGEST_NAME:
        raise Invalid(f"a name has at most {LONGEST_NAME} characters")
    if entrant.hp is not None and not 0 <= entrant.hp <= MOST_HP:
        raise Invalid(f"{entrant.name}: hp must be from 0 to {MOST_HP}, not {entrant.hp}")
    entrant = replace(entrant, side=entrant.side or entrant.name)
    ledger = system.ledger
    try:
        sheet = system.sheet(entrant.sheets.get(system.id, {}))
        fighter: Fighter = system.enlist(entrant, sheet, complete_params(system.start_params(sheet), entrant.start))
        for power in entrant.powers:
            fighter = system.with_power(fighter, complete_power(system.power_params(), power))
        if ledger and ledger.id in entrant.sheets:
            fighter = replace(fighter, ledger=ledger.open(entrant.sheets[ledger.id]))
    except DuelbookError as error:
        raise type(error)(f"{entrant.name}: {error}") from None
    if entrant.hp is not None:
        fighter = replace(fighter, hp=entrant.hp, max_hp=entrant.hp)
    carried_pools = entrant.carried.get("pools", {})
    # Where a system carries the maximum too, what has been regained of it since comes back as HP.
    regained = max(0, fighter.max_hp - entrant.carried.get("max-hp", fighter.max_hp))
    return replace(
        fighter,
        hp=min(entrant.carried.get("hp", fighter.hp) + regained, fighter.max_hp),
        pools=tuple(
            replace(pool, value=min(carried_pools[pool.id], MOST_HP if pool.maximum is None else pool.maximum))
            if pool.id in carried_pools
            else pool
            for pool in fighter.pools
        ),
        npc=entrant.npc or fighter.npc,
        character=entrant.character,
        unseen=entrant.unseen,
    )


def carried_by(system: AnySystem, fighter: Fighter) -> dict[str, Any]:
    """The `Entrant.carried` for the mission's next fight."""
    pools = {pool.id: pool.value for pool in fighter.pools if pool.carries}
    return {**system.carry(fighter), "hp": fighter.hp, "pools": pools}


def numbered_names(name: str, count: int, taken: Sequence[str]) -> list[str]:
    """`Guard 1` to `Guard 5`, going on from the highest in `taken`, and spelt so; a lone, new name stays as it is."""
    numbers: list[int] = []
    for other in taken:
        stem, _, number = other.rpartition(" ")
        if name_key(other) == name_key(name):
            name, numbers = other, [*numbers, 1]
        elif number.isdecimal() and name_key(stem) == name_key(name):
            name, numbers = stem, [*numbers, int(number)]
    highest = max(numbers, default=0)
    if count == 1 and not highest:
        return [name]
    return [f"{name} {highest + number}" for number in range(1, count + 1)]
