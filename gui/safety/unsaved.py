"""The texts that could not be saved, to copy or to give up."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.clipboard import Clipboard
from gui.context import Context
from gui.unsaved import Typed
from gui.widgets.basics import button, column, holder, label, row, scrolled
from gui.widgets.dialog import Dialog


class UnsavedDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        text = "These come back in their places, also after you close Duelbook."
        if not ctx.unsaved.set_aside():
            text = "These come back in their places, but only while Duelbook is open. Copy them before you close it."
        super().__init__(ctx.window, "Not saved yet", label(text, "muted", wrap=True), accept=None)
        self.ctx = ctx
        self.parts = column(*map(self._part, ctx.unsaved.stranded))
        self.body.addWidget(scrolled(holder(self.parts)), 1)
        self.resize(560, 420)

    def _part(self, typed: Typed) -> QWidget:
        text = QPlainTextEdit(readOnly=True, tabChangesFocus=True, plainText=typed.text)
        text.setAccessibleName(typed.title)
        part = QWidget()
        copy = button("Copy", partial(Clipboard.of(self.ctx).copy, typed.text, typed.title), icon="copy")
        discard = button("Discard", partial(self._discard, typed, part))
        column(row(label(typed.title, "heading"), None, copy, discard), text, on=part)
        return part

    def _discard(self, typed: Typed, part: QWidget) -> None:
        self.ctx.unsaved.drop(typed)
        self.ctx.book.reload()
        part.hide()
        if not self.ctx.unsaved.stranded:
            self.accept()
