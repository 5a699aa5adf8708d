"""The selected character: portrait, name, status and tabs, with the guide or the rolls beside them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QStackedWidget, QTabWidget, QWidget

from app import roster
from app.building import SheetBuild
from engine.core.errors import DuelbookError
from engine.records import Character
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.roster.field_tab import sheet_tab
from gui.roster.portrait import Portrait
from gui.roster.status import StatusLine
from gui.roster.tabs import CharacterTab, SheetTab
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import button, card, column, icon_button, literal, row
from gui.widgets.fields import TextField

GUIDE, ROLLS = "Guide", "Rolls"
_PANELS = {GUIDE: "gui.roster.guide_panel:GuidePanel", ROLLS: "gui.roster.rolls_panel:RollsPanel"}
_OTHER_TABS = {"Profile": "gui.roster.profile_tab:ProfileTab", "History": registry.HISTORY_TAB}
_PANEL_WIDTH = 330


class _Panel(Protocol):
    def show_build(self, build: SheetBuild) -> None: ...


class SheetPane(QWidget):
    panel_changed = Signal()

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.character: Character | None = None
        self.portrait = Portrait(ctx)
        self.name, self.player = TextField("Name", "Name"), TextField("Player", "Player")
        self.tags = TextField("Tags", "Tags, with commas between")
        self.name.setProperty("role", "title")
        self._savers = {
            "name": AutoSave(ctx, self.name, partial(self._save, "name", str)),
            "player": AutoSave(ctx, self.player, partial(self._save, "player", str.strip)),
            "tags": AutoSave(ctx, self.tags, partial(self._save, "tags", roster.parse_tags)),
        }
        self.more = icon_button("more", "More")
        self.more_menu = QMenu(self)
        self.more.setMenu(self.more_menu)
        self.status = StatusLine(ctx)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Parts of the sheet")
        self.tabs.tabBar().setDrawBase(False)
        self._system_ids: list[str] = []
        self._system_id = ""
        """Of the last system's tab that was open. The status and the panels speak of it."""
        self._made: dict[int, CharacterTab] = {}
        self._shown_to: dict[int, str] = {}
        self.panel = ""
        self.panels: dict[str, _Panel] = {}
        self._panel_stack = QStackedWidget()
        self._side = card(self._panel_stack)
        self._side.setFixedWidth(_PANEL_WIDTH)
        self._side.hide()
        self.switches = {
            GUIDE: button(GUIDE, partial(self._toggle_panel, GUIDE), icon="star"),
            ROLLS: button(ROLLS, partial(self._toggle_panel, ROLLS), icon="die"),
        }
        for switch in self.switches.values():
            switch.setCheckable(True)
        sparring = button("Spar", partial(run_command, ctx, registry.SPARRING), icon="play")
        printer = button("Print", partial(run_command, ctx, registry.SHEET_COMMANDS[0]), icon="print")
        # In the order of Tab: the three texts come before the buttons.
        about = QGridLayout()
        about.addWidget(self.name, 0, 0)
        about.addLayout(row(self.player, self.tags), 1, 0, 1, 2)
        about.addLayout(row(*self.switches.values(), sparring, printer, self.more, spacing=5), 0, 1)
        body = row(column(self.status, self.tabs, spacing=4), self._side, spacing=12)
        column(row(self.portrait, about, spacing=12), body, on=self)
        self.tabs.currentChanged.connect(ctx.flush_wanted)
        self.tabs.currentChanged.connect(self._refresh)
        self.rebuild_tabs()

    def rebuild_tabs(self) -> None:
        """For when the campaign's systems or rules have changed."""
        shown = self.ctx.campaign.systems
        labels = {id_: each.label for id_, each in self.ctx.catalogue.items() if each.has_sheet and id_ in shown}
        titles = [literal(title) for title in (*labels.values(), *_OTHER_TABS)]
        current = self.tabs.tabText(self.tabs.currentIndex())
        self.tabs.blockSignals(True)
        while page := self.tabs.widget(0):
            self.tabs.removeTab(0)
            page.deleteLater()
        self._system_ids, self._made, self._shown_to = list(labels), {}, {}
        self._system_id = next(iter(labels), "")
        for title in titles:
            self.tabs.addTab(QWidget(), title)
        self.tabs.setCurrentIndex(titles.index(current) if current in titles else 0)
        self.tabs.blockSignals(False)
        for switch in self.switches.values():
            switch.setEnabled(bool(labels))
        if not labels:
            self.open_panel("")

    def open_tab(self, title: str) -> CharacterTab:
        titles = [self.tabs.tabText(index) for index in range(self.tabs.count())]
        self.tabs.setCurrentIndex(titles.index(literal(title)))
        return self._made[self.tabs.currentIndex()]

    def open_panel(self, name: str) -> None:
        """`GUIDE`, `ROLLS`, or "" for neither."""
        self.panel = name if self._system_id else ""
        if self.panel and name not in self.panels:
            panel = self.panels[name] = registry.load(_PANELS[name])(self.ctx)
            self._panel_stack.addWidget(panel)
            if name == GUIDE:
                panel.field_wanted.connect(self._reveal)
                panel.profile_wanted.connect(partial(self.open_tab, "Profile"))
        if self.panel:
            self._panel_stack.setCurrentIndex(list(self.panels).index(name))
        for title, switch in self.switches.items():
            switch.setChecked(title == self.panel)
        self.panel_changed.emit()
        self._side.setVisible(bool(self.panel))
        self._refresh_guidance()

    def show_character(self, character: Character) -> None:
        self.character = character
        texts = {"name": character.name, "player": character.player, "tags": ", ".join(character.tags)}
        for field, saver in self._savers.items():
            saver.show(texts[field], owner=Owner(character.id, character.name))
        self.portrait.show_character(character)
        self._refresh()

    def _refresh(self) -> None:
        if not self.character:
            return
        index = self.tabs.currentIndex()
        if index < len(self._system_ids):
            self._system_id = self._system_ids[index]
        if index not in self._made:
            self._made[index] = self._make_tab(index)
            column(self._made[index], on=self.tabs.currentWidget())
        for tab in self._made.values():
            tab.character = self.character
        try:
            self._made[index].refresh(switched=self._shown_to.get(index) != self.character.id)
        except DuelbookError:
            # The warnings name the cause. The tab must not save another character's values over this sheet.
            self._made[index].hide()
        else:
            self._made[index].show()
        self._shown_to[index] = self.character.id
        self._refresh_guidance()

    def _make_tab(self, index: int) -> CharacterTab:
        if index < len(self._system_ids):
            return sheet_tab(self.ctx, self._system_ids[index])
        tab: CharacterTab = registry.load(list(_OTHER_TABS.values())[index - len(self._system_ids)])(self.ctx)
        return tab

    def _refresh_guidance(self) -> None:
        if not self.character:
            return
        build = None
        with suppress(DuelbookError):  # The warnings name the cause.
            build = SheetBuild(self.ctx.book, self.character, self._system_id) if self._system_id else None
        system_id = self._system_id if self.tabs.currentIndex() < len(self._system_ids) else ""
        self.status.show_status(self.character, system_id, build if system_id else None)
        self._panel_stack.setVisible(build is not None)
        if build and self.panel:
            self.panels[self.panel].show_build(build)

    def _toggle_panel(self, name: str) -> None:
        self.open_panel("" if name == self.panel else name)

    def _reveal(self, field_id: str) -> None:
        index = self._system_ids.index(self._system_id)
        self.tabs.setCurrentIndex(index)
        if isinstance(tab := self._made.get(index), SheetTab):
            tab.reveal(field_id)

    def _save(self, field: str, parse: Callable[[str], object], text: str) -> bool:
        if not (character := self.character):
            return False
        edited, what = replace(character, **{field: parse(text)}), f"Change {character.name}'s {field}"
        return self.ctx.attempt(lambda: roster.save_character(self.ctx.book, edited, what))
