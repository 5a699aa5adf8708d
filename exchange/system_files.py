"""A guild's own system as one TOML file."""

from typing import Any, NamedTuple

from engine.core.data import Raw
from engine.core.errors import Invalid
from exchange.text_files import MEGABYTE
from exchange.toml_files import read_toml

EXTENSION = ".toml"
LARGEST_SYSTEM = MEGABYTE


class SystemFile(NamedTuple):
    tables: Raw


def is_system_path(word: str) -> bool:
    """Whether a scenario's `system` names a file, which no system's id does."""
    return any(sign in word for sign in "./\\")


def read_system(text: str) -> dict[str, Any]:
    """Checked, and as a campaign keeps it. Errors do not name the file."""
    from engine.custom.reading import from_file
    from engine.custom.system import own_system

    if len(text) > LARGEST_SYSTEM:
        raise Invalid(f"is larger than the limit of {LARGEST_SYSTEM // MEGABYTE} MB for a system")
    tables = from_file(read_toml(text))
    own_system(tables)
    return tables


def write_system(tables: Raw) -> str:
    import tomli_w

    from engine.custom.reading import for_file

    return tomli_w.dumps(for_file(tables), multiline_strings=True, indent=2)
