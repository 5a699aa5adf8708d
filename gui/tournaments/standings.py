"""A round robin's table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from app.tournaments import wording
from app.tournaments.progress import Progress
from gui.widgets.basics import column, label, tip

_NAME, _POINTS, _NOTE = 1, 5, 6
_SHORT = {"Won": "W", "Drawn": "D", "Lost": "L", "Points": "Pts"}


class StandingsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = table = QTableWidget(0, len(wording.TABLE_COLUMNS))
        table.setAccessibleName("Standings")
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setAlternatingRowColors(True)
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 12)
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(24)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for index, heading in enumerate(wording.TABLE_COLUMNS):
            table.setHorizontalHeaderItem(index, item := _item(index, _SHORT.get(heading, heading)))
            item.setToolTip(heading)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, heading)
        self.rules = label(role="muted", wrap=True)
        column(table, self.rules, spacing=6, on=self)
        self.setFixedWidth(table.fontMetrics().horizontalAdvance("0") * 56)

    def show_progress(self, progress: Progress) -> None:
        rows = wording.table_rows(progress)
        self.table.setRowCount(len(rows))
        for number, cells in enumerate(rows):
            for index, text in enumerate(cells):
                item = _item(index, text)
                if index == _NAME:
                    item.setToolTip(tip(text))
                if index == _POINTS or (index == _NAME and text in progress.champions):
                    font = item.font()
                    font.setBold(True)
                    item.setFont(font)
                self.table.setItem(number, index, item)
        self.rules.setText(wording.scoring_text(progress.tournament.scoring))


def _item(index: int, text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    across = Qt.AlignmentFlag.AlignLeft if index in (_NAME, _NOTE) else Qt.AlignmentFlag.AlignHCenter
    item.setTextAlignment(across | Qt.AlignmentFlag.AlignVCenter)
    return item
