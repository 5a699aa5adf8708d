"""Reading the text files that users bring."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.core.errors import Invalid

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
LARGEST_UNPACKED = 200 * MEGABYTE
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
_START = 16


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Invalid(f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise Invalid(f"is larger than the limit of {limit // MEGABYTE} MB")
    return data


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """Errors here do not name the file; the caller does, once, for these and its own."""
    return decode(read_bytes(path, limit))


def decode(data: bytes, encoding: str = "") -> str:
    """`encoding` is one that the user has chosen."""
    from ftfy import guess_bytes

    try:
        text = data.decode(encoding) if encoding else guess_bytes(data)[0]
    except UnicodeError:
        raise Invalid(f"is cut off, or is not text in {ENCODINGS.get(encoding, 'UTF-16')}") from None
    if "\0" in text[:_START]:
        raise Invalid("is not text in UTF-8, UTF-16 or Windows-1252")
    return text.removeprefix("\ufeff")


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the file's name before each line of an error."""
    try:
        yield
    except Invalid as error:
        raise Invalid("\n".join(f"{source}: {line}" for line in str(error).split("\n"))) from None
