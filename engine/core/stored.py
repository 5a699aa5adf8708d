"""Reading a stored state, whichever release wrote it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.data import Sheet, read
from engine.core.errors import Invalid
from engine.core.state import State
from engine.core.system import AnySystem


def read_state(system: AnySystem, stored: object, place: str = "") -> State[Any]:
    """Only the side ledger knows the type of its sheets, so they are read apart from the rest."""
    keys = read(stored, dict[str, Any], place)
    fighters = read(keys.get("fighters"), list[dict[str, Any]], place)
    bare = read({**keys, "fighters": [{**each, "ledger": None} for each in fighters]}, system.state_type, place)
    whole = (
        replace(fighter.brought_up_to_date(), ledger=_ledger(system, each.get("ledger"), place))
        for fighter, each in zip(bare.fighters, fighters, strict=True)
    )
    state: State[Any] = replace(bare, fighters=tuple(whole))
    return state


def _ledger(system: AnySystem, stored: object, place: str) -> Sheet | None:
    if not stored or system.ledger is None:
        return None
    if isinstance(stored, str):  # Format 1 kept it as JSON inside a string.
        try:
            stored = msgspec.json.decode(stored)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Invalid(f"{place or 'a fighter'}: a side ledger cannot be read ({error})") from None
    return system.ledger.open(read(stored, dict[str, Any], place))
