"""The one loader for what ships in this package."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from engine import registry
from engine.core.data import Raw, overlay
from engine.core.system import AnySystem

_ROOT = Path(__file__).parent


def resource_path(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)


def resource_text(*parts: str) -> str:
    return resource_path(*parts).read_text(encoding="utf-8")


@cache
def standard_tables(system_id: str) -> Raw:
    """A system's tables as shipped: every TOML file in its folder, merged. Only built-in systems have any."""
    if system_id not in registry.catalogue_of({}):
        return {}
    tables: dict[str, Any] = {}
    for path in sorted(resource_path("rules", system_id).glob("*.toml")):
        tables = overlay(tables, tomllib.loads(path.read_text(encoding="utf-8")))
    return tables


def rule_tables(system_id: str, house_rules: Raw | None = None, *, with_ledger: bool = False) -> dict[str, Raw]:
    """What `registry.build` needs. House rules are differences from the standard tables, keyed by system id."""
    ids = [system_id, registry.LEDGER] if with_ledger else [system_id]
    return {each: _tables_of(each, (house_rules or {}).get(each, {})) for each in ids}


def _tables_of(system_id: str, changes: Raw) -> Raw:
    standard = standard_tables(system_id)
    return _with_house_rules(standard, changes) if standard else dict(changes)


def _with_house_rules(standard: Raw, changes: Raw) -> dict[str, Any]:
    """A house default that the guild has changed, or a row that it has added, is marked as its own."""
    tables = overlay(standard, changes)
    if changes and tables.get("mark") == "house":
        tables["mark"] = "own"
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(below := standard.get(key, {}), dict):
            tables[key] = _with_house_rules(below, value)
    return tables


def load_system(system_id: str, house_rules: Raw | None = None, *, with_ledger: bool = False) -> AnySystem:
    return registry.build(system_id, rule_tables(system_id, house_rules, with_ledger=with_ledger))
