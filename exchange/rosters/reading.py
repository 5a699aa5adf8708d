"""One row laid over a character."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.data import Raw, overlay, raw, read
from engine.core.errors import DuelbookError, Invalid
from engine.records import Character
from exchange.rosters.cells import GuildWords, UnknownWord, read_cell
from exchange.rosters.fields import ARCHIVED, NAME, NOTES, OTHER, PLAYER, TAGS, Column, Field, RosterFields
from exchange.rosters.layout import Layout
from exchange.rosters.writing import put_at, value_at


class Problem(NamedTuple):
    column: int | None
    text: str
    unknown: UnknownWord | None = None


class RowReader:
    """An empty cell puts its field back to the default. A field without a column stays as it is."""

    def __init__(self, known_fields: RosterFields, layout: Layout, words: GuildWords) -> None:
        self._catalogue, self._layout, self._words = known_fields, layout, words
        self._read: dict[tuple[int, str], Any] = {}
        self._columns: dict[Field, list[tuple[int, Column]]] = {}
        for index, column in enumerate(layout.columns):
            if column and column.field is not NAME:
                self._columns.setdefault(column.field, []).append((index, column))

    def read(self, row: Sequence[str], base: Character) -> tuple[Character, list[Problem]]:
        """`row` has a cell for every column."""
        problems: list[Problem] = []
        own: dict[Field, Any] = {}
        edits: dict[str, dict[Field, Any]] = {}
        for field, columns in self._columns.items():
            value = self._value(row, columns, base, problems)
            (edits.setdefault(field.system, {}) if field.system else own)[field] = value
        try:
            other = read(own.get(OTHER) or {}, dict[str, dict[str, Any]])
        except Invalid as error:
            other = {}
            problems.append(Problem(self._columns[OTHER][0][0], str(error)))
        sheets = dict(base.sheets)
        for system_id in {**edits, **other}:
            values = edits.get(system_id, {})
            if system_id in sheets or system_id in other or any(value is not None for value in values.values()):
                start = dict(raw(sheets.get(system_id, {})))
                for field in values:
                    put_at(start, field.path, None)
                start = overlay(start, other.get(system_id, {}))
                sheets[system_id] = _with(start, values)
                problems += self._sheet_problems(system_id, start, values, sheets[system_id])
        character = replace(
            base,
            player=" ".join((own[PLAYER] or "").split()) if PLAYER in own else base.player,
            tags=tuple(own.get(TAGS, base.tags) or ()),
            notes=own.get(NOTES, base.notes) or "",
            archived=bool(own.get(ARCHIVED, base.archived)),
            sheets=sheets,
        )
        return character, problems

    def _cell(self, index: int, column: Column, text: str, problems: list[Problem]) -> Any:
        if (index, text) not in self._read:
            try:
                self._read[index, text] = read_cell(column, text, self._words)
            except Invalid as error:
                self._read[index, text] = Problem(index, str(error), error if isinstance(error, UnknownWord) else None)
        if isinstance(value := self._read[index, text], Problem):
            problems.append(value)
            return None
        return value

    def _value(
        self, row: Sequence[str], columns: list[tuple[int, Column]], base: Character, problems: list[Problem]
    ) -> Any:
        given = [
            (index, column, value)
            for index, column in columns
            if row[index] and (value := self._cell(index, column, row[index], problems)) is not None
        ]
        field = columns[0][1].field
        if field.param.kind == "many":
            entries = [entry for _, column, value in given for entry in ([column.tick.id] if column.tick else value)]
            boxes = {column.tick.id if column.tick else None for _, column in columns}
            held = value_at(base.sheets.get(field.system), field.path)
            if None not in boxes and isinstance(held, list):
                # Tick boxes say nothing of the entries that have none.
                entries = [e for e in held if isinstance(e, str) and (e not in boxes or e in entries)] + entries
            return list(dict.fromkeys(entries)) or None
        if field is NOTES:
            return "\n".join(value for *_, value in given)
        for index, _, value in given[1:]:
            if value != given[0][2]:
                problems.append(Problem(index, f"disagrees with column {self._layout.column_name(given[0][0])}"))
        return given[0][2] if given else None

    def _sheet_problems(self, system_id: str, start: Raw, values: dict[Field, Any], sheet: Raw) -> Iterator[Problem]:
        """A sheet that was unreadable before the row's cells is not the row's fault."""
        if (fault := self._fault(system_id, sheet)) and not self._fault(system_id, start):
            culprits = (
                field for field, value in values.items() if self._fault(system_id, _with(start, {field: value}))
            )
            yield Problem(next((self._columns[field][0][0] for field in culprits), None), fault)

    def _fault(self, system_id: str, sheet: Raw) -> str:
        try:
            if system_id in self._catalogue.systems:
                self._catalogue.systems[system_id].sheet(sheet)
        except DuelbookError as error:
            return str(error)
        return ""


def _with(sheet: Raw, values: dict[Field, Any]) -> dict[str, Any]:
    changed = dict(sheet)
    for field, value in values.items():
        if value is not None:
            put_at(changed, field.path, value)
    return changed
