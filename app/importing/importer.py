"""One import: the user's choices about a file, what would follow from them, and doing it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from app.backups import back_up
from app.book import Book, new_id
from app.campaigns import FIRST_NAME, create_campaign, show_systems
from app.importing.vocabulary import Remembered, remember, remembered, roster_fields
from engine.core.errors import Invalid, unknown
from engine.core.names import clean_name, name_key
from engine.records import Character
from exchange.rosters.cells import UnknownWord
from exchange.rosters.fields import Column
from exchange.rosters.layout import lay_out, likeness
from exchange.rosters.reading import Problem, RowReader
from exchange.rosters.words import tidy, word_key
from exchange.rosters.worksheets import Worksheet
from exchange.rosters.writing import Difference, Writer

Status = Literal["new", "changed", "unchanged", "rejected", "skipped"]
_MOST_TOLD = 20
_STRAIGHT = str.maketrans("‘’“”–", "''\"\"-")


def _loose_key(name: str) -> str:
    """Spreadsheets and phones curl apostrophes as they are typed."""
    return name_key(tidy(name).translate(_STRAIGHT))


@dataclass
class Row:
    number: int
    cells: list[str]
    status: Status
    old: Character | None = None
    new: Character | None = None
    problems: list[Problem] = field(default_factory=list)
    why_skipped: str = ""


class Importer:
    """Make choices, call `plan`, look at `rows`, and `apply`. Only that writes anything."""

    def __init__(self, book: Book, campaign_id: str, worksheets: list[Worksheet], wanted: str | None = None) -> None:
        self.book, self.campaign_id, self.worksheets = book, campaign_id, worksheets
        self.known_fields = roster_fields(book, campaign_id)
        self.own = remembered(book, campaign_id)
        self.rows: list[Row] = []
        self._writer = Writer(self.known_fields)
        self._likeness = {each.name: likeness(each, self.known_fields, self.own.headings) for each in worksheets}
        self.choose(self._likeliest() if wanted is None else self._named(wanted))

    def choose(self, worksheet: Worksheet, header: int | None = None) -> None:
        self.layout = lay_out(worksheet, self.known_fields, self.own.headings, header)
        self._fixes: dict[int, dict[int, str]] = {}
        self._skipped: dict[int, bool] = {}

    def map_column(self, index: int, key: str) -> None:
        """`key` is one of `known_fields`', or "" to leave the column out."""
        self.layout.columns[index] = self.known_fields.columns.get(key)
        if heading := word_key(self.layout.headings[index]):
            self.own.headings[heading] = key

    def map_word(self, word: UnknownWord, meaning: str) -> None:
        """`meaning` is an id, or "" for nothing."""
        self.own.words.setdefault(word.field.vocabulary, {})[word_key(word.word) or word.word] = meaning

    def forget(self) -> None:
        self.own = Remembered()
        self.layout = lay_out(self.layout.worksheet, self.known_fields, {}, self.layout.header)

    def fix(self, number: int, index: int, text: str) -> None:
        self._fixes.setdefault(number, {})[index] = tidy(text)

    def skip(self, number: int, skipped: bool = True) -> None:
        self._skipped[number] = skipped

    def plan(self) -> None:
        layout = self.layout
        reader = RowReader(self.known_fields, layout, self.own.words)
        characters = self.book.all(Character, campaign=self.campaign_id)
        roster = {key(each.name): each for key in (_loose_key, name_key) for each in characters}
        footer, seen = layout.footer(), dict[str, Row]()
        self.rows = []
        for number, found in layout.body().items():
            cells = found + [""] * (len(layout.columns) - len(found))
            for index, text in self._fixes.get(number, {}).items():
                cells[index] = text
            row = Row(number, cells, "skipped")
            if self._skipped.get(number, number in footer and number != layout.worksheet.cut_row):
                row.why_skipped = "" if number in self._skipped else "it looks like a total or a remark"
            else:
                self._judge(row, reader, roster, seen)
            self.rows.append(row)

    def differences(self, row: Row) -> list[Difference]:
        return list(self._writer.differences(row.old, row.new)) if row.new else []

    def counts(self) -> Counter[Status]:
        return Counter(row.status for row in self.rows)

    def summary(self) -> str:
        counts = self.counts()
        statuses: tuple[Status, ...] = ("new", "changed", "unchanged", "skipped")
        return ", ".join(f"{counts[status]} {status}" for status in statuses if counts[status])

    def unknown_columns(self) -> list[int]:
        layout = self.layout
        unmapped = [index for index, column in enumerate(layout.columns) if column is None]
        return [i for i in unmapped if layout.headings[i] or any(row.cells[i] for row in self.rows)]

    def remarks(self) -> list[str]:
        """What is in the file and does not come in."""
        found = []
        for index in self.unknown_columns():
            nearest = self.known_fields.nearest(self.layout.headings[index])
            hint = f"; did you mean '{nearest}'?" if nearest else ""
            found.append(f"unknown column {self.layout.column_name(index)} is left out{hint}")
        found += [f"row {row.number} is left out: {row.why_skipped}" for row in self.rows if row.why_skipped]
        others = [name for name, (named, *_) in self._likeness.items() if named and name != self.layout.worksheet.name]
        return found + [f"worksheet '{name}' is left out; '{self.layout.worksheet.name}' was read" for name in others]

    def column_title(self, column: Column) -> str:
        return f"{column.tick.label} (tick)" if column.tick else self.known_fields.heading(column.field)

    def describe(self, problem: Problem) -> str:
        if problem.column is None:
            return problem.text
        return f"column {self.layout.column_name(problem.column)}: {problem.text}"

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
            for character in characters:
                command.put(replace(character, campaign=self.campaign_id))
            show_systems(self.book, self.campaign_id, {id_ for c in characters for id_ in c.sheets})
            remember(self.book, command, self.campaign_id, self.own)
        return self.campaign_id

    def _check_still_new(self, characters: list[Character]) -> None:
        names = {name_key(row.name) for row in self.book.store.roster(self.campaign_id)}
        for character in characters:
            if not character.revision and name_key(character.name) in names:
                raise Invalid(f"{character.name} has just been added elsewhere; look at the preview again")

    def _judge(self, row: Row, reader: RowReader, roster: dict[str, Character], seen: dict[str, Row]) -> None:
        row.status = "rejected"
        if (index := self.layout.name_index) is None:
            row.problems.append(Problem(None, "no column holds the name yet"))
            return
        row.problems += self._shape_problems(row)
        try:
            name = clean_name(row.cells[index], "character")
        except Invalid as error:
            row.problems.append(Problem(index, str(error).lower().rstrip(".")))
            name = ""
        row.old = roster.get(name_key(name)) or roster.get(_loose_key(name))
        base = row.old or Character(id=new_id(), campaign=self.campaign_id, name=name)
        new, problems = reader.read(row.cells, base)
        if not name and not problems and (new == base or not any(d.after for d in self._writer.differences(base, new))):
            row.status, row.problems, row.why_skipped = "skipped", [], "it has no name and nothing to import"
            return
        row.problems += problems
        first = seen.setdefault(row.old.id if row.old else name_key(name), row) if name else row
        if first is not row and first.cells == row.cells:
            row.status, row.problems, row.why_skipped = "skipped", [], f"it repeats row {first.number}"
        elif first is not row:
            row.problems.append(Problem(index, f"{name} is also in row {first.number}"))
        elif not row.problems:
            row.new = new
            changed = row.old and new != row.old and any(self._writer.differences(row.old, new))
            row.status = "changed" if changed else "unchanged" if row.old else "new"

    def _shape_problems(self, row: Row) -> list[Problem]:
        worksheet = self.layout.worksheet
        if row.number == worksheet.cut_row and row.number not in self._fixes:
            return [Problem(None, "the file ends in the middle of this row; it seems to be cut off")]
        width = len(worksheet.rows.get(self.layout.header, row.cells))
        extra = [i for i in range(width, len(row.cells)) if row.cells[i] and not self.layout.columns[i]]
        if worksheet.delimited and extra:
            return [Problem(extra[0], "more cells than headings; put text that holds the separator in quotation marks")]
        return []

    def _likeliest(self) -> Worksheet:
        return max(self.worksheets, key=lambda w: (self._likeness[w.name][0], not w.hidden, self._likeness[w.name][1]))

    def _named(self, wanted: str) -> Worksheet:
        for worksheet in self.worksheets:
            if name_key(worksheet.name) == name_key(wanted):
                return worksheet
        raise unknown("worksheet", wanted, (worksheet.name for worksheet in self.worksheets))
