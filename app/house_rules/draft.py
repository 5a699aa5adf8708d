"""One system's rules while they are being edited. Only what differs from the standard tables is ever stored."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, TypeAlias

from msgspec import inspect
from msgspec.structs import replace

from app.book import Book
from app.campaigns import save_campaign
from app.house_rules.shapes import Shape, as_text, shape_of, words
from engine.core.data import Raw, overlay
from engine.core.errors import DuelbookError, Invalid
from engine.core.system import AnySystem
from engine.records import Campaign, Character
from resources.loader import load_system, standard_tables

Place: TypeAlias = tuple[str | int, ...]


class RuleDraft:
    def __init__(self, book: Book, campaign_id: str, system_id: str) -> None:
        self._book, self._campaign_id, self.system_id = book, campaign_id, system_id
        self._root = shape_of(inspect.type_info(book.system(campaign_id, system_id).rules_type))
        self._standard = standard_tables(system_id)
        self._in_force = self._campaign.house_rules.get(system_id, {})
        self._tables = deepcopy(overlay(self._standard, self._in_force))

    @property
    def _campaign(self) -> Campaign:
        return self._book.get(Campaign, self._campaign_id)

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

    def label(self, place: Place) -> str:
        value, key = self.value(place), place[-1]
        named = value.get("label") if isinstance(value, dict) else None
        return named or (f"{words(str(place[-2]))} {key + 1}" if isinstance(key, int) else words(key))

    def set(self, place: Place, value: Any) -> None:
        parent = self._open(place[:-1])
        parent[place[-1]] = value
        # A default written out is no difference.
        unwritten = place[-1] not in (self.standard(place[:-1]) or {}) and self.shape(place[:-1]).fields
        if unwritten and value == self.shape(place).default:
            del parent[place[-1]]

    def add(self, place: Place, name: str, like: Place | None = None) -> Place:
        """A new row in a list or a table of ids; or, at an optional part that is absent, that part."""
        shape = self.shape(place)
        if shape.item is None:
            self.set(place, shape.blank())
            return place
        row = deepcopy(self.value(like)) if like else shape.item.blank()
        rows = self._open(place)
        if "mark" in shape.item.fields:
            row["mark"] = "house"
        if not shape.is_keyed:
            rows.append(row)
            return (*place, len(rows) - 1)
        id_ = re.sub(r"[\W_]+", "-", name.casefold()).strip("-")
        if not id_ or id_ in rows:
            raise Invalid(f"There already is a row '{id_}'." if id_ else "The new row needs a name.")
        if "label" in shape.item.fields:
            row["label"] = name.strip()
        if "aliases" in shape.item.fields:
            row.pop("aliases", None)
        rows[id_] = row
        return (*place, id_)

    def can_remove(self, place: Place) -> bool:
        """Standard rows stay, since sheets may name them."""
        if not place or self.value(place) is None:
            return False
        in_list = any(isinstance(key, int) for key in place)
        return self.shape(place).optional or bool(
            self.shape(place[:-1]).item and (in_list or self.standard(place) is None)
        )

    def remove(self, place: Place) -> None:
        if self.shape(place[:-1]).item:
            del self._open(place[:-1])[place[-1]]
        else:
            self.set(place, None)

    def reset(self, place: Place) -> None:
        if not place:
            self._tables = deepcopy(dict(self._standard))
        elif self.standard(place) is not None or self.shape(place).optional:
            self.set(place, deepcopy(self.standard(place)))

    def differences(self) -> dict[str, Any]:
        return _differences(self._standard, self._tables)

    @property
    def is_edited(self) -> bool:
        return self.differences() != _differences(self._standard, overlay(self._standard, self._in_force))

    def house_rules(self) -> dict[str, Raw]:
        """The campaign's, were this draft applied."""
        merged = {**self._campaign.house_rules, self.system_id: self.differences()}
        return {system_id: rules for system_id, rules in merged.items() if rules}

    def system(self) -> AnySystem:
        """Raises, with the place and the cause, if the rules are bad."""
        return load_system(self.system_id, self.house_rules())

    def changes(self) -> list[str]:
        """What applying would change, in words."""
        return list(self._changes((), overlay(self._standard, self._in_force)))

    def affected(self) -> list[str]:
        """The characters whose sheets would read differently."""
        old, new = self._book.system(self._campaign_id, self.system_id), self.system()
        characters = self._book.all(Character, campaign=self._campaign_id, archived=False)
        sheets = ((each.name, each.sheets[self.system_id]) for each in characters if self.system_id in each.sheets)
        return sorted(name for name, sheet in sheets if _reading(old, sheet) != _reading(new, sheet))

    def apply(self) -> None:
        label = f"Change the house rules of {self.system().label}"
        if self._campaign.house_rules.get(self.system_id, {}) != self._in_force:
            raise Invalid(
                "These house rules have been changed elsewhere meanwhile. Discard this draft, and edit them anew."
            )
        house_rules, self._in_force, before = self.house_rules(), self.differences(), self._in_force
        try:
            save_campaign(self._book, replace(self._campaign, house_rules=house_rules), label)
        except DuelbookError:
            self._in_force = before
            raise

    def _look(self, tables: Raw, place: Place) -> Any:
        value: Any = tables
        for depth, key in enumerate(place):
            if isinstance(value, list):
                value = value[key] if isinstance(key, int) and key < len(value) else None
            elif value is not None:
                value = value.get(key, self.shape(place[: depth + 1]).default)
        return value

    def _open(self, place: Place) -> Any:
        """The table or list there, written out if it has only been a default so far."""
        if not place:
            return self._tables
        parent = self._open(place[:-1])
        if isinstance(parent, dict) and place[-1] not in parent:
            parent[place[-1]] = {} if self.shape(place).fields else deepcopy(self.value(place))
        return parent[place[-1]]

    def _changes(self, place: Place, before: Raw) -> Iterator[str]:
        old, new = self._look(before, place), self.value(place)
        if old == new:
            return
        where = " › ".join(self.label(place[: depth + 1]) for depth in range(len(place)))
        if old is None or new is None:
            yield f"{where}: {'added' if old is None else 'removed'}"
        elif not self.shape(place).is_branch:
            yield f"{where}: {as_text(old) or 'nothing'} → {as_text(new) or 'nothing'}"
        else:
            keys = {**old, **new} if isinstance(new, dict) else range(max(len(old), len(new)))
            for key in keys:
                yield from self._changes((*place, key), before)


def _differences(standard: Raw, edited: Raw) -> dict[str, Any]:
    found = {}
    for key, value in edited.items():
        if isinstance(value, dict) and isinstance(standard.get(key), dict):
            if inner := _differences(standard[key], value):
                found[key] = inner
        elif key not in standard or value != standard[key]:
            found[key] = value
    return found


def _reading(system: AnySystem, raw_sheet: Raw) -> object:
    try:
        sheet = system.sheet(raw_sheet)
    except DuelbookError:
        return None
    return system.sheet_sections(sheet), system.sheet_warnings(sheet)
