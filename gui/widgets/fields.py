"""Inputs for forms that save themselves."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from gui.theme import icon


def is_undo_key(event: QEvent) -> bool:
    """Fields that save themselves leave these keys to the window, whose undo is the one that lasts."""
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
    )


def text_box(name: str, placeholder: str = "") -> QLineEdit:
    """For dialogs; it keeps its own undo."""
    widget = QLineEdit(placeholderText=placeholder)
    widget.setAccessibleName(name)
    return widget


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) else super().event(event)


class SearchField(TextField):
    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder, placeholder)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.setClearButtonEnabled(True)


class Spin(QSpinBox):
    """Reports a typed number once it is finished, and ignores a wheel that is only passing by."""

    def __init__(self, name: str, least: int = 0, most: int = 9999) -> None:
        super().__init__(minimum=least, maximum=most)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit replaces the word or dash that stands for no number; Qt would drop it."""
        if event.text().isdigit() and self.specialValueText() and self.text() == self.specialValueText():
            self.lineEdit().selectAll()
        super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Combo(QComboBox):
    """Labels by id. Connect `activated`, which only the user causes."""

    def __init__(self, name: str, labels: Mapping[Any, str] | None = None, value: Any = None) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=8)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._ids: list[Any] = []
        self.fill(labels or {}, value)

    def fill(self, labels: Mapping[Any, str], value: Any = None) -> None:
        self.clear()
        self._ids = list(labels)
        self.addItems(list(labels.values()))
        self.value = value

    @property
    def value(self) -> Any:
        return self._ids[self.currentIndex()] if self._ids else None

    @value.setter
    def value(self, value: Any) -> None:
        self.setCurrentIndex(self._ids.index(value) if value in self._ids else 0)

    def fit(self) -> "Combo":
        """Be as wide as the longest label, where that is known to be short."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        return self

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 560))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
