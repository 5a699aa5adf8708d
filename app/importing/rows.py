"""What would become of each row of a file."""

from dataclasses import dataclass, field
from typing import Literal

from app.book import new_id
from engine.core.errors import Invalid
from engine.core.names import bare_words, clean_name, name_key
from engine.records import Character
from exchange.rosters.layout import Layout
from exchange.rosters.reading import Fate, Problem, RowReader, no_value_text
from exchange.rosters.words import tidy
from exchange.rosters.worksheets import NoValue
from exchange.rosters.writing import Writer

Status = Literal["new", "changed", "unchanged", "rejected", "skipped"]
_STRAIGHT = str.maketrans("‘’“”–", "''\"\"-")


@dataclass
class Row:
    number: int
    cells: list[str]
    status: Status
    old: Character | None = None
    new: Character | None = None
    problems: list[Problem] = field(default_factory=list)
    asides: list[Problem] = field(default_factory=list)
    why_skipped: str = ""

    def skip(self, why: str) -> None:
        self.status, self.problems, self.asides, self.why_skipped = "skipped", [], [], why


class RowPlanner:
    """Serves one pass over the rows, from the top."""

    def __init__(
        self, campaign_id: str, roster: list[Character], layout: Layout, reader: RowReader, writer: Writer
    ) -> None:
        self._campaign_id, self._layout, self._reader, self._writer = campaign_id, layout, reader, writer
        self._roster = {key(each.name): each for key in (_loose_key, name_key) for each in roster}
        self._lookalikes = {_letters(each.name): each.name for each in roster}
        self._name_index = layout.name_index
        self._seen: dict[str, Row] = {}

    def plan(self, row: Row, fate: Fate, *, fixed: bool) -> None:
        row.status = "rejected"
        if (index := self._name_index) is None:
            row.problems.append(Problem(None, "no column holds the name yet"))
            return
        row.problems += self._shape_problems(row, fixed)
        name = self._name(row, index)
        row.old = self._roster.get(name_key(name)) or self._roster.get(_loose_key(name))
        base = row.old or Character(id=new_id(), campaign=self._campaign_id, name=name)
        new, findings = self._reader.read(row.cells, base, fate)
        if not name and not findings.problems and not any(d.after for d in self._writer.differences(base, new)):
            row.skip("it has no name and nothing to import")
            return
        row.problems += findings.problems
        row.asides = findings.asides
        first = self._seen.setdefault(row.old.id if row.old else name_key(name), row) if name else row
        if first is not row and first.cells == row.cells:
            row.skip(f"it repeats row {first.number}")
        elif first is not row:
            row.problems.append(Problem(index, f"{name} is also in row {first.number}"))
        elif not row.problems:
            row.new, row.status = new, self._status(row.old, new)
            if not row.old and (other := self._lookalikes.get(_letters(name))):
                text = f"{name} comes in beside {other}; if they are one person, write the name as the roster does"
                row.asides.insert(0, Problem(index, text))

    def _status(self, old: Character | None, new: Character) -> Status:
        if old is None:
            return "new"
        return "changed" if new != old and any(self._writer.differences(old, new)) else "unchanged"

    @staticmethod
    def _name(row: Row, index: int) -> str:
        cell = row.cells[index]
        if cell and isinstance(cell, NoValue):
            row.problems.append(Problem(index, no_value_text(cell)))
            return ""
        try:
            return clean_name(cell, "character")
        except Invalid as error:
            row.problems.append(Problem(index, str(error).lower().rstrip(".")))
            return ""

    def _shape_problems(self, row: Row, fixed: bool) -> list[Problem]:
        layout, worksheet = self._layout, self._layout.worksheet
        if row.number == worksheet.cut_row and not fixed:
            return [Problem(None, "the file ends in the middle of this row; it seems to be cut off")]
        width = len(worksheet.rows.get(layout.header, row.cells))
        extra = [index for index in range(width, len(row.cells)) if row.cells[index] and not layout.columns[index]]
        if worksheet.delimited and extra:
            return [Problem(extra[0], "more cells than headings; put text that holds the separator in quotation marks")]
        return []


def _letters(name: str) -> str:
    return "".join(bare_words(name))


def _loose_key(name: str) -> str:
    """Spreadsheets and phones curl apostrophes as they are typed."""
    return name_key(tidy(name).translate(_STRAIGHT))
