"""Following a chat log that a game is writing."""

import codecs
import os
import re
from pathlib import Path
from typing import BinaryIO

from engine.core.errors import Invalid
from exchange.text_files import MEGABYTE, decode

_MOST_AT_ONCE = MEGABYTE
_REMEMBERED = 64
_DATE = re.compile(r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d")
_NEWLINES = {codecs.BOM_UTF16_LE: b"\n\0", codecs.BOM_UTF16_BE: b"\0\n"}


class LogFollower:
    """From the end that the file has now. It is never held open, since on Windows that would stop its rotation.

    A log with a date in its name goes on in the latest file that is named like it."""

    def __init__(self, picked: Path) -> None:
        self.picked = self.path = picked
        self.path = self._latest()
        self._inode, self._offset, self._last_bytes = 0, 0, b""
        try:
            with self.path.open("rb") as file:
                self._inode = os.fstat(file.fileno()).st_ino
                file.seek(max(0, file.seek(0, os.SEEK_END) - _MOST_AT_ONCE) // 2 * 2)
                self._offset = file.tell()
                self._whole_lines(file)
        except OSError:
            pass  # The game has yet to write it, and `new_lines` says so.

    def new_lines(self) -> str:
        """The whole lines written since the last call. One that is half written waits for its end."""
        if (latest := self._latest()) != self.path:
            rest = self._new_in_file() if self.path.exists() else ""
            if rest:
                return rest
            self.path, self._inode, self._offset, self._last_bytes = latest, 0, 0, b""
        return self._new_in_file()

    def _latest(self) -> Path:
        if not _DATE.search(self.path.name):
            return self.path
        alike = re.compile(re.sub(r"\d+", r"\\d+", re.escape(self.picked.name)))
        dated = {
            (date[0], each.name): each
            for each in (self.path, *self.path.parent.glob("*"))
            if alike.fullmatch(each.name) and (date := _DATE.search(each.name))
        }
        return dated[max(dated)]

    def _new_in_file(self) -> str:
        try:
            with self.path.open("rb") as file:
                rest = ""
                if (inode := os.fstat(file.fileno()).st_ino) != self._inode:
                    rest = self._rest_of_rotated_file()
                if inode != self._inode or not self._is_as_it_was(file):
                    self._inode, self._offset, self._last_bytes = inode, 0, b""
                return rest + self._read_on(file)
        except OSError as error:
            raise Invalid(f"{self.path.name} cannot be read: {error.strerror}") from None

    def _is_as_it_was(self, file: BinaryIO) -> bool:
        """A log that is emptied and written anew may have grown past its old length by now."""
        file.seek(self._offset - len(self._last_bytes))
        return file.read(len(self._last_bytes)) == self._last_bytes

    def _rest_of_rotated_file(self) -> str:
        for entry in os.scandir(self.path.parent) if self._inode else ():
            if entry.inode() == self._inode and entry.is_file():
                with Path(entry).open("rb") as file:
                    return self._read_on(file) if self._is_as_it_was(file) else ""
        return ""

    def _read_on(self, file: BinaryIO) -> str:
        data = self._whole_lines(file)
        return decode(data) if data else ""

    def _whole_lines(self, file: BinaryIO) -> bytes:
        file.seek(0)
        mark = file.read(2)
        newline = _NEWLINES.get(mark, b"\n")
        file.seek(self._offset)
        data = file.read(_MOST_AT_ONCE)
        if (end := data.rfind(newline)) >= 0:
            data = data[: end + len(newline)]
        elif len(data) < _MOST_AT_ONCE:
            return b""
        lead = mark if mark in _NEWLINES and self._offset else b""
        self._offset += len(data)
        self._last_bytes = (self._last_bytes + data)[-_REMEMBERED:]
        return lead + data
