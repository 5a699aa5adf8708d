"""A sheet from a forum, from Discord or from Duelbook's own text, as a worksheet with a row for each character."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise

from engine.core.errors import Invalid
from engine.core.progress import tracked
from engine.profile import BIOGRAPHY
from exchange.rosters.fields import NAME, NOTES, PLAYER, TAGS, Column, RosterFields
from exchange.rosters.labels import entry_of, split, understands
from exchange.rosters.markup import Line, plain_lines
from exchange.rosters.printed_parts import PrintedPart
from exchange.rosters.words import is_name_heading, word_key
from exchange.rosters.worksheets import HEADER_WITHIN, NoValue, Worksheet, check_size

_LONGEST, _MOST_LINES = 500_000, 10_000
_LONGEST_HEADING = 40
_TITLE_WITHIN = 4
_CHAT_HEADER = re.compile(r".{1,40} [—–-] .{0,24}[0-9]:[0-9]{2}( ?[AP]M)?")
_SIDE_BY_SIDE = re.compile(r" [|·•] ")
_PARTLY_READ = "only ranks, lists and plain numbers were read; Copy sheet as text gives a sheet with every choice"


def is_posted_sheet(text: str, known_fields: RosterFields) -> bool:
    """Whether labelled lines come before anything like a table's header."""
    labelled = 0
    for line in islice((line for line in plain_lines(text[:20_000]) if line.text), HEADER_WITHIN):
        cells = [cell.strip(' "') for cell in line.cells or re.split(r"[,;\t|]", line.text) if cell.strip()]
        names = [cell for cell in cells if is_name_heading(cell)]
        if names and not line.stressed and (":" not in names[0] or (cells[1:] and cells[1].endswith(":"))):
            is_header = len(cells) > 1 and not line.cells and all(len(cell) < _LONGEST_HEADING for cell in cells)
            return labelled > 1 and not is_header
        label, value = split(line, known_fields)
        labelled += bool(known_fields.candidates(label) and (value or line.stressed))
    return labelled > 0


def read_posted(text: str, known_fields: RosterFields) -> Worksheet:
    if len(text) > _LONGEST or text.count("\n") > _MOST_LINES:
        raise Invalid(f"is past the limit for written sheets, {_LONGEST:,} characters or {_MOST_LINES:,} lines")
    lines = [line for line in plain_lines(text) if not _CHAT_HEADER.fullmatch(line.text)]
    readers = [_SheetReader(known_fields, own) for own in tracked(_by_character(lines, known_fields), "Reading sheets")]
    sheets = [reader.cells() for reader in readers]
    headings = list(dict.fromkeys(heading for sheet in sheets for heading in sheet))
    check_size(len(sheets), len(headings), len(sheets) * len(headings))
    rows = [headings, *([sheet.get(heading, NoValue()) for heading in headings] for sheet in sheets)]
    remark = "" if all(reader.is_whole for reader in readers) else _PARTLY_READ
    return Worksheet("", dict(enumerate(rows, 1)), posted=True, remark=remark)


def _by_character(lines: list[Line], known_fields: RosterFields) -> Iterator[list[Line]]:
    """Each `Name:` begins one, or else the title just above it that says the same."""
    starts: list[int] = []
    titles = []
    for place, line in enumerate(lines):
        label, name = split(line, known_fields)
        if is_name_heading(label) and (name or line.stressed) and not (line.cells and starts):
            above = range(max(0, place - _TITLE_WITHIN), place)
            titles.append(next((each for each in above if name and lines[each].item == name), place))
            starts.append(place)
    if not starts:
        yield lines
    for number, (title, end) in enumerate(pairwise([*titles, len(lines)])):
        before = lines[:title] if number == 0 else []
        yield before + lines[starts[number] : end]


