"""The house-made rules that a shared character or fight needs: forms, abilities, or a guild's whole system."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from app.sharing.lineages import Views
from app.sharing.wording import name_of
from engine.core.data import Raw, overlay
from engine.registry import catalogue_of
from resources.loader import standard_tables


def rules_used(house_rules: Mapping[str, Raw], sheets: Iterable[tuple[str, Raw]]) -> dict[str, Raw]:
    """`sheets` are by system id; a blank one stands for the system alone."""
    words: dict[str, set[str]] = {}
    for system_id, sheet in sheets:
        words.setdefault(system_id, set()).update(_words(sheet))
    used = {
        system_id: _rows_used(system_id, rules, words[system_id]) if standard_tables(system_id) else rules
        for system_id, rules in house_rules.items()
        if system_id in words
    }
    return {system_id: rules for system_id, rules in used.items() if rules}


def rules_lacking(ours: Mapping[str, Raw], offered: Mapping[str, Raw]) -> tuple[dict[str, Raw], list[str]]:
    """Our rules with those of `offered` that we lack, and the names of these. Nothing of ours is replaced."""
    rules, names = dict(ours), []
    for system_id, tables in offered.items():
        if standard_tables(system_id):
            had = _own_rows(system_id, ours.get(system_id, {}))
            rows = {place: row for place, row in _own_rows(system_id, tables).items() if place not in had}
            wanted = overlay(ours.get(system_id, {}), _tables(rows))
            found = [name_of(row) or id_ for (_, id_), row in rows.items()]
        else:
            wanted, found = dict(tables), [] if system_id in ours else [catalogue_of(offered).label(system_id)]
        if found and Views({system_id: wanted}).system(system_id):
            rules[system_id] = wanted
            names += found
    return rules, names


def _rows_used(system_id: str, rules: Raw, words: set[str]) -> Raw:
    """Those that the words name, and those that these name in turn."""
    rows, used = _own_rows(system_id, rules), dict[tuple[str, str], Raw]()
    while found := {place: row for place, row in rows.items() if place[1] in words and place not in used}:
        used |= found
        words = words | set(_words(list(found.values())))
    return _tables(used)


def _own_rows(system_id: str, rules: Raw) -> dict[tuple[str, str], Raw]:
    """Rows that the standard tables do not have, by table and id."""
    standard = standard_tables(system_id)
    return {
        (name, id_): row
        for name, table in rules.items()
        if isinstance(table, Mapping)
        for id_, row in table.items()
        if isinstance(row, Mapping) and id_ not in standard.get(name, {})
    }


def _tables(rows: Mapping[tuple[str, str], Raw]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for (name, id_), row in rows.items():
        tables.setdefault(name, {})[id_] = row
    return tables


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)
    elif isinstance(value, str):
        yield value
