"""Files that reach the window from outside: double-clicked, named on the command line, or dropped on it."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from gui.context import Context

_LOOK_MS = 250


def _files_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


class ArrivingFiles(QObject):
    """They are opened one at a time, and wait while any dialog is open."""

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._ctx = ctx
        self._waiting: deque[Path] = deque()
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._open_next)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Of the native window, which sees a drag before a text box can take the file for its path."""
        if not isinstance(event, QDropEvent) or not (files := _files_in(event.mimeData())):
            return False
        # Never a move, after which the file's folder would delete it.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.add(files)
        return True

    def add(self, paths: Iterable[Path]) -> None:
        self._waiting.extend(paths)
        window = self._ctx.window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
        self._timer.start()

    def _open_next(self) -> None:
        if not self._waiting:
            self._timer.stop()
        elif not QApplication.activeModalWidget():
            from gui.transfer.commands import open_path

            self._ctx.flush_wanted.emit()
            self._ctx.attempt(lambda: open_path(self._ctx, self._waiting.popleft()))
