"""The Bestiary page: villains and templates, with the chosen one beside the list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QTreeWidget, QTreeWidgetItem

from app import bestiary
from app.bestiary import Npc
from app.book import Changed
from app.lineups import fighting_systems
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.names import has_words, search_words
from engine.records import Campaign, Document
from gui.bestiary.entry import EntryView
from gui.context import Context, as_sentence
from gui.page import Page
from gui.widgets.basics import button, clear_layout, column, holder, icon_button, label, literal, row
from gui.widgets.empty import EmptyState
from gui.widgets.fields import SearchField

_ID = Qt.ItemDataRole.UserRole
_EMPTY = (
    "Keep guards to add by the handful, and villains who come back. "
    "They stay out of the roster, and players never see their numbers."
)


class BestiaryPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.entry: EntryView | None = None
        self.npcs: dict[str, Npc] = {}
        self._shown_id = ""
        self._listed: list[tuple[str, str, str]] = []
        self.search = SearchField("Search the bestiary")
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName("Bestiary")
        self.list.setHeaderLabels(["Name", "Kind"])
        self.list.setColumnWidth(0, 165)
        self.new_template, self.new_villain = self._new_buttons()
        listing = holder(column(self.search, self.list, row(self.new_template, self.new_villain, spacing=6)))
        listing.setFixedWidth(320)
        self._entry_place = column()
        body = row(listing, self._entry_place, spacing=14)
        body.setStretch(1, 1)
        self.stack = QStackedWidget()
        self.stack.addWidget(holder(body))
        self.stack.addWidget(EmptyState("bestiary", "No NPCs yet", _EMPTY, *self._new_buttons()))
        column(label("Bestiary", "title"), self.stack, margin=14, on=self)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self.list.setFocus)
        self.list.currentItemChanged.connect(lambda item: self.select(item.data(0, _ID) if item else ""))
        ctx.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._load(afresh=True)

    def focus_search(self) -> None:
        self.search.setFocus()

    def select(self, npc_id: str) -> None:
        self.ctx.flush_wanted.emit()
        self._show(npc_id)
        self._fill()

    def _new_buttons(self) -> tuple[QPushButton, QPushButton]:
        template, villain = button("New NPC", icon="add", role="primary"), button("New villain", icon="add")
        template.clicked.connect(partial(self._choose_system, template, Entrant("Guard"), False))
        villain.clicked.connect(partial(self._choose_system, villain, Entrant("Villain"), True))
        return template, villain

    def _choose_system(self, source: QPushButton, entrant: Entrant, villain: bool) -> None:
        systems = fighting_systems(self.ctx.book, self.ctx.campaign_id)
        if len(systems) == 1:
            self.add(Npc(next(iter(systems)), entrant, villain))
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for system_id, name in systems.items():
            menu.addAction(literal(f"For {name}"), partial(self.add, Npc(system_id, entrant, villain)))
        menu.setActiveAction(menu.actions()[0])
        menu.popup(source.mapToGlobal(source.rect().bottomLeft()))

    def add(self, npc: Npc) -> None:
        self.search.clear()
        if (
            self._attempt(lambda: self.select(bestiary.add_npc(self.ctx.book, self.ctx.campaign_id, npc)))
            and self.entry
        ):
            self.entry.name.setFocus()
            self.entry.name.selectAll()

    def _attempt(self, command: Callable[[], object]) -> bool:
        self.ctx.flush_wanted.emit()
        return self.ctx.attempt(command)

    def _duplicate(self, npc_id: str) -> None:
        self.ctx.flush_wanted.emit()
        self.add(self.npcs[npc_id])

    def _remove(self, npc_id: str) -> None:
        name = self.npcs[npc_id].name
        if self._attempt(partial(bestiary.remove_npc, self.ctx.book, npc_id)):
            self.ctx.say(f"Removed {name}. Ctrl+Z brings them back.")

    def _follow(self, changed: Changed) -> None:
        if self.isVisible() and (changed.touches(Document) or changed.touches(Campaign)):
            self._load(afresh=changed.touches(Campaign) and not changed.everything)

    def _load(self, *, afresh: bool) -> None:
        self.npcs = bestiary.npcs_of(self.ctx.book, self.ctx.campaign_id)
        entry = self.entry
        if not entry or entry.npc_id not in self.npcs:
            self._show(next(iter(self.npcs), ""))
        elif afresh or (not entry.saving and entry.npc != self.npcs[entry.npc_id]):
            tab = entry.editor.currentIndex()
            self._show(entry.npc_id, tab)
        self.stack.setCurrentIndex(0 if self.npcs else 1)
        self._fill()

    def _show(self, npc_id: str, tab: int = 0) -> None:
        clear_layout(self._entry_place)
        self.entry, self._shown_id = None, npc_id
        if npc_id not in self.npcs:
            return
        remove = icon_button("bin", "Remove from the bestiary", partial(self._remove, npc_id))
        duplicate = icon_button("copy", "Duplicate", partial(self._duplicate, npc_id))
        try:
            self.entry = EntryView(self.ctx, npc_id, self.npcs[npc_id], duplicate, remove)
        except DuelbookError as error:
            cause = label(as_sentence(f"{self.npcs[npc_id].name} cannot be shown: {error}"), "warning", wrap=True)
            self._entry_place.addWidget(holder(column(row(cause, remove), None)))
        else:
            self.entry.editor.setCurrentIndex(tab)
            self._entry_place.addWidget(self.entry)

    def _fill(self) -> None:
        """Without a signal, since the entry that is shown stays."""
        self.list.blockSignals(True)
        shown = [(npc_id, npc.name, self._kind(npc)) for npc_id, npc in self.npcs.items()]
        if shown != self._listed:
            self._listed = shown
            self.list.clear()
            for npc_id, name, kind in shown:
                QTreeWidgetItem(self.list, [name, kind]).setData(0, _ID, npc_id)
        if self._shown_id in self.npcs:
            self.list.setCurrentIndex(self.list.model().index(list(self.npcs).index(self._shown_id), 0))
        self.list.blockSignals(False)
        self._narrow()

    def _kind(self, npc: Npc) -> str:
        system = self.ctx.catalogue.label(npc.system)
        return f"{system} villain" if npc.villain else system

    def _narrow(self) -> None:
        words = search_words(self.search.text())
        for place, (_, name, kind) in enumerate(self._listed):
            self.list.setRowHidden(place, self.list.rootIndex(), not has_words(words, f"{name} {kind}"))
