"""One system's part of Duelbook's own text sheet. Most of it is totals and explanations, which are passed over."""

import re
from collections.abc import Iterator, Sequence

from exchange.rosters.fields import Column, RosterFields
from exchange.rosters.labels import cells_of, entry_of, split, understands
from exchange.rosters.markup import Line
from exchange.rosters.words import word_key

BUILD = "Build"
"""Heads the lines that say what was chosen. A crowded short version and the first release's text lack it."""


class PrintedPart:
    def __init__(self, known_fields: RosterFields, system_id: str, lines: Sequence[Line]) -> None:
        self._known_fields, self._system_id = known_fields, system_id
        starts = [place for place, line in enumerate(lines) if line.item == BUILD]
        self.is_whole = bool(starts)
        self._lines = lines[starts[-1] + 1 :] if starts else lines
        own = [each for each in known_fields.columns.values() if each.field.system == system_id and not each.tick]
        self._by_label = {word_key(column.field.param.label): column for column in reversed(own)}

    def cells(self) -> Iterator[tuple[str, str]]:
        """Each a heading and its text."""
        for column, text in self._chosen() if self.is_whole else self._legible():
            yield column.field.param.label if column.members else self._known_fields.heading(column.field), text

    def _chosen(self) -> Iterator[tuple[Column, str]]:
        for line in self._lines:
            label, _, value = line.item.partition(": ")
            if column := self._by_label.get(word_key(label)):
                yield column, value

    def _legible(self) -> Iterator[tuple[Column, str]]:
        table = None
        for line in filter(lambda line: line.text, self._lines):
            label, value = split(line, self._known_fields)
            column = self._column(label)
            if cells_of(line):
                column, value = table, entry_of(line, table) if table else ""
            else:
                table = None if value else column
            if column and column.field.param.kind != "many":
                value = re.split(r"[,:] ", value)[0]
            if column and not value.endswith("…") and understands(column, value):
                yield column, value

    def _column(self, label: str) -> Column | None:
        """A number that the sheet may leave to the rules is printed worked out, so it is not taken."""
        found = (each for each in self._known_fields.candidates(label) if each.field.system == self._system_id)
        column = self._by_label.get(word_key(label)) or next(found, None)
        if column is None or column.tick or column.field.param.kind in ("text", "json"):
            return None
        return None if column.field.param.kind == "number" and column.field.param.default is None else column
