"""One row laid over a character."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.data import Raw, overlay, raw, read
from engine.core.errors import DuelbookError, Invalid
from engine.profile import with_profile
from engine.records import Character
from exchange.rosters.cells import CellReader
from exchange.rosters.entries import Reading
from exchange.rosters.fields import ARCHIVED, NAME, NOTES, OTHER, PLAYER, TAGS, Column, Field, RosterFields
from exchange.rosters.layout import Layout
from exchange.rosters.picks import NOTE, GuildWords, UnknownWord
from exchange.rosters.words import word_key
from exchange.rosters.worksheets import NoValue
from exchange.rosters.writing import put_at, value_at

Fate = Callable[[int, UnknownWord], str]
"""For a word in the column with that index: `NOTE`, `IGNORE`, or "" if it rejects the row."""


class Problem(NamedTuple):
    column: int | None
    text: str
    unknown: UnknownWord | None = None
    fate: str = ""


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    asides: list[Problem] = field(default_factory=list)
    """What does not come in as written, and does not reject the row."""


class _Said(NamedTuple):
    """What one cell says of one field."""

    place: int
    column: Column
    value: Any
    """None clears it."""


class RowReader:
    """An empty cell puts its field back to the default. A field without a column stays as it is."""

    def __init__(self, known_fields: RosterFields, layout: Layout, words: GuildWords) -> None:
        self._known_fields, self._layout = known_fields, layout
        self._columns = [(index, each) for index, each in enumerate(layout.columns) if each and each.field is not NAME]
        levels = [index for index, each in self._columns if each.members or each.field.param.group]
        self._cells = CellReader(words, {row[i] for row in layout.body().values() for i in levels if i < len(row)})
        self._read: dict[tuple[int, str], Reading | Problem] = {}

    def read(self, row: Sequence[str], base: Character, fate: Fate) -> tuple[Character, Findings]:
        """`row` has a cell for every column."""
        findings = Findings()
        said, unread = self._gather(row, fate, findings)
        own: dict[Field, Any] = {}
        edits: dict[str, dict[Field, Any]] = {}
        for each, sayings in said.items():
            if each.param.kind == "many":
                value = _joined(each, sayings, base, keep_held=each in unread)
            else:
                value = self._agreed(each, sayings, findings)
            if value is not None or each not in unread:
                (edits.setdefault(each.system, {}) if each.system else own)[each] = value
        try:
            other = read(own.get(OTHER) or {}, dict[str, dict[str, Any]])
        except Invalid as error:
            other = {}
            findings.problems.append(Problem(said[OTHER][0].place, str(error)))
        sheets = dict(base.sheets)
        for system_id in {**edits, **other}:
            values = edits.get(system_id, {})
            if system_id in sheets or system_id in other or any(value is not None for value in values.values()):
                start = dict(raw(sheets.get(system_id, {})))
                for each in values if start else ():
                    put_at(start, each.path, None)
                start = overlay(start, other.get(system_id, {}))
                sheets[system_id] = _with(start, values)
                for culprit, fault in self._sheet_faults(system_id, start, values, sheets[system_id]):
                    findings.problems.append(Problem(said[culprit][0].place if culprit else None, fault))
        character = replace(
            base,
            player=" ".join((own[PLAYER] or "").split()) if PLAYER in own else base.player,
            tags=tuple(own.get(TAGS, base.tags) or ()),
            notes=self._with_kept_words(own.get(NOTES, base.notes) or "", findings),
            archived=bool(own.get(ARCHIVED, base.archived)),
            sheets=sheets,
        )
        profile = {each.profile_key: value or "" for each, value in own.items() if each.profile_key}
        return with_profile(character, profile) if profile else character, findings

    def _gather(
        self, row: Sequence[str], fate: Fate, findings: Findings
    ) -> tuple[dict[Field, list[_Said]], set[Field]]:
        """What the cells say of each field, and the fields of which some cell could not be read."""
        said: dict[Field, list[_Said]] = {}
        unread: set[Field] = set()
        for index, column in self._columns:
            cell, covered = row[index], self._covered(index, column)
            if isinstance(cell, NoValue):
                unread.update(covered)
                if cell:
                    findings.asides.append(Problem(index, no_value_text(cell)))
                continue
            reading = self._reading(index, column, cell)
            if isinstance(reading, Problem):
                findings.problems.append(reading)
                continue
            for word in reading.unknown:
                problem = Problem(index, str(word), word, fate(index, word))
                (findings.asides if problem.fate else findings.problems).append(problem)
            if reading.unknown and (column.members or column.field.param.kind != "many"):
                unread.update(covered)
            for each, value in (dict.fromkeys(covered) | reading.values).items():
                said.setdefault(each, []).append(_Said(index, column, value))
        return said, unread

    def _covered(self, index: int, column: Column) -> Sequence[Field]:
        """What a cell clears by not naming it. `Forms` lists them all, and `Main form` does not."""
        if not column.members:
            return (column.field,)
        if word_key(column.field.param.label) not in word_key(self._layout.headings[index]):
            return ()
        return [member for member in column.members if member.param.default is None]

    def _reading(self, index: int, column: Column, text: str) -> Reading | Problem:
        if (index, text) not in self._read:
            try:
                self._read[index, text] = self._cells.read(column, text)
            except Invalid as error:
                self._read[index, text] = Problem(index, str(error))
        return self._read[index, text]

    def _agreed(self, field: Field, sayings: list[_Said], findings: Findings) -> Any:
        given = [each for each in sayings if each.value is not None]
        if field is NOTES and given:
            return "\n".join(each.value for each in given)
        for each in given[1:]:
            if each.value != given[0].value:
                other = self._layout.column_name(given[0].place)
                findings.problems.append(Problem(each.place, f"disagrees with column {other}"))
        return given[0].value if given else None

    def _with_kept_words(self, notes: str, findings: Findings) -> str:
        """A line for each column. Importing again adds nothing twice."""
        kept: dict[str, list[str]] = {}
        for aside in findings.asides:
            if aside.unknown and aside.fate == NOTE and aside.column is not None:
                heading = " ".join(self._layout.headings[aside.column].split()) or aside.unknown.field.param.label
                lines = (line for line in notes.splitlines() if line.startswith(f"{heading}: "))
                entry = " ".join(aside.unknown.entry.split())
                if not any(f" {entry}," in f"{line}," for line in lines):
                    kept.setdefault(heading, []).append(entry)
        added = (f"{heading}: {', '.join(entries)}" for heading, entries in kept.items())
        return "\n".join(filter(None, [notes, *added]))

    def _sheet_faults(
        self, system_id: str, start: Raw, values: dict[Field, Any], sheet: Raw
    ) -> Iterator[tuple[Field | None, str]]:
        """A sheet that was unreadable before the row's cells is not the row's fault."""
        if (fault := self._fault(system_id, sheet)) and not self._fault(system_id, start):
            culprits = (each for each, value in values.items() if self._fault(system_id, _with(start, {each: value})))
            yield next(culprits, None), fault

    def _fault(self, system_id: str, sheet: Raw) -> str:
        try:
            if system_id in self._known_fields.systems:
                self._known_fields.systems[system_id].sheet(sheet)
        except DuelbookError as error:
            return str(error)
        return ""


def no_value_text(cell: NoValue) -> str:
    if cell.startswith("="):
        return f"the formula {cell[:60]} has no saved value; open the workbook in a spreadsheet and save it"
    return f"{cell} is a spreadsheet's error"


def _joined(field: Field, sayings: list[_Said], base: Character, *, keep_held: bool) -> list[str] | None:
    """Tick boxes say nothing of the entries that have none."""
    entries = [entry for each in sayings for entry in each.value or ()]
    held = value_at(base.sheets.get(field.system), field.path)
    boxes = {each.column.tick.id if each.column.tick else None for each in sayings}
    if isinstance(held, list) and (keep_held or None not in boxes):
        entries = [each for each in held if isinstance(each, str) and (each not in boxes or each in entries)] + entries
    return list(dict.fromkeys(entries)) or None


def _with(sheet: Raw, values: dict[Field, Any]) -> dict[str, Any]:
    changed = dict(sheet)
    for each, value in values.items():
        if value is not None:
            put_at(changed, each.path, value)
    return changed
