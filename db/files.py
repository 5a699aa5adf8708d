"""The database as a file: looking at it without writing, sealing it, and setting a damaged one aside."""

import sqlite3
import zlib
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

FILE_NAME = "duelbook.sqlite3"


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def seal(path: Path) -> None:
    """Note the sum of a sound file as it is closed. While that holds, a start need not check each row."""
    with suppress(OSError):
        if fingerprint := _fingerprint(path):
            _beside(path, "seal").write_bytes(fingerprint)


def is_sealed(path: Path) -> bool:
    try:
        return _beside(path, "seal").read_bytes() == _fingerprint(path)
    except OSError:
        return False


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}-{ending}")


def _fingerprint(path: Path) -> bytes | None:
    """None while it is open anywhere, or after a crash: then the file alone is not the whole database."""
    if _beside(path, "wal").exists():
        return None
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
        return f"{file.tell()} {total}".encode()


def stamp() -> str:
    return datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")


def set_aside(home: Path) -> Path:
    """Move the database, with its side files, into a folder of its own. Returns that folder."""
    folder = home / f"damaged-{stamp()}"
    folder.mkdir()
    for path in sorted(home.glob(f"{FILE_NAME}*"), reverse=True):
        path.rename(folder / path.name)
    return folder
