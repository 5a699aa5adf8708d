"""Which reader or writer a spreadsheet needs."""

from engine.core.errors import Invalid
from exchange.rosters.delimited import read_delimited, write_delimited
from exchange.rosters.worksheets import Table, Worksheet
from exchange.text_files import decode

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
EXTENSIONS = (".xlsx", *_SEPARATORS)
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_worksheets(data: bytes, extension: str = "") -> list[Worksheet]:
    """Those that hold anything. The content decides how it is read, since files get renamed."""
    if data.startswith(_OLD_OFFICE):
        raise Invalid("is an old XLS workbook, or has a password; save it as XLSX or CSV, without a password")
    if data.startswith(_ZIP) or (extension == ".xlsx" and data and _ZIP.startswith(data)):
        from exchange.rosters.workbooks import read_workbook

        return filled(read_workbook(data))
    return filled([read_delimited(decode(data))])


def filled(worksheets: list[Worksheet]) -> list[Worksheet]:
    if found := [worksheet for worksheet in worksheets if worksheet.rows]:
        return found
    raise Invalid("is empty")


def write_table(table: Table, extension: str) -> bytes:
    if extension in _SEPARATORS:
        return write_delimited(table, _SEPARATORS[extension])
    from exchange.rosters.workbooks import write_workbook

    return write_workbook(table)
