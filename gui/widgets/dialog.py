"""The frame of every dialog."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from engine.core.errors import DuelbookError
from gui.context import as_sentence
from gui.widgets.basics import Item, button, column, label, on_screen, row
from gui.widgets.tabbing import tab_on


class Dialog(QDialog):
    """Show it with `open()`. If `commit` raises, the dialog stays, with the user's input and the cause."""

    def __init__(self, parent: QWidget | None, title: str, *items: Item, accept: str | None = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.error = label(role="error", wrap=True)
        self.body = column(*items)
        self.ok = button(accept or "Close", self.accept, role="primary")
        self.ok.setDefault(True)
        self.buttons = row(self.error, *([button("Cancel", self.reject)] if accept else []), self.ok)
        self.buttons.setStretch(0, 1)
        column(self.body, self.buttons, margin=16, spacing=12, on=self).setStretch(0, 1)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.ok.click)

    def open(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(on_screen(self, self.size()))
        super().open()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Rows that were measured before the style sheet applied would jump at the first click.
        for view in self.findChildren(QListWidget):
            view.doItemsLayout()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_on(self, forwards)

    def commit(self) -> None:
        """Do what the dialog is for."""

    def accept(self) -> None:
        try:
            self.commit()
        except DuelbookError as error:
            self.show_error(str(error))
        else:
            super().accept()

    def show_error(self, text: str) -> None:
        self.error.setText(f"⚠  {as_sentence(text)}" if text else "")
