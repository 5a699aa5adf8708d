"""Writing a file so that it is either whole or as it was."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from engine.core.errors import DuelbookError


def write_file(path: Path, data: bytes) -> None:
    """The error names the file."""
    draft = path.parent / f".duelbook-{uuid.uuid4().hex}.partial"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        hint = " (is it open in another program?)" if isinstance(error, PermissionError) else ""
        raise DuelbookError(f"{path}: cannot be written: {error.strerror}{hint}") from None
