"""The buttons that start and cancel a background job, with its progress."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from app.jobs import Job
from engine.core.errors import DuelbookError
from gui.context import as_sentence
from gui.widgets.basics import ElidedLabel, button, row, set_role

_POLL_MS = 80


class RunBar(QWidget):
    advanced = Signal()
    """The job has more results."""

    def __init__(self, make_job: Callable[[], Job[Any]], *, self_starting: bool = False) -> None:
        """A page that is `self_starting` needs the button only after a job was cut short."""
        super().__init__()
        self._make_job, self._self_starting = make_job, self_starting
        self.job: Job[Any] | None = None
        self.button = button("Work it out", self._pressed, role="primary")
        self.button.setMinimumWidth(110)
        self.button.setToolTip("Ctrl+Enter")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumSize(200, 8)
        self.progress.setAccessibleName("Progress")
        self.status = ElidedLabel(role="muted")
        self.cancel = button("Cancel", self._cancelled, role="chip")
        row(self.button, self.progress, self.cancel, self.status, on=self).setStretch(3, 1)
        self.setMinimumHeight(self.button.sizeHint().height())
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)
        self.stop()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self) -> None:
        self.stop()
        try:
            self.job = job = self._make_job()
        except DuelbookError as error:
            self.complain(str(error))
            return
        # The page goes when the campaign is switched, and its workers must not run on.
        self._abandon = lambda: job.cancel()
        self.destroyed.connect(self._abandon)
        self.cancel.show()
        self.progress.setRange(0, 0)
        self.progress.show()
        self.status.setText("Working…")
        self._timer.start()

    def stop(self, remark: str = "") -> None:
        if self.running and self.job:
            self.job.cancel()
            self.destroyed.disconnect(self._abandon)
        self._timer.stop()
        self.button.setVisible(bool(remark) or not self._self_starting)
        if self.cancel.hasFocus():
            self.button.setFocus()
        self.cancel.hide()
        self.progress.hide()
        self.status.setText(remark)
        set_role(self.status, "muted")

    def complain(self, text: str) -> None:
        self.stop(f"⚠  {as_sentence(text)}")
        set_role(self.status, "error")

    def _pressed(self) -> None:
        if not self.running:
            self.start()

    def _cancelled(self) -> None:
        self.stop("Cancelled. What was finished is shown." if self.progress.maximum() else "Cancelled.")

    def _collect(self) -> None:
        assert self.job
        job, before = self.job, len(self.job.results)
        try:
            job.collect()
        except DuelbookError as error:
            self.complain(str(error))
            return
        if not job.running:
            self.stop()
        elif job.results:
            self.progress.setRange(0, job.chunks)
            self.progress.setValue(len(job.results))
            self.status.setText(f"{len(job.results) * 100 // job.chunks}% done")
        if len(job.results) > before:
            self.advanced.emit()
