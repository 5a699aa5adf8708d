"""Where a worksheet's header is, what its columns mean, and which of its rows are no characters."""

import re
from dataclasses import dataclass
from itertools import islice

from engine.core.names import LONGEST_NAME
from exchange.rosters.fields import ARCHIVED, NAME, NOTES, PLAYER, Column
from exchange.rosters.matching import ColumnMatcher
from exchange.rosters.words import word_key
from exchange.rosters.worksheets import HEADER_WITHIN, Worksheet

_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "average", "count"}
_FIGURE = re.compile(r"[-+0-9.,% ]+|=.*")
_STATED_TOTAL = re.compile(r"(?:(?:grand )?total(?: \w+)?|count) ?[:=] ?[0-9]+(?: \w+)?", re.IGNORECASE)
_FRAMED = re.compile(r"[-=~*_–—─═]{2}.*[-=~*_–—─═]{2}|[-=~–—─═] .* [-=~–—─═]|.*:")
_RULE = re.compile(r":?[-=]{3,}:?")


@dataclass
class Layout:
    worksheet: Worksheet
    header: int
    """The header's row; 0 if there is none."""
    headings: list[str]
    columns: list[Column | None]

    @property
    def name_index(self) -> int | None:
        return next((i for i, column in enumerate(self.columns) if column and column.field is NAME), None)

    def body(self) -> dict[int, list[str]]:
        """The rows below the header, without its repetitions and ruled lines."""
        header = self.worksheet.rows.get(self.header)
        return {
            number: row
            for number, row in self.worksheet.rows.items()
            if number > self.header and row != header and not _is_ruled_line(row)
        }

    def column_name(self, index: int) -> str:
        heading = " ".join(self.headings[index].split())[:60]
        return f"'{heading}'" if heading else f"{column_letters(index)} (no heading)"

    def not_characters(self) -> dict[int, str]:
        """Rows that are left out unless the user takes them, each with why."""
        return self._dividers() | dict.fromkeys(self._footer(), "it looks like a total or a remark")

    @property
    def _is_export(self) -> bool:
        """In an export, a lone name is somebody, however odd."""
        return any(column and column.field is ARCHIVED for column in self.columns)

    def _dividers(self) -> dict[int, str]:
        """Lone cells that head or count a group: `-- COUNCIL --`, `Padawans`, `Total: 5`."""
        if self._is_export or self.worksheet.posted:
            return {}
        fields = [column.field for column in self.columns if column and column.field.param.id == "rank"]
        ranks = {f"{word}s" for field in fields for word in field.ids_by_word}
        found = {}
        for number, row in self.body().items():
            first, *rest = filter(None, row)
            if rest or len(first) > LONGEST_NAME:
                continue
            if _STATED_TOTAL.fullmatch(first):
                found[number] = "it looks like a total or a remark"
            elif _FRAMED.fullmatch(first) or word_key(first) in ranks:
                found[number] = "it looks like the heading of a group"
        return found

    def _footer(self) -> set[int]:
        """Totals and remarks under the table."""
        body, found = self.body(), set()
        numbers = list(body)
        for place in range(len(numbers) - 1, 0, -1):
            number = numbers[place]
            first, *rest = filter(None, body[number])
            if self._is_total(body[number]):
                found.add(number)
            elif rest or self._is_export:
                break
            elif first.startswith(("#", "*", "Note:", "Source:")):
                found.add(number)
            elif number - 1 not in self.worksheet.rows:
                # Lone cells, set apart from a table in which nobody is only a name.
                apart = all(sum(map(bool, body[above])) > 1 for above in numbers[:place])
                return set(numbers[place:]) if apart else found
        return found

    def _is_total(self, row: list[str]) -> bool:
        (_, label), *figures = [(self.columns[index], cell) for index, cell in enumerate(row) if cell]
        sums = (
            _FIGURE.fullmatch(cell) and not (column and column.field in (PLAYER, NOTES)) for column, cell in figures
        )
        return word_key(label[:40]) in _TOTALS and bool(figures) and all(sums)


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def likeness(worksheet: Worksheet, matcher: ColumnMatcher) -> tuple[bool, int, int]:
    """For the row most like a header: whether it has the name's heading, how many it has in all, and minus its row."""

    def score(number: int) -> tuple[bool, int, int]:
        found = [columns[0] for cell in worksheet.rows[number] if (columns := matcher.candidates(cell))]
        return any(column.field is NAME for column in found), len(found), -number

    return max(map(score, islice(worksheet.rows, 1 if worksheet.posted else HEADER_WITHIN)))


def lay_out(worksheet: Worksheet, matcher: ColumnMatcher, header: int | None = None) -> Layout:
    if header is None:
        _, known, row = likeness(worksheet, matcher)
        header = -row if known else next((n for n, cells in worksheet.rows.items() if sum(map(bool, cells)) > 1), -row)
    layout = Layout(worksheet, header, [], [])
    body, headings = list(layout.body().values()), worksheet.rows.get(header, [])
    width = max(map(len, (headings, *body)))
    layout.headings = headings + [""] * (width - len(headings))
    cells = [[row[index] for row in body if index < len(row)] for index in range(width)]
    layout.columns = matcher.match(layout.headings, cells, posted=worksheet.posted)
    return layout


def _is_ruled_line(row: list[str]) -> bool:
    if row == ["```"]:  # Rows copied from a chat's code block.
        return True
    return all(not cell or _RULE.fullmatch(cell) for cell in row) and sum(map(bool, row)) > 1
