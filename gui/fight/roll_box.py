"""The one line in which a fight is played."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent

from gui.widgets.fields import TextField


def held_keys(event: QKeyEvent) -> tuple[bool, bool]:
    modifiers = event.modifiers()
    return bool(modifiers & Qt.KeyboardModifier.ControlModifier), bool(modifiers & Qt.KeyboardModifier.ShiftModifier)


class RollBox(TextField):
    entered = Signal(bool, bool)
    """Whether Ctrl was held, and whether Shift was."""
    row_moved = Signal(int)
    aim_moved = Signal(int)
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__("Roll box")
        self.setProperty("role", "command")

    def event(self, event: QEvent) -> bool:
        # The window's Ctrl+D and Ctrl+E come before the line editor's.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if held and event.key() in (Qt.Key.Key_D, Qt.Key.Key_E):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit(*held_keys(event))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.row_moved.emit(1 if key == Qt.Key.Key_Down else -1)
        elif key == Qt.Key.Key_Right and self.cursorPosition() == len(self.text()):
            self.aim_moved.emit(1)
        elif key == Qt.Key.Key_Left and not self.text():
            self.aim_moved.emit(-1)
        elif key == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
