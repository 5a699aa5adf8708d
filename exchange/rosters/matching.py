"""Which field each column of a file stands for, going by its heading and by what is under it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from engine.core.errors import Invalid
from exchange.rosters.cells import CellReader
from exchange.rosters.fields import NAME, NOTES, Column, RosterFields
from exchange.rosters.picks import IGNORE, NOTE, GuildWords, own_key
from exchange.rosters.words import tick_of, word_key
from exchange.rosters.worksheets import NoValue

_CELLS_TRIED = 200


class _Fit(NamedTuple):
    """Of a column's different cells, read as one field."""

    understood: int
    unknown: int
    slips: int
    """Unknown words that are close to a valid one, or that the guild has met there before."""


@dataclass
class ColumnMatcher:
    known_fields: RosterFields
    headings: Mapping[str, str]
    """A guild's remembered headings: by `word_key`, a column's key, or "" to leave it out."""
    words: GuildWords
    adopts: bool = False
    """Whether a column that is none of ours becomes a field of the profile."""

    def candidates(self, heading: str) -> list[Column]:
        key = self._remembered(heading)
        if not heading or key == "":
            return []
        column = self.known_fields.column(key or "")
        return [column] if column else self.known_fields.candidates(heading)

    def match(self, headings: list[str], cells: list[list[str]], *, posted: bool) -> list[Column | None]:
        """`cells` are column by column."""
        samples = [_sample(each) for each in cells]
        columns = [self._best(*pair, posted=posted) for pair in zip(headings, samples, strict=True)]
        self._drop_strangers(headings, samples, columns)
        self._keep_together(headings, columns)
        self._drop_seconds(headings, columns)
        for index, heading in enumerate(headings):
            unclaimed = columns[index] is None and self._remembered(heading) is None
            if self.adopts and unclaimed and word_key(heading[:200]) and samples[index]:
                column = self.known_fields.profile_column(heading.rstrip(":"))
                repeat = f"{column.field.param.label[:30]} {index + 1}"
                columns[index] = self.known_fields.profile_column(repeat) if column in columns else column
        return columns

    def _remembered(self, heading: str) -> str | None:
        return self.headings.get(word_key(heading[:200]))

    def _best(self, heading: str, cells: list[str], *, posted: bool) -> Column | None:
        found = self.candidates(heading)
        if not found or self._remembered(heading):
            return next(iter(found), None)
        are_ticks = not all(cell.isdecimal() for cell in cells) and all(tick_of(cell) is not None for cell in cells)
        if are_ticks and (ticks := [column for column in found if column.tick]):
            return next((column for column in found if column.field.param.kind == "flag"), ticks[0])
        first, *rest = found
        fits = {column: self._fit(column, cells) for column in found if column.field.system}
        profiled = next((column for column in rest if column not in fits), None)
        is_named = profiled is None and not _is_alias(heading, first)
        fitting = [first] if self._is_ours(first, heading, fits.get(first), is_named=is_named, posted=posted) else []
        if not fitting or (first in fits and fits[first].unknown):
            fitting += [column for column in rest if column in fits and self._is_rival(column, fits[column])]
        if fitting:
            return min(fitting, key=lambda column: fits[column].unknown if column in fits else 0)
        return profiled

    def _is_ours(self, column: Column, heading: str, fit: _Fit | None, *, is_named: bool, posted: bool) -> bool:
        """A game's `class` is not our Class if it holds no word that we know.

        `is_named`: the heading is the field's own name, and the profile has no field of that name.
        """
        param = column.field.param
        if fit is None or fit.understood or not fit.unknown:
            return True
        if column.members:
            return word_key(param.label) in word_key(heading)
        if fit.slips:
            return True
        if column.tick or param.kind not in ("choice", "many") or len(column.field.path) > 1:
            return not posted
        if param.kind == "many":
            return column.field.system in self.known_fields.shown or (is_named and not self.adopts)
        return is_named

    def _is_rival(self, column: Column, fit: _Fit) -> bool:
        has_words = column.field.param.kind in ("choice", "many") and not column.tick
        return has_words and fit.understood > 0 and column.field.system in self.known_fields.shown

    def _fit(self, column: Column, cells: list[str]) -> _Fit:
        reader, understood, unknown, slips = CellReader(self.words, cells), 0, 0, 0
        for cell in cells:
            try:
                reading = reader.read(column, cell)
            except Invalid:
                unknown += 1
                continue
            understood += bool(reading.values)
            unknown += len(reading.unknown)
            if not understood and not slips:
                met = self.words.get(column.field.vocabulary, {})
                slips = sum(bool(w.nearest) or met.get(own_key(w.word)) in (NOTE, IGNORE) for w in reading.unknown)
        return _Fit(understood, unknown, slips)

    def _drop_strangers(self, headings: list[str], samples: list[list[str]], columns: list[Column | None]) -> None:
        """Where `class` was not ours, neither is `level`, unless something else speaks for that system."""
        strangers = set()
        for heading, column in zip(headings, columns, strict=True):
            first = next(iter(self.candidates(heading)), None)
            if first and first is not column:
                strangers.add(first.field.system)
        strangers -= {"", *self.known_fields.shown}
        for column, cells in zip(columns, samples, strict=True):
            in_doubt = column and column.field.system in strangers and column.field.param.picks
            if column and in_doubt and self._fit(column, cells).understood:
                strangers.remove(column.field.system)
        for index, (heading, column) in enumerate(zip(headings, columns, strict=True)):
            if column and column.field.system in strangers and not self._remembered(heading):
                columns[index] = next((each for each in self.candidates(heading) if each.field.profile_key), None)

    def _keep_together(self, headings: list[str], columns: list[Column | None]) -> None:
        """Numbers fit any system's `STR`, so it is that of the system which the file's other columns speak for."""
        rivals = [[each for each in self.candidates(heading) if each.field.system] for heading in headings]
        certain = {
            column.field.system
            for column, others in zip(columns, rivals, strict=True)
            if column and {each.field.system for each in others} == {column.field.system}
        }.intersection(self.known_fields.shown)
        for index, column in enumerate(columns):
            if column and column.field.param.kind in ("number", "dice") and column.field.system not in certain:
                numbers = (each for each in rivals[index] if each.field.param.kind == "number" and each not in columns)
                columns[index] = next((each for each in numbers if each.field.system in certain), column)

    def _drop_seconds(self, headings: list[str], columns: list[Column | None]) -> None:
        """Beside `Player`, `Discord` is something else."""
        for column in set(columns):
            if not column or column.field.system or column.field in (NAME, NOTES) or column.field.param.kind != "text":
                continue
            names = [word_key(name) for name in (column.field.param.label, *column.field.param.aliases)]
            keys = {index: word_key(headings[index]) for index, each in enumerate(columns) if each is column}
            best = next((name for name in names if name in keys.values()), "")
            for index, key in keys.items():
                if key in names and key != best and not self._remembered(headings[index]):
                    columns[index] = None


def _is_alias(heading: str, column: Column) -> bool:
    param, key = column.field.param, word_key(heading)
    return key in map(word_key, param.aliases) and key not in (word_key(param.label), word_key(param.id))


def _sample(cells: Sequence[str]) -> list[str]:
    different = dict.fromkeys(cell for cell in cells if cell and not isinstance(cell, NoValue))
    return list(islice(different, _CELLS_TRIED))