class _SheetReader:
    def __init__(self, known_fields: RosterFields, lines: list[Line]) -> None:
        self._known_fields = known_fields
        self._lines: dict[str, list[str]] = {NAME.title: []}
        self._title = ""
        self._heading = ""
        """The label whose value may go on in the next lines."""
        self._column: Column | None = None
        self._opened = Line("", "")
        self._caption = ""
        """A heading that is none of ours, and goes into the notes if text follows it."""
        self._previous = Line("", "")
        self.is_whole = True
        waiting = deque(lines)
        while waiting:
            self._take(waiting.popleft(), waiting)

    def cells(self) -> dict[str, str]:
        cells = {heading: "\n".join(lines).strip() for heading, lines in self._lines.items()}
        return {NAME.title: self._title} | {heading: text for heading, text in cells.items() if text}

    def _take(self, line: Line, waiting: deque[Line]) -> None:
        systems = self._known_fields.systems
        if not line.text:
            if self._is_prose:
                self._add(line)
        elif line.level and (system_id := next((id_ for id_ in systems if systems[id_].label == line.text), "")):
            self._take_printed(system_id, line.level, waiting)
        elif self._continues(line):
            self._add(line)
        else:
            for part in self._side_by_side(line):
                self._take_new(part)
        self._previous = line

    def _take_printed(self, system_id: str, level: int, waiting: deque[Line]) -> None:
        lines = []
        while waiting and not 0 < waiting[0].level <= level:
            lines.append(waiting.popleft())
        part = PrintedPart(self._known_fields, system_id, lines)
        self.is_whole = self.is_whole and part.is_whole
        for heading, text in part.cells():
            if text not in (texts := self._lines.setdefault(heading, [])):
                texts.append(text)
        self._close()

    def _continues(self, line: Line) -> bool:
        """Whether it belongs to the label above it."""
        column, (label, value) = self._column, split(line, self._known_fields)
        known = bool(self._known_fields.candidates(label))
        if not self._heading or (line.level and line.level <= (self._opened.level or line.level)):
            return False
        if self._is_prose:
            if self._opened.stressed:
                return not line.stressed or (bool(self._opened.level) and not known)
            return not line.stressed and not known
        if column and column.field.param.kind == "many" and column.field.system:
            if understands(column, entry_of(line, column)) or line.cells:
                return True
            unlabelled = ":" not in line.item and not known and not line.stressed
            ended = (self._previous.bulleted or not self._previous.text) and bool(self._lines[self._heading])
            return (line.bulleted and not (value and (known or self._opened.bulleted))) or (unlabelled and not ended)
        return not self._lines[self._heading] and not line.stressed and not known and not value

    @property
    def _is_prose(self) -> bool:
        return self._column is not None and (self._column.field is NOTES or self._column.field.profile_key == BIOGRAPHY)

    def _side_by_side(self, line: Line) -> list[Line]:
        """`Species: Human | Age: 27`"""
        parts = [line._replace(text=part.strip(), item=part.strip()) for part in _SIDE_BY_SIDE.split(line.item)]
        return parts if len(parts) > 1 and all(split(part, self._known_fields)[1] for part in parts) else [line]

    def _take_new(self, line: Line) -> None:
        label, value = split(line, self._known_fields)
        column = next(iter(self._known_fields.candidates(label)), None)
        begun = any(self._lines.values())
        if not begun and not self._title and not value and not column:
            self._title = label
        elif played := re.match(r"Played by ([^:]+)$", line.text):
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
        check_size(0, len(self._lines))

    def _close(self) -> None:
        self._heading, self._column, self._caption = "", None, ""

    def _add(self, line: Line) -> None:
        if self._is_prose or not self._column:
            self._lines[self._heading].append(line.text)
        elif not _is_header(line, self._column):
            self._lines[self._heading].append(entry_of(line, self._column))


def _is_header(line: Line, column: Column) -> bool:
    first = word_key(line.cells[0]) if line.cells else ""
    return bool(first) and (is_name_heading(first) or word_key(column.field.param.label).startswith(first[:-1]))
