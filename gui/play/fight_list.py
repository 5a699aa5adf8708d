"""The list of fights and missions."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QHeaderView, QMenu, QStackedWidget, QTableView, QWidget

from app.book import Changed
from app.fights import listing
from engine.core.names import has_words, search_words
from engine.records import Fight
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.missions.commands import open_copy
from gui.models.fights import FightsModel
from gui.widgets.basics import button, column, row
from gui.widgets.dialog import Dialog
from gui.widgets.empty import EmptyState
from gui.widgets.fields import SearchField, text_box


class RenameDialog(Dialog):
    def __init__(self, ctx: Context, fight: Fight) -> None:
        name = text_box("Title")
        name.setText(fight.title)
        name.selectAll()
        super().__init__(ctx.window, "Rename", name, accept="Rename")
        self.ctx, self.fight, self.name = ctx, fight, name
        self.setMinimumWidth(400)

    def commit(self) -> None:
        listing.rename(self.ctx.book, self.fight, self.name.text())


class FightList(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.model = FightsModel()
        self.search = SearchField("Search fights")
        self.archived = QCheckBox("Archived")
        self.table = table = QTableView(showGrid=False, wordWrap=False)
        table.setAccessibleName("Fights")
        table.setTabKeyNavigation(False)
        table.setModel(self.model)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 18)
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for index, width in ((1, 190), (2, 280), (3, 170)):
            table.setColumnWidth(index, width)
        new_fight = partial(run_command, ctx, registry.NEW_FIGHT)
        self.new = button("New fight", new_fight, icon="add", role="primary")
        text = "Pick fighters from the roster, or just type two names. A mission carries HP and FP from fight to fight."
        self.stack = QStackedWidget()
        self.stack.addWidget(table)
        self.stack.addWidget(
            EmptyState("play", "No fights to show", text, button("New fight", new_fight, role="primary"))
        )
        mission = button("New mission", partial(run_command, ctx, registry.NEW_MISSION), icon="flag")
        solo = button("Just my character", partial(run_command, ctx, registry.NEW_SOLO), icon="die")
        sparring = button("Sparring", partial(run_command, ctx, registry.SPARRING), icon="play")
        column(10, row(self.search, self.archived, 20, sparring, solo, mission, self.new), self.stack, on=self)
        for signal in (self.search.textChanged, self.archived.toggled):
            signal.connect(self._load)
        for signal in (table.clicked, table.activated):
            signal.connect(self._open)
        self.search.returnPressed.connect(lambda: self._open(self.model.index(0, 0)))
        table.customContextMenuRequested.connect(self._context_menu)
        ctx.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _follow(self, changed: Changed) -> None:
        if self.isVisible() and changed.touches(Fight):
            self._load()

    def _load(self) -> None:
        fights, words = listing.fights_of(self.ctx.book, self.ctx.campaign_id), search_words(self.search.text())
        shown = [
            fight for fight in fights if fight.archived == self.archived.isChecked() and has_words(words, fight.title)
        ]
        self.model.load(shown, {fight.id: fight.title for fight in fights if fight.is_mission}, self.ctx.catalogue)
        self.stack.setCurrentIndex(0 if shown else 1)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.ctx.fight_wanted.emit(self.model.fights[index.row()].id)

    def _context_menu(self, point: QPoint) -> None:
        index = self.table.indexAt(point) if self.table.indexAt(point).isValid() else self.table.currentIndex()
        if not index.isValid():
            return
        fight, menu = self.model.fights[index.row()], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename…", lambda: RenameDialog(self.ctx, fight).open())
        if fight.is_mission:
            menu.addAction(
                "Copy the plan to a new mission", partial(self.ctx.attempt, partial(open_copy, self.ctx, fight))
            )
        archive = partial(listing.set_archived, self.ctx.book, fight, not fight.archived)
        menu.addAction("Restore" if fight.archived else "Archive", partial(self.ctx.attempt, archive))
        menu.popup(self.table.viewport().mapToGlobal(point))
