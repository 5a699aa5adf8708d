"""Following a chat log that a game is writing."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

from engine.core.errors import Invalid
from exchange.text_files import MEGABYTE, decode

_MOST_AT_ONCE = MEGABYTE
_REMEMBERED = 64
_NEWLINES = {codecs.BOM_UTF16_LE: b"\n\0", codecs.BOM_UTF16_BE: b"\0\n"}


class LogFollower:
    """From the end that the file has now. It is never held open, since on Windows that would stop its rotation."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._inode, self._offset, self._last_bytes = 0, 0, b""
        try:
            with path.open("rb") as file:
                self._inode = os.fstat(file.fileno()).st_ino
                file.seek(max(0, file.seek(0, os.SEEK_END) - _MOST_AT_ONCE) // 2 * 2)
                self._offset = file.tell()
                self._read_on(file)
        except OSError:
            pass  # The game has yet to write it, and `new_lines` says so.

    def new_lines(self) -> str:
        """The whole lines written since the last call. One that is half written waits for its end."""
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
        file.seek(0)
        mark = file.read(2)
        newline = _NEWLINES.get(mark, b"\n")
        file.seek(self._offset)
        data = file.read(_MOST_AT_ONCE)
        if (end := data.rfind(newline)) >= 0:
            data = data[: end + len(newline)]
        elif len(data) < _MOST_AT_ONCE:
            return ""
        lead = mark if mark in _NEWLINES and self._offset else b""
        self._offset += len(data)
        self._last_bytes = (self._last_bytes + data)[-_REMEMBERED:]
        return decode(lead + data)
