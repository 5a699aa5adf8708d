"""One import: the user's choices about a file, what would follow from them, and doing it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from app.backups import back_up
from app.book import Book
from app.campaigns import FIRST_NAME, add_profile_fields, create_campaign, show_systems
from app.importing.rows import Row, RowPlanner, Status
from app.importing.vocabulary import Remembered, remember, remembered, roster_fields
from engine.core.errors import Invalid, unknown
from engine.core.names import name_key
from engine.core.progress import tracked
from engine.records import Character
from exchange.rosters.fields import Column
from exchange.rosters.files import RosterFile
from exchange.rosters.layout import lay_out, likeness
from exchange.rosters.matching import ColumnMatcher
from exchange.rosters.picks import IGNORE, NOTE, UnknownWord, own_key
from exchange.rosters.reading import Problem, RowReader
from exchange.rosters.words import tidy, word_key
from exchange.rosters.worksheets import Worksheet
from exchange.rosters.writing import Difference, Writer

_MOST_TOLD = 20
_FATE_WORDS = {NOTE: "kept as a note", IGNORE: "ignored"}


@dataclass
class Leniency:
    """What becomes of all that Duelbook does not know, unless the user has said something else of it."""

    words: str = ""
    """`NOTE`, `IGNORE`, or "" to reject the row."""
    asks_about_slips: bool = False
    """A word that is close to a valid one rejects its row even so."""
    columns: bool = False
    """Whether they become fields of the profile."""


class Importer:
    """Make choices, call `plan`, look at `rows`, and `apply`. Only that writes anything."""

    def __init__(
        self,
        book: Book,
        campaign_id: str,
        file: RosterFile,
        wanted: str | None = None,
        *,
        leniency: Leniency | None = None,
    ) -> None:
        self.book, self.campaign_id, self.file = book, campaign_id, file
        self.leniency = leniency or Leniency()
        self.known_fields = roster_fields(book, campaign_id)
        self.own = remembered(book, campaign_id)
        self.rows: list[Row] = []
        self._old_fields = self.known_fields.profile_fields
        self._writer = Writer(self.known_fields)
        self.read_as("")
        if wanted is not None:
            self.choose(self._named(wanted))

    def read_as(self, encoding: str) -> None:
        """One of `ENCODINGS`, or "" for the likeliest."""
        self.worksheets = self.file.worksheets(self.known_fields, encoding)
        self._likeness = {each.name: likeness(each, self._matcher()) for each in self.worksheets}
        self.choose(self._likeliest())

    def choose(self, worksheet: Worksheet, header: int | None = None) -> None:
        self.layout = lay_out(worksheet, self._matcher(), header)
        self._fixes: dict[int, dict[int, str]] = {}
        self._skipped: dict[int, bool] = {}
        self._fates: dict[tuple[int, int, str], str] = {}

    def adopt_columns(self, adopt: bool) -> None:
        self.leniency.columns = adopt
        self._match_again()

    def map_column(self, index: int, key: str) -> None:
        """`key` is one of `known_fields`', or "" to leave the column out."""
        self.layout.columns[index] = self.known_fields.column(key)
        if heading := word_key(self.layout.headings[index]):
            self.own.headings[heading] = key

    def map_word(self, word: UnknownWord, meaning: str) -> None:
        """Everywhere, and from now on. `meaning` is an id, a fate, or "" for nothing."""
        self.own.words.setdefault(word.field.vocabulary, {})[own_key(word.word)] = meaning
        self._fates = {place: fate for place, fate in self._fates.items() if place[2] != word.word}

    def settle_once(self, row: Row, index: int, word: UnknownWord, meaning: str) -> None:
        """As `map_word`, but for this cell alone."""
        if meaning in word.field.labels:
            self.fix(row.number, index, row.cells[index].replace(word.word, word.field.labels[meaning], 1))
        else:
            self._fates[row.number, index, word.word] = meaning

    def forget(self) -> None:
        self.own = Remembered()
        self._match_again()

    def fix(self, number: int, index: int, text: str) -> None:
        self._fixes.setdefault(number, {})[index] = tidy(text)

    def skip(self, number: int, skipped: bool = True) -> None:
        self._skipped[number] = skipped

    def plan(self) -> None:
        layout, roster = self.layout, self.book.all(Character, campaign=self.campaign_id)
        reader = RowReader(self.known_fields, layout, self.own.words)
        planner = RowPlanner(self.campaign_id, roster, layout, reader, self._writer)
        nobody, rows = layout.not_characters(), []
        for number, found in tracked(layout.body().items(), "Checking the rows"):
            cells = found + [""] * (len(layout.columns) - len(found))
            for index, text in self._fixes.get(number, {}).items():
                cells[index] = text
            row = Row(number, cells, "skipped")
            if self._skipped.get(number, number in nobody and number != layout.worksheet.cut_row):
                row.why_skipped = "" if number in self._skipped else nobody[number]
            else:
                planner.plan(row, partial(self._fate, number), fixed=number in self._fixes)
            rows.append(row)
        self.rows = rows

    def differences(self, row: Row) -> list[Difference]:
        return list(self._writer.differences(row.old, row.new)) if row.new else []

    def counts(self) -> Counter[Status]:
        return Counter(row.status for row in self.rows)

    def summary(self) -> str:
        counts = self.counts()
        statuses: tuple[Status, ...] = ("new", "changed", "unchanged", "skipped")
        return ", ".join(f"{counts[status]} {status}" for status in statuses if counts[status])

    def remarks(self) -> list[str]:
        """What is in the file and does not come in, or not as it is written."""
        found = [*filter(None, [self.layout.worksheet.remark]), *self._aside_remarks(), *self._column_remarks()]
        found += [f"row {row.number} is left out: {row.why_skipped}" for row in self.rows if row.why_skipped]
        others = [name for name, (named, *_) in self._likeness.items() if named and name != self.layout.worksheet.name]
        return found + [f"worksheet '{name}' is left out; '{self.layout.worksheet.name}' was read" for name in others]

    def column_title(self, column: Column) -> str:
        if column.members:
            return column.field.param.label
        return f"{column.tick.label} (tick)" if column.tick else self.known_fields.heading(column.field)

    def describe(self, problem: Problem) -> str:
        if problem.column is None:
            return problem.text
        fate = f" ({_FATE_WORDS[problem.fate]})" if problem.fate else ""
        return f"column {self.layout.column_name(problem.column)}: {problem.text}{fate}"

    def check(self) -> None:
        """Raise what stands in the way, one cause a line."""
        if self.layout.name_index is None:
            headings = ", ".join(filter(None, self.layout.headings))[:120]
            raise Invalid(f"row {self.layout.header or 1}: no column is headed 'Name' (it has: {headings})")
        if not self.rows:
            raise Invalid(f"has no characters below the header in row {self.layout.header}")
        faults = [(row.number, problem) for row in self.rows for problem in row.problems]
        if faults:
            lines = [f"row {n}{':' if p.column is None else ','} {self.describe(p)}" for n, p in faults[:_MOST_TOLD]]
            more = f"and {len(faults) - _MOST_TOLD} more; " if len(faults) > _MOST_TOLD else ""
            raise Invalid("\n".join([*lines, f"{more}nothing was imported"]))

    def apply(self, source: str) -> str:
        """All the planned rows, as one change. Returns the campaign's id, having made one if there was none."""
        self.check()
        characters = [row.new for row in self.rows if row.new and row.status in ("new", "changed")]
        if not self.campaign_id:
            self.campaign_id = create_campaign(self.book, FIRST_NAME).id
        elif characters:
            back_up(self.book, "import")
        with self.book.change(f"Import {source}", self.campaign_id) as command:
            self._check_still_new(characters)
            for character in tracked(characters, "Saving the characters"):
                command.put(replace(character, campaign=self.campaign_id))
            show_systems(self.book, self.campaign_id, {id_ for c in characters for id_ in c.sheets})
            add_profile_fields(self.book, self.campaign_id, dict.fromkeys(key for c in characters for key in c.profile))
            remember(self.book, command, self.campaign_id, self.own)
        return self.campaign_id

    def _matcher(self) -> ColumnMatcher:
        return ColumnMatcher(self.known_fields, self.own.headings, self.own.words, self.leniency.columns)

    def _match_again(self) -> None:
        self.layout = lay_out(self.layout.worksheet, self._matcher(), self.layout.header)

    def _fate(self, number: int, index: int, word: UnknownWord) -> str:
        always = self.own.words.get(word.field.vocabulary, {}).get(own_key(word.word), "")
        if (chosen := self._fates.get((number, index, word.word), always)) in _FATE_WORDS:
            return chosen
        return "" if self.leniency.asks_about_slips and (word.nearest or word.cause) else self.leniency.words

    def _aside_remarks(self) -> Iterator[str]:
        """Once each, however many rows have it."""
        rows: dict[str, list[int]] = {}
        for row in self.rows:
            for aside in row.asides:
                rows.setdefault(self.describe(aside), []).append(row.number)
        for text, (first, *more) in rows.items():
            yield f"row {first} and {len(more):,} more, {text}" if more else f"row {first}, {text}"

    def _column_remarks(self) -> Iterator[str]:
        layout = self.layout
        for index, (heading, column) in enumerate(zip(layout.headings, layout.columns, strict=True)):
            if column and column.field.profile_key and column.field not in self._old_fields:
                fate = "becomes a profile field"
            elif not column and (heading or any(row.cells[index] for row in self.rows)):
                fate = "is left out"
            else:
                continue
            nearest = "" if self.known_fields.candidates(heading) else self.known_fields.nearest(heading)
            hint = f"; did you mean '{nearest}'?" if nearest else ""
            yield f"unknown column {layout.column_name(index)} {fate}{hint}"

    def _check_still_new(self, characters: list[Character]) -> None:
        names = {name_key(row.name) for row in self.book.store.roster(self.campaign_id)}
        for character in characters:
            if not character.revision and name_key(character.name) in names:
                raise Invalid(f"{character.name} has just been added elsewhere; look at the preview again")

    def _likeliest(self) -> Worksheet:
        return max(self.worksheets, key=lambda w: (self._likeness[w.name][0], not w.hidden, self._likeness[w.name][1]))

    def _named(self, wanted: str) -> Worksheet:
        for worksheet in self.worksheets:
            if name_key(worksheet.name) == name_key(wanted):
                return worksheet
        raise unknown("worksheet", wanted, (worksheet.name for worksheet in self.worksheets))
