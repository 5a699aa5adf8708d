"""Where the user's data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_home() -> Path:
    chosen = os.environ.get("DUELBOOK_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("Duelbook", appauthor=False)
