"""What can be told of a guild's own system at a glance, without loading its interpreter."""

from collections.abc import Mapping

from engine.core.data import Raw

FORMAT_KEY = "duelbook-system"
FORMAT = 1
ON_ROSTER = ("list", "number")
_WORKED_OUT = ("derived", "pool", "budget", "tally")
_MOST_COLUMNS = 6


def is_definition(tables: object) -> bool:
    return isinstance(tables, Mapping) and FORMAT_KEY in tables


def table_at(tables: Raw, key: str) -> Raw:
    """Empty where a damaged definition has something else."""
    found = tables.get(key)
    return found if isinstance(found, Mapping) else {}


def has_sheet(tables: Raw) -> bool:
    """Whether there is anything to fill in."""
    actions, sheet = table_at(tables, "actions"), table_at(tables, "sheet")
    fields = any(table_at(sheet, key).get("kind") not in _WORKED_OUT for key in sheet)
    return fields or any(table_at(actions, key).get("learned") for key in actions)


def roster_columns(system_id: str, tables: Raw) -> dict[str, str]:
    """Its pick-lists, then its first numbers."""
    sheet = table_at(tables, "sheet")
    parts = {key: table_at(sheet, key) for key in sheet}
    shown = [
        (ON_ROSTER.index(kind), str(part.get("order", 0)).zfill(6), key, str(part.get("label", key)))
        for key, part in parts.items()
        if (kind := part.get("kind", "number")) in ON_ROSTER and part.get("only") != "enemies"
    ]
    return {column_id(system_id, key): label for _, _, key, label in sorted(shown)[:_MOST_COLUMNS]}


def column_id(system_id: str, part_id: str) -> str:
    return f"{system_id}:{part_id}"
