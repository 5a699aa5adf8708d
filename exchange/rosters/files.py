"""Which reader or writer a roster needs."""

from dataclasses import dataclass

from engine.core.errors import Invalid
from exchange.rosters.delimited import read_delimited, write_delimited
from exchange.rosters.fields import RosterFields
from exchange.rosters.posted import is_posted_sheet, read_posted
from exchange.rosters.worksheets import Table, Worksheet
from exchange.text_files import decode

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
EXTENSIONS = (".xlsx", *_SEPARATORS)
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class RosterFile:
    """The content decides how it is read, since files get renamed."""

    content: bytes | str
    """Text is what was pasted."""
    extension: str = ""

    @property
    def has_encoding(self) -> bool:
        return isinstance(self.content, bytes) and not self._is_workbook(self.content)

    def worksheets(self, known_fields: RosterFields, encoding: str = "") -> list[Worksheet]:
        """Those that hold anything."""
        if found := [worksheet for worksheet in self._read(known_fields, encoding) if worksheet.rows]:
            return found
        raise Invalid("is empty")

    def _read(self, known_fields: RosterFields, encoding: str) -> list[Worksheet]:
        if isinstance(self.content, str):
            text = self.content
        elif self.content.startswith(_OLD_OFFICE):
            raise Invalid("is an old XLS workbook, or has a password; save it as XLSX or CSV, without a password")
        elif self._is_workbook(self.content):
            from exchange.rosters.workbooks import read_workbook

            return read_workbook(self.content)
        else:
            text = decode(self.content, encoding)
        if is_posted_sheet(text, known_fields):
            return [read_posted(text, known_fields)]
        return [read_delimited(text, pasted=isinstance(self.content, str))]

    def _is_workbook(self, data: bytes) -> bool:
        return data.startswith(_ZIP) or (self.extension == ".xlsx" and bool(data) and _ZIP.startswith(data))


def write_table(table: Table, extension: str) -> bytes:
    if extension in _SEPARATORS:
        return write_delimited(table, _SEPARATORS[extension])
    from exchange.rosters.workbooks import write_workbook

    return write_workbook(table)
