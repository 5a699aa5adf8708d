"""A table of text, whatever file it came from, and the limits on its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from engine.core.errors import Invalid

MOST_ROWS = 100_000
MOST_COLUMNS = 1_000
MOST_CELLS = 20_000_000
HEADER_WITHIN = 50
"""The header is among this many filled rows from the top."""

Table: TypeAlias = Sequence[Sequence[str | int]]


class NoValue(str):
    """A cell that says nothing of its field, where an empty one clears it: an error, or a formula with no value."""


@dataclass(frozen=True)
class Worksheet:
    name: str
    rows: dict[int, list[str]]
    """The rows that hold anything, by the number that a spreadsheet shows beside them."""
    delimited: bool = False
    """In text, a row with too many cells has slipped. In a workbook it cannot."""
    cut_row: int = 0
    """The row in which the file seems to break off."""
    hidden: bool = False
    posted: bool = False
    """Made from a sheet's text, whose labels are its first row."""
    remark: str = ""


def check_size(rows: int, columns: int = 0, cells: int = 0) -> None:
    """`rows` counts the header too."""
    for count, most, what in (
        (rows - 1, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (cells, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise Invalid(f"has more than the limit of {most:,} {what}")
