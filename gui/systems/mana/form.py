"""Small parts of the tab's forms."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.core.errors import Invalid
from engine.mana.guide import TERMS
from engine.mana.sheet import read_code
from gui.context import Context
from gui.widgets.autosave import AutoSave
from gui.widgets.basics import ElidedLabel, tip
from gui.widgets.fields import TextField


class CodeField(TextField):
    """A dice code, saved in its plain form. What cannot be read stays on screen, and is not saved."""

    complaint = Signal(str)
    """Why the text is no dice code; empty once it is one."""

    def __init__(self, ctx: Context, name: str, save: Callable[[str], bool]) -> None:
        super().__init__(name, "e.g. 4D")
        self._save = save
        self._stored = ""
        self._typing = False
        self._saver = AutoSave(ctx, self, self._check)
        self.textEdited.connect(self._edited)
        self.editingFinished.connect(self._finished)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("10D + 2") + 22)

    def show_code(self, stored: str, *, switched: bool) -> None:
        self._stored = stored
        if switched or not (self._typing and self._means(stored)):
            self._saver.show(stored, force=switched)
        if not self._saver.unsaved:
            self.complaint.emit("")

    def _plain(self) -> str:
        return str(read_code(self.text())) if self.text().strip() else ""

    def _means(self, code: str) -> bool:
        try:
            return self._plain() == code
        except Invalid:
            return False

    def _edited(self) -> None:
        self._typing = True

    def _finished(self) -> None:
        self._typing = False
        self._saver.show(self._stored)

    def _check(self, _text: str) -> bool:
        try:
            code = self._plain()
        except Invalid as error:
            self.complaint.emit(f"⚠  {self.accessibleName()}: {error}")
            return False
        self.complaint.emit("")
        return self._save(code)


class TermLine(ElidedLabel):
    """Explains the field that has the focus, or that the pointer is on."""

    def __init__(self, terms: Mapping[str, QWidget], first: str) -> None:
        super().__init__(TERMS[first], "muted")
        self._texts: dict[QObject, str] = {widget: TERMS[term] for term, widget in terms.items()}
        for term, widget in terms.items():
            widget.installEventFilter(self)
            widget.setToolTip(widget.toolTip() or tip(TERMS[term]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.Enter):
            self.setText(self._texts[watched])
        return False
