"""The roster page."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QSplitter, QStackedWidget, QTableView, QWidget

from app import roster
from app.book import Changed
from engine.records import Campaign, Character, HistoryEntry
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.models.roster import RECORD_COLUMNS, RosterModel, all_columns, all_filters
from gui.page import Page
from gui.roster.sheet import GUIDE, SheetPane
from gui.theme import icon
from gui.widgets.basics import button, column, holder, icon_button, label, literal, row
from gui.widgets.empty import EmptyState
from gui.widgets.fields import Combo, SearchField

_FIRST_COLUMNS = ["name", "rank", "best-form"]
_MOST_PATCHED = 200
_ROWS_MEASURED = 30
_ROOM_FOR_ALL, _ROOM_FOR_SHEET = 1480, 640


class RosterPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._restoring = False
        self._shown_id = ""
        self._sheet_waits = True
        """The list is painted first, since a sheet has to load its rules."""
        self._campaign = ctx.campaign
        self.model = RosterModel(ctx.book)
        self.table = self._make_table()
        self.search = SearchField("Search")
        self.filter = Combo("Show", all_filters(ctx.catalogue, ctx.campaign.systems)).fit()
        self.columns_menu = QMenu(self)
        self.columns_menu.aboutToShow.connect(self._fill_columns_menu)
        chooser = icon_button("columns", "Choose the columns")
        chooser.setMenu(self.columns_menu)
        self.count = label(role="muted")
        self.new = button("New character", self.new_character, icon="add", role="primary")
        self.sheet = SheetPane(ctx)
        self.sheet.more_menu.aboutToShow.connect(partial(self._fill_menu, self.sheet.more_menu))
        importer = button("Import a spreadsheet…", partial(run_command, ctx, registry.IMPORT), icon="import")
        self.empty = EmptyState("roster", "", "", button("New character", self.new_character, role="primary"), importer)
        self.right = QStackedWidget()
        self.right.addWidget(QWidget())
        self.right.addWidget(self.empty)
        self.right.addWidget(self.sheet)
        left = column(
            row(label("Roster", "title"), self.count, None, self.new),
            row(self.search, self.filter, chooser),
            self.table,
        )
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=14)
        self.list = holder(left)
        self.fold = icon_button("back", "Fold the list away (Ctrl+L)", self.toggle_list)
        self._folded_for_panel = False
        self.splitter.addWidget(self.list)
        self.splitter.addWidget(self.right)
        self.splitter.setSizes(ctx.book.setting("roster-split", [420, 740]))
        row(column(self.fold, None), self.splitter, spacing=4, on=self).setContentsMargins(4, 14, 14, 14)
        self._connect()
        self._load()

    def _make_table(self) -> QTableView:
        table = QTableView(showGrid=False, wordWrap=False)
        table.setAccessibleName("Characters")
        table.setTabKeyNavigation(False)
        table.setModel(self.model)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.verticalHeader().hide()
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 14)
        table.setIconSize(QSize(24, 24))
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.setMaximumSectionSize(220)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        return table

    def _connect(self) -> None:
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self.table.setFocus)
        self.filter.currentIndexChanged.connect(self._narrow)
        self.model.modelAboutToBeReset.connect(self._hold_selection)
        self.model.modelReset.connect(self._restore_selection)
        self.table.selectionModel().selectionChanged.connect(self._selection_changed)
        self.table.customContextMenuRequested.connect(self._context_menu)
        self.table.activated.connect(self.sheet.name.setFocus)
        self.splitter.splitterMoved.connect(lambda: self._remember("roster-split", self.splitter.sizes()))
        self.ctx.changed.connect(self._follow)
        self.sheet.panel_changed.connect(self._make_room)
        QShortcut(QKeySequence("Ctrl+L"), self).activated.connect(self.toggle_list)
        for widget, keys, slot in (
            (self.table, QKeySequence(QKeySequence.StandardKey.Delete), self.toggle_archived),
            (self.table, QKeySequence("Ctrl+V"), partial(run_command, self.ctx, registry.IMPORT_PASTED)),
            (self.search, QKeySequence("Down"), self.table.setFocus),
        ):
            QShortcut(keys, widget, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(slot)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._sheet_waits:
            QTimer.singleShot(0, self, self.show_first_sheet)

    def show_first_sheet(self) -> None:
        self._sheet_waits = False
        self._show_selected()

    def toggle_list(self) -> None:
        self._show_list(self.list.isHidden())

    def _show_list(self, shown: bool) -> None:
        self._folded_for_panel = False
        self.list.setVisible(shown)
        self.fold.setIcon(icon("back" if shown else "roster"))
        self.fold.setToolTip("Fold the list away (Ctrl+L)" if shown else "Show the list (Ctrl+L)")
        if shown and self.sheet.panel and self.width() < _ROOM_FOR_ALL:
            self.sheet.open_panel("")

    def _make_room(self) -> None:
        """On a small screen the list and a panel take turns."""
        if self.sheet.panel and self.width() < _ROOM_FOR_ALL and not self.list.isHidden():
            self._show_list(False)
            self._folded_for_panel = True
        elif not self.sheet.panel and self._folded_for_panel:
            self._show_list(True)

    def focus_search(self) -> None:
        self._show_list(True)
        self.search.setFocus()
        self.search.selectAll()

    def select(self, character_id: str) -> None:
        self.ctx.flush_wanted.emit()
        self.ctx.selected_ids, self._sheet_waits = [character_id], False
        found = self.model.everyone.get(character_id)
        if found and found not in self.model.rows:
            self.search.clear()
            self.filter.value = "archived" if found.archived else "all"
        self.ctx.selected_ids = [character_id]
        self._restore_selection()

    def new_character(self) -> None:
        def create() -> None:
            book, campaign = self.ctx.book, self.ctx.campaign_id
            self.select(roster.create_character(book, campaign, roster.free_name(book, campaign, "New character")).id)
            if len(self.model.everyone) == 1:
                self.sheet.open_panel(GUIDE)
            self.sheet.name.setFocus()
            self.sheet.name.selectAll()

        self.ctx.flush_wanted.emit()
        self.ctx.attempt(create)

    def duplicate(self) -> None:
        self.ctx.flush_wanted.emit()
        if characters := self.ctx.selected_characters():
            self.ctx.attempt(lambda: self.select(roster.duplicate_character(self.ctx.book, characters[0]).id))

    def toggle_archived(self) -> None:
        self.ctx.flush_wanted.emit()
        characters = self.ctx.selected_characters()
        archive = bool(characters) and not characters[0].archived
        if characters and self.ctx.attempt(lambda: roster.set_archived(self.ctx.book, characters, archive)):
            self.ctx.say("Archived. Show “Archived” to restore them, or undo." if archive else "Restored.")

    def _load(self) -> None:
        chosen = self.ctx.book.setting(f"columns:{self.ctx.campaign_id}", _FIRST_COLUMNS)
        columns = {
            id_: text for id_, text in all_columns(self.ctx.catalogue, self.ctx.campaign).items() if id_ in chosen
        }
        self._shown_id = ""
        with_records = not RECORD_COLUMNS.keys().isdisjoint(columns)
        self.model.load(roster.roster_rows(self.ctx.book, self.ctx.campaign_id, with_records=with_records), columns)
        self._fit_columns()

    def _fit_columns(self) -> None:
        for index in range(self.model.columnCount() - 1):
            self.table.resizeColumnToContents(index)
        self.table.setColumnWidth(0, max(self.table.columnWidth(0), 160))

    def _follow(self, changed: Changed) -> None:
        old = self._campaign
        if changed.touches(Campaign) and self.ctx.campaign_id:
            self._campaign = self.ctx.campaign
        new = self._campaign
        if (new.systems, new.house_rules) != (old.systems, old.house_rules):
            self.filter.fill(all_filters(self.ctx.catalogue, new.systems), self.filter.value)
            self.sheet.rebuild_tabs()
        ids = list(changed.ids.get(Character, ()))
        entries = changed.ids.get(HistoryEntry, set())
        found = [self.ctx.book.find(HistoryEntry, id_) for id_ in list(entries)[:_MOST_PATCHED]]
        ids = list({*ids, *(entry.character for entry in found if entry)})
        # An entry that is gone no longer says whose record it was part of.
        unsure = None in found or max(len(ids), len(entries)) > _MOST_PATCHED
        if changed.everything or unsure or replace(new, clock=old.clock, revision=old.revision) != old:
            self._load()
        elif ids:
            self._shown_id = ""
            self.model.patch(ids, roster.roster_rows(self.ctx.book, self.ctx.campaign_id, ids))
            self._fit_columns()

    def _narrow(self) -> None:
        self.ctx.flush_wanted.emit()
        self.model.narrow(self.search.text(), self.filter.value or "all")
        if not self.table.selectionModel().hasSelection():
            self.ctx.selected_ids = []
            self._restore_selection()

    def _hold_selection(self) -> None:
        self._restoring = True

    def _restore_selection(self) -> None:
        """A character who is being edited stays on show even if the edit takes them out of the search."""
        self._restoring = True
        archived = self.filter.value == "archived"
        everyone = self.model.everyone
        kept = [id_ for id_ in self.ctx.selected_ids if id_ in everyone and everyone[id_].archived == archived]
        self.ctx.selected_ids = kept or [each.id for each in self.model.rows[:1]]
        places, selection = self.model.places_of(self.ctx.selected_ids), QItemSelection()
        for place in places:
            selection.select(self.model.index(place, 0), self.model.index(place, self.model.columnCount() - 1))
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if places:
            first = self.model.index(places[0], 0)
            self.table.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._restoring = False
        self.count.setText(str(len(self.model.rows)))
        if not self.ctx.selected_ids or self.ctx.selected_ids[0] != self._shown_id:
            self._show_selected()

    def _selection_changed(self) -> None:
        if self._restoring:
            return
        selection = self.table.selectionModel().selection()
        spans = [selection.at(index) for index in range(selection.count())]
        places = sorted({place for span in spans for place in range(span.top(), span.bottom() + 1)})
        if ids := [self.model.rows[place].id for place in places]:
            self.ctx.selected_ids = ids
            self.ctx.flush_wanted.emit()
            self._show_selected()

    def _show_selected(self) -> None:
        if self._sheet_waits:
            return
        shown = False
        if ids := self.ctx.selected_ids:
            shown = self.ctx.attempt(lambda: self.sheet.show_character(self.ctx.book.get(Character, ids[0])))
        self._shown_id = ids[0] if shown else ""
        self.right.setCurrentWidget(self.sheet if shown else self.empty)
        if not shown:
            self._show_list(True)
        anyone = bool(self.model.everyone)
        self.empty.title.setText("Nobody to show" if anyone else "No characters yet")
        self.empty.text.setText(
            "Try other words, or show everyone."
            if anyone
            else "Make your first character, or bring in the spreadsheet that your guild already keeps."
        )

    def _fill_columns_menu(self) -> None:
        self.columns_menu.clear()
        for id_, text in list(all_columns(self.ctx.catalogue, self.ctx.campaign).items())[1:]:
            action = self.columns_menu.addAction(literal(text), partial(self.toggle_column, id_))
            action.setCheckable(True)
            action.setChecked(id_ in self.model.columns)

    def toggle_column(self, column_id: str) -> None:
        self._remember(f"columns:{self.ctx.campaign_id}", sorted(set(self.model.columns) ^ {column_id}))
        self._load()
        if column_id in self.model.columns:
            self._reveal_column(list(self.model.columns).index(column_id))

    def _reveal_column(self, index: int) -> None:
        """The list takes what room the sheet can spare, and scrolls for the rest."""
        end = self.table.horizontalHeader().sectionPosition(index) + self.table.columnWidth(index)
        if (lacking := end - self.table.viewport().width()) > 0:
            list_width, sheet_width = self.splitter.sizes()
            spared = min(lacking, max(sheet_width - _ROOM_FOR_SHEET, 0))
            self.splitter.setSizes([list_width + spared, sheet_width - spared])
            self.table.scrollTo(self.model.index(max(self.table.rowAt(0), 0), index))

    def _remember(self, key: str, value: object) -> None:
        self.ctx.attempt(lambda: self.ctx.book.set_setting(key, value))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        menu.addAction("Duplicate", self.duplicate)
        menu.addAction("Restore" if self.filter.value == "archived" else "Archive", self.toggle_archived)
        menu.addAction(registry.MAKE_VILLAIN.label, partial(run_command, self.ctx, registry.MAKE_VILLAIN))
        menu.addSeparator()
        for command in registry.SHEET_COMMANDS:
            menu.addAction(command.label, partial(run_command, self.ctx, command))

    def _context_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu)
        menu.popup(self.table.viewport().mapToGlobal(point))
