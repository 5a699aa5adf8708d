"""Chat that comes in by itself, from the clipboard or a log file. Both are off until the user switches them on."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from app.chat.style import style_of
from engine.core.errors import Invalid
from exchange.chat.following import LogFollower
from gui.clipboard import Clipboard
from gui.fight.driver import FightDriver

_LOOK_MS = 300


class Watcher(QObject):
    heard = Signal(str, bool)
    """The text, and whether all of it is known to be new."""
    changed = Signal()

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self._driver = driver
        self.log: LogFollower | None = None
        self.trouble = ""
        """Why the log cannot be read just now."""
        self._copied: int | None = None
        """A hash of what the clipboard held last; None while it is not watched."""
        # Not every system tells a window in the background that the clipboard or a file has changed.
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self.look)
        self.follow_style()

    @property
    def sources(self) -> list[str]:
        return [*([self.log.path.name] if self.log else []), *([] if self._copied is None else ["the clipboard"])]

    def follow_style(self) -> None:
        """Whatever is there already is not read."""
        style = style_of(self._driver.ctx.book)
        if not style.log_file:
            self.log, self.trouble = None, ""
        elif not self.log or self.log.picked != Path(style.log_file):
            self.log = LogFollower(Path(style.log_file))
        if not style.watch_clipboard:
            self._copied = None
        elif self._copied is None:
            self._copied = hash(QGuiApplication.clipboard().text())
        if self.sources:
            self._timer.start()
        else:
            self._timer.stop()

    def look(self) -> None:
        if self.log:
            self._look_in_log(self.log)
        if self._copied is not None and hash(text := QGuiApplication.clipboard().text()) != self._copied:
            self._copied = hash(text)
            if text.splitlines() != Clipboard.of(self._driver.ctx).own_text.splitlines():
                self._tell(text, all_new=False)

    def _look_in_log(self, log: LogFollower) -> None:
        before, self.trouble = (self.trouble, log.path), ""
        try:
            text = log.new_lines()
        except Invalid as error:
            self.trouble = str(error)
        else:
            self._tell(text, all_new=True)
        if (self.trouble, log.path) != before:
            self.changed.emit()

    def _tell(self, text: str, *, all_new: bool) -> None:
        if text and not self._driver.session.fight.result:
            self.heard.emit(text, all_new)
