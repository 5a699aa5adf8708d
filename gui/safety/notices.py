"""The strip at the foot of the window, which stays for as long as something is damaged or unsaved."""

from PySide6.QtWidgets import QPushButton, QWidget

from app.book import listed
from gui.context import Context
from gui.registry import load
from gui.widgets.basics import button, column, holder, label, row


class Notices(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.damage, self.unsaved = label(role="warning", wrap=True), label(role="warning", wrap=True)
        self.mend = button("Mend…", lambda: load("gui.safety.mending:MendDialog")(ctx).open())
        self.show_text = button("Show the text…", lambda: load("gui.safety.unsaved:UnsavedDialog")(ctx).open())
        self._lines = {
            self.damage: self._line(self.damage, self.mend),
            self.unsaved: self._line(self.unsaved, button("Try again", ctx.flush_wanted.emit), self.show_text),
        }
        column(*self._lines.values(), margin=8, spacing=6, on=self)
        ctx.unsaved.changed.connect(self.refresh)
        ctx.changed.connect(self.refresh)
        ctx.campaign_switched.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        texts = {self.damage: "", self.unsaved: ""}
        if unreadable := self.ctx.book.unreadable:
            texts[self.damage] = f"⚠  Damaged, so it cannot be read and is left out: {listed(unreadable, most=3)}."
        if stranded := self.ctx.unsaved.stranded:
            titles = listed([typed.title for typed in stranded], most=3)
            texts[self.unsaved] = f"⚠  Not saved yet: {titles}. {stranded[-1].cause}"
        for words, line in self._lines.items():
            words.setText(texts[words])
            line.setHidden(not texts[words])
        self.setHidden(not any(texts.values()))

    @staticmethod
    def _line(words: QWidget, *buttons: QPushButton) -> QWidget:
        line = row(words, *buttons)
        line.setStretch(0, 1)
        return holder(line)
