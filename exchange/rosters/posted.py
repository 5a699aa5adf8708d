"""A sheet from a forum, from Discord or from Duelbook's own text, as a worksheet with a row for each character."""

import re
from itertools import islice

from engine.core.errors import Invalid
from engine.profile import BIOGRAPHY
from exchange.rosters.cells import CellReader
from exchange.rosters.fields import NAME, NOTES, PLAYER, TAGS, Column, RosterFields
from exchange.rosters.markup import Line, plain_lines
from exchange.rosters.words import is_name_heading, word_key
from exchange.rosters.worksheets import HEADER_WITHIN, NoValue, Worksheet, check_size
from exchange.text_files import MEGABYTE

BUILD = "Build"
"""In our own text, the heading of the lines that say what was chosen. The rest of a system's part follows from them."""

_LONGEST = 2 * MEGABYTE
_LABELLED = re.compile(r"([^:：\t]{1,40}?) *(?:[:：]\s*|\t)(?!//)(.*)")
_DASHED = re.compile(r"(.{1,40}?) +[-–—=] +(.*)")
_PRINTED_ROW = re.compile(r"(.+?) – \w[\w ]*: ([^;]*)")
_CHAT_HEADER = re.compile(r".{1,40} [—–-] .{0,24}[0-9]:[0-9]{2}( ?[AP]M)?")
_ORNAMENTS = re.compile(r"^[^\w(\"']+|[^\w)\"'.]+$")
_SIDE_BY_SIDE = re.compile(r" +[|·•] +")
_LONGEST_HEADING = 40


def is_posted_sheet(text: str, known_fields: RosterFields) -> bool:
    """Whether labelled lines come before anything like a table's header."""
    labelled = 0
    for line in islice((line for line in plain_lines(text[:20_000]) if line.text), HEADER_WITHIN):
        cells = [cell.strip(' "') for cell in line.cells or re.split(r"[,;\t|]", line.text) if cell.strip()]
        names = [cell for cell in cells if is_name_heading(cell)]
        if names and not line.stressed and (":" not in names[0] or (cells[1:] and cells[1].endswith(":"))):
            return labelled > 1
        label, value = _split(line, known_fields)
        labelled += bool(known_fields.candidates(label) and (value or line.stressed))
    return labelled > 0


def read_posted(text: str, known_fields: RosterFields) -> Worksheet:
    if len(text) > _LONGEST:
        raise Invalid(f"is longer than the limit of {_LONGEST:,} characters for a written sheet")
    readers = [_SheetReader(known_fields)]
    for line in plain_lines(text):
        for part in _side_by_side(line, known_fields):
            if readers[-1].is_anothers(part):
                readers.append(_SheetReader(known_fields))
            readers[-1].take(part)
    sheets = [reader.finish() for reader in readers]
    headings = list(dict.fromkeys(heading for sheet in sheets for heading in sheet))
    check_size(len(sheets), len(headings), len(sheets) * len(headings))
    rows = [headings, *([sheet.get(heading, NoValue()) for heading in headings] for sheet in sheets)]
    return Worksheet("", dict(enumerate(rows, 1)), posted=True)


