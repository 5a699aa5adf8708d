"""One system's rules while they are being edited. Only what differs from the standard tables is ever stored."""

import re
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from app.book import Book
from app.campaigns import save_campaign
from app.drafts import SavedDraft
from app.house_rules.phrasebook import RowKind
from app.house_rules.shapes import Place
from app.house_rules.tables import RuleTables
from engine.core.data import MovedOn, Raw, carry_change, overlay
from engine.core.errors import DuelbookError, Invalid
from engine.core.names import folded
from engine.core.system import AnySystem
from engine.records import Campaign, Character
from resources.loader import load_system


class RuleDraft(RuleTables):
    def __init__(self, book: Book, campaign_id: str, system_id: str) -> None:
        self._book, self._campaign_id, self.system_id = book, campaign_id, system_id
        super().__init__(system_id, book.system(campaign_id, system_id).rules_type, self.in_force(), self.in_force())

    def in_force(self) -> Raw:
        return self._campaign.house_rules.get(self.system_id, {})

    @property
    def _campaign(self) -> Campaign:
        return self._book.get(Campaign, self._campaign_id)

    def set(self, place: Place, value: Any) -> None:
        parent = self._open(place[:-1])
        parent[place[-1]] = value
        # A default written out is no difference.
        unwritten = place[-1] not in (self.standard(place[:-1]) or {}) and self.shape(place[:-1]).fields
        if unwritten and value == self.shape(place).default:
            del parent[place[-1]]

    def add(self, place: Place, name: str, like: Place | None = None, kind: RowKind | None = None) -> Place:
        """A new row in a list or a table of ids; or, at an optional part that is absent, that part."""
        shape = self.shape(place)
        if shape.item is None:
            self.set(place, shape.blank())
            return place
        row = deepcopy(self.value(like)) if like else shape.item.blank()
        if kind:
            row |= deepcopy(kind.starts)
        rows = self._open(place)
        if "mark" in shape.item.fields:
            row["mark"] = "own"
        if not shape.is_keyed:
            rows.append(row)
            return (*place, len(rows) - 1)
        id_ = re.sub(r"[\W_]+", "-", folded(name)).strip("-")
        if not id_ or id_ in rows:
            raise Invalid(f"There already is one called {name.strip()}." if id_ else "It needs a name.")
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
        return self.differences() != _differences(self._standard, overlay(self._standard, self._base))

    def house_rules(self) -> dict[str, Raw]:
        """The campaign's, were this draft applied."""
        merged = {**self._campaign.house_rules, self.system_id: self.differences()}
        return {system_id: rules for system_id, rules in merged.items() if rules}

    def system(self) -> AnySystem:
        """Raises, with the place and the cause, if the rules are bad."""
        return load_system(self.system_id, self.house_rules())

    def affected(self) -> list[str]:
        """The characters whose sheets would read differently."""
        old, new = self._book.system(self._campaign_id, self.system_id), self.system()
        characters = self._book.all(Character, campaign=self._campaign_id, archived=False)
        sheets = ((each.name, each.sheets[self.system_id]) for each in characters if self.system_id in each.sheets)
        return sorted(name for name, sheet in sheets if _reading(old, sheet) != _reading(new, sheet))

    def apply(self) -> None:
        label = f"Change the house rules of {self.system().label}"
        if self.in_force() != self._base:
            raise Invalid("These same rules have been changed elsewhere meanwhile. Discard this draft, and start anew.")
        save_campaign(self._book, replace(self._campaign, house_rules=self.house_rules()), label)
        self._base = self.differences()

    def _open(self, place: Place) -> Any:
        """The table or list there, written out if it has only been a default so far."""
        if not place:
            return self._tables
        parent = self._open(place[:-1])
        if isinstance(parent, dict) and place[-1] not in parent:
            parent[place[-1]] = {} if self.shape(place).fields else deepcopy(self.value(place))
        return parent[place[-1]]


class KeptDraft(RuleDraft):
    """The campaign's one draft of a system's rules. It survives a restart, and has its own undo."""

    def __init__(self, book: Book, campaign_id: str, system_id: str) -> None:
        super().__init__(book, campaign_id, system_id)
        self._saved = SavedDraft(book, campaign_id, system_id, self.in_force)
        self.document_id, self._is_open = self._saved.scope, self._saved.is_changed
        self.reload()

    @property
    def undo_scope(self) -> str:
        """Before the first edit and after applying, what there is to undo is the campaign's."""
        return self._saved.scope if self._is_open else self._campaign_id

    def keep(self, label: str) -> None:
        """Save the edits so far, as one entry to undo."""
        self._is_open = True
        self._saved.save(self.differences(), label, self._base)

    def reload(self) -> bool:
        """Take up an undo, or rules that were changed elsewhere. Whether anything differs."""
        was, base, drafted = (self._base, self.differences()), self._saved.base, self._saved.value
        with suppress(MovedOn):
            tables = carry_change(*(overlay(self._standard, each) for each in (self.in_force(), base, drafted)))
            base, drafted = self.in_force(), _differences(self._standard, tables)
        self._start(base, drafted)
        return was != (self._base, self.differences())

    def discard(self) -> None:
        self._is_open = True
        self._saved.discard()

    def apply(self) -> None:
        with self._book.change(f"Change the house rules of {self.system().label}", self._campaign_id):
            super().apply()
            self._saved.discard()
        self._is_open = False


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
