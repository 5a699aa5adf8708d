"""Work that may take a while: the busy cursor at once, and soon a bar with a Cancel button."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QElapsedTimer, QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QProgressDialog

from engine.core.progress import Cancelled, watched_by

PATIENCE_MS = 300
REPAINT_MS = 40


class _Watcher(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.dialog: QProgressDialog | None = None
        self._clock = QElapsedTimer()
        self._clock.start()
        self._due = PATIENCE_MS

    def tell(self, doing: str, done: int, total: int) -> None:
        if self._clock.elapsed() < self._due:
            return
        QCoreApplication.instance().installEventFilter(self)  # type: ignore[union-attr]
        try:
            dialog = self.dialog = self.dialog or _progress_dialog()
            dialog.setLabelText(f"{doing}: {done:,} of {total:,}" if total >= done else f"{doing}: {done:,}")
            dialog.setMaximum(total if total >= done else 0)
            dialog.setValue(done)
            QCoreApplication.processEvents()
        finally:
            QCoreApplication.instance().removeEventFilter(self)  # type: ignore[union-attr]
        self._due = self._clock.elapsed() + REPAINT_MS
        if dialog.wasCanceled():
            raise Cancelled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The work may be inside a transaction, which nothing else may join. What is held back comes again."""
        return event.type() in (QEvent.Type.Timer, QEvent.Type.SockAct, QEvent.Type.ActivationChange)


def _progress_dialog() -> QProgressDialog:
    dialog = QProgressDialog(QApplication.activeWindow(), autoClose=False, autoReset=False)
    dialog.setWindowTitle("Duelbook")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumWidth(380)
    dialog.show()
    return dialog


@contextmanager
def waiting() -> Iterator[None]:
    """Raises `Cancelled` if the user stops it."""
    watcher = _Watcher()
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        with watched_by(watcher.tell):
            yield
    finally:
        QGuiApplication.restoreOverrideCursor()
        if watcher.dialog:
            watcher.dialog.hide()
            watcher.dialog.deleteLater()
