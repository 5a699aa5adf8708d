"""Files that are opened while Duelbook runs go to its window, through a folder that only their user can write to."""

import ctypes
import os
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

_PATIENCE_SECONDS = 8
_LOOK_MS = 2000
_ANY_PROCESS = -1


def _lock_of(home: Path) -> QLockFile:
    lock = QLockFile(str(home / "window.lock"))
    lock.setStaleLockTime(0)
    return lock


def _folder_of(home: Path) -> Path:
    return home / "to-open"


def hand_over(home: Path, paths: Sequence[Path]) -> bool:
    """False if no window took them."""
    lock = _lock_of(home)
    if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
        lock.unlock()
        return False
    if sys.platform == "win32":
        # Or the window could only flash in the task bar.
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    request = _folder_of(home) / f"{uuid.uuid4().hex}.json"
    try:
        request.with_suffix(".partial").write_bytes(msgspec.json.encode([bytes(path.absolute()) for path in paths]))
        request.with_suffix(".partial").rename(request)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while request.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    except OSError:
        return False
    # Whoever removes a request opens its files, so they are never opened twice.
    with suppress(OSError):
        request.unlink()
        return False
    return True


class Inbox(QObject):
    """Of several windows on the same data, one has the lock, and takes the files."""

    arrived = Signal(list)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder, self._lock = _folder_of(home), _lock_of(home)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._look)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    def open(self) -> None:
        self._timer.start()
        self._look()

    def close(self) -> None:
        self._timer.stop()
        self._lock.unlock()

    def _look(self) -> None:
        if not self._timer.isActive() or not (self._lock.isLocked() or self._take_over()):
            return
        for request in self._folder.glob("*.json"):
            with suppress(OSError, msgspec.DecodeError):
                paths = msgspec.json.decode(request.read_bytes(), type=list[bytes])
                request.unlink()
                self.arrived.emit([Path(os.fsdecode(path)) for path in paths])

    def _take_over(self) -> bool:
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            self._watcher.addPath(str(self._folder))
            return self._lock.tryLock(0)
        return False
