"""What one line of a written sheet says."""

import re

from engine.core.errors import Invalid
from exchange.rosters.cells import CellReader
from exchange.rosters.fields import Column, RosterFields
from exchange.rosters.markup import Line

_LABELLED = re.compile(r"([^:：\t]{1,60}?) *(?:[:：]\s*|\t)(?!//)(.*)")
_DASHED = re.compile(r"(.{1,40}?) +[-–—=] +(.*)")
_PRINTED_ROW = re.compile(r"([^:]{1,80}?) – \w[\w ]{0,20}: ([^;]*)")
_ORNAMENTS = re.compile(r"^[^\w(\"']+|[^\w)\"'.]+$")
_MOST_WORDS = 6


def split(line: Line, known_fields: RosterFields) -> tuple[str, str]:
    """Its label and value. Without a value, the label is the whole line."""
    if len(line.cells) == 2:
        return line.cells[0].rstrip(":"), line.cells[1]
    dashed = _DASHED.fullmatch(line.item)
    if dashed and ":" not in dashed[1] and known_fields.candidates(dashed[1]):
        return _ORNAMENTS.sub("", dashed[1]), dashed[2]
    labelled = _LABELLED.fullmatch(line.item)
    if labelled and len(labelled[1].split()) <= _MOST_WORDS:
        return labelled[1].strip(), labelled[2]
    return _ORNAMENTS.sub("", line.item[:200]), ""


def cells_of(line: Line) -> tuple[str, ...]:
    """If it is a table's row, also as our plain text writes one."""
    printed = _PRINTED_ROW.match(line.item)
    return line.cells or (printed.groups() if printed else ())


def entry_of(line: Line, column: Column) -> str:
    """Of a table's row, only the name and its level."""
    if not (cells := cells_of(line)):
        return line.item
    return f"{cells[0]} ({cells[1].partition(',')[0]})" if column.members and cells[1:] else cells[0]


def understands(column: Column, text: str) -> bool:
    try:
        reading = CellReader({}, [text]).read(column, text)
    except Invalid:
        return False
    return bool(column.field.system and reading.values and not reading.unknown)
