"""What every system's one-off powers have in common."""

from collections.abc import Sequence
from typing import Any

from engine.core.data import Raw
from engine.core.names import clean_name, name_key
from engine.core.options import Param, complete_params

POWER_NAME = Param("name", "Name", "text", required=True)


def own_power_id(name: str) -> str:
    """Never the id of a row of the rules. The same name again replaces the power."""
    return f"own:{name_key(name)}"


def complete_power(params: Sequence[Param], given: Raw) -> dict[str, Any]:
    """Checked, with the defaults filled in."""
    return complete_params(params, {**given, "name": clean_name(str(given.get("name", "")), "power")})
