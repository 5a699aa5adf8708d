"""Beside the preview: what the chosen cell's column means, what is wrong with its row, and the remedies."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from app.importing.importer import Importer
from app.importing.rows import Row
from exchange.rosters.picks import IGNORE, NOTE
from exchange.rosters.reading import Problem
from gui.context import as_sentence
from gui.models.import_preview import STATUSES
from gui.transfer.differences import DifferenceView
from gui.widgets.basics import ElidedLabel, button, caption, card, column, holder, label, row, set_role
from gui.widgets.fields import Combo

_MOST_PROBLEMS = 3


class Inspector(QWidget):
    chose = Signal()
    """The importer has been told something, and must plan again."""
    taught = Signal()
    """Likewise, and a problem has gone."""
    skip_wanted = Signal()

    def __init__(self, importer: Importer) -> None:
        super().__init__()
        self.importer = importer
        self._index = -1
        self._row = Row(0, [], "skipped")
        self._open_word: Problem | None = None
        self._titles = {key: each.title for key, each in importer.known_fields.columns.items()}
        self.meaning = _searchable(Combo("What this column holds"))
        self.meaning.activated.connect(self._map_column)
        self.column_title, self.row_title = ElidedLabel(role="heading"), ElidedLabel(role="heading")
        self.problems = label(role="error", wrap=True)
        self.word_title = label(wrap=True)
        self.word = Combo("What the word means")
        self.once = button("Just here", partial(self._settle_word, always=False))
        self.teach = button("Everywhere", partial(self._settle_word, always=True), icon="check")
        self.teach.setToolTip("In this file, and in every later one")
        self.word_box = holder(column(self.word_title, self.word, row(self.once, self.teach), spacing=4))
        self.skip = button("Skip row", self.skip_wanted.emit)
        self.skip.setToolTip("Delete, in the table")
        self.changes = DifferenceView()
        self._row_caption = caption("")
        title_row = row(self.row_title, self.skip)
        title_row.setStretch(0, 1)
        top = card(caption("Column"), self.column_title, self.meaning, spacing=6)
        details = column(self._row_caption, title_row, self.problems, self.word_box, spacing=6)
        details.addWidget(self.changes, 100)
        details.addStretch(1)
        bottom = card(details)
        self.changes.setMinimumHeight(60)
        column(top, bottom, on=self).setStretch(1, 1)
        self.setFixedWidth(340)

    def show_cell(self, shown: Row | None, index: int) -> None:
        """`index` is the file's column, or -1."""
        layout, self._index = self.importer.layout, index
        self.meaning.setEnabled(index >= 0)
        self.column_title.setText(layout.column_name(index).strip("'") if index >= 0 else "Choose a cell")
        self._show_meanings(index)
        if editor := self.meaning.lineEdit():
            editor.setCursorPosition(0)
        self.skip.setEnabled(shown is not None)
        self._show_row(shown or Row(0, [], "skipped"))

    def _show_meanings(self, index: int) -> None:
        layout, meanings = self.importer.layout, {"": "Leave it out"}
        mapped = layout.columns[index] if index >= 0 else None
        if index >= 0 and (heading := layout.headings[index]):
            own = self.importer.known_fields.profile_column(heading)
            meanings[own.key] = f"A new profile field, {own.field.param.label}"
        if mapped:
            meanings.setdefault(mapped.key, mapped.title)
        self.meaning.fill(meanings | self._titles, mapped.key if mapped else "")

    def _show_row(self, shown: Row) -> None:
        self._row = shown
        name_index = self.importer.layout.name_index
        status = STATUSES[shown.status][0][2:]
        self._row_caption.setText(f"ROW {shown.number} · {status.upper()}" if shown.number else "ROW")
        self.row_title.setText(shown.cells[name_index] if shown.cells and name_index is not None else "")
        self.skip.setText("Take row" if shown.status == "skipped" else "Skip row")
        problems = sorted([*shown.problems, *shown.asides], key=lambda problem: problem.column != self._index)
        lines = [as_sentence(self.importer.describe(problem)) for problem in problems[:_MOST_PROBLEMS]]
        self.problems.setText("\n".join(lines) or as_sentence(shown.why_skipped))
        self.problems.setVisible(bool(self.problems.text()))
        set_role(self.problems, "error" if shown.problems else "muted")
        self._open_word = problem = next((problem for problem in problems if problem.unknown), None)
        self.word_box.setVisible(problem is not None)
        if problem and (word := problem.unknown):
            self.word_title.setText(f"Keep “{word.word[:60]}”, or say what it means")
            meanings = {} if word.cause else word.field.labels
            self.word.fill({NOTE: "Keep it as a note", IGNORE: "Ignore it", **meanings}, problem.fate or word.nearest)
        differences = self.importer.differences(shown)
        self.changes.show_groups([("", differences)])
        self.changes.setVisible(bool(differences))

    def _map_column(self) -> None:
        self.importer.map_column(self._index, self.meaning.value)
        self.chose.emit()

    def _settle_word(self, *, always: bool) -> None:
        problem = self._open_word
        if not problem or not problem.unknown or problem.column is None:
            return
        if always:
            self.importer.map_word(problem.unknown, self.word.value)
        else:
            self.importer.settle_once(self._row, problem.column, problem.unknown, self.word.value)
        self.taught.emit()


def _searchable(combo: Combo) -> Combo:
    """Typing narrows the list."""
    combo.setEditable(True)
    combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    if completer := combo.completer():
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    return combo
