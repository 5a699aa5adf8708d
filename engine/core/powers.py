"""What every system's one-off powers have in common."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.data import Raw
from engine.core.names import clean_name, name_key
from engine.core.options import Action, Option, Param, complete_params

POWER_NAME = Param("name", "Name", "text", required=True)


def own_power_id(name: str, owner: str = "") -> str:
    """Never the id of a row of the rules. With `owner`, two fighters may each have their own Force Lightning."""
    return f"own:{name_key(name)}:{owner}"


def first_usable(powers: Iterable[Option | None], actor: str) -> Action | None:
    """In plain play a fighter uses what the DM made for them whenever they can, so that odds count it."""
    for option in powers:
        if option and option.targets and not option.barred:
            return Action(option.id, actor, option.targets.default or option.targets.candidates[:1])
    return None


def complete_power(params: Sequence[Param], given: Raw) -> dict[str, Any]:
    """Checked, with the defaults filled in."""
    return complete_params(params, {**given, "name": clean_name(str(given.get("name", "")), "power")})
