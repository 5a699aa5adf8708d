"""XLSX."""

import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from html import unescape
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from engine.core.errors import DuelbookError, Invalid
from engine.core.progress import tracked
from exchange.rosters.words import tidy
from exchange.rosters.worksheets import MOST_ROWS, NoValue, Table, Worksheet, check_size
from exchange.text_files import LARGEST_UNPACKED, MEGABYTE

_LAST_ROW = 1_048_576
_LONGEST_CELL = 32_767
_FILLED_ROW = re.compile(rb"</(?:\w+:)?(?:v|is)>.*?(?:row>|\Z)", re.DOTALL)
_UNCALCULATED = re.compile(
    rb"<(?:\w+:)?c (?P<attributes>[^<>]*)>\s*<(?:\w+:)?f\b[^<>]*>(?:(?P<formula>[^<]*)</(?:\w+:)?f>)?\s*"
    rb"(?P<empty><(?:\w+:)?v ?/>|<(?:\w+:)?v></(?:\w+:)?v>)?\s*</(?:\w+:)?c>"
)
_PLACE = re.compile(rb'\br="([A-Z]+[0-9]+)"')
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+[0-9]+):([A-Z]+[0-9]+)"')
# What XML cannot hold is written as _x000B_, and so is the underscore of text that already looks like that.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPED = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles and the like, which do not matter.
            _check_parts(data)
            return list(_worksheets(data))
    except DuelbookError:
        raise
    except Exception:  # A damaged workbook makes zipfile, the XML parser and openpyxl raise almost anything.
        raise Invalid("is damaged, cut off or not an XLSX workbook; save it again as XLSX or CSV") from None


def write_workbook(table: Table) -> bytes:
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

    file = io.BytesIO()
    try:
        for number, row in enumerate(tracked(table, "Writing the workbook")):
            if any(value and isinstance(value, str) and len(_escape(value)) > _LONGEST_CELL for value in row):
                raise Invalid(f"{row[0]} has a text of more than {_LONGEST_CELL:,} characters, which only CSV can hold")
            sheet.append([cell_for(value, heading=not number) for value in row])
    finally:
        workbook.save(file)  # Also when cancelled, since only this removes openpyxl's temporary file.
    return file.getvalue()


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _check_parts(data: bytes) -> None:
    """Refuse what is too large before anything slow."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Invalid(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                with archive.open(part) as file:
                    xml = file.read(part.file_size)
                check_size(sum(1 for _ in islice(_FILLED_ROW.finditer(xml), MOST_ROWS + 2)))


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    workbook: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    seen = 0
    with closing(workbook):
        for sheet in workbook.worksheets:
            stated_rows = sheet.max_row or 0
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = {}
            for number, found in enumerate(tracked(islice(sheet.rows, _LAST_ROW), "Reading the rows", stated_rows), 1):
                cells = [_cell_text(cell) for cell in found]
                seen += len(cells)
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    rows[number] = cells
                check_size(len(rows), len(cells), seen)
            # Read row by row, openpyxl tells of neither merged cells nor formulas without a value.
            with sheet._get_source() as source:
                xml = source.read()
            _mark_uncalculated(rows, xml)
            _fill_merged(rows, xml)
            yield Worksheet(sheet.title, dict(sorted(rows.items())), hidden=sheet.sheet_state != "visible")


def _mark_uncalculated(rows: dict[int, list[str]], xml: bytes) -> None:
    for cell in _UNCALCULATED.finditer(xml):
        if cell["empty"] and b't="str"' in cell["attributes"]:
            continue  # It was worked out, to an empty text.
        if place := _PLACE.search(cell["attributes"]):
            number, column = coordinate_to_tuple(place[1].decode())
            _put(rows.setdefault(number, []), column - 1, NoValue(f"={unescape((cell['formula'] or b'').decode())}"))


def _fill_merged(rows: dict[int, list[str]], xml: bytes) -> None:
    """Downwards only: a title that spans the table belongs to no column but its first."""
    numbers, filled = sorted(rows), 0
    for merged in _MERGED.finditer(xml):
        (top, column), (bottom, _) = (coordinate_to_tuple(corner.decode()) for corner in merged.groups())
        if len(first := rows.get(top, [])) >= column:
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                _put(rows[number], column - 1, first[column - 1])
                filled += 1
            check_size(0, cells=filled)


def _put(cells: list[str], index: int, text: str) -> None:
    check_size(0, index + 1)
    cells.extend([""] * (index + 1 - len(cells)))
    cells[index] = text


def _cell_text(cell: Any) -> str:
    if cell.value is None:
        return ""
    return NoValue(cell.value) if cell.data_type == "e" else _text(cell.value)


def _text(value: object) -> str:
    if isinstance(value, str):
        return tidy(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), value))
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).upper() if isinstance(value, bool) else str(value)
