"""Text that has been typed and not saved. It outlives its field and, if the disk refused it, the window too."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from app.spare import SpareText, open_spare, write_spare
from engine.core.errors import DuelbookError

_LEFT_OVER = "It is left from last time. Go back to where you typed it, or copy it from here."


@dataclass
class Typed:
    title: str
    base: str | None
    """The stored text that it was typed over, if that is known."""
    text: str
    field: object
    """What shows it now, if anything."""
    save_later: Callable[["Typed"], None] | None = None
    """Saves it without its field."""
    cause: str = ""
    """Why it could not be saved, when the fault is not its own."""
    contested: bool = False
    """The stored text has changed meanwhile, and only the user can choose between the two."""


class UnsavedTexts(QObject):
    changed = Signal()
    """`stranded` may have changed."""

    def __init__(self, parent: QObject, home: Path) -> None:
        super().__init__(parent)
        self._home = home
        self._set_aside = open_spare(home)
        self.by_key = {
            each.key: Typed(each.title, each.base, each.text, None, cause=_LEFT_OVER) for each in self._set_aside
        }
        self.changed.connect(self.set_aside)

    @property
    def stranded(self) -> list[Typed]:
        return [typed for typed in self.by_key.values() if typed.cause]

    def set_aside(self) -> bool:
        """Whether all that is stranded will be there at the next start."""
        texts = [SpareText(key, each.title, each.base, each.text) for key, each in self.by_key.items() if each.cause]
        if texts != self._set_aside and write_spare(self._home, texts):
            self._set_aside = texts
        return texts == self._set_aside

    def strand(self, typed: Typed, cause: str) -> None:
        typed.cause = cause
        self.changed.emit()

    def drop(self, typed: Typed) -> None:
        self.by_key = {key: each for key, each in self.by_key.items() if each is not typed}
        if typed.cause:
            self.changed.emit()

    def try_again(self) -> None:
        for typed in self.stranded:
            # Taken out meanwhile, since saving can ask for another try.
            save, typed.save_later = typed.save_later, None
            try:
                if save:
                    save(typed)
                    self.drop(typed)
            except DuelbookError:
                typed.save_later = save
