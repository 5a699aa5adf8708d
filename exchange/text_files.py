"""Reading the text files that users bring."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.core.errors import Invalid

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
LARGEST_UNPACKED = 200 * MEGABYTE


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


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise Invalid("is not text in UTF-8, UTF-16 or Windows-1252")
    return str(best)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the file's name before each line of an error."""
    try:
        yield
    except Invalid as error:
        raise Invalid("\n".join(f"{source}: {line}" for line in str(error).split("\n"))) from None
