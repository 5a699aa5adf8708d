"""Characters as cells: for export, and for showing what differs between two versions of one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from engine.core.data import Raw, raw
from engine.core.errors import DuelbookError
from engine.core.progress import tracked
from engine.records import Character
from exchange.rosters.cells import is_blank, reads_back, show_value
from exchange.rosters.fields import ARCHIVED, NAME, NOTES, OTHER, PLAYER, TAGS, Field, RosterFields
from exchange.rosters.words import tidy
from exchange.rosters.worksheets import Table


class Difference(NamedTuple):
    label: str
    before: str
    after: str


def value_at(sheet: Any, path: Sequence[str]) -> Any:
    for key in path:
        sheet = sheet.get(key) if isinstance(sheet, dict) else None
    return sheet


def put_at(sheet: dict[str, Any], path: Sequence[str], value: Any) -> None:
    """None takes the value out, which leaves the field at its default."""
    key, *rest = path
    if rest:
        inner = dict(sheet[key]) if isinstance(sheet.get(key), dict) else {}
        put_at(inner, rest, value)
        value = dict(sorted(inner.items())) or None
    if value is None:
        sheet.pop(key, None)
    else:
        sheet[key] = value


class Writer:
    def __init__(self, known_fields: RosterFields) -> None:
        self.known_fields = known_fields
        self._texts: dict[tuple[Field, str], str | None] = {}
        self._blanks = {id_: _whole(known_fields, id_, {}) for id_ in known_fields.systems}
        self._defaults = {
            field: show_value(field, self._value(field, self._blanks[system_id]))
            for system_id, fields in known_fields.fields.items()
            for field in fields
        }

    def cells(self, character: Character) -> dict[Field, str]:
        """Those that are not empty."""
        cells = {NAME: character.name, PLAYER: tidy(character.player), TAGS: ", ".join(character.tags)}
        cells |= {NOTES: tidy(character.notes), ARCHIVED: show_value(ARCHIVED, character.archived)}
        cells |= {self.known_fields.profile_column(key).field: tidy(text) for key, text in character.profile.items()}
        other = {}
        for system_id, sheet in character.sheets.items():
            if system_id not in self.known_fields.systems:
                other[system_id] = sheet
            elif rest := self._sheet_cells(system_id, sheet, cells):
                other[system_id] = rest
        cells[OTHER] = show_value(OTHER, other)
        return {field: text for field, text in cells.items() if text}

    def table(self, characters: Sequence[Character], shown: Sequence[str]) -> Table:
        """Columns that nobody uses come last, empty, ready to be filled in."""
        rows = [self.cells(character) for character in tracked(characters, "Writing the rows")]
        used = {field for row in rows for field, text in row.items() if text != self._defaults.get(field)}
        had = {system_id for character in characters for system_id in character.sheets}
        groups = [fields for id_, fields in self.known_fields.fields.items() if id_ in had or id_ in shown]
        # One default is always written, so that a blank sheet comes back as a sheet.
        used |= {next((field for field in fields if self._defaults[field]), NAME) for fields in groups}
        fields = [field for group in groups for field in group]
        fields += self.known_fields.profile_fields
        filled = [NAME, PLAYER, *(field for field in fields if field in used), TAGS, NOTES, ARCHIVED]
        filled += [OTHER] if OTHER in used else []
        unused = [field for field in fields if field not in used]
        blanks = [""] * len(unused)
        body = [
            [_typed(each, row.get(each, "")) for each in filled] + blanks for row in tracked(rows, "Laying them out")
        ]
        return [[self.known_fields.heading(field) for field in (*filled, *unused)], *body]

    def build_facts(self, character: Character, system_id: str) -> tuple[tuple[str, str], ...]:
        """What was chosen on one sheet, as lines that a pasted sheet is read back from."""
        cells = self.cells(character)
        fields = [field for field in self.known_fields.fields.get(system_id, ()) if field in cells]
        chosen = [field for field in fields if cells[field] != self._defaults[field]]
        return tuple((field.param.label, cells[field]) for field in chosen or fields[:1])

    def differences(self, old: Character | None, new: Character) -> Iterator[Difference]:
        before, after = self.cells(old) if old else {}, self.cells(new)
        for field in {**after, **before}:
            was, now = before.get(field, ""), after.get(field, "")
            new_sheet = field.system and not (old and field.system in old.sheets)
            if was != now and not (new_sheet and now == self._defaults[field]) and (old or field is not NAME):
                yield Difference(self.known_fields.heading(field), was, now)
        for system_id in new.sheets:
            if system_id in self.known_fields.systems and old and system_id not in old.sheets:
                yield Difference(f"{self.known_fields.systems[system_id].label} sheet", "", "added")

    def _sheet_cells(self, system_id: str, stored: Raw, cells: dict[Field, str]) -> dict[str, Any]:
        """Adds to `cells`, and returns what they cannot hold."""
        sheet = _whole(self.known_fields, system_id, stored)
        rest = dict(sheet)
        for field in self.known_fields.fields[system_id]:
            value = self._value(field, sheet)
            if value is None or (is_blank(value) and not self._defaults[field]):
                text: str | None = ""
            else:
                text = self._text(field, value)
            if text is not None and (value is not None or field.path[0] not in sheet):
                cells[field] = text
                put_at(rest, field.path, None)
        blank = self._blanks[system_id]
        return {k: v for k, v in rest.items() if not (is_blank(v) and is_blank(blank.get(k))) and v != blank.get(k)}

    def _text(self, field: Field, value: Any) -> str | None:
        """None if no text would be read as this value."""
        key = (field, repr(value))
        if key not in self._texts:
            text = show_value(field, value)
            self._texts[key] = text if reads_back(field, text, value) else None
        return self._texts[key]

    @staticmethod
    def _value(field: Field, sheet: Raw) -> Any:
        value = value_at(sheet, field.path)
        return field.param.default if value is None and len(field.path) == 1 else value


def _whole(known_fields: RosterFields, system_id: str, stored: Raw) -> dict[str, Any]:
    """With the defaults that the sheet's type fills in; as it is, if it cannot be read."""
    try:
        return dict(raw(known_fields.systems[system_id].sheet(stored)))
    except (DuelbookError, msgspec.EncodeError):
        return dict(raw(stored))


def _typed(field: Field, text: str) -> str | int:
    return int(text) if text and field.param.kind == "number" else text
