"""One system's tables under a set of house rules, beside those under an earlier set."""

from copy import deepcopy
from typing import Any

from msgspec import inspect

from app.house_rules.shapes import Place, Shape, shape_of
from engine.core.data import Raw, overlay
from resources.loader import standard_tables


class RuleTables:
    def __init__(self, system_id: str, rules_type: type[Any], base: Raw, differences: Raw) -> None:
        self.system_id, self.rules_type = system_id, rules_type
        self._root = shape_of(inspect.type_info(rules_type))
        self._standard = standard_tables(system_id)
        self._start(base, differences)

    def _start(self, base: Raw, differences: Raw) -> None:
        self._base = base
        self._tables = deepcopy(overlay(self._standard, differences))

    def shape(self, place: Place) -> Shape:
        shape = self._root
        for key in place:
            shape = shape.item or shape.fields[str(key)]
        return shape

    def value(self, place: Place) -> Any:
        return self._look(self._tables, place)

    def standard(self, place: Place) -> Any:
        """None where the standard rules have no such row."""
        return self._look(self._standard, place)

    def is_changed(self, place: Place) -> bool:
        return bool(self.value(place) != self.standard(place))

    def keys(self, place: Place) -> list[str | int]:
        shape, value = self.shape(place), self.value(place)
        if value is None:
            return []
        return list(shape.fields or (value if shape.is_keyed else range(len(value))))

    def before(self, place: Place) -> Any:
        """Under the earlier rules: for a draft, as it was when that began."""
        return self._look(overlay(self._standard, self._base), place)

    def _look(self, tables: Raw, place: Place) -> Any:
        value: Any = tables
        for depth, key in enumerate(place):
            if isinstance(value, list):
                value = value[key] if isinstance(key, int) and key < len(value) else None
            elif value is not None:
                value = value.get(key, self.shape(place[: depth + 1]).default)
        return value
