"""Asking what to call new parts."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.widgets.basics import label
from gui.widgets.dialog import Dialog
from gui.widgets.fields import text_box


def names_in(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


class NamePartsDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, example: str, add: Callable[[list[str]], object]) -> None:
        self.names = text_box("Name", example)
        super().__init__(parent, title, label("Its name; or several, with commas between."), self.names, accept="Add")
        self._add = add
        self.setMinimumWidth(420)

    def commit(self) -> None:
        self._add(names_in(self.names.text()))
