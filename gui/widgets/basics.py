"""Labels, buttons and layouts in one line each."""

from collections.abc import Callable
from html import escape
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from engine.core.words import left_to_right
from gui import theme

Item: TypeAlias = QWidget | QLayout | int | None
"""In a layout, a number is a gap and None a stretch."""
B = TypeVar("B", bound=QBoxLayout)


def tip(text: str) -> str:
    """Tooltips are always rich text, so users' text must be escaped."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For buttons, tabs and menus, which would take an ampersand for a mnemonic."""
    return text.replace("&", "&&")


def set_role(widget: QWidget, value: object, name: str = "role") -> None:
    """Set a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: title, heading, caption, muted, warning, error."""
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    widget.setProperty("role", role)
    return widget


def caption(text: str) -> QLabel:
    return label(text.upper(), "caption")


class ElidedLabel(QLabel):
    """One line that gives way, with an ellipsis, instead of widening its window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(left_to_right(self.text()), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def button(text: str, slot: Callable[[], object] | None = None, *, icon: str = "", role: str = "") -> QPushButton:
    """Roles: primary, quiet, chip, nav. Enter presses a focused button, but passes by a chip or a quiet one."""
    widget = QPushButton(literal(text), autoDefault=role not in ("chip", "quiet"))
    widget.setProperty("role", role)
    if icon:
        widget.setIcon(theme.icon(icon, white=role == "primary"))
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def chip(text: str, checked: bool = False) -> QPushButton:
    widget = button(text, role="chip")
    widget.setCheckable(True)
    widget.setChecked(checked)
    return widget


def icon_button(icon: str, name: str, slot: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setIcon(theme.icon(icon))
    widget.setIconSize(QSize(18, 18))
    widget.setProperty("role", "quiet")
    widget.setAccessibleName(name)
    widget.setToolTip(tip(name))
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def row(*items: Item, spacing: int = 8, margin: int = 0, on: QWidget | None = None) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margin, on)


def column(*items: Item, spacing: int = 8, margin: int = 0, on: QWidget | None = None) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin, on)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*items: Item, margin: int = 12, spacing: int = 8) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    column(*items, margin=margin, spacing=spacing, on=frame)
    return frame


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def on_screen(window: QWidget, size: QSize) -> QSize:
    """As much of `size` as fits, with the window's frame."""
    return size.boundedTo(window.screen().availableSize() - QSize(4, 36))


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


def _fill(layout: B, items: tuple[Item, ...], spacing: int, margin: int, on: QWidget | None) -> B:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    if on is not None:
        on.setLayout(layout)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def titled(title: str, field: QWidget) -> QVBoxLayout:
    # Qt makes spin boxes taller than other fields, which would stagger a row's titles.
    field.setFixedHeight(field.fontMetrics().height() + 12)
    return column(label(title, "muted"), field, spacing=2)
