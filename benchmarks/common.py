"""The yardstick that every benchmark shares: how long an empty window takes to appear."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
RUNS = 7
_EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        print("painted", flush=True)
        os._exit(0)
app = QApplication([])
window = Window()
window.resize(1366, 730)
window.show()
app.exec()
"""


class Start(NamedTuple):
    seconds: float
    megabytes: float
    """Peak resident memory."""


def one_start(code: str, environment: Mapping[str, str] | None = None) -> Start:
    """From launching a new Python on `code` until it prints a line; it must then exit. Needs Linux or macOS."""
    began = time.perf_counter()
    env = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **(environment or {})}
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=ROOT, env=env) as process:
        assert process.stdout
        if not process.stdout.readline():
            raise RuntimeError("the window was never painted")
        seconds = time.perf_counter() - began
        usage = os.wait4(process.pid, 0)[2]
    return Start(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def against_empty(code: str, environment: Mapping[str, str]) -> tuple[float, float]:
    """Time and memory as multiples of the empty window's. The two take turns, so that both meet the same noise."""
    pairs = [(one_start(code, environment), one_start(_EMPTY_WINDOW)) for _ in range(RUNS + 1)][1:]
    return (
        median(own.seconds / empty.seconds for own, empty in pairs),
        median(own.megabytes / empty.megabytes for own, empty in pairs),
    )


def empty_window_seconds() -> float:
    """The median of several starts, after one that fills the disk cache."""
    return median([one_start(_EMPTY_WINDOW).seconds for _ in range(RUNS + 1)][1:])
