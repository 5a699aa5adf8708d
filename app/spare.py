"""Room on the disk that is claimed beforehand, for text that the database cannot take once the disk is full."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

FILE_NAME = "unsaved.json"
_ROOM = 1 << 19


class SpareText(NamedTuple):
    key: tuple[str, str]
    """Its owner's id and its field's name."""
    title: str
    base: str | None
    text: str


def open_spare(home: Path) -> list[SpareText]:
    """Claims the room, and returns what was left in it."""
    path = home / FILE_NAME
    with suppress(OSError):
        _grow(path, _ROOM)
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[SpareText])
    except (OSError, ValueError, msgspec.DecodeError):
        return []


def write_spare(home: Path, texts: list[SpareText]) -> bool:
    """Whether they are on the disk. It writes in place, since a new file would need room of its own."""
    path = home / FILE_NAME
    try:
        data = msgspec.json.encode(texts)
        size = _grow(path, len(data))
        with path.open("r+b") as file:
            file.write(data.ljust(size))
            file.flush()
            os.fsync(file.fileno())
    except (OSError, UnicodeError):
        return False
    return True


def _grow(path: Path, least: int) -> int:
    """With spaces, which leave what is there readable. Returns the size."""
    with path.open("ab") as file:
        size = file.tell()
        file.write(b" " * (least - size))
    return max(size, least)
