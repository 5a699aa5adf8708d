"""What a screen shows before it has anything to show: what to do next."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QWidget

from gui.theme import icon
from gui.widgets.basics import column, label, row


class EmptyState(QWidget):
    def __init__(self, icon_name: str, title: str, text: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.text = label(title, "title"), label(text, "muted", wrap=True)
        picture = QLabel(pixmap=icon(icon_name).pixmap(QSize(64, 64)))
        for part in (picture, self.title, self.text):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.text.setFixedWidth(400)
        column(None, picture, self.title, row(None, self.text, None), 8, row(None, *buttons, None), None, on=self)
