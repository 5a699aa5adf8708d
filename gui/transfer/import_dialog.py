"""The preview of a spreadsheet's import, where the user maps, fixes and skips before anything is written."""

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QButtonGroup, QPushButton, QTableView

from app.importing.importer import Importer, Leniency
from engine.core.errors import DuelbookError
from engine.core.progress import Cancelled
from engine.core.words import counted
from exchange.rosters.files import RosterFile
from exchange.rosters.picks import IGNORE, NOTE
from exchange.text_files import ENCODINGS
from gui.context import Context, as_sentence
from gui.models.import_preview import STATUSES, PreviewModel
from gui.transfer.inspector import Inspector
from gui.transfer.waiting import waiting
from gui.widgets.basics import Item, button, chip, label, row, tip
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, Spin

_WIDEST_COLUMN = 220
_MOST_REMARKS = 4
_WORD_FATES = {NOTE: "Keep as notes", IGNORE: "Ignore", "": "Ask about each"}


class ImportDialog(Dialog):
    def __init__(self, ctx: Context, file: RosterFile, source: str) -> None:
        importer = Importer(
            ctx.book, ctx.campaign_id, file, leniency=Leniency(NOTE, asks_about_slips=True, columns=True)
        )
        importer.plan()
        self.ctx, self.importer, self.source = ctx, importer, source
        self.model = PreviewModel(importer)
        self.table = self._make_table()
        self.inspector = Inspector(importer)
        self.chips = {status: chip("", status is None) for status in (None, *STATUSES)}
        self.worksheet = Combo("Worksheet", {each.name: each.name for each in importer.worksheets})
        self.worksheet.value = importer.layout.worksheet.name
        self.header = Spin("Row of the headings; 0 if there is none", 0, 9_999_999)
        self.header.setKeyboardTracking(False)
        self.words = Combo("Words that the rules lack", _WORD_FATES).fit()
        self.other_columns = Combo("Other columns", {True: "Make profile fields", False: "Leave out"}).fit()
        self.encoding = Combo("Encoding", {"": "Automatic", **ENCODINGS}).fit()
        self.remarks = label(role="warning", wrap=True)
        self.next_problem = button("Next problem", self._go_to_problem, icon="next")
        self.next_problem.setToolTip("F8")
        self.skip_rejected = button("Skip rejected rows", self._skip_rejected)
        self.forget = button("Forget remembered words", self._forget, role="quiet")
        choice: list[Item] = [label("Worksheet", "muted"), self.worksheet] if len(importer.worksheets) > 1 else []
        top = row(*self.chips.values(), None, *choice, 8, label("Headings in row", "muted"), self.header, spacing=6)
        middle = row(self.table, self.inspector, spacing=12)
        choices = row(spacing=6)
        for combo in (self.words, self.other_columns, self.encoding)[: 3 if file.has_encoding else 2]:
            choices.addLayout(row(label(combo.accessibleName(), "muted"), combo, 12, spacing=6))
        choices.addStretch(1)
        super().__init__(ctx.window, f"Import {source}", top, middle, self.remarks, choices, accept="Import")
        self.body.setStretch(1, 1)
        for place, widget in enumerate((self.next_problem, self.skip_rejected, self.forget)):
            self.buttons.insertWidget(place, widget)
        self._connect()
        self._show_plan(fit=True)
        self.resize(min(1240, ctx.window.width() - 40), min(660, ctx.window.height() - 30))
        self._go_to_problem()
        self.table.setFocus()

    def commit(self) -> None:
        with waiting():
            self.importer.plan()  # The roster may have changed since the preview was made.
            campaign_id = self.importer.apply(self.source)
        if campaign_id != self.ctx.campaign_id:
            self.ctx.switch_campaign(campaign_id)
        written = [each.new for each in self.importer.rows if each.new and each.status != "unchanged"]
        if written:
            self.ctx.character_wanted.emit(written[0].id)
        said = [f"Imported {self.source}: {self.importer.summary()}."]
        if noted := sum(aside.fate == NOTE for each in self.importer.rows for aside in each.asides):
            said.append(f"{counted(noted, 'word')} that the rules lack went into the notes.")
        if written:
            said.append("Undo takes it back.")
        self.ctx.say(" ".join(said))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field finishes that field; it must not also import."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or self.table.hasFocus():
            super().keyPressEvent(event)
        elif self.inspector.word.hasFocus():
            self.inspector.teach.click()
        elif isinstance(focused := self.focusWidget(), QPushButton):
            focused.click()

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName("Rows of the file")
        table.setModel(self.model)
        table.setAlternatingRowColors(True)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        table.horizontalHeader().setResizeContentsPrecision(50)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 12)
        return table

    def _connect(self) -> None:
        group = QButtonGroup(self)
        for each in self.chips.values():
            group.addButton(each)
        group.buttonClicked.connect(self._show)
        self.worksheet.activated.connect(self._choose_worksheet)
        self.words.activated.connect(self._choose_leniency)
        self.other_columns.activated.connect(self._choose_leniency)
        self.encoding.activated.connect(self._choose_encoding)
        self.header.valueChanged.connect(self._choose_header)
        self.table.selectionModel().currentChanged.connect(self._inspect)
        # Queued, because the model must not be reset under the editor that is writing to it.
        self.model.fixed.connect(self._replan, Qt.ConnectionType.QueuedConnection)
        self.inspector.chose.connect(self._refit)
        self.inspector.taught.connect(self._go_on)
        self.inspector.skip_wanted.connect(self._toggle_skip)
        QShortcut(QKeySequence("F8"), self).activated.connect(self._go_to_problem)
        delete = QShortcut(QKeySequence("Del"), self.table)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._toggle_skip)

    def _refit(self) -> None:
        self._replan(fit=True)

    def _go_on(self) -> None:
        self._replan()
        self._go_to_problem()
        self.table.setFocus()

    def _replan(self, *, fit: bool = False) -> None:
        try:
            with waiting():
                self.importer.plan()
        except Cancelled:
            self.reject()  # The preview would no longer show what Import does.
        else:
            self._show_plan(fit=fit)

    def _show_plan(self, *, fit: bool) -> None:
        importer = self.importer
        counts = importer.counts()
        for status, each in self.chips.items():
            count = counts[status] if status else len(importer.rows)
            each.setText(f"{status.capitalize() if status else 'All'}  {count:,}")
            each.setVisible(bool(count) or status is None)
            if each.isChecked() and not count:
                self.chips[None].setChecked(True)
        self.header.blockSignals(True)
        self.header.setValue(importer.layout.header)
        self.header.blockSignals(False)
        self._show_remarks([as_sentence(remark) for remark in importer.remarks()])
        self._show_buttons(counts["rejected"], counts["new"] + counts["changed"])
        self._show()
        if fit:
            self.table.resizeColumnsToContents()
            for index in range(self.model.columnCount()):
                self.table.setColumnWidth(index, min(self.table.columnWidth(index) + 8, _WIDEST_COLUMN))

    def _show_remarks(self, remarks: list[str]) -> None:
        more = [f"and {len(remarks) - _MOST_REMARKS:,} more"] if len(remarks) > _MOST_REMARKS else []
        self.remarks.setText("⚠  " + "  ·  ".join([*remarks[:_MOST_REMARKS], *more]))
        self.remarks.setToolTip(tip("\n".join(remarks[:40])))
        self.remarks.setVisible(bool(remarks))

    def _show_buttons(self, rejected: int, written: int) -> None:
        named, own = self.importer.layout.name_index is not None, self.importer.own
        self.next_problem.setVisible(named and bool(rejected))
        self.skip_rejected.setVisible(named and bool(rejected))
        self.forget.setVisible(bool(own.words or own.headings))
        self.ok.setEnabled(named and not rejected and bool(self.importer.rows))
        self.ok.setText(f"Import {counted(written, 'character')}" if written or rejected else "Done")
        if not named:
            self.show_error("Choose the column that holds the names, and set it to Name.")
        else:
            self.show_error(f"Fix or skip {counted(rejected, 'row')} first." if rejected else "")

    def _show(self) -> None:
        current = self.table.currentIndex()
        place = max(current.row(), 0), current.column() if current.isValid() else 1
        bars = (self.table.horizontalScrollBar(), self.table.verticalScrollBar())
        scrolled = [bar.value() for bar in bars]
        self.model.show_rows(next(status for status, each in self.chips.items() if each.isChecked()))
        self._select(min(place[0], self.model.rowCount() - 1), min(place[1], self.model.columnCount() - 1))
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)
        self._inspect()

    def _select(self, row_index: int, column_index: int) -> None:
        index = self.model.index(row_index, column_index)
        self.table.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _inspect(self) -> None:
        index = self.table.currentIndex()
        self.inspector.show_cell(self.model.rows[index.row()] if index.isValid() else None, index.column() - 1)

    def _go_to_problem(self) -> None:
        if self.importer.layout.name_index is None:
            return
        if self.importer.counts()["rejected"] and not any(each.problems for each in self.model.rows):
            self.chips["rejected"].click()
        rows, current = enumerate(self.model.rows), self.table.currentIndex()
        places = sorted((n, 0 if p.column is None else p.column + 1) for n, each in rows for p in each.problems)
        if places:
            self._select(*next((place for place in places if place > (current.row(), current.column())), places[0]))
            self.table.scrollTo(self.table.currentIndex())

    def _toggle_skip(self) -> None:
        chosen = [self.model.rows[n] for n in {index.row() for index in self.table.selectedIndexes()}]
        skip = any(each.status != "skipped" for each in chosen)
        for each in chosen:
            self.importer.skip(each.number, skip)
        self._replan()

    def _skip_rejected(self) -> None:
        for each in self.importer.rows:
            if each.problems:
                self.importer.skip(each.number)
        self._replan()
        self.table.setFocus()

    def _forget(self) -> None:
        self.importer.forget()
        self._refit()

    def _choose_worksheet(self) -> None:
        self.importer.choose(self.importer.worksheets[self.worksheet.currentIndex()])
        self._refit()

    def _choose_leniency(self) -> None:
        self.importer.leniency.words = self.words.value
        if self.other_columns.value != self.importer.leniency.columns:
            self.importer.adopt_columns(self.other_columns.value)
        self._select(0, 0)
        self._replan()
        self._go_to_problem()

    def _choose_encoding(self) -> None:
        try:
            self.importer.read_as(self.encoding.value)
        except DuelbookError as error:
            self.ok.setEnabled(False)
            self.show_error(f"The file {error}.")
        else:
            self._refit()

    def _choose_header(self) -> None:
        self.importer.choose(self.importer.layout.worksheet, self.header.value())
        self._refit()
