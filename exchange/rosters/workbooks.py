"""XLSX."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from engine.core.errors import Invalid
from exchange.rosters.words import tidy
from exchange.rosters.worksheets import MOST_ROWS, Table, Worksheet, check_size
from exchange.text_files import LARGEST_UNPACKED, MEGABYTE

_LAST_ROW = 1_048_576
_LONGEST_CELL = 32_767
_FILLED_ROW = re.compile(rb"</(?:\w+:)?(?:v|is)>.*?(?:row>|\Z)", re.DOTALL)
_UNCALCULATED = re.compile(rb'<c r="\w+"(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
# What XML cannot hold is written as _x000B_, and so is the underscore of text that already looks like that.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPED = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles and the like, which do not matter.
            uncalculated = _look_inside(data)
            worksheets = list(_worksheets(data, formulas=False))
            if uncalculated:
                for worksheet, typed in zip(worksheets, _worksheets(data, formulas=True), strict=True):
                    _fill_gaps(worksheet, typed)
            return worksheets
    except Invalid:
        raise
    except Exception:  # A damaged workbook makes zipfile, the XML parser and openpyxl raise almost anything.
        raise Invalid("is damaged, cut off or not an XLSX workbook; save it again as XLSX or CSV") from None


def write_workbook(table: Table) -> bytes:
    for row in table:
        if any(isinstance(value, str) and len(_escape(value)) > _LONGEST_CELL for value in row):
            raise Invalid(f"{row[0]} has a text of more than {_LONGEST_CELL:,} characters, which only CSV can hold")
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Roster")
    sheet.freeze_panes = "B2"
    for number, cells in enumerate(zip(*table[:200], strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(max(len(str(c)) for c in cells) + 3, 45)

    def cell_for(value: str | int, *, heading: bool) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, _escape(value))
        if cell.data_type != "s":
            cell.data_type, cell.quotePrefix = "s", True
        if heading:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(table):
        sheet.append([cell_for(value, heading=not number) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _look_inside(data: bytes) -> bool:
    """Refuse what is too large before anything slow. True if some formula has never been worked out."""
    uncalculated = False
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Invalid(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                with archive.open(part) as file:
                    xml = file.read(part.file_size)
                check_size(sum(1 for _ in islice(_FILLED_ROW.finditer(xml), MOST_ROWS + 2)))
                uncalculated = uncalculated or (b"<f>" in xml and bool(_UNCALCULATED.search(xml)))
    return uncalculated


def _worksheets(data: bytes, *, formulas: bool) -> Iterator[Worksheet]:
    workbook: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas)
    seen = 0
    with closing(workbook):
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = {}
            for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
                cells = ["" if value is None else _text(value) for value in values]
                seen += len(cells)
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    rows[number] = cells
                check_size(len(rows), len(cells), seen)
            yield Worksheet(sheet.title, rows, hidden=sheet.sheet_state != "visible")


def _fill_gaps(worksheet: Worksheet, typed: Worksheet) -> None:
    """A formula without a value stands as its text, since a blank would clear the field."""
    values = dict(worksheet.rows)
    worksheet.rows.clear()
    for number, row in typed.rows.items():
        known = dict(enumerate(values.get(number, ())))
        worksheet.rows[number] = [known.get(index) or cell for index, cell in enumerate(row)]


def _text(value: object) -> str:
    if isinstance(value, str):
        return tidy(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), value))
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).upper() if isinstance(value, bool) else str(value)
