"""A guild's own system while it is being edited. Each change is saved at once, and can be undone."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec.structs import fields

from app.book import Book
from app.drafts import SavedDraft
from app.systems.custom import edits
from app.systems.custom.library import put_system
from engine.core.data import MovedOn, Raw, carry_change
from engine.core.errors import DuelbookError, Invalid
from engine.core.formula_parser import parse_formula, range_as_dice
from engine.core.names import clean_name
from engine.core.overrides import PREFIX
from engine.core.system import AnySystem
from engine.custom.flaws import RESERVED_ACTIONS, flaws
from engine.custom.gaps import gaps, table_gaps
from engine.custom.places import Flaw, Place, pieces, place_text, value_at
from engine.custom.reading import definition_of, key_for
from engine.custom.system import OwnSystem
from engine.custom.vocabulary import PASSING_WORDS, ROLL_WORDS, Spot, spots, word_key
from engine.records import Campaign, Character
from engine.registry import LEDGER


class SystemDraft:
    def __init__(self, book: Book, campaign_id: str, system_id: str) -> None:
        self._book, self._campaign_id, self.system_id = book, campaign_id, system_id
        self.saved = SavedDraft(book, campaign_id, system_id, self._in_force)
        self.tables: Raw = {}
        self.reload()

    def _in_force(self) -> Raw:
        return self._book.get(Campaign, self._campaign_id).house_rules.get(self.system_id, self.tables)

    def reload(self) -> bool:
        """Read it again, as after an undo. False if nothing has changed."""
        if (tables := self.saved.value) == self.tables:
            return False
        self._take(tables)
        return True

    def _take(self, tables: Raw) -> None:
        self.system = OwnSystem(definition_of(tables))
        """It may be played only while there are no `flaws`."""
        self.tables, self.rules = tables, self.system.book
        self.flaws = flaws(self.rules)
        self.spots: dict[Place, Spot] = {spot.place: spot for spot in spots(self.system.rules)}
        self._pieces = dict(pieces(self.system.rules))

    def doubts(self) -> Iterator[list[Flaw]]:
        """What is worth a second look, a part at a time, since counting the dice takes a moment."""
        rules = self.rules
        if not self.flaws:
            yield gaps(rules)
            for key in rules.actions:
                with suppress(Invalid):
                    yield table_gaps(rules, key)

    def value(self, place: Place) -> Any:
        """With the format's default where nothing is written."""
        piece = self._pieces.get(place[:-1])
        if piece is None:
            return value_at(self.tables, place)
        return getattr(piece, str(place[-1]).replace("-", "_"))

    def has(self, place: Place) -> bool:
        return place in self._pieces

    def is_usual(self, place: Place) -> bool:
        return bool(self.value(place) == self._default(place))

    def _default(self, place: Place) -> Any:
        piece = self._pieces.get(place[:-1])
        field = next((each for each in fields(piece) if each.encode_name == place[-1]), None) if piece else None
        if field is None:
            return None
        return field.default_factory() if callable(field.default_factory) else field.default

    def unknown_name(self, place: Place) -> str:
        """The first name in the formula there that nothing has, which the user may well mean to add."""
        with suppress(Invalid):
            for name in parse_formula(str(self.value(place))).names if place in self.spots else ():
                reserved = word_key(name.words) in (*ROLL_WORDS, *PASSING_WORDS, "face")
                if not reserved and not self.rules.vocabulary.meanings(name.words):
                    return name.words
        return ""

    # Changes.

    def _change(self, label: str, edit: Callable[[dict[str, Any]], object]) -> None:
        before, tables = self.tables, deepcopy(dict(self.tables))
        edit(tables)
        self._take(tables)
        try:
            self.saved.save(tables, label)
        except DuelbookError:
            self._take(before)
            raise

    def set(self, place: Place, value: Any) -> None:
        if isinstance(value, str) and (place in self.spots or place[-2:-1] in (("gives",), ("cost",))):
            value = _tidy(value)
        if isinstance(value, str) and self._takes_dice(place):
            value = range_as_dice(value)
        stored = None if value == self._default(place) or value == [] else value
        self._change(f"Change {place_text(self.tables, place)}", lambda tables: edits.put(tables, place, stored))

    def _takes_dice(self, place: Place) -> bool:
        if place in self.spots:
            return self.spots[place].dice
        if len(place) == 3 and place[0] == "sheet":
            return place[2] == "rolled" or (place[2] == "default" and self.rules.sheet[str(place[1])].kind == "dice")
        return place[-2:-1] == ("gives",)

    def replace(self, place: Place, table: Raw) -> None:
        self._change(f"Change {place_text(self.tables, place)}", lambda tables: edits.put(tables, place, dict(table)))

    def rename(self, place: Place, label: str) -> None:
        label = self._free_name(place, label)
        self._change(f"Rename to {label}", lambda tables: edits.rename(tables, self.rules, place, label))

    def _free_name(self, place: Place, label: str) -> str:
        label = clean_name(label, "part")
        if "[" in label or "]" in label:
            raise Invalid("A name cannot have square brackets.")
        if edits.clashes(dict(self.tables), place, label):
            raise Invalid(f"Something else is already called {label}.")
        if place[0] in ("sheet", "settings") and word_key(label) in (*ROLL_WORDS, "amount"):
            raise Invalid(f"Formulas use the word “{label}” for themselves. Add a word, as in “Attack {label}”.")
        return label

    def add(self, family: Place, labels: list[str], start: Raw) -> Place:
        """New parts, at the end of their kind, all like `start`. Returns the place of the first."""
        places: list[Place] = []

        def edit(tables: dict[str, Any]) -> None:
            for label in labels:
                parts = value_at(tables, family) or {}
                taken = {*parts, *(value_at(self._in_force(), family) or {}), "hp", "max-hp", "abilities"}
                taken |= {*RESERVED_ACTIONS, *tables.get("sheet", ()), *tables.get("settings", ())}
                stem = key_for(label)
                place = (*family, key_for(f"own {stem}" if stem.startswith((PREFIX, f"{LEDGER}-")) else stem, taken))
                name = self._free_name(place, label)
                if edits.clashes(tables, place, name):
                    raise Invalid(f"{name} is there twice.")
                order = 1 + max((part.get("order", 0) for part in parts.values()), default=0)
                edits.put(tables, place, {**deepcopy(dict(start)), "label": name, "order": order})
                places.append(place)

        if not labels:
            raise Invalid("It needs a name.")
        self._change(f"Add {', '.join(labels)}", edit)
        return places[0]

    def append(self, place: Place, item: Raw) -> Place:
        """An outcome or an effect. An outcome goes above a last row that takes everything else."""
        items = list(value_at(self.tables, place) or ())
        catches_all = place[-1] == "outcomes" and items and items[-1].get("when", "") == ""
        at = len(items) - 1 if catches_all else len(items)
        items.insert(at, dict(item))
        self._change(f"Add to {place_text(self.tables, place)}", lambda tables: edits.put(tables, place, items))
        return (*place, at)

    def remove(self, place: Place) -> None:
        self._change(f"Remove {place_text(self.tables, place)}", lambda tables: edits.remove(tables, place))

    def move(self, place: Place, by: int) -> None:
        def edit(tables: dict[str, Any]) -> None:
            parts = value_at(tables, place[:-1])
            keyed = isinstance(parts, dict)
            keys = (
                sorted(parts, key=lambda key: (parts[key].get("order", 0), key)) if keyed else list(range(len(parts)))
            )
            at = keys.index(place[-1])
            keys.insert(max(0, at + by), keys.pop(at))
            if not keyed:
                parts[:] = [parts[key] for key in keys]
            for order, key in enumerate(keys, 1) if keyed else ():
                parts[key]["order"] = order

        self._change(f"Move {place_text(self.tables, place)}", edit)

    # Applying.

    def merged(self) -> Raw:
        """With what others have changed since the draft began, where the two do not touch."""
        with suppress(MovedOn, Invalid):
            merged: Raw = carry_change(self._in_force(), self.saved.base, self.tables)
            if not flaws(OwnSystem(definition_of(merged)).book):
                return merged
        return self.tables

    def characters(self) -> list[Character]:
        """Those who have a sheet in it."""
        everyone = self._book.all(Character, campaign=self._campaign_id)
        return [each for each in everyone if self.system_id in each.sheets and not each.archived]

    def in_force(self) -> AnySystem:
        return self._book.system(self._campaign_id, self.system_id)

    def apply(self) -> None:
        label = f"Change {self.tables['name']}"
        with self._book.change(label, self._campaign_id):
            put_system(self._book, self._campaign_id, self.merged(), label)
            self.saved.discard()
        self.reload()


def _tidy(written: str) -> int | str:
    written = written.strip()
    digits = written.removeprefix("-")
    return int(written) if digits.isascii() and digits.isdecimal() and len(digits) < 7 else written
