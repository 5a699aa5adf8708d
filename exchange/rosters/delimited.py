"""CSV, TSV and rows pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from engine.core.errors import Invalid
from engine.core.progress import tracked
from exchange.rosters.words import is_name_heading, tidy
from exchange.rosters.worksheets import HEADER_WITHIN, NoValue, Table, Worksheet, check_size
from exchange.text_files import LARGEST_FILE

_SEPARATORS = "\t,;|"
_SAMPLE = 100_000
# A spreadsheet would take such text for a formula or its error, so it is written with one more apostrophe in front.
_ERRORS = r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)$"
_FORMULA = re.compile(rf"'*(?:[=+\-@]|{_ERRORS})")

csv.field_size_limit(LARGEST_FILE)


class _BadQuote(Invalid):
    """Unlike a limit, this may be mended."""


def read_delimited(text: str, *, pasted: bool = False) -> Worksheet:
    if len(text) > LARGEST_FILE:
        raise Invalid(f"has more than the limit of {LARGEST_FILE:,} characters")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE], each))
    try:
        found = _split(text, separator)
    except _BadQuote:
        found = _split(_mend_quotes(text, separator), separator)
    tidied = ((number, [_cell(each) for each in row]) for number, row in tracked(found.items(), "Reading the rows"))
    rows = {number: cells for number, cells in tidied if any(cells)}
    ends_whole = pasted or text.endswith(("\n", "\r"))
    return Worksheet("", rows, delimited=True, cut_row=0 if ends_whole else _short_last_row(rows))


def write_delimited(table: Table, separator: str) -> bytes:
    """UTF-8 with a BOM, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in table
    )
    return text.getvalue().encode("utf-8-sig")


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How wide the row with the name's heading is; failing that, how many rows split at all."""
    rows = list(islice(filter(any, _reader(sample, separator, strict=False)), HEADER_WITHIN))
    width = max((len(row) for row in rows if any(map(is_name_heading, row))), default=0)
    return width, 0 if width else sum(separator in line for line in sample.splitlines())


def _split(text: str, separator: str) -> dict[int, list[str]]:
    rows, number, cells = {}, 0, 0
    try:
        for number, row in enumerate(_reader(text, separator, strict=True), 1):
            if any(row):
                rows[number] = row
                cells += len(row)
                check_size(len(rows), len(row), cells)
    except csv.Error:
        raise _BadQuote(
            f"row {number + 1}: a quotation mark opens a cell and does not close it; is the file cut off?"
        ) from None
    return rows


def _mend_quotes(text: str, separator: str) -> str:
    """Quote properly what was typed by hand: `"Ace" Venn`, or a space after a closing quotation mark."""
    mark = re.escape(separator)
    start, end = rf"(?<![^{mark}\r\n]) *", rf"(?![^{mark}\r\n])"
    cell = re.compile(rf'{start}(?:("(?:[^"]|"")*+") *|("[^"{mark}\r\n]*+"[^{mark}\r\n]++)){end}')
    return cell.sub(lambda found: found[1] or '"' + found[2].replace('"', '""') + '"', text)


def _cell(text: str) -> str:
    text = tidy(text) if text else ""
    if text.startswith("#") and re.match(_ERRORS, text):
        return NoValue(text)
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _short_last_row(rows: dict[int, list[str]]) -> int:
    """Where every row is as wide as the one before, a narrower last one without a line end was cut."""
    numbers = list(rows)[-HEADER_WITHIN:]
    widths = [len(rows[number]) for number in numbers]
    if len(widths) < 2:
        return 0
    body = widths[widths.index(max(widths)) : -1]
    return numbers[-1] if body and min(body) == max(body) > widths[-1] else 0