class _SheetReader:
    def __init__(self, known_fields: RosterFields) -> None:
        self._known_fields = known_fields
        self._lines: dict[str, list[str]] = {NAME.title: []}
        self._title = ""
        self._heading = ""
        """The label whose value may go on in the next lines."""
        self._column: Column | None = None
        self._opened = Line("", "")
        self._caption = ""
        """A heading that is none of ours, and goes into the notes if text follows it."""
        self._system = ""
        """In our own text, the system whose part this is."""
        self._printed: list[str] = []
        self._in_build = False
        self._after_blank = False

    def is_anothers(self, line: Line) -> bool:
        named = bool(self._lines[NAME.title]) and not self._system and not line.cells
        return named and not self._continues(line) and is_name_heading(_split(line, self._known_fields)[0])

    def finish(self) -> dict[str, str]:
        self._lines[NAME.title] = self._lines[NAME.title][:1] or [self._title]
        cells = {heading: "\n".join(lines).strip() for heading, lines in self._lines.items()}
        return {heading: text for heading, text in cells.items() if text or heading == NAME.title}

    def take(self, line: Line) -> None:
        if not line.text:
            if self._is_prose:
                self._add(line)
        elif _CHAT_HEADER.fullmatch(line.text):
            pass
        elif line.part and (system_id := self._system_named(line.text)):
            self._system, self._printed, self._in_build = system_id, [], False
            self._close()
        elif self._system and not line.part:
            self._take_printed(line)
        elif self._continues(line):
            self._add(line)
        else:
            self._system = ""
            self._take_new(line)
        self._after_blank = not line.text

    def _continues(self, line: Line) -> bool:
        """Whether it belongs to the label above it."""
        column, (label, value) = self._column, _split(line, self._known_fields)
        known = bool(self._known_fields.candidates(label))
        if not self._heading or line.part:
            return False
        if self._is_prose:
            if self._opened.stressed:
                return not line.stressed or (self._opened.part and not known)
            return not line.stressed and not known
        if column and column.field.param.kind == "many":
            if self._understands(column, _entry(line, column)) or (line.cells and not known):
                return True
            unlabelled = ":" not in line.item and not known and not line.stressed
            return (line.bulleted and not (known and value)) or (unlabelled and not self._ended)
        return not self._lines[self._heading] and not line.stressed and not known and not value

    @property
    def _ended(self) -> bool:
        return self._after_blank and bool(self._lines[self._heading])

    @property
    def _is_prose(self) -> bool:
        return self._column is not None and (self._column.field is NOTES or self._column.field.profile_key == BIOGRAPHY)

    def _take_new(self, line: Line) -> None:
        label, value = _split(line, self._known_fields)
        column = next(iter(self._known_fields.candidates(label)), None)
        begun = any(self._lines.values())
        if not begun and not self._title and not value and not column:
            self._title = _ORNAMENTS.sub("", line.item)
        elif played := re.match(r"Played by (.+)", line.text):
            player, *rest = played[1].split(" · ")
            self._lines |= {PLAYER.title: [player], TAGS.title: rest[1:]}
        elif column and (value or line.stressed or not column.field.system or column.field.param.kind == "many"):
            self._open(label if column.field.system else self._known_fields.heading(column.field), column, line, value)
        elif value or (line.item.endswith(":") and not line.stressed):
            self._open(label, None, line, value)
        elif line.stressed and len(label) <= _LONGEST_HEADING:
            self._close()
            self._caption = label
        elif begun:
            lines = self._lines.setdefault(NOTES.title, [])
            lines += [f"{self._caption}: {line.text}" if self._caption else line.text]
            self._close()

    def _open(self, heading: str, column: Column | None, line: Line, value: str) -> None:
        self._heading, self._column, self._opened, self._caption = heading, column, line, ""
        self._lines.setdefault(heading, []).extend(filter(None, [value]))

    def _close(self) -> None:
        self._heading, self._column, self._caption = "", None, ""

    def _add(self, line: Line) -> None:
        if self._is_prose or not self._column:
            self._lines[self._heading].append(line.text)
        elif not _is_header(line, self._column):
            self._lines[self._heading].append(_entry(line, self._column))

    def _take_printed(self, line: Line) -> None:
        """Totals and explanations are passed over. The first release's text has no `BUILD`, so it is read for facts."""
        label, value = _split(line, self._known_fields)
        if line.item == BUILD:
            for heading in self._printed:
                self._lines.pop(heading, None)
            self._in_build = True
            return
        column = self._printed_column(label)
        is_row = bool(line.cells or _PRINTED_ROW.match(line.item))
        if is_row and self._column:
            column, value = self._column, _entry(line, self._column)
        elif column and not self._in_build and column.field.param.kind != "many":
            value = re.split(r"[,:] ", value)[0]
        self._column = column if is_row or not value else None
        if column and value and (self._in_build or self._understands(column, value)):
            heading = column.field.param.label if column.members else self._known_fields.heading(column.field)
            self._lines.setdefault(heading, []).append(value)
            self._printed.append(heading)

    def _printed_column(self, label: str) -> Column | None:
        own = (each for each in self._known_fields.columns.values() if each.field.system == self._system)
        named = (each for each in own if not each.tick and word_key(each.field.param.label) == word_key(label))
        found = (each for each in self._known_fields.candidates(label) if each.field.system == self._system)
        return None if "‡" in label else next(named, None) or next(found, None)

    def _system_named(self, text: str) -> str:
        return next((id_ for id_, system in self._known_fields.systems.items() if system.label == text), "")

    @staticmethod
    def _understands(column: Column, text: str) -> bool:
        try:
            reading = CellReader({}, [text]).read(column, text)
        except Invalid:
            return False
        return bool(column.field.system and reading.values and not reading.unknown)


def _split(line: Line, known_fields: RosterFields) -> tuple[str, str]:
    """A line's label and value. Without a value, the label is the whole line."""
    if len(line.cells) == 2:
        return line.cells[0].rstrip(":"), line.cells[1]
    dashed = _DASHED.fullmatch(line.item)
    if dashed and ":" not in dashed[1] and known_fields.candidates(dashed[1]):
        return _ORNAMENTS.sub("", dashed[1]), dashed[2]
    labelled = _LABELLED.fullmatch(line.item)
    if labelled and len(labelled[1].split()) <= 5:
        return labelled[1].strip(), labelled[2]
    return _ORNAMENTS.sub("", line.item[:200]), ""


def _side_by_side(line: Line, known_fields: RosterFields) -> list[Line]:
    """`Species: Human | Age: 27`"""
    parts = [line._replace(text=part, item=part) for part in _SIDE_BY_SIDE.split(line.item)]
    return parts if len(parts) > 1 and all(_split(part, known_fields)[1] for part in parts) else [line]


def _entry(line: Line, column: Column) -> str:
    """Of a table's row, only the name and its level."""
    printed = _PRINTED_ROW.match(line.item)
    cells = line.cells or (printed.groups() if printed else ())
    if not cells:
        return line.item
    return f"{cells[0]} ({cells[1].partition(',')[0]})" if column.members and cells[1:] else cells[0]


def _is_header(line: Line, column: Column) -> bool:
    first = word_key(line.cells[0]) if line.cells else ""
    return bool(first) and (is_name_heading(first) or word_key(column.field.param.label).startswith(first[:-1]))
